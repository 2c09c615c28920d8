//! `budget`

use clap::Subcommand;
use skerry_protocol::{Manage, Reply, WalletSummary};

use super::Context;
use crate::{
    output::Output,
    readable::{Ink, Line, labelled},
};

#[derive(Subcommand)]
#[command(defer = true)]
pub enum BudgetCommand {
    /// Set the total, which includes what is used already. At 0 Routstr is never chosen
    Set { sats: u64 },
}

pub async fn run(context: &Context<'_>, command: Option<BudgetCommand>) -> Reply<()> {
    let summary = match command {
        None => context.core.wallet().await?,
        Some(BudgetCommand::Set { sats }) => {
            context.expect_confirmation();
            context.core.set_budget(sats).await?
        }
    };
    show(context.out, &summary);
    Ok(())
}

pub fn show(out: &Output, summary: &WalletSummary) {
    let sats = |label, sats: u64| (label, format!("{sats} sats"));
    out.result(summary, || {
        let mut rows = vec![sats("Budget", summary.budget_sats), sats("Used", summary.used_sats)];
        rows.extend(
            (summary.deposited_sats > 0).then(|| sats("Of that, in deposits", summary.deposited_sats)),
        );
        rows.extend([
            sats("Balance", summary.balance_sats),
            sats("Deposit limit", summary.deposit_limit_sats),
            (
                "Mint",
                summary
                    .mint
                    .as_deref()
                    .unwrap_or("None. Choose one with `skerry wallet mint URL`.")
                    .to_owned(),
            ),
        ]);
        let loss = summary.loss.iter().map(|loss| {
            let text = format!(
                "{} has not given back {} sats. No deposit is made until `skerry wallet carry-on`.",
                loss.provider, loss.sats
            );
            Line::inked(&text, Ink::Warning)
        });
        labelled(rows).into_iter().chain(loss).collect()
    });
}
