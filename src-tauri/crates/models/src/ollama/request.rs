//! A prompt in Ollama's words. The same prompt always gives the same bytes, because the cache works by prefix.

use std::iter;

use serde_json::{Value, json};

use crate::{PromptMessage, ToolSpec, model::Job, prompt::sendable};

pub fn body(wire_name: &str, job: &Job) -> Value {
    let system = json!({ "role": "system", "content": job.prompt.system });
    let mut body = json!({
        "model": wire_name,
        "messages": iter::once(system).chain(job.prompt.messages.iter().map(message)).collect::<Value>(),
        // Left out, thinking is on for any model that can.
        "think": false,
        // Otherwise an overflow silently drops messages, even the question.
        "truncate": false,
        "shift": false,
        "keep_alive": format!("{}s", job.idle.as_secs()),
        // Always given, because the server's default may be as small as 4,096.
        "options": { "num_ctx": job.context_tokens, "num_predict": job.reply_tokens },
    });
    // Ollama has no way to show tools and forbid their use.
    if job.has_tools() && !job.prompt.must_answer {
        body["tools"] = job.prompt.tools.iter().map(ToolSpec::as_function).collect();
    }
    if let Some(shape) = &job.prompt.shape {
        body["format"] = shape.clone();
    }
    body
}

fn message(message: &PromptMessage) -> Value {
    match message {
        PromptMessage::User(text) => json!({ "role": "user", "content": text }),
        PromptMessage::Said(text) => json!({ "role": "assistant", "content": text }),
        PromptMessage::Call { id, call, .. } => {
            let (name, arguments) = sendable(call);
            let call = json!({ "id": id, "function": { "name": name, "arguments": arguments } });
            json!({ "role": "assistant", "content": "", "tool_calls": [call] })
        }
        PromptMessage::ToolResult { call_id, tool, text } => {
            json!({ "role": "tool", "tool_name": tool, "tool_call_id": call_id, "content": text })
        }
    }
}
