//! Lends an open deposit's key to one request at a time or to many, as far as the deposit covers them.
//! A provider never holds two deposits, so one is the most that it can take.

use secrecy::SecretString;
use skerry_protocol::{ErrorCode, LedgerId, Loss, Problem, Reply};
use tokio::time::{Instant, timeout_at};

use super::{Wallet, entry::Entry, session::busy};
use crate::Address;

/// A request's need rests on a guess at its tokens, so an honest bill can be above it, but not this far.
const FAIR_MULTIPLE: u64 = 2;
const LONGEST_REQUEST_ID: usize = 64;

pub(super) struct OpenDeposit {
    pub entry: LedgerId,
    pub provider: Address,
    pub key: SecretString,
    /// What the provider should still have for us.
    pub left_msats: u64,
    /// The least that it can honestly say it has.
    pub owed_msats: u64,
    /// What its refund would be held to after a crash.
    pub journalled_owed_sats: u64,
    /// The needs of the requests in flight. Never 0 while there is one.
    pub lent_msats: u64,
    pub idle_since: Instant,
    /// It takes no new request, and is refunded once the last has ended.
    pub is_retired: bool,
}

/// One request's use of a deposit. Dropping it means that the request's cost is unknown.
pub struct Lease {
    wallet: Wallet,
    entry: LedgerId,
    key: SecretString,
    need_msats: u64,
    ending: Ending,
    request_id: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Ending {
    Unknown,
    Billed(u64),
    Unused,
    RanDry,
}

/// Why a request cannot be paid for, sorted by what may be done next.
#[derive(Debug, Clone, PartialEq)]
pub enum Unpaid {
    /// Stop, and ask the owner. `needed_sats` is the smallest deposit that would do, with its fees.
    OverBudget { needed_sats: u64, budget_sats: u64, used_sats: u64 },
    /// Ask the owner, then [`Wallet::accept_loss`].
    AfterLoss { entry: LedgerId, provider: String, sats: u64 },
    /// Another provider may be tried.
    Provider(Problem),
    /// No provider can be paid.
    Wallet(Problem),
}

enum Offer {
    Lent(Lease),
    /// Requests in flight hold the money.
    Wait,
    Nothing,
}

impl Wallet {
    /// `need_msats` is what the provider will want to reserve. With a deposit open, this contacts nothing.
    pub async fn borrow(&self, provider: &Address, need_msats: u64) -> Result<Lease, Unpaid> {
        let (need_msats, deadline) = (need_msats.max(1), Instant::now() + self.0.patience.queue);
        loop {
            let changed = self.0.changed.notified();
            match self.offer(provider, need_msats).await? {
                Offer::Lent(lease) => return Ok(lease),
                Offer::Wait => timeout_at(deadline, changed).await.map_err(|_| busy())?,
                Offer::Nothing => {
                    let hold = self.hold(self.0.patience.queue).await?;
                    // Whoever had the turn before may have made the deposit.
                    if self
                        .0
                        .open
                        .lock()
                        .iter()
                        .any(|open| open.provider.is_same_provider(provider) && !open.is_spent())
                    {
                        continue;
                    }
                    let session = hold.open().await?;
                    if let Some(mut open) = Box::pin(session.deposit_with(provider, need_msats)).await? {
                        let lease = self.lease(&mut open, need_msats)?;
                        self.0.open.lock().push(open);
                        return Ok(lease);
                    }
                    drop(session);
                    timeout_at(deadline, self.until_retired_are_idle()).await.map_err(|_| busy())?;
                }
            }
        }
    }

    async fn until_retired_are_idle(&self) {
        loop {
            let changed = self.0.changed.notified();
            if self.0.open.lock().iter().all(|open| !open.is_retired || open.is_idle()) {
                return;
            }
            changed.await;
        }
    }

    /// Returns whether any deposit is still in use.
    pub(super) fn retire_all(&self) -> bool {
        let mut open = self.0.open.lock();
        for open in open.iter_mut().filter(|open| !open.is_retired) {
            open.is_retired = true;
            self.0.changed.notify_waiters();
        }
        !open.iter().all(OpenDeposit::is_idle)
    }

    async fn offer(&self, provider: &Address, need_msats: u64) -> Result<Offer, Unpaid> {
        let summary = self.summary().await?;
        if summary.used_sats > summary.budget_sats || summary.budget_sats == 0 {
            self.retire_all();
            if summary.budget_sats == 0 {
                let needed_sats = need_msats.div_ceil(1000);
                return Err(Unpaid::OverBudget { needed_sats, budget_sats: 0, used_sats: summary.used_sats });
            }
        }
        let mut open = self.0.open.lock();
        let Some(open) = open.iter_mut().find(|open| open.provider.is_same_provider(provider)) else {
            return Ok(Offer::Nothing);
        };
        // The key is good only at the address that was given the token.
        open.is_retired |= open.provider.as_str() != provider.as_str();
        Ok(if !open.is_retired && open.left_msats.saturating_sub(open.lent_msats) >= need_msats {
            Offer::Lent(self.lease(open, need_msats)?)
        } else if open.is_idle() {
            open.is_retired = true;
            Offer::Nothing
        } else {
            Offer::Wait
        })
    }

    /// A crash would leave the request's cost unknown, so the most that it may cost is journalled first.
    fn lease(&self, open: &mut OpenDeposit, need_msats: u64) -> Reply<Lease> {
        let lent_msats = open.lent_msats + need_msats;
        let owed = open.owed_msats.saturating_sub(lent_msats.saturating_mul(FAIR_MULTIPLE)) / 1000;
        if owed < open.journalled_owed_sats {
            self.edit_deposit(open.entry, |entry| entry.owed = owed)?;
            open.journalled_owed_sats = owed;
        }
        open.lent_msats = lent_msats;
        let (wallet, key) = (self.clone(), open.key.clone());
        Ok(Lease { wallet, entry: open.entry, key, need_msats, ending: Ending::Unknown, request_id: None })
    }

    fn edit_deposit(&self, id: LedgerId, edit: impl FnOnce(&mut Entry)) -> Reply<()> {
        self.0.journal.get().expect("a deposit came from it").edit(id, edit)
    }
}

impl OpenDeposit {
    pub fn is_idle(&self) -> bool {
        self.lent_msats == 0
    }

    /// Whether all that is left to do with it is the refund.
    pub fn is_spent(&self) -> bool {
        self.is_retired && self.is_idle()
    }
}

impl Lease {
    /// For `Authorization: Bearer`. It is as good as cash.
    pub fn key(&self) -> &SecretString {
        &self.key
    }

    pub fn billed(mut self, total_msats: u64, request_id: Option<&str>) {
        let is_plain = |id: &&str| {
            id.len() <= LONGEST_REQUEST_ID
                && id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
        };
        (self.ending, self.request_id) =
            (Ending::Billed(total_msats), request_id.filter(is_plain).map(str::to_owned));
    }

    /// The request was not sent, or was refused at no cost.
    pub fn unused(mut self) {
        self.ending = Ending::Unused;
    }

    /// The provider does not know the key, or says that it holds too little.
    pub fn ran_dry(mut self) {
        self.ending = Ending::RanDry;
    }

    fn note_in_ledger(&mut self, billed_msats: u64) -> Reply<()> {
        self.wallet.edit_deposit(self.entry, |entry| {
            entry.requests += 1;
            entry.billed_msats = entry.billed_msats.saturating_add(billed_msats);
            entry.request_id = self.request_id.take().or(entry.request_id.take());
        })
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        let most = self.need_msats.saturating_mul(FAIR_MULTIPLE);
        let (billed, likely, fair) = match self.ending {
            Ending::Billed(msats) => (Some(msats), msats, msats.min(most)),
            Ending::Unknown => (Some(0), self.need_msats, most),
            Ending::Unused | Ending::RanDry => (None, 0, 0),
        };
        if let Some(Err(problem)) = billed.map(|billed| self.note_in_ledger(billed)) {
            tracing::error!(%problem, "a paid request was not counted");
        }
        if let Some(open) = self.wallet.0.open.lock().iter_mut().find(|open| open.entry == self.entry) {
            open.lent_msats -= self.need_msats;
            open.left_msats = open.left_msats.saturating_sub(likely);
            open.owed_msats = open.owed_msats.saturating_sub(fair);
            open.idle_since = Instant::now();
            open.is_retired |= self.ending == Ending::RanDry || likely > fair;
        }
        self.wallet.0.changed.notify_waiters();
    }
}

impl From<Problem> for Unpaid {
    fn from(problem: Problem) -> Self {
        Self::Wallet(problem)
    }
}

impl From<Loss> for Unpaid {
    fn from(Loss { entry, provider, sats }: Loss) -> Self {
        Self::AfterLoss { entry, provider, sats }
    }
}

impl From<Unpaid> for Problem {
    fn from(unpaid: Unpaid) -> Self {
        let message = match unpaid {
            Unpaid::Provider(problem) | Unpaid::Wallet(problem) => return problem,
            Unpaid::OverBudget { needed_sats, budget_sats, used_sats } => format!(
                "The next request needs {needed_sats} sats, and {used_sats} of the budget's {budget_sats} are used. \
                 Raise it in Settings, or with `skerry budget set SATS`."
            ),
            Unpaid::AfterLoss { provider, sats, .. } => format!(
                "{provider} has not given back {sats} sats, so Skerry makes no other deposit until you agree. \
                 Do that in Settings, or with `skerry wallet carry-on`."
            ),
        };
        Self::new(ErrorCode::Limit, message)
    }
}
