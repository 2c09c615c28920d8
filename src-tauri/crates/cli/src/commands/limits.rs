//! `model limits`. The comments on the options are the `--help` text.

use clap::Args;
use skerry_protocol::{Manage, Reply};

use super::Context;
use crate::readable::labelled;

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
    let rows = [
        ("Context size", format!("{} tokens", limits.context_tokens)),
        ("Round limit", limits.rounds.to_string()),
    ];
    out.result(&limits, || labelled(rows));
    Ok(())
}
