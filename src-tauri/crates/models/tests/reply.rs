//! Streaming one reply from a server that may misbehave in any way.

use serde_json::json;
use skerry_models::{Completion, Model, ModelError, Ollama, Prompt, PromptMessage, ToolSpec};
use skerry_net::NetError;
use skerry_protocol::ToolCall;
use skerry_testkit::{Script, ScriptedOllama, SimModel};

const MALFORMED: &str = "error parsing tool call: raw='{\"path\":', err=unexpected end of JSON input";

struct Rig {
    server: ScriptedOllama,
    model: Model,
    streamed: Vec<String>,
}

impl Rig {
    async fn new() -> Self {
        Self::with(SimModel::chat(ScriptedOllama::MODEL)).await
    }

    async fn with(model: SimModel) -> Self {
        let server = ScriptedOllama::start();
        server.set_models([model.clone()]);
        let model = Ollama::at(Some(&server.url())).unwrap().model(&model.name).await.unwrap();
        Self { server, model, streamed: Vec::new() }
    }

    async fn reply(&mut self, script: Script) -> Result<Completion, ModelError> {
        self.server.will(script);
        self.model.reply(&prompt(), &mut |text| self.streamed.push(text.to_owned())).await
    }
}

fn prompt() -> Prompt {
    Prompt {
        system: "Be brief.".into(),
        tools: vec![ToolSpec {
            name: "disk".into(),
            description: "Free space".into(),
            schema: json!({ "type": "object" }),
        }],
        messages: vec![
            PromptMessage::User("Disk free?".into()),
            PromptMessage::Assistant { text: String::new(), call: Some(("c1".into(), disk_call())) },
            PromptMessage::ToolResult { call_id: "c1".into(), tool: "disk".into(), text: "41 GB".into() },
        ],
    }
}

fn disk_call() -> ToolCall {
    ToolCall::new("disk", json!({ "path": "/" }))
}

fn calling_disk() -> Script {
    Script::new().call("disk", disk_call().args)
}

#[tokio::test]
async fn the_request_fixes_the_context_and_forbids_silent_truncation() {
    let mut rig = Rig::new().await;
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
        "think": false, "truncate": false, "shift": false, "keep_alive": "10m",
        "options": { "num_ctx": 8192, "num_predict": 1024 },
    });
    assert_eq!(rig.server.chats(), [expected]);
    assert_eq!(rig.model.prompt_budget(), 8192 - 1024);
}

#[tokio::test]
async fn a_small_model_without_tools_gets_none_and_its_own_context_size() {
    let mut rig = Rig::with(SimModel { trained_context: 2048, ..SimModel::without_tools("wren:1b") }).await;
    rig.reply(Script::new().say("Hello")).await.unwrap();

    assert_eq!(rig.server.chats()[0].get("tools"), None);
    assert_eq!(rig.server.chats()[0]["options"], json!({ "num_ctx": 2048, "num_predict": 512 }));
    assert_eq!(rig.model.prompt_budget(), 1536);
}

#[tokio::test]
async fn bad_arguments_in_history_do_not_break_later_requests() {
    let rig = Rig::new().await;
    rig.server.will_say("Sorry");
    let call = Some(("c1".into(), ToolCall::new("disk", json!("not an object"))));
    let prompt =
        Prompt { messages: vec![PromptMessage::Assistant { text: String::new(), call }], ..prompt() };

    assert_eq!(rig.model.reply(&prompt, &mut |_| {}).await.unwrap().text, "Sorry");
}

#[tokio::test]
async fn text_streams_whole_although_chunks_end_inside_characters() {
    let mut rig = Rig::new().await;
    let completion = rig.reply(Script::new().say("Blåbær 磁盘 🚀").split_characters()).await.unwrap();

    assert_eq!(rig.streamed, ["Blåbær ", "磁盘 ", "🚀"]);
    assert_eq!(completion.text, "Blåbær 磁盘 🚀");
}

#[tokio::test]
async fn calls_are_taken_from_any_line_and_never_from_text() {
    let last = json!({
        "message": { "content": "", "tool_calls": [{ "function": { "name": "uptime" } }] },
        "done": true, "done_reason": "stop", "prompt_eval_count": 180, "eval_count": 21, "novelty": [1],
    });
    let text = r#"{"name":"reboot","arguments":{}}"#;
    let script = calling_disk().bytes("\r\n").say(text).bytes(last.to_string()).cut();

    let calls = vec![disk_call(), ToolCall::new("uptime", json!({}))];
    let expected = Completion { text: text.into(), calls, cut_short: false, context_tokens: 201 };
    assert_eq!(Rig::new().await.reply(script).await, Ok(expected));
}

#[tokio::test]
async fn a_reply_that_ran_out_of_room_keeps_its_text_and_loses_its_calls() {
    let completion = Rig::new().await.reply(calling_disk().say("And then").out_of_room()).await.unwrap();

    assert_eq!(
        (completion.text.as_str(), completion.calls, completion.cut_short),
        ("And then", vec![], true)
    );
}

#[tokio::test]
async fn each_broken_reply_is_one_failure_and_the_next_reply_works() {
    let unusable = ModelError::Unusable;
    let padding = json!({ "message": { "thinking": "hm".repeat(50_000) } });
    let cases = [
        (calling_disk().cut(), unusable("it broke off before the end")),
        (calling_disk().out_of_room(), unusable("it ran out of room before saying anything")),
        (calling_disk().error("runner crashed"), ModelError::Server("runner crashed".into())),
        (Script::new(), unusable("it was empty")),
        (Script::new().say(" \n"), unusable("it was empty")),
        (Script::garbage(), unusable("it was not in Ollama's format")),
        (Script::overlong_line(), unusable("one line of it was longer than 1 MiB")),
        (Script::new().bytes([b'a'; 8192]).endless(), unusable("one line of it was longer than 1 MiB")),
        (Script::new().say(&"a".repeat(1000)).endless(), unusable("its text went on past 64 KiB")),
        (Script::new().line(&padding).endless(), unusable("it went on past 4 MiB")),
        (Script::http_error(503, "server busy"), ModelError::Busy),
        (Script::http_error(500, "out of\nmemory"), ModelError::Server("out of memory".into())),
        (Script::http_error(500, &"é".repeat(9000)), ModelError::Server("é".repeat(200) + "…")),
        (Script::http_error(400, "the input length exceeds the context length"), ModelError::ContextOverflow),
    ];
    let mut rig = Rig::new().await;
    for (script, failure) in cases {
        assert_eq!(rig.reply(script).await, Err(failure));
        assert_eq!(rig.reply(calling_disk()).await.unwrap().calls, [disk_call()]);
    }
}

#[tokio::test]
async fn a_malformed_call_is_retried_and_leaves_no_call_behind() {
    let mut rig = Rig::new().await;
    rig.server.will(Script::http_error(500, MALFORMED));
    rig.server.will(Script::new().call("reboot", json!({})).error(MALFORMED));

    assert_eq!(rig.reply(calling_disk()).await.unwrap().calls, [disk_call()]);
}

#[tokio::test]
async fn retries_end_after_three_tries() {
    let rig = Rig::new().await;
    rig.server.will_always(Script::http_error(500, MALFORMED));

    assert_eq!(rig.model.reply(&prompt(), &mut |_| {}).await, Err(ModelError::MalformedCall));
    assert_eq!(rig.server.chats().len(), 3);
}

#[tokio::test]
async fn nothing_is_retried_once_text_was_shown() {
    let mut rig = Rig::new().await;

    assert_eq!(rig.reply(Script::new().say("Let me").error(MALFORMED)).await, Err(ModelError::MalformedCall));
    assert_eq!(rig.server.chats().len(), 1);
}

#[tokio::test]
async fn dropping_the_reply_closes_the_connection() {
    for script in [Script::new().hold(), Script::new().say("Well").hold()] {
        let rig = Rig::new().await;
        let server = &rig.server;
        server.will(script);
        let (prompt, mut ignore) = (prompt(), |_: &str| {});
        tokio::select! {
            reply = rig.model.reply(&prompt, &mut ignore) => panic!("a held reply ended: {reply:?}"),
            () = server.wait_for_chats(1) => {}
        }
        server.wait_for_hang_ups(1).await;
    }
}

#[tokio::test]
async fn a_server_that_dies_mid_reply_is_a_failure_not_an_absence() {
    let rig = Rig::new().await;
    rig.server.will(Script::new().say("Well").hold());
    let failure = rig.model.reply(&prompt(), &mut |_| rig.server.go_down()).await.unwrap_err();

    assert_eq!(failure, ModelError::Interrupted(NetError::Broken));
    assert!(!failure.is_absent());
}
