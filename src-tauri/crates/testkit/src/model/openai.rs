//! OpenAI's side of the wire, as strict about a history as the strictest servers.

use std::collections::HashSet;

use axum::response::Response;
use serde_json::{Value, json};

use super::{
    State,
    player::{Dialect, halves, play},
    routes::{Refusal, refuse},
};
use crate::watched::Watched;

pub async fn chat(server: Watched<State>, body: &Value) -> Result<Response, Refusal> {
    check_history(body["messages"].as_array().map_or(&[], Vec::as_slice))
        .map_err(|why| (400, why.to_owned()))?;
    Ok(play(server, body, Chunks::default()).await)
}

fn check_history(messages: &[Value]) -> Result<(), &'static str> {
    let mut ids = HashSet::new();
    for (index, message) in messages.iter().enumerate() {
        let next = |ahead: usize| messages.get(index + 1 + ahead).unwrap_or(&Value::Null);
        if message["role"] != "tool" && message["role"] == next(0)["role"] {
            return Err("Conversation roles must alternate");
        }
        for (place, call) in message["tool_calls"].as_array().into_iter().flatten().enumerate() {
            let arguments = call["function"]["arguments"]
                .as_str()
                .and_then(|text| serde_json::from_str::<Value>(text).ok());
            if !arguments.is_some_and(|arguments| arguments.is_object()) {
                return Err("arguments must be a JSON object in a string");
            }
            if next(place)["tool_call_id"] != call["id"] || !ids.insert(call["id"].as_str()) {
                return Err("each tool call needs an id of its own, and its result next");
            }
        }
    }
    Ok(())
}

#[derive(Default)]
struct Chunks {
    calls: usize,
}

fn event(data: Value) -> String {
    format!("data: {data}\n\n")
}

fn delta(delta: Value) -> String {
    event(json!({ "choices": [{ "index": 0, "delta": delta, "finish_reason": null }] }))
}

impl Dialect for Chunks {
    const MEDIA_TYPE: &str = "text/event-stream";

    fn refuse(refusal: Refusal) -> Response {
        refuse(refusal)
    }

    fn text(&mut self, text: &str) -> String {
        delta(json!({ "content": text }))
    }

    fn thought(&mut self, thought: &str) -> String {
        delta(json!({ "content": null, "reasoning_content": thought }))
    }

    fn call(&mut self, tool: &str, arguments: &str) -> String {
        let index = self.calls;
        self.calls += 1;
        // The ids begin again with every reply, as some servers' do.
        let start = json!({ "index": index, "id": format!("call_{index}"), "type": "function", "function": { "name": tool, "arguments": "" } });
        let pieces =
            halves(arguments).map(|half| json!({ "index": index, "function": { "arguments": half } }));
        [start].into_iter().chain(pieces).map(|piece| delta(json!({ "tool_calls": [piece] }))).collect()
    }

    fn error(&mut self, message: &str) -> String {
        event(json!({ "error": { "message": message, "code": 500 } }))
    }

    fn end(&mut self, is_out_of_room: bool, prompt_tokens: usize, reply_tokens: usize) -> String {
        let reason = if is_out_of_room {
            "length"
        } else if self.calls > 0 {
            "tool_calls"
        } else {
            "stop"
        };
        event(json!({ "choices": [{ "index": 0, "delta": {}, "finish_reason": reason }] }))
            + &event(
                json!({ "choices": [], "usage": { "prompt_tokens": prompt_tokens, "completion_tokens": reply_tokens } }),
            )
            + ": keep-alive\n\ndata: [DONE]\n\n"
    }
}
