//! The ways in which servers that call themselves OpenAI-compatible differ.

use serde_json::{Value, json};
use skerry_models::{ModelError, OpenAi, Server};
use skerry_net::Outside;
use skerry_protocol::{Provider::Openai, ToolCall};
use skerry_testkit::{Script, ScriptedModel, SimModel};

use crate::rig::*;

/// With CRLF, no space after the colon, no usage and no `[DONE]`.
fn untidy(deltas: &[Value]) -> Script {
    let chunks = deltas.iter().map(|delta| json!({ "choices": [{ "delta": delta }] }));
    let chunks = chunks.chain([json!({ "choices": [{ "finish_reason": "stop" }] })]);
    chunks
        .fold(Script::new(), |script, chunk| script.bytes(format!("novelty: 1\r\ndata:{chunk}\r\n\r\n")))
        .cut()
}

#[tokio::test]
async fn calls_are_put_together_however_they_are_numbered() {
    let piece = |index: Value, id: Value, name: Value, arguments: Value| json!({ "tool_calls": [{ "index": index, "id": id, "function": { "name": name, "arguments": arguments } }] });
    let (none, path) = (Value::Null, r#"{"path":"#);
    let streams = [
        // Every call at index 0, with empty names on the later pieces.
        vec![
            piece(json!(0), json!("a"), json!("disk"), json!(path)),
            piece(json!(0), json!(""), json!(""), json!("\"/\"}")),
            piece(json!(0), json!("b"), json!("uptime"), json!("")),
        ],
        // No index, and the id repeated.
        vec![
            piece(none.clone(), json!("a"), json!("disk"), json!(path)),
            piece(none.clone(), json!("a"), none.clone(), json!("\"/\"}")),
            piece(none.clone(), json!("b"), json!("uptime"), none.clone()),
        ],
        // No ids, and interleaved.
        vec![
            piece(json!(0), none.clone(), json!("disk"), json!(path)),
            piece(json!(1), none.clone(), json!("uptime"), json!({})),
            piece(json!(0), none.clone(), none.clone(), json!("\"/\"}")),
        ],
    ];
    let mut rig = Rig::new(Openai).await;
    for deltas in streams {
        let completion = rig.reply(untidy(&deltas)).await.unwrap();
        assert_eq!(calls(&completion), [disk_call(), ToolCall::new("uptime", json!({}))], "{deltas:?}");
    }
}

#[tokio::test]
async fn thinking_inside_the_text_is_not_shown_wherever_it_is_split() {
    let mut rig = Rig::new(Openai).await;
    for (text, shown) in [
        ("\n<think>Ünd 1 </thi 2</think>\n\nFine <think>", "Fine <think>"),
        ("<thin ice", "<thin ice"),
        ("<", "<"),
    ] {
        for size in 1..9 {
            let characters: Vec<_> = text.chars().collect();
            let deltas: Vec<_> =
                characters.chunks(size).map(|piece| json!({ "content": String::from_iter(piece) })).collect();
            assert_eq!(rig.reply(untidy(&deltas)).await.unwrap().text, shown, "in pieces of {size}");
        }
    }
}

#[tokio::test]
async fn reasoning_and_ids_go_back_only_to_the_model_that_gave_them() {
    let (mut rig, mut other) = (Rig::new(Openai).await, Rig::new(Openai).await);
    let call = json!({ "id": "Xy7", "function": { "name": "disk" }, "extra_content": { "signature": "s1" } });
    let script = untidy(&[json!({ "reasoning_content": "Hm.", "tool_calls": [call] })]);
    let completion = rig.reply(script).await.unwrap();
    for rig in [&mut rig, &mut other] {
        rig.carry_on(completion.clone());
        rig.reply(Script::new().say("Fine")).await.unwrap();
    }

    let replayed = |rig: &Rig| {
        let message = rig.server.chats().pop().unwrap()["messages"][4].clone();
        json!([
            message["reasoning_content"],
            message["tool_calls"][0]["id"],
            message["tool_calls"][0]["extra_content"]
        ])
    };
    assert_eq!(replayed(&rig), json!(["Hm.", "Xy7", { "signature": "s1" }]));
    assert_eq!(replayed(&other), json!([null, "c3", null]));
}

#[tokio::test]
async fn a_field_that_the_server_objects_to_is_changed_once() {
    let mut rig = Rig::new(Openai).await;
    for said in
        ["Unknown: stream_options", "Use 'max_completion_tokens' instead", "Missing reasoning_content"]
    {
        rig.server.will(Script::http_error(400, said));
    }
    let failure = rig.reply(Script::http_error(400, "Unknown: stream_options")).await;

    assert!(matches!(failure, Err(ModelError::Refused { .. })), "{failure:?}");
    let last = &rig.server.chats()[3];
    assert_eq!((last.get("stream_options"), last.get("max_tokens")), (None, None));
    assert_eq!(
        (&last["max_completion_tokens"], &last["messages"][2]["reasoning_content"]),
        (&json!(4096), &json!(""))
    );
}

#[tokio::test]
async fn a_key_is_checked_even_where_the_list_is_public() {
    let server = ScriptedModel::start();
    server.set_models(["owl", "wren"].map(SimModel::chat));
    server.require_key(KEY);
    server.list_to_anyone();
    let vet = async |key, id| client(Openai, &server.url(), key).vet(id).await;

    assert!(matches!(vet("sk-wrong", "owl").await, Err(ModelError::BadKey { .. })));
    assert!(matches!(vet(KEY, "heron").await, Err(ModelError::NoSuchModel { .. })));
    assert_eq!(vet(KEY, "owl").await.unwrap().context_tokens, Some(131_072));
    assert!(server.chats().is_empty());
}

#[test]
fn addresses_are_read_as_people_paste_them() {
    let (key, outside) = (KEY.into(), Outside::default());
    let at = |url| {
        OpenAi::at(Some(url), Some(&key), Some(&outside)).map(|server| Server::OpenAi(server).address())
    };
    for url in ["https://ai.example", " https://ai.example/v1/ ", "https://ai.example/v1/chat/completions"] {
        assert_eq!(at(url).unwrap(), "https://ai.example/v1");
    }
    for url in ["ai.example", "ftp://ai.example", "https://me:pw@ai.example", "https://ai.example/?key=1"] {
        assert_eq!(at(url), Err(ModelError::BadUrl));
    }
    assert_eq!(at("http://ai.example/v1"), Err(ModelError::KeyInTheClear));
    assert_eq!(OpenAi::at(Some("https://ai.example"), None, None).unwrap_err(), ModelError::NotHere);
}
