//! What a model is sent, and what it sends back.

use serde_json::{Value, json};
use skerry_protocol::ToolCall;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Prompt {
    pub system: String,
    pub tools: Vec<ToolSpec>,
    pub messages: Vec<PromptMessage>,
    /// The tools may not be called any more. Where the back end allows, they stay in the prompt for its cache.
    pub must_answer: bool,
    /// A JSON schema that the reply is held to, where the back end can. Only with `must_answer`.
    pub shape: Option<Value>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct ToolSpec {
    pub name: String,
    pub description: String,
    pub schema: Value,
}

#[derive(Debug, Clone, PartialEq)]
pub enum PromptMessage {
    User(String),
    Said(String),
    Call {
        /// Our own: letters, digits and underscores, and unique in the prompt.
        id: String,
        call: ToolCall,
        replay: Option<Replay>,
    },
    ToolResult {
        call_id: String,
        tool: String,
        text: String,
    },
}

/// What a back end wants back unchanged beside a call: its own id for it, its reasoning, a signature.
/// It goes only to the model that it came from.
#[derive(Debug, Clone, PartialEq)]
pub struct Replay {
    pub(crate) origin: String,
    pub(crate) value: Value,
}

/// Has some text or at least one call.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Completion {
    pub text: String,
    /// Empty if `cut_short`. Names and arguments are unchecked.
    pub calls: Vec<(ToolCall, Option<Replay>)>,
    /// The model ran out of room before it had finished.
    pub cut_short: bool,
    pub usage: Usage,
}

/// As the server counted, or zero where it did not.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Usage {
    /// The whole prompt, cached or not.
    pub prompt_tokens: u32,
    pub cached_tokens: u32,
    pub reply_tokens: u32,
}

impl Replay {
    pub(crate) fn for_model<'a>(replay: &'a Option<Self>, origin: &str) -> &'a Value {
        replay.as_ref().filter(|replay| replay.origin == origin).map_or(&Value::Null, |replay| &replay.value)
    }
}

impl Usage {
    pub fn context_tokens(self) -> u32 {
        self.prompt_tokens.saturating_add(self.reply_tokens)
    }
}

impl ToolSpec {
    /// The shape that Ollama and OpenAI share.
    pub(crate) fn as_function(&self) -> Value {
        let function =
            json!({ "name": self.name, "description": self.description, "parameters": self.schema });
        json!({ "type": "function", "function": function })
    }
}

/// A name that a model made up, or arguments that are no object, would make a server refuse every
/// later request of the chat.
pub(crate) fn sendable(call: &ToolCall) -> (String, Value) {
    let allowed = |c: char| if c.is_ascii_alphanumeric() || c == '-' { c } else { '_' };
    let name: String = call.tool.chars().take(64).map(allowed).collect();
    let name = if name.is_empty() { "_".to_owned() } else { name };
    (name, call.args.as_object().cloned().unwrap_or_default().into())
}
