//! What a turn reports as it runs. Every turn ends with exactly one `done` or `error`.

use serde_json::Value;

use crate::{Author, Card, ChatId, ErrorCode, Outcome, Question};

wire! {
    #[serde(tag = "type", rename_all = "snake_case")]
    pub enum Event {
        Status { phase: Phase, text: String },
        /// A piece of a model's reply.
        Token { text: String },
        ToolCall { tool: String, args: Value },
        /// `text` is the core's own sentence about the result.
        ToolResult { tool: String, outcome: Outcome, node: Option<String>, text: String },
        Card { card: Card },
        Question(Question),
        Done { text: String, chat: Option<ChatId>, by: Author, notice: Option<String> },
        Error { code: ErrorCode, message: String },
    }

    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum Phase {
        Thinking,
        Reading,
        /// Waiting for the owner's answer to a confirmation.
        Confirming,
        /// A write is under way. A new request may take the chat over; the receipt still arrives.
        Watching,
    }
}

impl Event {
    pub fn ends_turn(&self) -> bool {
        matches!(self, Self::Done { .. } | Self::Error { .. })
    }
}
