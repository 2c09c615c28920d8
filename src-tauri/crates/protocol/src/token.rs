//! Tokens, with which other programs call Skerry over HTTP and MCP.

use crate::{Card, Category, Entered, Millis, Outcome, Problem};

pub const USUAL_CALLS_A_MINUTE: u32 = 120;

wire! {
    /// What a token may do. It counts only as far as the owner's grants reach at the time.
    pub struct Scope {
        /// Names. The first is meant when a call names none.
        pub nodes: Vec<String>,
        pub categories: Vec<Category>,
        /// Whether it may ask for writes. The owner still confirms each.
        pub write: bool,
        /// Whether its chats may use a model that is paid for in ecash.
        pub spend: bool,
        /// `null` for no limit.
        pub calls_a_minute: Option<u32>,
    }

    pub struct TokenInfo {
        pub name: String,
        #[serde(flatten)]
        pub scope: Scope,
        pub created_at: Millis,
        /// To the minute.
        pub last_used: Option<Millis>,
    }

    pub struct NewToken {
        #[serde(flatten)]
        pub info: TokenInfo,
        /// Given only this once: Skerry keeps its hash.
        pub token: Entered,
    }

    /// The desktop's own HTTP API.
    pub struct HttpApi {
        /// `null` while it is switched off.
        pub port: Option<u16>,
        /// Set while it listens.
        pub url: Option<String>,
        /// Why it does not listen, though it is switched on.
        pub problem: Option<Problem>,
    }

    /// How one tool that a token called ended.
    pub struct ToolReply {
        pub tool: String,
        pub outcome: Outcome,
        pub node: Option<String>,
        /// A sentence, then one page of records, one a line.
        pub text: String,
        pub card: Option<Card>,
    }
}
