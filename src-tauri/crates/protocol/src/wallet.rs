//! The ecash wallet that pays Routstr providers, its budget and its ledger.

use crate::{Millis, QrCode};

pub type LedgerId = i64;

pub const USUAL_DEPOSIT_SATS: u64 = 200;

/// For a budget, a deposit or an invoice: one bitcoin.
pub const MOST_SATS: u64 = 100_000_000;

wire! {
    pub struct WalletSummary {
        pub budget_sats: u64,
        /// All that deposits took from the wallet, fees included, less what came back.
        pub used_sats: u64,
        pub balance_sats: u64,
        /// The part of `used_sats` that is in deposits which are still to be refunded.
        pub deposited_sats: u64,
        /// The most that one deposit may be.
        pub deposit_limit_sats: u64,
        pub mint: Option<String>,
        /// Whether an invoice, a payment or a deposit may still change the balance by itself.
        pub is_pending: bool,
        /// No deposit is made until the owner has accepted this.
        pub loss: Option<Loss>,
    }

    pub struct Loss {
        pub entry: LedgerId,
        pub provider: String,
        pub sats: u64,
    }

    /// The `sats` of all entries add up to the balance.
    pub struct LedgerEntry {
        pub id: LedgerId,
        pub at: Millis,
        pub kind: LedgerKind,
        pub state: LedgerState,
        /// What it has done to the balance so far, fees included.
        pub sats: i64,
        pub fee_sats: u64,
        /// What a provider owes and has not given back.
        pub lost_sats: u64,
        pub title: String,
        pub detail: String,
        /// Whether `ledger_token` has something to show.
        pub has_token: bool,
    }

    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum LedgerKind {
        InvoiceIn,
        TokenIn,
        Restore,
        Deposit,
        TokenOut,
        InvoiceOut,
        /// Ecash of this seed's that another wallet spent.
        SpentElsewhere,
    }

    /// A deposit goes from `reserved` to `closed` or `stranded`. Anything else is `pending`, then `closed`.
    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum LedgerState {
        Pending,
        /// Counted against the budget. No token exists yet.
        Reserved,
        /// The token exists, and the provider may have it.
        Issued,
        Open,
        /// The provider is being asked for what is left.
        Closing,
        /// The provider's refund is here, as a token that is not yet redeemed.
        RefundHeld,
        Closed,
        Stranded,
    }

    pub struct FundingInvoice {
        pub entry: LedgerId,
        pub sats: u64,
        pub invoice: String,
        pub code: QrCode,
    }

    pub struct Withdrawal {
        pub sats: u64,
        pub token: String,
    }
}
