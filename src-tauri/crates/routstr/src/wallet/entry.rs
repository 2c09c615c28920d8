//! One row of the journal. It holds spendable secrets, so it has no `Debug` and never leaves the wallet.

use std::time::Duration;

use cdk::nuts::PublicKey;
use serde::{Deserialize, Serialize};
use skerry_protocol::{LedgerId, LedgerKind, LedgerState, Millis};
use skerry_store::now;

use super::parking::Parked;
use crate::Address;

pub const STRANDED_RETRY: Duration = Duration::from_secs(24 * 60 * 60);
pub const LONGEST_RETRY: Duration = Duration::from_secs(10 * 60);

#[derive(Clone, Serialize, Deserialize)]
pub struct Entry {
    /// 0 until it is first saved.
    #[serde(skip)]
    pub id: LedgerId,
    pub at: Millis,
    pub kind: LedgerKind,
    pub state: LedgerState,
    /// The face value of its token or invoice.
    pub amount: u64,
    /// What has left the wallet, and what has entered it.
    pub debit: u64,
    pub credit: u64,
    pub fees: u64,
    /// The most that making a deposit's token may take from the wallet.
    pub reserved: u64,
    /// Its step at the mint has begun and not ended. At most one entry is moving.
    pub is_moving: bool,
    /// Proofs that are in `token` now, and may still have to be taken out of the purse.
    pub handed_out: Vec<PublicKey>,
    /// A Lightning payment that hangs, while it is out of the purse.
    pub parked: Option<Parked>,
    pub token: Option<String>,
    /// The mint's id for an invoice.
    pub quote: Option<String>,
    pub expires_at: Option<Millis>,
    /// When to try its next step.
    pub due_at: Option<Millis>,

    pub provider: Option<Address>,
    pub requests: u32,
    /// As the provider tells it, for display only.
    pub billed_msats: u64,
    pub request_id: Option<String>,
    /// The least that an honest refund holds. While it is open, a request is taken off before it is sent.
    pub owed: u64,
    pub closing_since: Option<Millis>,
    /// A refund was asked for and no sure answer came, so "no balance" may mean that it is on its way.
    pub is_unanswered: bool,
    pub refund: Option<String>,
    pub lost: u64,
    pub is_accepted: bool,
}

impl Entry {
    pub fn new(kind: LedgerKind, amount: u64) -> Self {
        Self {
            id: 0,
            at: now(),
            kind,
            state: LedgerState::Pending,
            amount,
            debit: 0,
            credit: 0,
            fees: 0,
            reserved: 0,
            is_moving: false,
            handed_out: Vec::new(),
            parked: None,
            token: None,
            quote: None,
            expires_at: None,
            due_at: None,
            provider: None,
            requests: 0,
            billed_msats: 0,
            request_id: None,
            owed: 0,
            closing_since: None,
            is_unanswered: false,
            refund: None,
            lost: 0,
            is_accepted: false,
        }
    }

    /// Its effect on the balance.
    pub fn sats(&self) -> i64 {
        self.credit.cast_signed() - self.debit.cast_signed()
    }

    /// Its share of the budget. A refund of more than the deposit makes no room for another.
    pub fn used(&self) -> u64 {
        match (self.kind, self.state) {
            (LedgerKind::Deposit, LedgerState::Reserved) => self.reserved,
            (LedgerKind::Deposit, _) => self.debit.saturating_sub(self.credit),
            _ => 0,
        }
    }

    /// Whether it is still expected to change the balance.
    pub fn is_pending(&self) -> bool {
        self.is_moving || self.state != LedgerState::Closed && self.lost == 0
    }

    /// Whether anything will be done or decided because of it.
    pub fn is_watched(&self) -> bool {
        self.is_pending() || self.lost > 0
    }

    /// A time that is further off than any wait means that the clock was set back.
    pub fn is_due(&self) -> bool {
        let longest = if self.state == LedgerState::Stranded { STRANDED_RETRY } else { LONGEST_RETRY };
        let has_come = |due_at: Millis| !(1..=longest.as_millis() as Millis).contains(&(due_at - now()));
        self.is_moving || self.due_at.map_or(self.is_pending(), has_come)
    }

    pub fn is_with(&self, provider: &Address) -> bool {
        self.provider.as_ref().is_some_and(|own| own.is_same_provider(provider))
    }

    pub fn host(&self) -> &str {
        self.provider.as_ref().map_or("", Address::host)
    }

    pub fn close(&mut self) {
        (self.state, self.due_at) = (LedgerState::Closed, None);
    }

    /// Less and less often.
    pub fn retry_by_age(&mut self, shortest: Duration) {
        self.retry_in((time_since(self.at) / 20).clamp(shortest, LONGEST_RETRY));
    }

    pub fn retry_in(&mut self, wait: Duration) {
        self.due_at = Some(now() + wait.as_millis() as Millis);
    }
}

pub fn time_since(then: Millis) -> Duration {
    Duration::from_millis((now() - then).max(0).cast_unsigned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_that_was_set_back_does_not_put_off_a_refund() {
        let is_due_in = |minutes: Millis| {
            Entry { due_at: Some(now() + minutes * 60_000), ..Entry::new(LedgerKind::Deposit, 1) }.is_due()
        };
        assert_eq!([-1, 9, 60].map(is_due_in), [true, false, true]);
    }
}
