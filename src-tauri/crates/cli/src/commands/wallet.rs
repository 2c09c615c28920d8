//! `wallet`. Tokens and seed words are never arguments, which other programs and the shell's history see.

use std::time::Duration;

use clap::Subcommand;
use serde_json::json;
use skerry_protocol::{
    Entered, ErrorCode, LedgerEntry, LedgerId, LedgerState, Manage, Problem, Reply, Withdrawal,
};

use super::{Context, budget};
use crate::{
    exit::Exit,
    readable::{Ink, Line, local_time, qr_lines},
    secret_input::Source,
};

const PAYMENT_POLL: Duration = Duration::from_millis(500);

#[derive(Subcommand)]
#[command(defer = true)]
pub enum WalletCommand {
    /// Choose the mint that holds the wallet's bitcoin. The wallet must be empty
    Mint { url: String },
    /// Show a Lightning invoice, and wait until it is paid
    Fund {
        sats: u64,
        /// Return at once. The sats arrive when the wallet is next used
        #[arg(long)]
        no_wait: bool,
    },
    /// Redeem a Cashu token, pasted or piped in
    Receive,
    /// Take everything out as a token, or pay a Lightning invoice
    Withdraw { invoice: Option<String> },
    /// Account for every sat, newest first
    Ledger {
        #[arg(long, default_value_t = 50, value_name = "COUNT")]
        limit: u32,
        /// Start below this entry
        #[arg(long, value_name = "NUMBER")]
        before: Option<LedgerId>,
    },
    /// Show the token of a ledger entry again
    Token { number: LedgerId },
    /// Ask for every refund and paid invoice now
    Settle,
    /// Allow deposits again after a provider has kept one
    CarryOn,
    /// Set the most that one provider may hold
    DepositLimit { sats: u64 },
    /// Show the seed words, to write down
    Seed,
    /// Replace the seed of an empty wallet with words, pasted or piped in on one line
    Restore {
        /// The mint that the words were used with
        mint: String,
    },
}

pub async fn run(context: &Context<'_>, command: Option<WalletCommand>) -> Reply<Exit> {
    context.attending(perform(context, command)).await
}

async fn perform(context: &Context<'_>, command: Option<WalletCommand>) -> Reply<Exit> {
    let Context { core, out, .. } = context;
    let confirmed = || {
        context.expect_confirmation();
        core
    };
    match command {
        None => budget::show(out, &core.wallet().await?),
        Some(WalletCommand::Mint { url }) => budget::show(out, &confirmed().set_mint(url, None).await?),
        Some(WalletCommand::Restore { mint }) => {
            let words = Entered::new(secret("Seed words: ").await?);
            budget::show(out, &confirmed().set_mint(mint, Some(words)).await?);
        }
        Some(WalletCommand::Fund { sats, no_wait }) => return fund(context, sats, no_wait).await,
        Some(WalletCommand::Receive) => {
            let token = Entered::new(secret("Token: ").await?);
            return Ok(show_entry(context, &core.fund_by_token(token).await?));
        }
        Some(WalletCommand::Withdraw { invoice: Some(invoice) }) => {
            return Ok(show_entry(context, &confirmed().withdraw_to_invoice(invoice).await?));
        }
        Some(WalletCommand::Withdraw { invoice: None }) => {
            show_token(context, &confirmed().withdraw_as_token().await?)
        }
        Some(WalletCommand::Token { number }) => {
            show_token(context, &confirmed().ledger_token(number).await?)
        }
        Some(WalletCommand::Ledger { limit, before }) => {
            core.wallet().await?;
            let entries = core.ledger(before, limit).await?;
            out.listing(&entries, &["NO.", "WHEN", "SATS", "WHAT"], row, "The ledger is empty.");
        }
        Some(WalletCommand::Settle) => budget::show(out, &core.settle_wallet().await?),
        Some(WalletCommand::CarryOn) => {
            let mut summary = core.wallet().await?;
            if let Some(loss) = &summary.loss {
                summary = confirmed().accept_loss(loss.entry).await?;
            }
            budget::show(out, &summary);
        }
        Some(WalletCommand::DepositLimit { sats }) => {
            budget::show(out, &confirmed().set_deposit_limit(sats).await?)
        }
        Some(WalletCommand::Seed) => {
            let words = confirmed().seed_words().await?;
            out.sentence(&json!({ "words": words }), &words);
        }
    }
    Ok(Exit::Ok)
}

/// The wait ends with the invoice at the latest.
async fn fund(context: &Context<'_>, sats: u64, no_wait: bool) -> Reply<Exit> {
    let funding = context.core.fund_by_invoice(sats).await?;
    context.out.result(&json!({ "entry": funding.entry, "sats": sats, "invoice": funding.invoice }), || {
        qr_lines(&funding.code).into_iter().chain([Line::new(&funding.invoice)]).collect()
    });
    if no_wait {
        return Ok(Exit::Ok);
    }
    context.out.spinner.show("Waiting for the payment. It still arrives if you stop waiting");
    loop {
        let entry = context.core.ledger(Some(funding.entry + 1), 1).await?.pop();
        match entry.filter(|entry| entry.state != LedgerState::Pending) {
            Some(entry) if entry.sats > 0 => return Ok(show_entry(context, &entry)),
            Some(_) => {
                return Err(Problem::new(ErrorCode::Limit, "The invoice expired unpaid. Make a new one."));
            }
            None => tokio::time::sleep(PAYMENT_POLL).await,
        }
    }
}

async fn secret(prompt: &str) -> Reply<String> {
    let given = match Source::open(true) {
        Some(mut source) => source.secret(prompt).await?,
        None => None,
    };
    given.ok_or_else(|| {
        Problem::new(ErrorCode::Invalid, "Nothing was given. Paste it when asked, or pipe it in.")
    })
}

fn show_token(context: &Context<'_>, withdrawal: &Withdrawal) {
    context.out.sentence(withdrawal, &withdrawal.token);
}

fn show_entry(context: &Context<'_>, entry: &LedgerEntry) -> Exit {
    context.out.result(entry, || vec![Line::new(&format!("{:+} sats. ", entry.sats)).then(what(entry))]);
    if entry.state == LedgerState::Pending { Exit::Unverified } else { Exit::Ok }
}

fn row(entry: &LedgerEntry) -> Vec<Line> {
    let plain = [entry.id.to_string(), local_time(entry.at), format!("{:+}", entry.sats)];
    plain.iter().map(|text| Line::new(text)).chain([what(entry)]).collect()
}

fn what(entry: &LedgerEntry) -> Line {
    Line::new(&entry.title)
        .plain("  ")
        .ink(&entry.detail, if entry.lost_sats > 0 { Ink::Bad } else { Ink::Dim })
}
