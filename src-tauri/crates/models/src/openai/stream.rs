//! Puts a reply together from its chunks. Only a finish reason or `[DONE]` makes it whole.

use std::pin::pin;

use futures::TryStreamExt;
use serde_json::{Value, json};
use skerry_net::Response;
use skerry_protocol::ToolCall;

use crate::{
    ModelError, Replay, Usage,
    hosted::Hosted,
    reply::{BROKE_OFF, Incoming, arguments, count},
};

const THOUGHT_MARKS: (&str, &str) = ("<think>", "</think>");

pub async fn read(
    server: &Hosted,
    response: Response,
    origin: &str,
    incoming: &mut Incoming<'_>,
) -> Result<(), ModelError> {
    let mut events = pin!(server.events(response).await?);
    let (mut pieces, mut thought) = (Pieces::default(), Thought::default());
    let (mut reason, mut is_done) = (None, false);
    while let Some(event) = events.try_next().await? {
        let Some(chunk) = event else {
            is_done = true;
            break;
        };
        let choice = &chunk["choices"][0];
        incoming.say(&thought.removed_from(text(&choice["delta"]["content"])))?;
        pieces.add(&choice["delta"]);
        reason = non_empty(&choice["finish_reason"]).or(reason);
        incoming.completion.usage = usage(&chunk).unwrap_or(incoming.completion.usage);
        incoming.billed_msat = chunk["usage"]["cost"]["total_msats"].as_u64().or(incoming.billed_msat);
    }
    match reason.as_deref() {
        None if !is_done => return Err(BROKE_OFF),
        Some("error") => return Err(BROKE_OFF),
        Some("content_filter") => return Err(ModelError::Declined),
        Some("length") => incoming.completion.cut_short = true,
        // Some servers say `stop` after calls.
        _ => incoming.completion.calls = pieces.into_calls(origin)?,
    }
    incoming.say(&thought.rest())
}

#[derive(Default)]
struct Pieces {
    calls: Vec<Call>,
    reasoning: String,
    reasoning_details: Vec<Value>,
}

#[derive(Default)]
struct Call {
    index: Option<u64>,
    id: Option<String>,
    name: Option<String>,
    arguments: String,
    extra_content: Value,
}

impl Pieces {
    fn add(&mut self, delta: &Value) {
        self.reasoning += text(&delta["reasoning_content"]);
        self.reasoning_details.extend(delta["reasoning_details"].as_array().into_iter().flatten().cloned());
        for piece in delta["tool_calls"].as_array().into_iter().flatten() {
            let call = self.call_for(piece["index"].as_u64(), non_empty(&piece["id"]));
            call.name = call.name.take().or_else(|| non_empty(&piece["function"]["name"]));
            match &piece["function"]["arguments"] {
                whole @ Value::Object(_) => call.arguments = whole.to_string(),
                fragment => call.arguments += text(fragment),
            }
            if !piece["extra_content"].is_null() {
                call.extra_content = piece["extra_content"].clone();
            }
        }
    }

    /// A new id starts a call even at a used index, because some servers give every call index 0.
    fn call_for(&mut self, index: Option<u64>, id: Option<String>) -> &mut Call {
        let at_index = self.calls.iter().rposition(|call| index.is_none() || call.index == index);
        let same = at_index.filter(|&at| id.is_none() || self.calls[at].id == id);
        let position = same.unwrap_or_else(|| {
            self.calls.push(Call { index, id, ..Call::default() });
            self.calls.len() - 1
        });
        &mut self.calls[position]
    }

    fn into_calls(self, origin: &str) -> Result<Vec<(ToolCall, Option<Replay>)>, ModelError> {
        let reasoning = Some(self.reasoning).filter(|text| !text.is_empty());
        let details = Some(self.reasoning_details).filter(|details| !details.is_empty());
        let whole = |call: Call| {
            let value = json!({
                "id": call.id, "extra_content": call.extra_content,
                "reasoning_content": reasoning, "reasoning_details": details,
            });
            let call = ToolCall {
                tool: call.name.ok_or(ModelError::MalformedCall)?,
                args: arguments(&call.arguments)?,
            };
            Ok((call, Some(Replay { origin: origin.to_owned(), value })))
        };
        self.calls.into_iter().map(whole).collect()
    }
}

/// Keeps a reply's opening `<think>…</think>` off the screen.
#[derive(Default)]
struct Thought {
    held: String,
    is_past: bool,
}

impl Thought {
    fn removed_from(&mut self, text: &str) -> String {
        if self.is_past {
            return text.to_owned();
        }
        let (open, close) = THOUGHT_MARKS;
        self.held += text;
        let start = self.held.trim_start();
        if start.starts_with(open) {
            // Only its end can hold the closing mark, so the rest need not be kept or searched again.
            let Some((_, after)) = start.split_once(close) else {
                let end = start.floor_char_boundary(start.len().saturating_sub(close.len())).max(open.len());
                self.held = format!("{open}{}", &start[end..]);
                return String::new();
            };
            self.held = after.trim_start().to_owned();
        } else {
            self.held = start.to_owned();
        }
        if open.starts_with(&self.held) {
            return String::new();
        }
        self.is_past = true;
        std::mem::take(&mut self.held)
    }

    fn rest(self) -> String {
        if self.held.starts_with(THOUGHT_MARKS.0) { String::new() } else { self.held }
    }
}

fn usage(chunk: &Value) -> Option<Usage> {
    let (usage, timings) = (&chunk["usage"], &chunk["timings"]);
    let cached = count(&usage["prompt_tokens_details"]["cached_tokens"]).or(count(&timings["cache_n"]));
    Some(Usage {
        prompt_tokens: count(&usage["prompt_tokens"])?,
        cached_tokens: cached.unwrap_or_default(),
        reply_tokens: count(&usage["completion_tokens"]).unwrap_or_default(),
    })
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn non_empty(value: &Value) -> Option<String> {
    value.as_str().filter(|text| !text.is_empty()).map(str::to_owned)
}
