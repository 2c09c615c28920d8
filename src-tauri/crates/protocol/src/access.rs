//! What the owner has opened, per node.

use std::{fmt, str::FromStr};

use crate::{ErrorCode, Problem};

wire! {
    #[derive(Copy, Eq, Hash, PartialOrd, Ord)]
    #[serde(rename_all = "kebab-case")]
    pub enum Category { Apps, System, Network, Wallet, Files, Media, Search, AiLocal, Notes, Bitcoin }

    /// Ordered from narrowest to widest.
    #[derive(Copy, Eq, PartialOrd, Ord)]
    #[serde(rename_all = "snake_case")]
    pub enum Access {
        Closed,
        /// The owner's screen and local models.
        Local,
        /// Other models too.
        Cloud,
    }

    pub struct Grant {
        pub category: Category,
        pub access: Access,
        pub title: String,
        /// What opening the category shares, in plain words.
        pub shares: String,
        /// Whether any tool of this category works on the node.
        pub served: bool,
    }
}

impl Category {
    pub const ALL: [Self; 10] = [
        Self::Apps,
        Self::System,
        Self::Network,
        Self::Wallet,
        Self::Files,
        Self::Media,
        Self::Search,
        Self::AiLocal,
        Self::Notes,
        Self::Bitcoin,
    ];

    pub fn name(self) -> &'static str {
        self.wording().0
    }

    pub fn title(self) -> &'static str {
        self.wording().1
    }

    pub fn shares(self) -> &'static str {
        self.wording().2
    }

    fn wording(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Apps => (
                "apps",
                "Apps",
                "Which apps are installed, their state, and their logs with secrets removed. \
                 Starting or stopping one still asks you each time.",
            ),
            Self::System => (
                "system",
                "System",
                "Processor, memory, disk, temperature, uptime, the busiest processes and waiting updates.",
            ),
            Self::Network => (
                "network",
                "Network",
                "Whether the internet, Tor and the mesh work, the names of peers, and mesh messages. \
                 No addresses.",
            ),
            Self::Wallet => (
                "wallet",
                "Wallet",
                "Balances, payment history and Lightning channels. Never keys, and nothing can be spent.",
            ),
            Self::Files => ("files", "Files", "The names of files and folders, and the text inside them."),
            Self::Media => ("media", "Media", "Films, music and pictures, and what peers share."),
            Self::Search => {
                ("search", "Web search", "Searches through the node. The words go on to outside engines.")
            }
            Self::AiLocal => ("ai-local", "Local AI", "Which language models are installed."),
            Self::Notes => ("notes", "Notes", "The notes that you keep in Skerry about this node."),
            Self::Bitcoin => {
                ("bitcoin", "Bitcoin", "Block height, sync progress, mempool size and peer count.")
            }
        }
    }
}

impl Access {
    pub fn name(self) -> &'static str {
        match self {
            Self::Closed => "closed",
            Self::Local => "local",
            Self::Cloud => "cloud",
        }
    }
}

impl fmt::Display for Category {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Category {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Self, Problem> {
        Self::ALL.into_iter().find(|category| category.name().eq_ignore_ascii_case(text)).ok_or_else(|| {
            let names = Self::ALL.map(Self::name).join(", ");
            Problem::new(ErrorCode::Invalid, format!("There is no category {text:?}. Choose from: {names}."))
        })
    }
}
