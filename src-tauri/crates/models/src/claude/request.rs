//! A prompt in Claude's words. It has no `temperature` or the like, which newer models refuse.

use serde_json::{Value, json};

use crate::{PromptMessage, Replay, ToolSpec, model::Job, prompt::sendable};

pub fn body(job: &Job, origin: &str) -> Value {
    let cached = json!({ "type": "ephemeral" });
    let mut body = json!({
        "model": job.model.id,
        "max_tokens": job.reply_tokens,
        "stream": true,
        // Follows the end of the conversation, so each round reads the one before from the cache.
        "cache_control": cached,
        "messages": messages(&job.prompt.messages, origin),
    });
    if !job.prompt.system.is_empty() {
        // A second mark, so that a new chat reuses the tools and the system text.
        body["system"] = json!([{ "type": "text", "text": job.prompt.system, "cache_control": cached }]);
    }
    if job.has_tools() {
        let tool = |tool: &ToolSpec| json!({ "name": tool.name, "description": tool.description, "input_schema": tool.schema });
        body["tools"] = job.prompt.tools.iter().map(tool).collect();
        body["tool_choice"] = match job.prompt.must_answer {
            true => json!({ "type": "none" }),
            false => json!({ "type": "auto", "disable_parallel_tool_use": true }),
        };
    }
    body
}

/// Blocks of one side in a row make one message, so that a result is in the very next one after its call.
fn messages(prompt: &[PromptMessage], origin: &str) -> Value {
    let mut sides: Vec<(&str, Vec<Value>)> = Vec::new();
    for message in prompt {
        let (role, block, thinking) = match message {
            // An empty text block is refused.
            PromptMessage::User(text) | PromptMessage::Said(text) if text.trim().is_empty() => continue,
            PromptMessage::User(text) => ("user", text_block(text), &Value::Null),
            PromptMessage::Said(text) => ("assistant", text_block(text), &Value::Null),
            PromptMessage::Call { id, call, replay } => {
                let (name, input) = sendable(call);
                let block = json!({ "type": "tool_use", "id": id, "name": name, "input": input });
                ("assistant", block, Replay::for_model(replay, origin))
            }
            PromptMessage::ToolResult { call_id, text, .. } => (
                "user",
                json!({ "type": "tool_result", "tool_use_id": call_id, "content": text }),
                &Value::Null,
            ),
        };
        let earlier = sides.pop_if(|(last, _)| *last == role).into_iter().flat_map(|(_, blocks)| blocks);
        let thinking = thinking.as_array().into_iter().flatten().cloned();
        sides.push((role, thinking.chain(earlier).chain([block]).collect()));
    }
    // When a result was withheld. Newer models refuse to carry on a message of their own.
    if sides.last().is_some_and(|(role, _)| *role == "assistant") {
        sides.push(("user", vec![text_block("Go on.")]));
    }
    sides.into_iter().map(|(role, content)| json!({ "role": role, "content": content })).collect()
}

fn text_block(text: &str) -> Value {
    json!({ "type": "text", "text": text })
}
