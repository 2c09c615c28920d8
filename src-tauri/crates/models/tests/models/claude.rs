use serde_json::json;
use skerry_protocol::Provider::{Claude, Openai};
use skerry_testkit::{Script, SimModel};

use crate::rig::*;

#[tokio::test]
async fn the_request_is_marked_for_caching_and_usage_counts_the_cache() {
    let mut rig = Rig::new(Claude).await;
    let usage = rig.reply(Script::new().say("Plenty")).await.unwrap().usage;

    let expected = json!({
        "model": "owl:8b", "max_tokens": 8192, "stream": true, "cache_control": { "type": "ephemeral" },
        "system": [{ "type": "text", "text": "Be brief.", "cache_control": { "type": "ephemeral" } }],
        "tools": [{ "name": "disk", "description": "Free space", "input_schema": { "type": "object" } }],
        "tool_choice": { "type": "auto", "disable_parallel_tool_use": true },
        "messages": [
            { "role": "user", "content": [{ "type": "text", "text": "Disk free?" }] },
            { "role": "assistant", "content": [{ "type": "tool_use", "id": "c1", "name": "disk", "input": { "path": "/" } }] },
            { "role": "user", "content": [{ "type": "tool_result", "tool_use_id": "c1", "content": "41 GB" }] },
        ],
    });
    assert_eq!(rig.server.chats(), [expected]);
    assert_eq!(usage.prompt_tokens, usage.cached_tokens + 1);
}

#[tokio::test]
async fn its_own_thinking_comes_back_unchanged_and_another_models_does_not() {
    let (mut rig, mut other) = (Rig::new(Claude).await, Rig::new(Openai).await);
    let thinking = |thought| Script::new().think(thought).call("disk", json!({}));
    let foreign = other.reply(thinking("Foreign.")).await.unwrap();
    rig.carry_on(foreign);
    let own = rig.reply(thinking("Own.")).await.unwrap();
    rig.carry_on(own);
    rig.reply(Script::new().say("Plenty")).await.unwrap();

    let last = rig.server.chats().pop().unwrap();
    assert_eq!(
        last["messages"][5]["content"][0],
        json!({ "type": "thinking", "thinking": "Own.", "signature": "4f776e2e" })
    );
    assert!(!last.to_string().contains("Foreign"));
}

#[tokio::test]
async fn an_alias_finds_its_dated_model() {
    let rig = Rig::new(Claude).await;
    rig.server.set_models(["claude-haiku-4-5-20251001", "claude-opus-5"].map(SimModel::chat));
    let server = client(Claude, &format!("{}/v1/messages", rig.server.url()), KEY);

    assert_eq!(server.vet("claude-haiku-4-5").await.unwrap().id, "claude-haiku-4-5");
    assert!(server.vet("claude-haiku-4-5-latest").await.is_ok());
    for part in ["claude-haik", "claude", "claude-opus", "claude-haiku-4"] {
        assert!(server.vet(part).await.is_err(), "{part}");
    }
}
