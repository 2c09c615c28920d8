//! The question in the confirmation window. The core writes every word, and has already made
//! control, invisible and direction characters visible.

use crate::{Fact, Millis};

wire! {
    #[derive(Eq, Hash)]
    pub struct ConfirmationId(pub String);

    pub struct Confirmation {
        pub id: ConfirmationId,
        pub lapses_at: Millis,
        #[serde(flatten)]
        pub wording: Wording,
    }

    pub struct Wording {
        pub stake: Stake,
        /// For example "Restart LND?".
        pub title: String,
        /// For example "You, in the chat window".
        pub asker: String,
        pub node: Option<String>,
        pub changes: Vec<Change>,
        /// Free-text values, whole and quoted.
        pub values: Vec<Fact>,
        /// What else it will interrupt or share.
        pub consequences: Vec<String>,
        /// The approve button's label, for example "Restart".
        pub verb: String,
    }

    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum Stake {
        /// A change at a node.
        Write,
        /// Skerry, or a model, gets to see or reach more.
        Access,
        /// Money may be spent, leaves the wallet, or is laid open.
        Money,
        /// Words leave for the web: an address opens in the browser, or a search is sent.
        Link,
    }

    pub struct Change {
        pub what: String,
        pub from: String,
        pub to: String,
    }

    /// Everything that the confirmation window draws.
    pub struct ConfirmView {
        pub revision: u64,
        pub question: Option<Confirmation>,
        /// Whether the question has been shown and focused for long enough to be approved.
        pub armed: bool,
        /// How many more questions wait behind this one.
        pub waiting: u32,
    }
}
