//! Makes a deposit: `reserved`, then `issued`, then `open`, each on disk before the next begins.

use cdk::Error;
use skerry_protocol::{ErrorCode, LedgerKind, LedgerState, Problem};
use tokio::time::Instant;

use super::{
    Unpaid,
    entry::Entry,
    lending::OpenDeposit,
    provider,
    purse::{Cut, problem},
    session::Session,
    unaccepted_loss,
};
use crate::Address;

/// A deposit is for about this many requests, and enough that the mint's fees do not outweigh it.
const REQUESTS: u64 = 8;
const SMALLEST_USUAL_SATS: u64 = 32;
/// How many smaller sizes are tried, to leave room for fees.
const SIZES: usize = 64;
/// Some providers credit a hundredth less than they redeem.
const SKIM_DIVISOR: u64 = 100;

impl Session<'_> {
    /// `None` if the money that it needs is in deposits which requests are still using.
    pub async fn deposit_with(
        &self,
        provider: &Address,
        need_msats: u64,
    ) -> Result<Option<OpenDeposit>, Unpaid> {
        self.catch_up(|entry| entry.is_with(provider) && entry.lost == 0).await?;
        let (sats, cut) = match self.size(provider, need_msats).await {
            Err(Unpaid::OverBudget { .. } | Unpaid::Wallet(Problem { code: ErrorCode::Limit, .. })) => {
                if self.wallet.retire_all() {
                    return Ok(None);
                }
                self.catch_up(|entry| entry.lost == 0).await?;
                self.size(provider, need_msats).await?
            }
            sized => sized?,
        };
        let worth_msats = (sats - cut.redeem_fee) * 1000;
        let (mut entry, token) = self.issue(provider, sats, cut).await?;
        let client = self.wallet.client(provider)?;
        let why = match provider::deposit(&client, self.wallet.deadlines(), &token).await {
            Ok(credited) if credited >= need_msats => {
                entry.state = LedgerState::Open;
                self.journal.save(&mut entry)?;
                return Ok(Some(OpenDeposit {
                    entry: entry.id,
                    provider: provider.clone(),
                    key: provider::key_for(&token),
                    left_msats: credited.min(worth_msats),
                    owed_msats: worth_msats - worth_msats / SKIM_DIVISOR,
                    journalled_owed_sats: entry.owed,
                    lent_msats: 0,
                    idle_since: Instant::now(),
                    is_retired: false,
                }));
            }
            Ok(_) => "it credited too little".to_owned(),
            Err(why) => why,
        };
        self.advance(&mut entry).await?;
        Err(refusal(format!(
            "{} did not take the deposit: {why}. Try again, or pin another provider.",
            provider.host()
        )))
    }

    /// The largest deposit, up to the usual size, that the limit, the budget and the balance allow.
    async fn size(&self, provider: &Address, need_msats: u64) -> Result<(u64, Cut), Unpaid> {
        let (terms, totals, watched) = self.journal.snapshot()?;
        let (host, need) = (provider.host(), need_msats.div_ceil(1000));
        if let Some(earlier) = watched.iter().find(|entry| entry.is_with(provider)) {
            return Err(refusal(match earlier.lost {
                0 => format!(
                    "{host} has not yet given back its last deposit, so it gets no other for now. Try again later."
                ),
                sats => format!("{host} kept {sats} sats of a deposit, so it gets no other."),
            }));
        }
        if let Some(loss) = unaccepted_loss(&watched) {
            return Err(loss.into());
        }
        let room = terms.budget.saturating_sub(totals.used);
        let over_limit = |sats| {
            refusal(format!(
                "{host} wants a deposit of {sats} sats for this request, and the limit is {}. Choose a cheaper \
                 model, or raise it with `skerry wallet deposit-limit SATS`.",
                terms.deposit_limit
            ))
        };
        if need > terms.deposit_limit {
            return Err(over_limit(need));
        }
        self.purse.greet().await.map_err(problem)?;
        let usual = (need * REQUESTS).max(SMALLEST_USUAL_SATS).min(terms.deposit_limit);
        let covers = |sats: u64, cut: &Cut| sats >= need + cut.redeem_fee;
        for sats in (need..=usual.min(room).min(totals.balance)).rev().take(SIZES) {
            match self.purse.plan(sats).await {
                Ok(cut) if covers(sats, &cut) && sats + cut.swap_fee <= room => return Ok((sats, cut)),
                Ok(_) | Err(Error::InsufficientFunds) => {}
                Err(error) => return Err(problem(error).into()),
            }
        }
        for sats in (need..).take(SIZES) {
            match self.purse.plan(sats).await {
                Ok(cut) if !covers(sats, &cut) => {}
                Ok(_) if sats > terms.deposit_limit => return Err(over_limit(sats)),
                Ok(cut) => {
                    let needed_sats = sats + cut.swap_fee;
                    return Err(Unpaid::OverBudget {
                        needed_sats,
                        budget_sats: terms.budget,
                        used_sats: totals.used,
                    });
                }
                Err(Error::InsufficientFunds) => break,
                Err(error) => return Err(problem(error).into()),
            }
        }
        let message = format!(
            "The wallet holds {} sats, and the next request needs {need} and the mint's fees. Add funds in \
             Settings, or with `skerry wallet fund SATS`.",
            totals.balance
        );
        Err(Problem::new(ErrorCode::Limit, message).into())
    }

    async fn issue(&self, provider: &Address, sats: u64, cut: Cut) -> Result<(Entry, String), Unpaid> {
        let redeem_fee = cut.redeem_fee;
        let mut entry = Entry {
            state: LedgerState::Reserved,
            reserved: sats + cut.swap_fee,
            is_moving: true,
            provider: Some(provider.clone()),
            ..Entry::new(LedgerKind::Deposit, sats)
        };
        if !self.journal.reserve(&mut entry)? {
            let (budget_sats, used_sats) = (self.journal.terms()?.budget, self.journal.totals()?.used);
            return Err(Unpaid::OverBudget { needed_sats: entry.reserved, budget_sats, used_sats });
        }
        let proofs = match self.purse.cut(cut).await {
            Ok(proofs) => proofs,
            Err(error) => {
                self.end(&mut entry).await?;
                if matches!(error, Error::TokenAlreadySpent) {
                    return Err(self.drop_spent().await?.into());
                }
                return Err(problem(error).into());
            }
        };
        let swap_fee = self.journal.totals()?.balance.saturating_sub(self.purse.balance().await?);
        (entry.state, entry.debit, entry.fees) =
            (LedgerState::Issued, sats + swap_fee, swap_fee + redeem_fee);
        let worth = sats - redeem_fee;
        entry.owed = worth - worth.div_ceil(SKIM_DIVISOR);
        let token = self.hand_out(&mut entry, proofs).await?;
        Ok((entry, token))
    }
}

fn refusal(message: String) -> Unpaid {
    Unpaid::Provider(Problem::new(ErrorCode::Model, message))
}
