//! The sole right to move money, and the two ends of every step at the mint.

use std::{
    fs::{File, TryLockError},
    time::Duration,
};

use cdk::{
    Error,
    nuts::{Proofs, ProofsMethods, State, Token},
    wallet::ReceiveOptions,
};
use skerry_net::{Client, Deadlines};
use skerry_protocol::{ErrorCode, LedgerKind, LedgerState, Problem, Reply};
use tokio::{
    sync::MutexGuard,
    time::{Instant, sleep, timeout},
};

use super::{
    Wallet,
    entry::Entry,
    invalid,
    journal::{Journal, unusable},
    purse::{Purse, problem},
    transport::ToMint,
};
use crate::Address;

const LOCK_POLL: Duration = Duration::from_millis(50);

pub struct Session<'a> {
    pub wallet: &'a Wallet,
    pub journal: &'a Journal,
    pub purse: Purse,
    _hold: Hold<'a>,
}

/// No other task or process moves money while this lives.
pub struct Hold<'a> {
    pub wallet: &'a Wallet,
    _turn: MutexGuard<'a, ()>,
}

impl Wallet {
    pub(super) async fn session(&self) -> Reply<Session<'_>> {
        self.hold(self.0.patience.queue).await?.open().await
    }

    /// `wait` is for another process.
    pub(super) async fn hold(&self, wait: Duration) -> Reply<Hold<'_>> {
        let turn = timeout(self.0.patience.queue, self.0.turn.lock()).await.map_err(|_| busy())?;
        if self.0.lock.lock().is_none() {
            let file = self.wait_for_lock("wallet.lock", wait).await?;
            *self.0.lock.lock() = Some(file);
        }
        Ok(Hold { wallet: self, _turn: turn })
    }

    pub(super) async fn wait_for_lock(&self, name: &str, wait: Duration) -> Reply<File> {
        let (file, deadline) = (self.0.home.lock_file(name)?, Instant::now() + wait);
        loop {
            match file.try_lock() {
                Ok(()) => return Ok(file),
                Err(TryLockError::WouldBlock) if Instant::now() < deadline => sleep(LOCK_POLL).await,
                Err(TryLockError::WouldBlock) => return Err(busy()),
                Err(TryLockError::Error(error)) => return Err(unusable(error)),
            }
        }
    }

    pub(super) fn client(&self, address: &Address) -> Reply<Client> {
        Ok(address.client(&(self.0.outside)()?))
    }

    pub(super) fn deadlines(&self) -> Deadlines {
        Deadlines::within(self.0.patience.reply)
    }

    pub(super) fn to_mint(&self, mint: &Address) -> Reply<ToMint> {
        Ok(ToMint { client: self.client(mint)?, deadlines: self.deadlines() })
    }
}

impl<'a> Hold<'a> {
    /// Fails until a step that was left unfinished can be ended.
    pub async fn open(self) -> Reply<Session<'a>> {
        let wallet = self.wallet;
        let no_mint = || {
            invalid("The wallet has no mint yet. Choose one in Settings, or with `skerry wallet mint URL`.")
        };
        let journal = wallet.journal().await?.ok_or_else(no_mint)?;
        let mint = journal.terms()?.mint.ok_or_else(no_mint)?;
        wallet.start_upkeep();
        let unfinished = journal.watched()?.into_iter().find(|entry| entry.is_moving);
        let is_restoring = unfinished.as_ref().is_some_and(|entry| entry.kind == LedgerKind::Restore);
        let keys = wallet.keys().await?;
        if is_restoring {
            Purse::erase(&wallet.folder())?;
        } else {
            Purse::check_present(&wallet.folder(), journal.totals()?.balance)?;
        }
        let purse = Purse::open(&wallet.folder(), &keys, wallet.to_mint(&mint)?).await?;
        if is_restoring {
            purse.cdk.restore().await.map_err(problem)?;
        }
        let session = Session { wallet, journal, purse, _hold: self };
        if let Some(mut entry) = unfinished {
            session.end(&mut entry).await?;
        }
        Ok(session)
    }
}

impl Drop for Hold<'_> {
    fn drop(&mut self) {
        if self.wallet.0.open.lock().is_empty() {
            // Closing alone would leave it locked by a child that is between fork and exec.
            let _ = self.wallet.0.lock.lock().take().map(|file| file.unlock());
        }
        self.wallet.0.changed.notify_waiters();
    }
}

impl Session<'_> {
    pub fn begin(&self, entry: &mut Entry) -> Reply<()> {
        entry.is_moving = true;
        self.journal.save(entry)
    }

    /// Books what the step did to the purse, in the one write that ends it. After an error the entry is
    /// still moving, and the session must not be used again.
    pub async fn end(&self, entry: &mut Entry) -> Reply<()> {
        if entry.kind == LedgerKind::InvoiceOut {
            self.recover_or_park(entry).await?;
        } else {
            self.purse.recover().await.map_err(problem)?;
        }
        if !entry.handed_out.is_empty() {
            self.purse.remove(std::mem::take(&mut entry.handed_out)).await.map_err(problem)?;
        }
        let (held, booked) = (self.purse.balance().await?, self.journal.totals()?.balance);
        let (gained, gone) = (held.saturating_sub(booked), booked.saturating_sub(held));
        (entry.is_moving, entry.credit, entry.debit) = (false, entry.credit + gained, entry.debit + gone);
        match (entry.kind, entry.state) {
            (LedgerKind::Deposit, LedgerState::Reserved) => {
                entry.fees = gone;
                entry.close();
            }
            (LedgerKind::Deposit, _) if gained > 0 => entry.book_refund(gained),
            (LedgerKind::Deposit, _) => {}
            (LedgerKind::InvoiceIn, _) if gained == 0 => {}
            _ if entry.parked.is_some() => entry.retry_by_age(self.wallet.0.patience.retry),
            // It was parked, and has failed since.
            (LedgerKind::InvoiceOut, _) if entry.debit > 0 && entry.sats() == 0 => entry.close(),
            _ if entry.sats() == 0 => return self.journal.forget(entry.id),
            (LedgerKind::TokenIn | LedgerKind::InvoiceOut, _) => {
                entry.fees = entry.amount.abs_diff(entry.sats().unsigned_abs());
                entry.close();
            }
            _ => entry.close(),
        }
        self.journal.save(entry)
    }

    /// The entry has its token and its debit. The journal owns the proofs before the purse lets go of them.
    pub async fn hand_out(&self, entry: &mut Entry, proofs: Proofs) -> Reply<String> {
        entry.handed_out = proofs.ys().map_err(unusable)?;
        let token = self.purse.token(proofs);
        entry.token = Some(token.clone());
        self.begin(entry)?;
        self.end(entry).await.map(|()| token)
    }

    /// The inner error is why nothing came in. With it the session is still good.
    pub async fn redeem(&self, entry: &mut Entry, token: &Token) -> Reply<Result<(), Error>> {
        let proofs = match self.redeemable(token).await {
            Ok(proofs) => proofs,
            Err(error) => return Ok(Err(error)),
        };
        let credit = entry.credit;
        self.begin(entry)?;
        let outcome = self.purse.cdk.receive_proofs(proofs, ReceiveOptions::default(), None, None).await;
        self.end(entry).await?;
        Ok(if entry.credit > credit { Ok(()) } else { outcome.and(Err(Error::InsufficientFunds)) })
    }

    /// For when the mint has called our own proofs spent: the seed is in use elsewhere too.
    /// Returns what to tell the owner.
    pub async fn drop_spent(&self) -> Reply<Problem> {
        let mut entry = Entry::new(LedgerKind::SpentElsewhere, 0);
        let proofs = self.purse.cdk.get_unspent_proofs().await.map_err(problem)?;
        self.begin(&mut entry)?;
        let outcome = self.purse.cdk.check_proofs_spent(proofs).await;
        self.end(&mut entry).await?;
        outcome.map_err(problem)?;
        let sats = entry.debit;
        Ok(invalid(format!(
            "Another wallet with this seed has spent {sats} sats. The balance is right again, so try once more."
        )))
    }

    async fn redeemable(&self, token: &Token) -> Result<Proofs, Error> {
        let proofs = token.proofs(&self.purse.greet().await?)?;
        let own = self.purse.cdk.get_unspent_proofs().await?;
        if own.iter().any(|own| proofs.iter().any(|proof| proof.secret == own.secret)) {
            Err(Error::DuplicateInputs)
        } else if self.purse.has_any(&proofs, State::Spent).await? {
            Err(Error::TokenAlreadySpent)
        } else if self.purse.has_any(&proofs, State::Pending).await? {
            // Someone is paying an invoice with it. A step begun now could hold up the wallet for days.
            Err(Error::TokenPending)
        } else if u64::from(proofs.total_amount()?) <= self.purse.fee_for(&proofs).await? {
            Err(Error::InsufficientFunds)
        } else {
            Ok(proofs)
        }
    }
}

pub fn busy() -> Problem {
    Problem::new(
        ErrorCode::Busy,
        "The wallet is in use by another request or another Skerry. Try again in a minute.",
    )
}
