//! Past payments, from each of the node's three ledgers.

use std::cmp::Reverse;

use serde_json::Value;
use skerry_protocol::Millis;

use super::{MAX_ROWS, Unread};
use crate::archipelago::{Reads, fields, method::Method};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ledger {
    OnChain,
    Lightning,
    Ecash,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Payment {
    pub ledger: Ledger,
    pub incoming: Option<bool>,
    pub sats: Option<u64>,
    pub fee_sats: Option<u64>,
    pub at: Option<Millis>,
    /// On the chain, and in no block yet.
    pub unconfirmed: bool,
    /// Often written by the other party.
    pub memo: Option<String>,
}

impl Ledger {
    /// Its names for a payment's direction, time and memo.
    fn fields(self) -> [&'static str; 3] {
        match self {
            Self::OnChain | Self::Lightning => ["direction", "time_stamp", "label"],
            Self::Ecash => ["tx_type", "timestamp", "description"],
        }
    }
}

impl Reads<'_> {
    /// Empty only if there truly is none.
    pub async fn payments(self, ledger: Ledger) -> Result<Vec<Payment>, Unread> {
        let reply = match ledger {
            Ledger::OnChain => self.ask_lnd(Method::LndTransactions).await?,
            Ledger::Lightning => self.ask_lnd(Method::LightningHistory).await?,
            Ledger::Ecash => self.record(Method::EcashHistory).await?,
        };
        // Not every ledger puts its newest first, and a long one must lose only its oldest.
        let [_, time, _] = ledger.fields();
        let mut rows: Vec<_> =
            fields::array(&reply["transactions"])?.iter().filter(|row| row.is_object()).collect();
        rows.sort_by_cached_key(|row| Reverse(fields::time(&row[time])));
        let payments: Vec<_> = rows.into_iter().take(MAX_ROWS).map(|row| self.payment(ledger, row)).collect();
        if payments.is_empty() && ledger != Ledger::Ecash {
            self.proof_of_unlocked().await?;
        }
        Ok(payments)
    }

    fn payment(self, ledger: Ledger, row: &Value) -> Payment {
        let [direction, time, memo] = ledger.fields();
        Payment {
            ledger,
            incoming: match row[direction].as_str() {
                Some("incoming" | "mint" | "receive" | "streamingrevenue") => Some(true),
                Some("outgoing" | "melt" | "send" | "streamingpayment") => Some(false),
                _ => None,
            },
            sats: row["amount_sats"].as_u64(),
            fee_sats: row["total_fees"].as_u64().filter(|fee| *fee > 0),
            at: fields::time(&row[time]),
            unconfirmed: ledger == Ledger::OnChain && row["num_confirmations"] == 0,
            memo: self.sentence(&without_identifiers(row, memo).into()),
        }
    }
}

/// Wallets write memos of their own that repeat the row's channel, mint or peer.
fn without_identifiers(row: &Value, memo: &str) -> String {
    let memo = row[memo].as_str().unwrap_or_default();
    // LND's own labels read `0:openchannel:shortchanid-123`.
    let own_label = memo.strip_prefix("0:").and_then(|label| label.split(':').next());
    let memo = match own_label {
        Some("openchannel") => "Channel opened",
        Some("closechannel") => "Channel closed",
        Some("sweep" | "justicetx") => "Swept from a closed channel",
        _ => memo,
    };
    super::withheld(memo, ["tx_hash", "id", "mint_url", "peer"].map(|key| &row[key]))
}
