//! The ecash wallet, and the only way in which its money reaches a provider.
//!
//! Ecash moves one step at a time. Each step is in the journal before it begins, and ends by comparing
//! what the wallet holds with what the ledger says. So a crash, a cancel and a lost reply are all the
//! same case: whoever holds the wallet next ends the step, and no amount is ever credited twice.

mod deposit;
mod entry;
mod funding;
mod journal;
mod keys;
mod lending;
mod parking;
mod provider;
mod purse;
mod refund;
mod session;
mod statement;
mod transport;
mod upkeep;
mod withdrawal;

use std::{fs::File, path::PathBuf, sync::Arc, time::Duration};

use parking_lot::Mutex;
use skerry_net::Outside;
use skerry_protocol::{ErrorCode, LedgerEntry, LedgerId, Loss, MOST_SATS, Problem, Reply, WalletSummary};
use skerry_store::{Home, Secrets};
use tokio::sync::{Notify, OnceCell};
use tokio_util::task::AbortOnDropHandle;

use self::{
    entry::Entry,
    journal::{Journal, Terms, Totals},
    lending::OpenDeposit,
};
pub use self::{
    lending::{Lease, Unpaid},
    withdrawal::Payout,
};
use crate::Address;

const LONGEST_PAGE: u32 = 1000;

/// Cheap to make and to clone. It touches neither disk nor keyring until it is used.
#[derive(Clone)]
pub struct Wallet(Arc<Shared>);

struct Shared {
    home: Home,
    secrets: Secrets,
    outside: Box<dyn Fn() -> Reply<Outside> + Send + Sync>,
    patience: Patience,
    journal: OnceCell<Journal>,
    /// Whose turn it is to move money, within this process.
    turn: tokio::sync::Mutex<()>,
    /// The same between processes. It is kept for as long as a deposit is open.
    lock: Mutex<Option<File>>,
    open: Mutex<Vec<OpenDeposit>>,
    /// A request or a session has ended.
    changed: Notify,
    upkeep: Mutex<Option<AbortOnDropHandle<()>>>,
}

#[derive(Debug, Clone, Copy)]
pub struct Patience {
    /// Before a deposit that nobody uses is refunded.
    pub idle: Duration,
    /// For one reply from a mint or a provider.
    pub reply: Duration,
    /// The shortest wait before asking again.
    pub retry: Duration,
    /// Before a refund that does not come counts as stranded.
    pub refund: Duration,
    /// For other requests or another process to be done with the money.
    pub queue: Duration,
}

impl Default for Patience {
    fn default() -> Self {
        let seconds = Duration::from_secs;
        // A provider may hold a cancelled request's reservation for 300 s, and refunds nothing meanwhile.
        Self {
            idle: seconds(60),
            reply: seconds(20),
            retry: seconds(2),
            refund: seconds(600),
            queue: seconds(120),
        }
    }
}

impl Wallet {
    /// `outside` is asked before each exchange, so that a new proxy takes effect.
    pub fn new(
        home: Home,
        secrets: Secrets,
        patience: Patience,
        outside: impl Fn() -> Reply<Outside> + Send + Sync + 'static,
    ) -> Self {
        Self(Arc::new(Shared {
            home,
            secrets,
            outside: Box::new(outside),
            patience,
            journal: OnceCell::new(),
            turn: Default::default(),
            lock: Mutex::default(),
            open: Mutex::default(),
            changed: Notify::new(),
            upkeep: Mutex::default(),
        }))
    }

    /// From the journal alone, so it answers while the mint is down or another process holds the wallet.
    pub async fn summary(&self) -> Reply<WalletSummary> {
        let (terms, totals, watched) = match self.journal().await? {
            Some(journal) => journal.snapshot()?,
            None => (Terms::default(), Totals::default(), Vec::new()),
        };
        let pending = || watched.iter().filter(|entry| entry.is_pending());
        Ok(WalletSummary {
            budget_sats: terms.budget,
            used_sats: totals.used,
            balance_sats: totals.balance,
            deposited_sats: pending().map(Entry::used).sum(),
            deposit_limit_sats: terms.deposit_limit,
            mint: terms.mint.map(|mint| mint.as_str().to_owned()),
            is_pending: pending().next().is_some(),
            loss: unaccepted_loss(&watched),
        })
    }

    pub async fn ledger(&self, before: Option<LedgerId>, limit: u32) -> Reply<Vec<LedgerEntry>> {
        let Some(journal) = self.journal().await? else { return Ok(Vec::new()) };
        Ok(journal.page(before, limit.min(LONGEST_PAGE))?.iter().map(Entry::statement).collect())
    }

    /// The providers that have kept a deposit.
    pub async fn barred(&self) -> Reply<Vec<Address>> {
        let Some(journal) = self.journal().await? else { return Ok(Vec::new()) };
        let kept = journal.watched()?.into_iter().filter(|entry| entry.lost > 0);
        Ok(kept.filter_map(|entry| entry.provider).collect())
    }

    /// Only for the owner's own word.
    pub async fn set_budget(&self, sats: u64) -> Reply<()> {
        check_amount("A budget", sats, 0)?;
        self.journal_or_new().await?.edit_terms(|terms| terms.budget = sats)
    }

    pub async fn set_deposit_limit(&self, sats: u64) -> Reply<()> {
        check_amount("A deposit", sats, 1)?;
        self.journal_or_new().await?.edit_terms(|terms| terms.deposit_limit = sats)
    }

    /// Only for the owner's own word. The provider stays barred.
    pub async fn accept_loss(&self, entry: LedgerId) -> Reply<()> {
        let journal = self.journal().await?.ok_or_else(|| no_entry(entry))?;
        journal.edit(entry, |entry| entry.is_accepted = entry.lost > 0)
    }

    fn folder(&self) -> PathBuf {
        self.0.home.path().join("wallet")
    }
}

fn unaccepted_loss(watched: &[Entry]) -> Option<Loss> {
    let entry = watched.iter().find(|entry| entry.lost > 0 && !entry.is_accepted)?;
    Some(Loss { entry: entry.id, provider: entry.host().to_owned(), sats: entry.lost })
}

fn check_amount(what: &str, sats: u64, least: u64) -> Reply<()> {
    if (least..=MOST_SATS).contains(&sats) {
        return Ok(());
    }
    Err(Problem::new(ErrorCode::Limit, format!("{what} can be {least} to {MOST_SATS} sats.")))
}

fn no_entry(id: LedgerId) -> Problem {
    Problem::new(
        ErrorCode::NotFound,
        format!("The ledger has no entry {id}. `skerry wallet ledger` lists them."),
    )
}

fn invalid(message: impl Into<String>) -> Problem {
    Problem::new(ErrorCode::Invalid, message)
}
