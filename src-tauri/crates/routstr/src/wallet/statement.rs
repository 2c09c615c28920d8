//! An entry as the owner reads it, with no secret in it.

use skerry_protocol::{LedgerEntry, LedgerKind, LedgerState, Withdrawal};

use super::entry::Entry;

impl Entry {
    pub fn statement(&self) -> LedgerEntry {
        let is_pending = self.state == LedgerState::Pending;
        let title = match self.kind {
            LedgerKind::InvoiceIn if is_pending => format!("Invoice for {} sats", self.amount),
            LedgerKind::InvoiceIn if self.credit == 0 => format!("Expired invoice for {} sats", self.amount),
            LedgerKind::InvoiceIn => "Added by invoice".to_owned(),
            LedgerKind::TokenIn => "Added by token".to_owned(),
            LedgerKind::Restore => "Restored from the seed".to_owned(),
            LedgerKind::Deposit => format!("Deposit with {}", self.host()),
            LedgerKind::TokenOut => "Taken out as a token".to_owned(),
            LedgerKind::InvoiceOut if is_pending => format!("Paying {} sats to an invoice", self.amount),
            LedgerKind::InvoiceOut if self.sats() == 0 => format!("Failed payment of {} sats", self.amount),
            LedgerKind::InvoiceOut => "Paid to an invoice".to_owned(),
            LedgerKind::SpentElsewhere => "Spent by another wallet with this seed".to_owned(),
        };
        let mut facts = match self.kind {
            LedgerKind::Deposit => self.deposit_facts(),
            _ if self.is_moving => vec!["Waiting for the mint".to_owned()],
            _ if self.parked.is_some() => vec!["Waiting for Lightning".to_owned()],
            _ if is_pending => vec!["Not paid yet".to_owned()],
            _ => Vec::new(),
        };
        let unit = if self.fees == 1 { "sat" } else { "sats" };
        facts.extend((self.fees > 0).then(|| format!("{} {unit} in fees", self.fees)));
        LedgerEntry {
            id: self.id,
            at: self.at,
            kind: self.kind,
            state: self.state,
            sats: self.sats(),
            fee_sats: self.fees,
            lost_sats: self.lost,
            title,
            detail: facts.join(" · "),
            has_token: self.owners_token().is_some(),
        }
    }

    /// A withdrawal, or a refund that the wallet will not redeem.
    pub fn owners_token(&self) -> Option<Withdrawal> {
        match (self.kind, self.state) {
            (LedgerKind::TokenOut, _) => Some(Withdrawal { sats: self.amount, token: self.token.clone()? }),
            (_, LedgerState::RefundHeld) if self.due_at.is_none() => {
                self.refund_token().map(|(token, sats)| Withdrawal { sats, token: token.to_string() })
            }
            _ => None,
        }
    }

    fn deposit_facts(&self) -> Vec<String> {
        let standing = match (self.state, self.lost) {
            (LedgerState::Pending | LedgerState::Reserved, _) => "Waiting for the mint".to_owned(),
            (LedgerState::Issued, _) => "Not yet taken by the provider".to_owned(),
            (LedgerState::Open, _) => "Open".to_owned(),
            (LedgerState::Closing, _) => "Asking for the refund".to_owned(),
            (LedgerState::RefundHeld, _) if self.due_at.is_none() => {
                "Refunded in another mint's ecash".to_owned()
            }
            (LedgerState::RefundHeld, _) => "Redeeming the refund".to_owned(),
            (LedgerState::Stranded, lost) => format!("Stranded: {lost} not given back, asked for daily"),
            (LedgerState::Closed, 0) if self.debit < self.amount => return vec!["Never sent".to_owned()],
            (LedgerState::Closed, 0) => format!("{} came back", self.credit),
            (LedgerState::Closed, lost) => {
                format!("Overcharged by {lost} or more; {} came back", self.credit)
            }
        };
        let mut facts = vec![standing, format!("{} deposited", self.amount)];
        if self.requests > 0 {
            let noun = if self.requests == 1 { "request" } else { "requests" };
            facts.push(format!("{} billed for {} {noun}", self.billed_msats as f64 / 1000.0, self.requests));
        }
        facts.extend(self.request_id.iter().filter(|_| self.lost > 0).map(|id| format!("last request {id}")));
        facts
    }
}
