//! What a model is sent, and what it sends back.

use serde_json::Value;
use skerry_protocol::ToolCall;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Prompt {
    pub system: String,
    pub tools: Vec<ToolSpec>,
    pub messages: Vec<PromptMessage>,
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
    Assistant {
        text: String,
        /// With our own id for it.
        call: Option<(String, ToolCall)>,
    },
    ToolResult {
        call_id: String,
        tool: String,
        text: String,
    },
}

/// Has some text or at least one call.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Completion {
    pub text: String,
    /// Empty if `cut_short`. Names and arguments are unchecked.
    pub calls: Vec<ToolCall>,
    /// The model ran out of room before it had finished.
    pub cut_short: bool,
    /// The prompt and the reply together, as the server counted them.
    pub context_tokens: u32,
}
