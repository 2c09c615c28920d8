//! The ways in: choosing the mint, a Lightning invoice, a token, and seed words.

use bip39::Mnemonic;
use cdk::{
    Bolt11Invoice, Error,
    amount::SplitTarget,
    nuts::{CurrencyUnit, MintQuoteState, PaymentMethod, Token},
    wallet::{BaseHttpClient, MintConnector},
};
use skerry_protocol::{ErrorCode, LedgerEntry, LedgerId, LedgerKind, LedgerState, Millis, Problem, Reply};
use skerry_store::now;

use super::{
    LONGEST_PAGE, Wallet, check_amount,
    entry::Entry,
    invalid,
    keys::parse_words,
    purse::{is_passing, problem},
    session::Session,
};
use crate::Address;

const LONGEST_TOKEN: usize = 256 << 10;
const MOST_WAITING_INVOICES: usize = 10;
/// A payment made at the last moment may take this long to show.
const EXPIRY_GRACE: Millis = 10 * 60 * 1000;

impl Wallet {
    /// Refuses unless the wallet is empty, and then brings back whatever the seed holds at that mint.
    pub async fn set_mint(&self, url: &str, words: Option<&str>) -> Reply<()> {
        let mint = Address::typed(url).map_err(|_| {
            invalid("That is not a mint's address. Give an https URL or an onion, with no query.")
        })?;
        let words = words.map(parse_words).transpose()?;
        let terms = self.journal_or_new().await?.terms()?;
        // A seed that has outlived the wallet's files may hold funds of which the journal knows nothing.
        if let Some(words) = &words
            && terms.mint.is_none()
            && !terms.is_seed_new
            && *words != self.keys().await?.words
        {
            Box::pin(self.move_to(mint.clone(), None)).await?;
        }
        Box::pin(self.move_to(mint, words)).await
    }

    async fn move_to(&self, mint: Address, words: Option<Mnemonic>) -> Reply<()> {
        let journal = self.journal_or_new().await?;
        let hold = self.hold(self.0.patience.queue).await?;
        let (terms, totals, watched) = journal.snapshot()?;
        if words.is_none() && terms.mint.as_ref() == Some(&mint) {
            return Ok(());
        }
        if totals.balance > 0
            || watched.iter().any(|entry| entry.is_pending() && entry.kind != LedgerKind::Restore)
        {
            let message = "The wallet still holds funds, or waits for an invoice or a refund, so its mint and seed \
                           stay as they are. Take everything out first.";
            return Err(Problem::new(ErrorCode::Busy, message));
        }
        let transport = self.to_mint(&mint)?;
        let connector = BaseHttpClient::with_transport(transport.mint_url(), transport, None);
        let keysets = connector.get_mint_keysets().await.map_err(problem)?.keysets;
        if !keysets.iter().any(|keyset| keyset.active && keyset.unit == CurrencyUnit::Sat) {
            return Err(invalid("That mint issues no sats. Choose another."));
        }
        if (words.is_some() || !terms.is_seed_new) && !watched.iter().any(|entry| entry.is_moving) {
            journal.save(&mut Entry { is_moving: true, ..Entry::new(LedgerKind::Restore, 0) })?;
        }
        journal.edit_terms(|terms| (terms.mint, terms.is_seed_new) = (Some(mint), false))?;
        if let Some(words) = words {
            self.replace_words(words).await?;
        }
        hold.open().await.map(drop)
    }

    /// Returns its entry and its text. The sats arrive by themselves once it is paid.
    pub async fn invoice(&self, sats: u64) -> Reply<(LedgerId, String)> {
        check_amount("An invoice", sats, 1)?;
        let session = self.session().await?;
        let waiting =
            session.journal.watched()?.iter().filter(|entry| entry.kind == LedgerKind::InvoiceIn).count();
        if waiting >= MOST_WAITING_INVOICES {
            let message = format!("{waiting} invoices are waiting already. Pay one, or let it expire.");
            return Err(Problem::new(ErrorCode::Limit, message));
        }
        let quote = session
            .purse
            .cdk
            .mint_quote(PaymentMethod::BOLT11, Some(sats.into()), None, None)
            .await
            .map_err(problem)?;
        let invoice = quote.request.parse::<Bolt11Invoice>().ok();
        let invoice = invoice
            .filter(|invoice| invoice.amount_milli_satoshis() == Some(sats * 1000))
            .ok_or_else(|| {
                invalid(format!(
                    "The mint sent something other than an invoice for {sats} sats. Do not use it."
                ))
            })?;
        let mut entry = Entry {
            quote: Some(quote.id),
            // By this computer's clock, which may be far from the mint's.
            expires_at: Millis::try_from(invoice.expiry_time().as_millis())
                .ok()
                .map(|life| now().saturating_add(life)),
            ..Entry::new(LedgerKind::InvoiceIn, sats)
        };
        entry.retry_in(self.0.patience.retry);
        session.journal.save(&mut entry)?;
        Ok((entry.id, invoice.to_string()))
    }

    pub async fn receive(&self, pasted: &str) -> Reply<LedgerEntry> {
        if pasted.len() > LONGEST_TOKEN {
            return Err(Problem::new(
                ErrorCode::Limit,
                format!("A token can be {} KiB at most. Send a smaller amount.", LONGEST_TOKEN >> 10),
            ));
        }
        let malformed =
            || invalid("That is not a Cashu token. Paste all of it: it starts with cashuA or cashuB.");
        let text: String = pasted.split_whitespace().collect();
        let token: Token =
            text.trim_start_matches("cashu:").trim_start_matches('/').parse().map_err(|_| malformed())?;
        let (sats, mint) =
            (token.value().map_err(|_| malformed())?.into(), token.mint_url().map_err(|_| malformed())?);
        if token.unit().unwrap_or_default() != CurrencyUnit::Sat {
            return Err(invalid("That token is not in sats, so it was left as it is. Paste one that is."));
        }
        check_amount("A token", sats, 1)?;
        let session = self.session().await?;
        if !session.purse.takes(&token) {
            return Err(invalid(format!(
                "That token is from another mint, {:.100}, so it was left as it is. Paste one from {}.",
                mint.to_string(),
                session.purse.cdk.mint_url
            )));
        }
        let mut entry = Entry::new(LedgerKind::TokenIn, sats);
        match session.redeem(&mut entry, &token).await? {
            Ok(()) => Ok(entry.statement()),
            Err(Error::TokenPending) => {
                Err(invalid("Someone else is spending that token just now. Try again in a minute."))
            }
            Err(Error::DuplicateInputs) => {
                Err(invalid("That ecash is in this wallet already. Paste another token."))
            }
            Err(Error::InsufficientFunds) => {
                Err(invalid("That token is worth no more than the mint's fee for it. Paste a larger one."))
            }
            Err(error) => Err(problem(error)),
        }
    }
}

impl Session<'_> {
    /// A clock that jumped ahead may have closed one that was paid afterwards.
    pub fn reopen_expired_invoices(&self) -> Reply<()> {
        let is_expired = |entry: &Entry| entry.kind == LedgerKind::InvoiceIn && entry.credit == 0;
        let latest = self.journal.page(None, LONGEST_PAGE)?.into_iter().filter(is_expired);
        latest
            .take(MOST_WAITING_INVOICES)
            .try_for_each(|entry| self.journal.edit(entry.id, |entry| entry.state = LedgerState::Pending))
    }

    pub async fn collect_invoice(&self, entry: &mut Entry) -> Reply<()> {
        entry.retry_by_age(self.wallet.0.patience.retry);
        self.journal.save(entry)?;
        let id = entry.quote.clone().unwrap_or_default();
        // A mint that is down must not keep the refunds after this entry from being asked for.
        let quote = self.purse.cdk.check_mint_quote_status(&id).await;
        if quote.as_ref().is_err_and(is_passing) {
            return Ok(());
        }
        if quote.is_ok_and(|quote| quote.state == MintQuoteState::Paid) {
            self.begin(entry)?;
            if let Err(error) = self.purse.cdk.mint(&id, SplitTarget::None, None).await {
                tracing::warn!(problem = %problem(error), "a paid invoice was not collected");
            }
            self.end(entry).await
        } else if entry.expires_at.is_some_and(|at| now() - EXPIRY_GRACE > at) {
            entry.close();
            self.journal.save(entry)
        } else {
            Ok(())
        }
    }
}
