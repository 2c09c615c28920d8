//! The ways out: everything as a token, or a Lightning invoice. Neither counts against the budget.

use std::{collections::HashMap, time::Duration};

use cdk::{
    Bolt11Invoice, Error,
    nuts::{MeltOptions, PaymentMethod, ProofsMethods, State},
    wallet::MeltQuote,
};
use skerry_protocol::{ErrorCode, LedgerEntry, LedgerId, LedgerKind, Problem, Reply, Withdrawal};
use tokio::time::{Instant, sleep};

use super::{Wallet, entry::Entry, invalid, purse::problem, session::Session};

const PAYMENT_POLL: Duration = Duration::from_millis(500);

/// The mint's price for paying an invoice, for the owner to agree to. Not `Clone`: one yes pays once.
pub struct Payout {
    pub invoice: String,
    pub sats: u64,
    pub most_fee_sats: u64,
    quote: MeltQuote,
}

impl Wallet {
    /// The balance, once every deposit that is not in use has been asked back.
    pub async fn gather(&self) -> Reply<u64> {
        self.retire_all();
        let session = self.session().await?;
        session.catch_up(Entry::is_pending).await?;
        match session.journal.totals()?.balance {
            0 => Err(invalid("The wallet is empty. Add funds first.")),
            sats => Ok(sats),
        }
    }

    /// `sats` is the balance that the owner agreed to. It needs no mint, and the ledger keeps the token.
    pub async fn withdraw(&self, sats: u64) -> Reply<Withdrawal> {
        let session = self.session().await?;
        let proofs = session.purse.cdk.get_unspent_proofs().await.map_err(problem)?;
        if proofs.is_empty() || proofs.total_amount().ok() != Some(sats.into()) {
            return Err(changed());
        }
        let mut entry = Entry { debit: sats, ..Entry::new(LedgerKind::TokenOut, sats) };
        Ok(Withdrawal { sats, token: session.hand_out(&mut entry, proofs).await? })
    }

    /// Only for the owner's eyes.
    pub async fn token_of(&self, id: LedgerId) -> Reply<Withdrawal> {
        let none =
            || invalid(format!("Entry {id} has no token to show. Choose a withdrawal from the ledger."));
        self.journal().await?.ok_or_else(none)?.entry(id)?.owners_token().ok_or_else(none)
    }

    pub async fn price_payout(&self, pasted: &str) -> Reply<Payout> {
        let invoice: Bolt11Invoice = (pasted.trim().to_lowercase().trim_start_matches("lightning:").parse())
            .map_err(|_| invalid("That is not a Lightning invoice. Paste all of it: it starts with lnbc."))?;
        if invoice.expires_at().is_some_and(|at| at.as_millis() < skerry_store::now() as u128) {
            return Err(invalid("That invoice has expired. Make a new one."));
        }
        let balance = self.gather().await?;
        let session = self.session().await?;
        let all = session.purse.cdk.get_unspent_proofs().await.map_err(problem)?;
        let spendable = balance.saturating_sub(session.purse.fee_for(&all).await.map_err(problem)?);
        let sats = invoice.amount_milli_satoshis().map_or(spendable, |msats| msats.div_ceil(1000));
        let mut quote = session.quote(&invoice, sats).await?;
        let most = spendable.saturating_sub(quote.fee_reserve.into());
        if invoice.amount_milli_satoshis().is_none() && most > 0 {
            quote = session.quote(&invoice, most).await?;
        }
        let (sats, reserve) = (u64::from(quote.amount), u64::from(quote.fee_reserve));
        if sats.saturating_add(reserve) > spendable {
            let message =
                format!("After fees the wallet can pay about {most} sats. Make an invoice for no more.");
            return Err(Problem::new(ErrorCode::Limit, message));
        }
        let inputs = session.purse.select(sats + reserve).await.map_err(problem)?;
        let most_fee_sats = reserve + session.purse.fee_for(&inputs).await.map_err(problem)?;
        Ok(Payout { invoice: invoice.to_string(), sats, most_fee_sats, quote })
    }

    /// The entry is still pending if Lightning takes long.
    pub async fn pay_out(&self, Payout { sats, most_fee_sats, quote, .. }: Payout) -> Reply<LedgerEntry> {
        let session = self.session().await?;
        let (purse, reserve) = (&session.purse, u64::from(quote.fee_reserve));
        purse.greet().await.map_err(problem)?;
        let inputs = purse.select(sats + reserve).await.map_err(|_| changed())?;
        if reserve + purse.fee_for(&inputs).await.map_err(problem)? > most_fee_sats {
            return Err(changed());
        }
        let mut entry = Entry { quote: Some(quote.id.clone()), ..Entry::new(LedgerKind::InvoiceOut, sats) };
        session.begin(&mut entry)?;
        let outcome = async {
            let prepared = purse.cdk.prepare_melt_proofs(&quote.id, inputs.clone(), HashMap::new()).await?;
            prepared.confirm_prefer_async().await.map(drop)
        };
        let (outcome, deadline) = (Box::pin(outcome).await, Instant::now() + self.0.patience.reply);
        while purse.recover().await.is_err() && Instant::now() < deadline {
            sleep(PAYMENT_POLL).await;
        }
        if session.end(&mut entry).await.is_err() {
            return Ok(session.journal.entry(entry.id)?.statement());
        }
        match outcome {
            _ if entry.debit > 0 => Ok(entry.statement()),
            _ if purse.has_any(&inputs, State::Spent).await.unwrap_or(false) => {
                Err(session.drop_spent().await?)
            }
            Ok(()) | Err(Error::PaymentFailed) => {
                Err(invalid("The mint did not pay that invoice, and took nothing for it. Try another."))
            }
            Err(error) => Err(problem(error)),
        }
    }
}

impl Session<'_> {
    async fn quote(&self, invoice: &Bolt11Invoice, sats: u64) -> Reply<MeltQuote> {
        let amount =
            invoice.amount_milli_satoshis().is_none().then(|| MeltOptions::new_amountless(sats * 1000));
        let quote =
            self.purse.cdk.melt_quote(PaymentMethod::BOLT11, invoice, amount, None).await.map_err(problem)?;
        if u64::from(quote.amount) > sats {
            return Err(invalid(
                "The mint asked for more than the invoice's amount, so nothing was paid. Take a token out instead.",
            ));
        }
        Ok(quote)
    }
}

fn changed() -> Problem {
    Problem::new(
        ErrorCode::Declined,
        "The balance changed while you were deciding, so nothing was taken out. Ask again.",
    )
}
