//! `model limits`. The comments on the options are the `--help` text.

use clap::Args;
use skerry_protocol::{Manage, Reply};

use super::Context;
use crate::readable::{Ink, Line, table};

#[derive(Args)]
pub struct LimitOptions {
    /// How many tokens of a chat a local model keeps in view
    #[arg(long, value_name = "TOKENS")]
    context: Option<u32>,
    /// How often a model is asked in one turn
    #[arg(long, value_name = "N")]
    rounds: Option<u32>,
}

pub async fn run(Context { core, out, .. }: &Context<'_>, options: LimitOptions) -> Reply<()> {
    let limits = match options {
        LimitOptions { context: None, rounds: None } => core.limits().await?,
        LimitOptions { context, rounds } => core.set_limits(context, rounds).await?,
    };
    let row = |label, value: String| vec![Line::inked(label, Ink::Dim), Line::new(&value)];
    out.result(&limits, || {
        table(vec![
            row("Context size", format!("{} tokens", limits.context_tokens)),
            row("Round limit", limits.rounds.to_string()),
        ])
    });
    Ok(())
}
