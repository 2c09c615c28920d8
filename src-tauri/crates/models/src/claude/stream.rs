//! Puts a reply together from its blocks. Only `message_stop` makes it whole.

use std::{collections::BTreeMap, pin::pin};

use futures::TryStreamExt;
use serde_json::Value;
use skerry_net::Response;
use skerry_protocol::ToolCall;

use crate::{
    ModelError, Replay, Usage,
    hosted::Hosted,
    reply::{BROKE_OFF, GARBLED, Incoming, arguments, count},
};

/// A delta's field, and the field of its block that it extends.
const GROWING: [(&str, &str); 3] =
    [("partial_json", "json"), ("thinking", "thinking"), ("signature", "signature")];

pub async fn read(
    server: &Hosted,
    response: Response,
    origin: &str,
    incoming: &mut Incoming<'_>,
) -> Result<(), ModelError> {
    let mut events = pin!(server.events(response).await?);
    let (mut blocks, mut counts, mut reason) = (BTreeMap::new(), Counts::default(), Value::Null);
    while let Some(event) = events.try_next().await?.flatten() {
        let (index, delta) = (event["index"].as_u64().unwrap_or_default(), &event["delta"]);
        match event["type"].as_str().unwrap_or_default() {
            "message_start" => counts.update(&event["message"]["usage"]),
            "content_block_start" => {
                incoming.say(event["content_block"]["text"].as_str().unwrap_or_default())?;
                blocks.insert(index, event["content_block"].as_object().ok_or(GARBLED)?.clone());
            }
            "content_block_delta" => {
                incoming.say(delta["text"].as_str().unwrap_or_default())?;
                for (from, to) in GROWING {
                    if let Some(more) = delta[from].as_str()
                        && let Value::String(text) =
                            blocks.get_mut(&index).ok_or(GARBLED)?.entry(to).or_insert("".into())
                    {
                        text.push_str(more);
                    }
                }
            }
            "message_delta" => {
                counts.update(&event["usage"]);
                reason = delta["stop_reason"].clone();
            }
            "message_stop" => {
                let completion = &mut incoming.completion;
                completion.usage = counts.usage();
                match reason.as_str() {
                    Some("refusal") => return Err(ModelError::Declined),
                    // Only Anthropic's own tools cause a pause, and none is offered.
                    Some("max_tokens" | "model_context_window_exceeded" | "pause_turn") => {
                        completion.cut_short = true
                    }
                    _ => completion.calls = calls(blocks.into_values().map(Value::Object), origin)?,
                }
                return Ok(());
            }
            _ => {}
        }
    }
    Err(BROKE_OFF)
}

/// Each call takes along the thinking that came before it.
fn calls(
    blocks: impl Iterator<Item = Value>,
    origin: &str,
) -> Result<Vec<(ToolCall, Option<Replay>)>, ModelError> {
    let (mut calls, mut thinking) = (Vec::new(), Vec::new());
    for block in blocks {
        match block["type"].as_str() {
            Some("thinking" | "redacted_thinking") => thinking.push(block),
            Some("tool_use") => {
                let args = match block["json"].as_str().unwrap_or_default() {
                    "" if block["input"].is_object() => block["input"].clone(),
                    joined => arguments(joined)?,
                };
                let call = ToolCall::new(block["name"].as_str().ok_or(ModelError::MalformedCall)?, args);
                let replay =
                    Replay { origin: origin.to_owned(), value: std::mem::take(&mut thinking).into() };
                calls.push((call, Some(replay)));
            }
            _ => {}
        }
    }
    Ok(calls)
}

/// Later figures are totals, not additions.
#[derive(Default)]
struct Counts([u32; 4]);

impl Counts {
    fn update(&mut self, usage: &Value) {
        let names =
            ["input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens", "output_tokens"];
        for (known, name) in self.0.iter_mut().zip(names) {
            *known = count(&usage[name]).unwrap_or(*known);
        }
    }

    fn usage(&self) -> Usage {
        let [fresh, written, cached_tokens, reply_tokens] = self.0;
        Usage {
            prompt_tokens: fresh.saturating_add(written).saturating_add(cached_tokens),
            cached_tokens,
            reply_tokens,
        }
    }
}
