//! Refunds on idle, exit and start, and the look-out for paid invoices. With nothing pending, nothing runs.

use std::time::Duration;

use skerry_protocol::{LedgerKind, LedgerState, Reply};
use skerry_store::now;
use tokio::time::{sleep, timeout};
use tokio_util::task::AbortOnDropHandle;

use super::{Wallet, entry::Entry, session::Session};

const LONGEST_BACKOFF: Duration = Duration::from_secs(10 * 60);
/// What is not done by then is done at the next start.
const EXIT_DEADLINE: Duration = Duration::from_secs(10);

impl Wallet {
    /// At start: ends what the last run left, unless another process has the wallet. Upkeep does the rest.
    pub async fn resume(&self) {
        let wanted = |entry: &Entry| entry.is_pending() || entry.is_due();
        if let Err(problem) = self.tend(wanted).await {
            tracing::warn!(%problem, "the wallet is not settled");
        }
        if self.0.journal.initialized() {
            self.start_upkeep();
        }
    }

    /// For the owner who will not wait: every deposit that is not in use, stranded ones too.
    pub async fn settle(&self) -> Reply<()> {
        self.retire_all();
        let session = self.session().await?;
        session.reopen_expired_invoices()?;
        session.catch_up(|_| true).await
    }

    /// At exit, after the last request has ended.
    pub async fn close(&self) {
        if self.0.upkeep.lock().is_none() {
            return;
        }
        self.retire_all();
        let wanted = |entry: &Entry| entry.state == LedgerState::Open;
        if !matches!(timeout(EXIT_DEADLINE, self.tend(wanted)).await, Ok(Ok(()))) {
            tracing::warn!("a deposit is left for the next start");
        }
        // A step that upkeep has begun may as well be finished.
        let _turn = timeout(EXIT_DEADLINE, self.0.turn.lock()).await;
        self.0.upkeep.lock().take();
    }

    pub(super) fn start_upkeep(&self) {
        self.0
            .upkeep
            .lock()
            .get_or_insert_with(|| AbortOnDropHandle::new(tokio::spawn(self.clone().keep_up())));
    }

    async fn keep_up(self) {
        let retry = self.0.patience.retry;
        let mut backoff = retry;
        loop {
            let changed = self.0.changed.notified();
            let outcome = match self.time_until_due() {
                Ok(Some(Duration::ZERO)) => self.tend(Entry::is_due).await,
                Ok(wait) => {
                    let _ = timeout(wait.unwrap_or(Duration::MAX), changed).await;
                    continue;
                }
                Err(problem) => Err(problem),
            };
            if let Err(problem) = outcome {
                tracing::warn!(%problem, "the wallet is not settled");
                sleep(backoff).await;
                backoff = (backoff * 2).min(LONGEST_BACKOFF);
            } else {
                backoff = retry;
            }
        }
    }

    async fn tend(&self, wanted: impl Fn(&Entry) -> bool + Send + Sync) -> Reply<()> {
        let Some(journal) = self.journal().await? else { return Ok(()) };
        if !journal.watched()?.iter().any(&wanted) {
            return Ok(());
        }
        let hold = self.hold(Duration::ZERO).await?;
        // Whoever had the turn before may have left nothing to do.
        let is_left = |entry: &Entry| {
            wanted(entry)
                && (entry.is_moving || self.idle_time_left(entry).is_some_and(|left| left.is_zero()))
        };
        if !journal.watched()?.iter().any(is_left) {
            return Ok(());
        }
        hold.open().await?.catch_up(wanted).await
    }

    fn time_until_due(&self) -> Reply<Option<Duration>> {
        let journal = self.0.journal.get().expect("upkeep starts after the journal is open");
        let wait = |entry: &Entry| match entry.due_at {
            _ if entry.is_due() => self.idle_time_left(entry),
            due_at => Some(Duration::from_millis((due_at? - now()).max(1).cast_unsigned())),
        };
        Ok(journal.watched()?.iter().filter_map(wait).min())
    }

    /// `None` while a request uses it, and zero for all but this process's open deposits.
    fn idle_time_left(&self, entry: &Entry) -> Option<Duration> {
        match self.0.open.lock().iter().find(|open| open.entry == entry.id) {
            Some(open) if !open.is_idle() => None,
            Some(open) if !open.is_retired => {
                Some(self.0.patience.idle.saturating_sub(open.idle_since.elapsed()))
            }
            _ => Some(Duration::ZERO),
        }
    }
}

impl Session<'_> {
    /// Takes each wanted entry as far as it will go, but leaves a deposit that may still be lent.
    pub async fn catch_up(&self, wanted: impl Fn(&Entry) -> bool + Send + Sync) -> Reply<()> {
        for entry in self.journal.watched()?.iter().filter(|entry| wanted(entry)) {
            if entry.state == LedgerState::Closed || !self.stop_lending(entry)? {
                continue;
            }
            let mut entry = self.journal.entry(entry.id)?;
            match entry.kind {
                LedgerKind::Deposit => Box::pin(self.advance(&mut entry)).await?,
                LedgerKind::InvoiceOut => Box::pin(self.follow_payment(&mut entry)).await?,
                _ => Box::pin(self.collect_invoice(&mut entry)).await?,
            }
        }
        Ok(())
    }

    fn stop_lending(&self, entry: &Entry) -> Reply<bool> {
        let mut open = self.wallet.0.open.lock();
        let Some(at) = open.iter().position(|open| open.entry == entry.id) else { return Ok(true) };
        let is_over = open[at].is_retired || open[at].idle_since.elapsed() >= self.wallet.0.patience.idle;
        if !(is_over && open[at].is_idle()) {
            return Ok(false);
        }
        let owed = open.remove(at).owed_msats / 1000;
        self.journal.edit(entry.id, |entry| entry.owed = owed).map(|()| true)
    }
}
