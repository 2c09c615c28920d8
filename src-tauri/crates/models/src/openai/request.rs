//! A prompt in OpenAI's words, and what to change in them for a server that objects.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::{PromptMessage, Replay, ToolSpec, model::Job, prompt::sendable};

/// A reply is as good without them.
const OPTIONAL_FIELDS: [&str; 4] =
    ["response_format", "stream_options", "parallel_tool_calls", "chat_template_kwargs"];

pub fn body(job: &Job, origin: &str) -> Value {
    let mut body = json!({
        "model": job.model.id,
        "stream": true,
        "stream_options": { "include_usage": true },
        "max_tokens": job.reply_tokens,
        "messages": messages(job, origin),
    });
    if job.model.local {
        // Thinking would take a small model on a processor minutes.
        body["chat_template_kwargs"] = json!({ "enable_thinking": false });
    }
    // llama-server cannot hold a reply to a schema while it has tools.
    if let Some(shape) = &job.prompt.shape {
        body["response_format"] =
            json!({ "type": "json_schema", "json_schema": { "name": "result", "schema": shape } });
    } else if job.has_tools() {
        body["tools"] = job.prompt.tools.iter().map(ToolSpec::as_function).collect();
        body["parallel_tool_calls"] = false.into();
        if job.prompt.must_answer {
            body["tool_choice"] = "none".into();
        }
    }
    body
}

/// Changes what a refusal names. False if there is nothing left to change.
pub fn mend(body: &mut Value, said: &str) -> bool {
    let before = body.clone();
    let Some(fields) = body.as_object_mut() else { return false };
    fields.retain(|name, _| !(OPTIONAL_FIELDS.contains(&name.as_str()) && said.contains(name.as_str())));
    if said.contains("max_completion_tokens")
        && let Some(most) = fields.shift_remove("max_tokens")
    {
        fields.insert("max_completion_tokens".to_owned(), most);
    }
    // DeepSeek wants reasoning beside every call, those of other models and of earlier turns too.
    if said.contains("reasoning_content") {
        for message in body["messages"].as_array_mut().into_iter().flatten() {
            if message.get("tool_calls").is_some() && message.get("reasoning_content").is_none() {
                message["reasoning_content"] = "".into();
            }
        }
    }
    *body != before
}

fn messages(job: &Job, origin: &str) -> Vec<Value> {
    let mut messages = vec![json!({ "role": "system", "content": job.prompt.system })];
    let (mut used_ids, mut latest_id) = (HashSet::new(), "");
    for message in &job.prompt.messages {
        match message {
            PromptMessage::User(text) => say(&mut messages, "user", text),
            PromptMessage::Said(text) => say(&mut messages, "assistant", text),
            PromptMessage::Call { id, call, replay } => {
                let replay = Replay::for_model(replay, origin);
                // Some servers call every call `call_0`.
                latest_id = replay["id"].as_str().filter(|theirs| used_ids.insert(*theirs)).unwrap_or(id);
                let (name, arguments) = sendable(call);
                let function = json!({ "name": name, "arguments": arguments.to_string() });
                let mut call = json!({ "id": latest_id, "type": "function", "function": function });
                copy(replay, &mut call, "extra_content");
                let said = messages.pop_if(|last| last["role"] == "assistant");
                let mut message = said.unwrap_or_else(|| json!({ "role": "assistant", "content": null }));
                message["tool_calls"] = json!([call]);
                copy(replay, &mut message, "reasoning_content");
                copy(replay, &mut message, "reasoning_details");
                messages.push(message);
            }
            PromptMessage::ToolResult { text, .. } => {
                messages.push(json!({ "role": "tool", "tool_call_id": latest_id, "content": text }));
            }
        }
    }
    messages
}

/// Many chat templates refuse two messages in a row from one side.
fn say(messages: &mut Vec<Value>, role: &str, text: &str) {
    let content = match messages.pop_if(|last| last["role"] == role) {
        Some(last) => format!("{}\n\n{text}", last["content"].as_str().unwrap_or_default()),
        None => text.to_owned(),
    };
    messages.push(json!({ "role": role, "content": content }));
}

fn copy(from: &Value, to: &mut Value, field: &str) {
    if !from[field].is_null() {
        to[field] = from[field].clone();
    }
}
