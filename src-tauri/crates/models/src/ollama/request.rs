//! A prompt in Ollama's words. The same prompt always gives the same bytes, because the cache works by prefix.

use std::iter;

use serde_json::{Value, json};

use crate::{Prompt, PromptMessage, ToolSpec};

pub fn messages(prompt: &Prompt) -> Value {
    let system = json!({ "role": "system", "content": prompt.system });
    iter::once(system).chain(prompt.messages.iter().map(message)).collect()
}

pub fn tools(prompt: &Prompt) -> Value {
    let tool = |ToolSpec { name, description, schema }: &ToolSpec| json!({ "type": "function", "function": { "name": name, "description": description, "parameters": schema } });
    prompt.tools.iter().map(tool).collect()
}

fn message(message: &PromptMessage) -> Value {
    match message {
        PromptMessage::User(text) => json!({ "role": "user", "content": text }),
        PromptMessage::Assistant { text, call: None } => json!({ "role": "assistant", "content": text }),
        PromptMessage::Assistant { text, call: Some((id, call)) } => {
            // Anything but an object would make the server refuse every later request of the chat.
            let arguments = call.args.as_object().cloned().unwrap_or_default();
            let call = json!({ "id": id, "function": { "name": call.tool, "arguments": arguments } });
            json!({ "role": "assistant", "content": text, "tool_calls": [call] })
        }
        PromptMessage::ToolResult { call_id, tool, text } => {
            json!({ "role": "tool", "tool_name": tool, "tool_call_id": call_id, "content": text })
        }
    }
}
