use serde_json::json;
use skerry_models::ModelError;
use skerry_protocol::{Provider::Ollama, ToolCall};
use skerry_testkit::{Script, SimModel};

use crate::rig::*;

#[tokio::test]
async fn the_request_fixes_the_context_and_forbids_silent_truncation() {
    let mut rig = Rig::new(Ollama).await;
    rig.reply(Script::new().say("Plenty")).await.unwrap();

    let call = json!({ "id": "c1", "function": { "name": "disk", "arguments": { "path": "/" } } });
    let tool = json!({ "name": "disk", "description": "Free space", "parameters": { "type": "object" } });
    let expected = json!({
        "model": "owl:8b:local",
        "messages": [
            { "role": "system", "content": "Be brief." },
            { "role": "user", "content": "Disk free?" },
            { "role": "assistant", "content": "", "tool_calls": [call] },
            { "role": "tool", "tool_name": "disk", "tool_call_id": "c1", "content": "41 GB" },
        ],
        "tools": [{ "type": "function", "function": tool }],
        "think": false, "truncate": false, "shift": false, "keep_alive": "600s",
        "options": { "num_ctx": 8192, "num_predict": 1024 },
    });
    assert_eq!(rig.server.chats(), [expected]);
    assert_eq!(rig.model.prompt_budget(), 8192 - 1024);
}

#[tokio::test]
async fn a_small_model_without_tools_gets_none_and_its_own_context_size() {
    let mut rig =
        Rig::with(Ollama, SimModel { trained_context: 2048, ..SimModel::without_tools("wren:1b") }).await;
    rig.reply(Script::new().say("Hello")).await.unwrap();

    assert_eq!(rig.server.chats()[0].get("tools"), None);
    assert_eq!(rig.server.chats()[0]["options"], json!({ "num_ctx": 2048, "num_predict": 512 }));
    assert_eq!(rig.model.prompt_budget(), 1536);
}

#[tokio::test]
async fn a_call_may_ride_on_a_last_line_that_has_no_line_break() {
    let last = json!({
        "message": { "content": "", "tool_calls": [{ "function": { "name": "uptime" } }] },
        "done": true, "done_reason": "stop", "prompt_eval_count": 180, "eval_count": 21, "novelty": [1],
    });
    let script = calling_disk().bytes("\r\n").bytes(last.to_string()).cut();
    let completion = Rig::new(Ollama).await.reply(script).await.unwrap();

    assert_eq!(calls(&completion), [disk_call(), ToolCall::new("uptime", json!({}))]);
    assert_eq!(completion.usage.context_tokens(), 201);
}

#[tokio::test]
async fn a_parsing_fault_is_asked_about_again_but_a_full_queue_is_not() {
    let mut rig = Rig::new(Ollama).await;
    rig.server
        .will(Script::http_error(500, "error parsing tool call: raw='{', err=unexpected end of JSON input"));

    assert_eq!(rig.reply(Script::http_error(503, "server busy")).await, Err(ModelError::Busy));
    assert_eq!(rig.server.chats().len(), 2);
}

#[tokio::test]
async fn endless_calls_are_cut_off_before_they_fill_the_memory() {
    let mut rig = Rig::new(Ollama).await;
    let endless = Script::new().call("disk", json!({ "all": vec![0; 5000] })).endless();
    let error = rig.reply(endless).await.unwrap_err();
    assert!(error.to_string().contains("tool calls went on past 1 MiB"), "{error}");
}
