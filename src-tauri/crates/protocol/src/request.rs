//! What starts a turn.

use crate::{ChatId, Mode, Pointed, ToolCall};

wire! {
    pub struct Ask {
        pub place: Place,
        /// The node for this turn. `null` means the chat's own, or for a new chat the current one.
        pub node: Option<String>,
        pub input: Input,
        /// The chat's mode from now on. Left out, it keeps its own, and a new chat is in `auto`.
        #[ts(optional)]
        pub mode: Option<Mode>,
        /// The model that the chat tries first from now on, named as for `choose_model`, or `auto` for none.
        #[ts(optional)]
        pub model: Option<String>,
    }

    /// Where a turn is kept.
    #[serde(tag = "in", rename_all = "snake_case")]
    pub enum Place {
        NewChat,
        /// In memory only, and in no list. `delete_chat` ends it.
        NewTemporaryChat,
        Chat { chat: ChatId },
        /// No history, as for `skerry call`. Writes are recorded all the same.
        Nowhere,
    }

    #[serde(tag = "kind", rename_all = "snake_case")]
    pub enum Input {
        Text { text: String },
        Call { call: ToolCall },
        /// To the question that a model has just asked. Only a model reads it: the words may be its own.
        Answer {
            text: String,
            #[ts(optional)]
            pointed: Option<Pointed>,
        },
        /// The chat's last request, once more.
        Again,
    }
}

impl Input {
    pub fn answer(text: impl Into<String>) -> Self {
        Self::Answer { text: text.into(), pointed: None }
    }
}

impl Ask {
    pub fn new(place: Place, input: Input) -> Self {
        Self { place, node: None, input, mode: None, model: None }
    }
}
