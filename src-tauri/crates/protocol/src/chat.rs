//! Chats and their messages.

use std::fmt;

use crate::{Card, Category, Cost, Input, Millis, Mode, Outcome, Problem, Question, ToolCall};

/// Rises within a chat, so it also gives the order.
pub type MessageId = i64;

/// Starts the id of a chat that is kept in memory only.
pub const TEMPORARY_PREFIX: &str = "temporary-";

wire! {
    #[derive(Eq, Hash)]
    pub struct ChatId(pub String);

    pub struct Chat {
        pub id: ChatId,
        pub title: String,
        pub agent: String,
        pub model: Option<String>,
        pub summary: Option<String>,
        pub last_active: Millis,
        /// The name of the chat's own node, or `null` once that node is removed.
        pub node: Option<String>,
        #[serde(flatten)]
        pub kind: ChatKind,
    }

    #[serde(tag = "kind", rename_all = "snake_case")]
    pub enum ChatKind {
        Native {
            provider: Option<String>,
            turn_status: TurnStatus,
            mode: Mode,
            /// What the last model's answer took, with its prompt.
            context_tokens: u32,
            /// The size of that model's context.
            context_limit: u32,
            /// Messages before this id no longer fit, and are not sent to it.
            trimmed_before: Option<MessageId>,
            /// The id of the link that this chat tries first.
            pinned_model: Option<String>,
        },
        /// The agent's session id and transcript stay in the database; this type cannot carry them.
        Terminal { session_status: SessionStatus, exit_code: Option<i32> },
    }

    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum TurnStatus {
        Idle,
        Running,
        /// Skerry ended in the middle of the last turn.
        Interrupted,
    }

    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum SessionStatus { Active, Ended }

    pub struct Message {
        pub id: MessageId,
        pub at: Millis,
        #[serde(flatten)]
        pub body: MessageBody,
    }

    #[serde(tag = "role", rename_all = "snake_case")]
    #[expect(clippy::large_enum_variant, reason = "most messages are the large one, a tool's result")]
    pub enum MessageBody {
        /// `again` marks a retry of the request before.
        User { text: String, input: Input, again: bool },
        Tool { call: ToolCall, outcome: Option<Outcome>, sentence: String, card: Option<Card> },
        Reply {
            /// Markdown if a model wrote it, otherwise plain text.
            text: String,
            by: Author,
            /// The reply was stopped or broke off.
            partial: bool,
            /// From the core: what really happened, where the model's words could suggest otherwise.
            notice: Option<String>,
        },
        Question { question: Question },
        Error { problem: Problem },
        /// Stands in for a message made from categories that are closed now.
        Withheld { categories: Vec<Category> },
    }

    #[serde(tag = "kind", rename_all = "snake_case")]
    pub enum Author {
        Instant,
        Model {
            provider: String,
            model: String,
            local: bool,
            /// On the last reply of a turn that paid for any request, for all of them.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            #[ts(optional)]
            cost: Option<Box<Cost>>,
        },
    }

    /// Messages oldest first.
    pub struct ChatPage {
        pub chat: Chat,
        pub messages: Vec<Message>,
        /// Whether there are earlier messages.
        pub more: bool,
    }

    pub struct ChatHit {
        #[serde(flatten)]
        pub chat: Chat,
        /// Text around the match, unless only the title matched.
        pub snippet: Option<String>,
    }

    /// A deletion or rename that can still be undone.
    pub struct ChatChange {
        pub chat: ChatId,
        pub change: ChatChangeKind,
        /// The title that undoing brings back.
        pub title: String,
        pub at: Millis,
    }

    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum ChatChangeKind { Deleted, Renamed }

    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum ExportFormat { Markdown, Json }
}

impl ChatId {
    pub fn is_temporary(&self) -> bool {
        self.0.starts_with(TEMPORARY_PREFIX)
    }
}

impl fmt::Display for ChatId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.0)
    }
}
