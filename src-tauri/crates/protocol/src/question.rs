//! A question to the owner, and what answers it. An answer is only words: it approves nothing.

use crate::{Action, Author, Category, MessageId};

wire! {
    /// Ends a turn. Its answer starts the next one in the same chat.
    pub struct Question {
        /// Plain text, whoever wrote it.
        pub text: String,
        pub kind: QuestionKind,
        pub options: Vec<Action>,
        pub by: Author,
    }

    #[derive(Copy, Eq, schemars::JsonSchema)]
    #[serde(rename_all = "snake_case")]
    pub enum QuestionKind { One, Several, Text, YesNo, Item }

    /// Where on the screen an item was pointed at, which decides who may read its name.
    #[serde(tag = "at", rename_all = "snake_case")]
    pub enum Pointed {
        Message { id: MessageId },
        /// A `node` of `null` means any whose category is open.
        Panel { node: Option<String>, category: Category },
    }
}

/// The answer that turns every option down.
pub const NONE_OF_THESE: &str = "None of these";

impl Question {
    /// The core's own question. Each option runs its input.
    pub fn choice(text: String, options: Vec<Action>) -> Self {
        Self { text, kind: QuestionKind::One, options, by: Author::Instant }
    }
}
