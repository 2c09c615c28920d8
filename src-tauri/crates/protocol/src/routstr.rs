//! Routstr's providers and their prices. Names and model ids are strangers' text.

use crate::Millis;

const USUAL_RELAYS: [&str; 4] =
    ["wss://relay.damus.io", "wss://nos.lol", "wss://relay.routstr.com", "wss://relay.nostr.band"];
/// The one that Routstr's own SDK trusts.
const USUAL_REVIEWER: &str = "4ad6fa2d16e2a9b576c863b4cf7404a70d4dc320c0c447d10ad6ff58993eacc8";

wire! {
    pub struct RoutstrSettings {
        pub relays: Vec<String>,
        /// The Nostr keys, in hex, whose reviews count.
        pub reviewers: Vec<String>,
        pub pinned: Vec<PinnedProvider>,
        /// `null` means each provider's cheapest model that can call tools.
        pub model: Option<String>,
    }

    pub struct PinnedProvider {
        pub address: String,
        /// The owner typed the address, so it may lead to this computer or a private network.
        pub typed: bool,
    }

    #[serde(tag = "change", rename_all = "snake_case")]
    pub enum RoutstrChange {
        Switch { on: bool },
        /// None brings back the usual ones.
        Relays { relays: Vec<String> },
        /// None brings back the usual one.
        Reviewers { reviewers: Vec<String> },
        Pin(PinnedProvider),
        Unpin { address: String },
        Model { model: Option<String> },
    }

    pub struct RoutstrStatus {
        pub on: bool,
        pub settings: RoutstrSettings,
        /// `null` until this process has looked for providers.
        pub searched_at: Option<Millis>,
        /// One sentence for each relay that did not answer.
        pub relay_problems: Vec<String>,
        /// Those with no `obstacle` come first, in the order tried.
        pub providers: Vec<RoutstrProvider>,
    }

    pub struct RoutstrProvider {
        pub address: String,
        pub name: String,
        pub review: Review,
        pub pinned: bool,
        pub mints: Vec<String>,
        /// Cheapest first.
        pub models: Vec<PricedModel>,
        /// The model that it would be asked for.
        pub choice: Option<PricedModel>,
        /// Why it is not used.
        pub obstacle: Option<String>,
    }

    #[derive(Copy, Eq, PartialOrd, Ord)]
    #[serde(rename_all = "snake_case")]
    pub enum Review { Good, Unreviewed, Bad }

    pub struct PricedModel {
        pub id: String,
        pub context_tokens: Option<u32>,
        pub sats_per_prompt_token: f64,
        pub sats_per_reply_token: f64,
        /// An estimate, for a question that takes one look-up.
        pub question_msat: u64,
        pub tools: ToolUse,
    }

    /// No catalogue says whether a model can call tools.
    #[derive(Copy, Eq, PartialOrd, Ord)]
    #[serde(rename_all = "snake_case")]
    pub enum ToolUse { Known, Untried, Refused }

    /// What a turn's requests cost, by the provider's word. The ledger has what left the wallet.
    pub struct Cost {
        /// The host of the last provider that was asked.
        pub provider: String,
        pub msat: u64,
        /// A request's cost was not reported, so the most that it should have cost was counted.
        pub estimated: bool,
    }
}

impl Default for RoutstrSettings {
    fn default() -> Self {
        Self {
            relays: USUAL_RELAYS.map(str::to_owned).into(),
            reviewers: vec![USUAL_REVIEWER.to_owned()],
            pinned: Vec::new(),
            model: None,
        }
    }
}

/// Exactly: "0.25 sats", "1 sat".
pub fn msat_in_sats(msat: u64) -> String {
    let number = format!("{}.{:03}", msat / 1000, msat % 1000);
    let number = number.trim_end_matches('0').trim_end_matches('.');
    format!("{number} {}", if msat == 1000 { "sat" } else { "sats" })
}

impl std::fmt::Display for Cost {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}{}", if self.estimated { "about " } else { "" }, msat_in_sats(self.msat))
    }
}
