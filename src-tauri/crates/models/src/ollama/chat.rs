//! One streamed reply. A status of 200 proves nothing: only a `done` line makes a reply whole,
//! and only a whole reply yields its calls.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};
use skerry_net::Deadlines;
use skerry_protocol::{ModelInfo, ToolCall};

use super::catalog::Remote;
use super::{Ollama, reported, request};
use crate::error::quotable;
use crate::lines::Lines;
use crate::{Completion, ModelError, Prompt};

/// Fixed, because a change reloads the model, and the server's default may be as small as 4,096.
const CONTEXT_TOKENS: u32 = 8192;
const REPLY_TOKENS: u32 = 1024;
const MAX_TEXT_BYTES: usize = 64 << 10;
const MALFORMED_CALL_RETRIES: u32 = 2;

/// Loading a model and reading the prompt can take minutes, and a tool call is silent until it is whole.
const REPLY_DEADLINES: Deadlines = Deadlines {
    first_byte: Duration::from_secs(300),
    idle: Duration::from_secs(120),
    total: Duration::from_secs(600),
};

#[derive(Debug, Clone)]
pub struct Model {
    server: Ollama,
    info: ModelInfo,
    wire_name: String,
    context_tokens: u32,
    deadlines: Deadlines,
}

impl Model {
    pub(super) fn new(
        server: Ollama,
        info: ModelInfo,
        wire_name: String,
        trained_context: Option<u64>,
    ) -> Self {
        let trained =
            trained_context.and_then(|tokens| u32::try_from(tokens).ok()).filter(|&tokens| tokens > 0);
        let context_tokens = trained.map_or(CONTEXT_TOKENS, |trained| trained.min(CONTEXT_TOKENS));
        Self { server, info, wire_name, context_tokens, deadlines: REPLY_DEADLINES }
    }

    pub fn info(&self) -> &ModelInfo {
        &self.info
    }

    pub fn provider(&self) -> &'static str {
        "ollama"
    }

    /// How many tokens a prompt may take: the context size less the room kept for the reply.
    pub fn prompt_budget(&self) -> u32 {
        self.context_tokens - self.reply_tokens()
    }

    /// Drop the future to cancel. Tools are left out for a model that has none.
    pub async fn reply(
        &self,
        prompt: &Prompt,
        on_text: &mut (dyn FnMut(&str) + Send),
    ) -> Result<Completion, ModelError> {
        let body = self.body(prompt);
        let mut retries = 0;
        loop {
            let mut completion = Completion::default();
            match self.stream_into(&mut completion, &body, on_text).await {
                Ok(()) => return Ok(completion),
                // Text that was already shown cannot be taken back.
                Err(ModelError::MalformedCall)
                    if completion.text.is_empty() && retries < MALFORMED_CALL_RETRIES =>
                {
                    retries += 1;
                    tracing::info!(retries, "asking again after a malformed tool call");
                }
                Err(error) => return Err(error),
            }
        }
    }

    fn reply_tokens(&self) -> u32 {
        REPLY_TOKENS.min(self.context_tokens / 4)
    }

    fn body(&self, prompt: &Prompt) -> Value {
        let mut body = json!({
            "model": self.wire_name,
            "messages": request::messages(prompt),
            // Left out, thinking is on for any model that can.
            "think": false,
            // Otherwise an overflow silently drops messages, even the question.
            "truncate": false,
            "shift": false,
            "keep_alive": "10m",
            "options": { "num_ctx": self.context_tokens, "num_predict": self.reply_tokens() },
        });
        if self.info.tools && !prompt.tools.is_empty() {
            body["tools"] = request::tools(prompt);
        }
        body
    }

    async fn stream_into(
        &self,
        completion: &mut Completion,
        body: &Value,
        on_text: &mut (dyn FnMut(&str) + Send),
    ) -> Result<(), ModelError> {
        let response = self.server.send(self.server.client.post("/api/chat", body), self.deadlines).await?;
        let mut lines = Lines::new(response);
        while let Some(bytes) = lines.next().await? {
            if bytes.trim_ascii().is_empty() {
                continue;
            }
            let mut line = self.checked(&bytes)?;
            let Message { content, tool_calls } = line.message.take().unwrap_or_default();
            if let Some(text) = content.filter(|text| !text.is_empty()) {
                if completion.text.len() + text.len() > MAX_TEXT_BYTES {
                    return Err(ModelError::Unusable("its text went on past 64 KiB"));
                }
                completion.text.push_str(&text);
                on_text(&text);
            }
            completion.calls.extend(tool_calls.into_iter().flatten().map(ToolCall::from));
            if line.done {
                return finish(completion, &line);
            }
        }
        Err(ModelError::Unusable("it broke off before the end"))
    }

    fn checked(&self, bytes: &[u8]) -> Result<Line, ModelError> {
        let line: Line = serde_json::from_slice(bytes)
            .map_err(|_| ModelError::Unusable("it was not in Ollama's format"))?;
        if self.info.local && line.remote.is_set() {
            return Err(ModelError::Forwarded { model: quotable(&self.info.id) });
        }
        match &line.error {
            Some(error) => Err(reported(error)),
            None => Ok(line),
        }
    }
}

fn finish(completion: &mut Completion, last: &Line) -> Result<(), ModelError> {
    completion.context_tokens = last.prompt_eval_count.saturating_add(last.eval_count);
    completion.cut_short = last.done_reason.as_deref() == Some("length");
    if completion.cut_short {
        completion.calls.clear();
    }
    if completion.calls.is_empty() && completion.text.trim().is_empty() {
        let why =
            if completion.cut_short { "it ran out of room before saying anything" } else { "it was empty" };
        return Err(ModelError::Unusable(why));
    }
    Ok(())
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

#[cfg(test)]
mod tests {
    use skerry_net::NetError;
    use skerry_testkit::{Script, ScriptedOllama};

    use super::*;

    const SOON: Duration = Duration::from_millis(30);

    async fn failure_under(deadlines: Deadlines, script: Script) -> ModelError {
        let server = ScriptedOllama::start();
        server.will(script);
        let model = Ollama::at(Some(&server.url())).unwrap().pick().await.unwrap();
        Model { deadlines, ..model }.reply(&Prompt::default(), &mut |_| {}).await.unwrap_err()
    }

    #[tokio::test]
    async fn each_kind_of_wait_has_its_own_deadline() {
        let waits = [
            (Deadlines { first_byte: SOON, ..REPLY_DEADLINES }, Script::new().hold()),
            (Deadlines { idle: SOON, ..REPLY_DEADLINES }, Script::new().say("Well").hold()),
            (
                Deadlines { total: SOON, ..REPLY_DEADLINES },
                Script::new().say("on ").endless().paced(SOON / 10),
            ),
        ];
        for (deadlines, script) in waits {
            assert_eq!(
                failure_under(deadlines, script).await,
                ModelError::Interrupted(NetError::TimedOut(SOON))
            );
        }
    }
}
