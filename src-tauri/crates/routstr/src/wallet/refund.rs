//! Brings a deposit home from whatever state it is in, and judges the provider by what came back.

use cdk::{Error, nuts::Token};
use secrecy::ExposeSecret;
use skerry_protocol::{LedgerState, Reply};
use skerry_store::now;

use super::{
    entry::{Entry, LONGEST_RETRY, STRANDED_RETRY, time_since},
    provider::{self, Refund},
    purse::is_passing,
    session::Session,
};

/// A mint's fee can leave a provider unable to return this much.
const DUST_SATS: u64 = 1;

impl Session<'_> {
    /// Goes as far as it can now. No request may be using the deposit.
    pub async fn advance(&self, entry: &mut Entry) -> Reply<()> {
        let waited = time_since(*entry.closing_since.get_or_insert_with(now));
        let patience = self.wallet.0.patience;
        let is_stranded = entry.state == LedgerState::Stranded;
        entry.retry_in(if is_stranded {
            STRANDED_RETRY
        } else {
            (waited / 2).clamp(patience.retry, LONGEST_RETRY)
        });
        if entry.state == LedgerState::Issued {
            self.revoke(entry).await?;
        }
        if matches!(entry.state, LedgerState::Open | LedgerState::Closing | LedgerState::Stranded) {
            self.ask_for_refund(entry).await?;
        }
        if entry.state != LedgerState::Closed && entry.refund.is_some() {
            self.collect(entry).await?;
        }
        if entry.state == LedgerState::Closing && waited >= patience.refund {
            entry.strand();
        }
        self.journal.save(entry)
    }

    /// The mint lets only one side spend the token, so this settles whether the provider has it.
    async fn revoke(&self, entry: &mut Entry) -> Reply<()> {
        let token = parse(&entry.token).expect("an issued deposit has the token that we made");
        if let Err(Error::TokenAlreadySpent) = self.redeem(entry, &token).await? {
            entry.state = LedgerState::Closing;
        }
        Ok(())
    }

    async fn ask_for_refund(&self, entry: &mut Entry) -> Reply<()> {
        let (Some(address), Some(token)) = (&entry.provider, &entry.token) else { return Ok(()) };
        let (client, key) = (self.wallet.client(address)?, provider::key_for(token));
        let was_unanswered = std::mem::replace(&mut entry.is_unanswered, true);
        if entry.state == LedgerState::Open {
            entry.state = LedgerState::Closing;
        }
        self.journal.save(entry)?;
        match provider::refund(&client, self.wallet.deadlines(), key.expose_secret()).await {
            Refund::Unknown => return Ok(()),
            Refund::Token(refund) => {
                (entry.state, entry.refund) = (LedgerState::RefundHeld, Some(refund));
                return self.journal.save(entry);
            }
            Refund::Empty if was_unanswered => {}
            Refund::Empty if entry.shortfall(0) == 0 && entry.refund.is_none() => entry.close_short_by(0),
            Refund::Empty | Refund::Swept => entry.strand(),
            Refund::NotNow => {}
        }
        entry.is_unanswered = was_unanswered;
        Ok(())
    }

    async fn collect(&self, entry: &mut Entry) -> Reply<()> {
        let Some((token, sats)) = entry.refund_token() else {
            entry.strand();
            return Ok(());
        };
        if !self.purse.takes(&token) {
            // Only the owner can decide to trust another mint.
            entry.strand();
            (entry.state, entry.due_at) = (LedgerState::RefundHeld, None);
            return Ok(());
        }
        match self.redeem(entry, &token).await? {
            Ok(()) => {}
            Err(Error::InsufficientFunds) => {
                entry.fees += sats;
                entry.close_short_by(entry.shortfall(sats));
            }
            Err(error) if is_passing(&error) => {}
            Err(_) => entry.strand(),
        }
        Ok(())
    }
}

impl Entry {
    /// `gained` is what reached the purse, from the provider's refund or from our own token.
    pub fn book_refund(&mut self, gained: u64) {
        match self.refund_token() {
            Some((_, sats)) => {
                self.fees += sats.saturating_sub(gained);
                self.close_short_by(self.shortfall(sats));
            }
            None => {
                self.fees = self.used();
                self.close_short_by(0);
            }
        }
    }

    pub fn refund_token(&self) -> Option<(Token, u64)> {
        let token = parse(&self.refund)?;
        let sats = token.value().ok()?.into();
        Some((token, sats))
    }

    fn shortfall(&self, refunded: u64) -> u64 {
        Some(self.owed.saturating_sub(refunded)).filter(|&sats| sats > DUST_SATS).unwrap_or(0)
    }

    fn close_short_by(&mut self, sats: u64) {
        self.close();
        (self.lost, self.token, self.refund) = (sats, None, None);
    }

    fn strand(&mut self) {
        (self.state, self.lost) = (LedgerState::Stranded, self.owed.max(1));
        self.retry_in(STRANDED_RETRY);
    }
}

fn parse(token: &Option<String>) -> Option<Token> {
    token.as_deref()?.parse().ok()
}
