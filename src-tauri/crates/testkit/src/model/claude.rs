//! Claude's side of the wire, which refuses what the real API is documented to refuse.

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
    check_request(body).map_err(|why| (400, why.to_owned()))?;
    Ok(play(server, body, Events::default()).await)
}

fn check_request(body: &Value) -> Result<(), &'static str> {
    let require = |holds: bool, otherwise| if holds { Ok(()) } else { Err(otherwise) };
    require(body["max_tokens"].is_u64() && body["model"].is_string(), "model and max_tokens are required")?;
    require(
        ["temperature", "top_p", "top_k"].iter().all(|name| body.get(name).is_none()),
        "sampling is fixed",
    )?;
    let messages = body["messages"].as_array().map_or(&[][..], Vec::as_slice);
    require(messages.len() % 2 == 1, "the last message must be the user's")?;
    let mut ids = HashSet::new();
    for (index, message) in messages.iter().enumerate() {
        require(message["role"] == ["user", "assistant"][index % 2], "roles must alternate")?;
        let mut results =
            messages.get(index + 1).and_then(|next| next["content"].as_array()).into_iter().flatten();
        for block in message["content"].as_array().into_iter().flatten() {
            let text = |field: &str| block[field].as_str().unwrap_or_default();
            match text("type") {
                "text" => require(!text("text").trim().is_empty(), "text blocks must not be empty")?,
                "thinking" => require(
                    text("signature") == signature(text("thinking"))
                        && block.as_object().is_some_and(|all| all.len() == 3),
                    "a thinking block was changed",
                )?,
                "tool_use" => {
                    let is_plain = |name: &str| {
                        !name.is_empty()
                            && name.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c))
                    };
                    require(
                        is_plain(text("id")) && is_plain(text("name")) && ids.insert(text("id")),
                        "bad tool_use id or name",
                    )?;
                    require(
                        block["input"].is_object() && body["tools"].is_array(),
                        "tool_use needs an input and tools",
                    )?;
                    require(
                        results.next().is_some_and(|result| result["tool_use_id"] == block["id"]),
                        "tool_result must come next",
                    )?;
                }
                _ => {}
            }
        }
    }
    Ok(())
}

fn signature(thought: &str) -> String {
    hex::encode(thought)
}

#[derive(Default)]
struct Events {
    has_started: bool,
    blocks: usize,
    is_in_text: bool,
    has_called: bool,
}

impl Events {
    fn event(&mut self, kind: &str, mut data: Value) -> String {
        let mut words = String::new();
        if !std::mem::replace(&mut self.has_started, true) {
            let usage = json!({ "input_tokens": 1, "output_tokens": 1 });
            words = self.event("message_start", json!({ "message": { "usage": usage } }))
                + &self.event("ping", json!({}));
        }
        data["type"] = kind.into();
        words + &format!("event: {kind}\ndata: {data}\n\n")
    }

    fn start(&mut self, block: Value) -> String {
        self.is_in_text = block["type"] == "text";
        let stop = self.stop();
        self.blocks += 1;
        stop + &self.event("content_block_start", json!({ "index": self.blocks - 1, "content_block": block }))
    }

    fn delta(&mut self, kind: &str, field: &str, piece: &str) -> String {
        self.event(
            "content_block_delta",
            json!({ "index": self.blocks - 1, "delta": { "type": kind, field: piece } }),
        )
    }

    fn stop(&mut self) -> String {
        let open = self.blocks.checked_sub(1);
        open.map(|index| self.event("content_block_stop", json!({ "index": index }))).unwrap_or_default()
    }
}

impl Dialect for Events {
    const MEDIA_TYPE: &str = "text/event-stream";

    fn refuse(refusal: Refusal) -> Response {
        refuse(refusal)
    }

    fn text(&mut self, text: &str) -> String {
        let start =
            if self.is_in_text { String::new() } else { self.start(json!({ "type": "text", "text": "" })) };
        start + &self.delta("text_delta", "text", text)
    }

    fn thought(&mut self, thought: &str) -> String {
        self.start(json!({ "type": "thinking", "thinking": "" }))
            + &self.delta("thinking_delta", "thinking", thought)
            + &self.delta("signature_delta", "signature", &signature(thought))
    }

    fn call(&mut self, tool: &str, arguments: &str) -> String {
        self.has_called = true;
        let start = self.start(
            json!({ "type": "tool_use", "id": format!("toolu_{}", self.blocks), "name": tool, "input": {} }),
        );
        let pieces = halves(if arguments == "{}" { "" } else { arguments });
        start + &pieces.map(|half| self.delta("input_json_delta", "partial_json", half)).concat()
    }

    fn error(&mut self, message: &str) -> String {
        self.event("error", json!({ "error": { "type": "overloaded_error", "message": message } }))
    }

    fn end(&mut self, is_out_of_room: bool, prompt_tokens: usize, reply_tokens: usize) -> String {
        let reason = if is_out_of_room {
            "max_tokens"
        } else if self.has_called {
            "tool_use"
        } else {
            "end_turn"
        };
        let usage = json!({ "cache_read_input_tokens": prompt_tokens - 1, "output_tokens": reply_tokens });
        self.stop()
            + &self.event("message_delta", json!({ "delta": { "stop_reason": reason }, "usage": usage }))
            + &self.event("message_stop", json!({}))
    }
}
