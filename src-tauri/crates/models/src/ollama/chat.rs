//! One streamed reply. A status of 200 proves nothing: only a `done` line makes a reply whole.

use serde::Deserialize;
use serde_json::{Value, json};
use skerry_protocol::ToolCall;

use super::{Ollama, catalog::Remote, reported, request};
use crate::{
    ModelError, Usage,
    error::quotable,
    lines::Lines,
    model::Job,
    reply::{BROKE_OFF, GARBLED, Incoming},
};

/// Calls are parsed as they come, and then take many times their bytes.
const MAX_CALL_BYTES: usize = 1 << 20;

impl Ollama {
    pub(crate) async fn chat(
        &self,
        wire_name: &str,
        job: &Job<'_>,
        incoming: &mut Incoming<'_>,
    ) -> Result<(), ModelError> {
        let response = self.send("/api/chat", Some(&request::body(wire_name, job)), job.deadlines).await?;
        let (mut lines, mut call_bytes) = (Lines::new(response), 0);
        while let Some(bytes) = lines.next().await? {
            if bytes.trim_ascii().is_empty() {
                continue;
            }
            let line: Line = serde_json::from_slice(&bytes).map_err(|_| GARBLED)?;
            if job.model.local && line.remote.is_set() {
                return Err(ModelError::Forwarded { model: quotable(&job.model.id) });
            }
            if let Some(error) = &line.error {
                return Err(reported(error));
            }
            let Message { content, tool_calls } = line.message.unwrap_or_default();
            incoming.say(&content.unwrap_or_default())?;
            call_bytes += tool_calls.as_ref().map_or(0, |_| bytes.len());
            if call_bytes > MAX_CALL_BYTES {
                return Err(ModelError::Unusable("its tool calls went on past 1 MiB"));
            }
            let completion = &mut incoming.completion;
            completion.calls.extend(tool_calls.into_iter().flatten().map(|call| (call.into(), None)));
            if line.done {
                completion.cut_short = line.done_reason.as_deref() == Some("length");
                completion.usage = Usage {
                    prompt_tokens: line.prompt_eval_count,
                    reply_tokens: line.eval_count,
                    cached_tokens: 0,
                };
                return Ok(());
            }
        }
        Err(BROKE_OFF)
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Line {
    message: Option<Message>,
    error: Option<Value>,
    done: bool,
    done_reason: Option<String>,
    prompt_eval_count: u32,
    eval_count: u32,
    #[serde(flatten)]
    remote: Remote,
}

#[derive(Default, Deserialize)]
struct Message {
    content: Option<String>,
    tool_calls: Option<Vec<WireCall>>,
}

#[derive(Deserialize)]
struct WireCall {
    function: Function,
}

#[derive(Deserialize)]
struct Function {
    name: String,
    arguments: Option<Value>,
}

impl From<WireCall> for ToolCall {
    fn from(WireCall { function }: WireCall) -> Self {
        Self { tool: function.name, args: function.arguments.unwrap_or_else(|| json!({})) }
    }
}
