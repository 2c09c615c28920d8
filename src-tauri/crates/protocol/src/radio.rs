//! The node's own assistant, which answers questions that arrive over its mesh radio.

use crate::{Category, Millis, WriteState};

wire! {
    pub struct RadioAssistant {
        pub enabled: bool,
        /// While off, anyone in radio range is answered.
        pub trusted_only: bool,
        /// Answered whatever `trusted_only` says.
        pub allowed: Vec<RadioContact>,
        /// Newest first. A log, not a list of blocked contacts.
        pub refused: Vec<RadioRefusal>,
        /// What the node itself lets its assistant use. `null` if the node does not say.
        pub categories: Option<Vec<Category>>,
        /// What writes the answers, for example `claude`.
        pub backend: Option<String>,
    }

    pub struct RadioContact {
        pub key: String,
        /// The peer's own choice, so it proves nothing.
        pub name: Option<String>,
    }

    pub struct RadioRefusal {
        /// The peer's own choice, so it proves nothing.
        pub name: Option<String>,
        /// `null` if the asker gave none, and so cannot be allowed.
        pub key: Option<String>,
        pub at: Option<Millis>,
    }

    #[serde(tag = "kind", rename_all = "snake_case")]
    pub enum RadioChange {
        Enabled { on: bool },
        TrustedOnly { on: bool },
        Allow { key: String },
        Disallow { key: String },
    }

    /// How a change ended. Never `working`.
    pub struct RadioReceipt {
        pub state: WriteState,
        pub detail: String,
    }
}
