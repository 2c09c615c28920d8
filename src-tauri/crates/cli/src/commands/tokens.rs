//! `token ...`

use clap::{Args, Subcommand};
use skerry_protocol::{Access, Category, Manage, Reply, Scope, TokenInfo, USUAL_CALLS_A_MINUTE};

use super::Context;
use crate::{
    args::category,
    readable::{Ink, Line, local_time, shell_word},
};

#[derive(Subcommand)]
#[command(defer = true)]
pub enum TokenCommand {
    /// Make a token and print it, this once
    Create {
        /// Confirmations name it, so say which program has it
        name: String,
        #[command(flatten)]
        scope: ScopeArgs,
    },
    /// List the tokens
    List,
    /// Replace all that a token may do. The token itself stays the same
    Change {
        name: String,
        #[command(flatten)]
        scope: ScopeArgs,
    },
    /// End a token at once, with its running turns and its questions
    Revoke { name: String },
}

#[derive(Args)]
pub struct ScopeArgs {
    /// What it may read, as far as you have opened that
    #[arg(long, required = true, num_args = 1.., value_name = "CATEGORY", value_delimiter = ',', ignore_case = true, value_parser = category())]
    grant: Vec<Category>,
    /// The nodes that it may reach, instead of only the current one. The first is its default
    #[arg(long, num_args = 1.., value_name = "NAME", value_delimiter = ',')]
    nodes: Vec<String>,
    /// Let it ask for writes. You still confirm each
    #[arg(long)]
    write: bool,
    /// Let its chats spend ecash on Routstr, within your budget
    #[arg(long)]
    spend: bool,
    /// Calls a minute, or 0 for no limit
    #[arg(long, default_value_t = USUAL_CALLS_A_MINUTE, value_name = "COUNT")]
    rate: u32,
}

pub async fn run(context: &Context<'_>, command: TokenCommand) -> Reply<()> {
    let Context { core, out, .. } = context;
    match command {
        TokenCommand::Create { name, scope } => {
            let scope = scope.chosen(context).await?;
            context.expect_confirmation();
            let made = core.create_token(name, scope).await?;
            out.sentence(&made, made.token.expose());
            out.note(Line::inked("Keep it now: Skerry cannot show it again.", Ink::Dim));
            return note_closed(context, &made.info.scope).await;
        }
        TokenCommand::Change { name, scope } => {
            let scope = scope.chosen(context).await?;
            context.expect_confirmation();
            note_closed(context, &core.change_token(name, scope).await?.scope).await?;
        }
        TokenCommand::Revoke { name } => core.revoke_token(name).await?,
        TokenCommand::List => {}
    }
    let tokens = core.tokens().await?;
    let header = ["NAME", "NODES", "CATEGORIES", "MAY", "A MINUTE", "LAST USED"];
    out.listing(
        &tokens,
        &header,
        row,
        "No tokens. Make one with `skerry token create NAME --grant CATEGORY`.",
    );
    Ok(())
}

impl ScopeArgs {
    async fn chosen(self, context: &Context<'_>) -> Reply<Scope> {
        let Self { grant, nodes, write, spend, rate } = self;
        let mut nodes: Vec<_> = context.node.iter().cloned().chain(nodes).collect();
        if nodes.is_empty() {
            nodes.push(context.find_node(None).await?.info.name);
        }
        Ok(Scope { nodes, categories: grant, write, spend, calls_a_minute: (rate > 0).then_some(rate) })
    }
}

async fn note_closed(context: &Context<'_>, scope: &Scope) -> Reply<()> {
    for node in context.core.nodes().await?.iter().filter(|node| scope.nodes.contains(&node.info.name)) {
        let closed = node.info.grants.iter().filter(|grant| grant.access == Access::Closed);
        let closed: Vec<_> = closed
            .filter(|grant| grant.served && scope.categories.contains(&grant.category))
            .map(|grant| grant.category.name())
            .collect();
        if !closed.is_empty() {
            let (node, closed) = (&node.info.name, closed.join(" "));
            let note = format!(
                "On {node} the token gets nothing that is closed. Open it with `skerry grant {closed} --node {}`.",
                shell_word(node)
            );
            context.out.note(Line::inked(&note, Ink::Warning));
        }
    }
    Ok(())
}

fn row(TokenInfo { name, scope, last_used, .. }: &TokenInfo) -> Vec<Line> {
    let categories: Vec<_> = scope.categories.iter().map(|category| category.name()).collect();
    let powers = [Some("read"), scope.write.then_some("write"), scope.spend.then_some("spend")];
    vec![
        Line::inked(name, Ink::Bold),
        Line::new(&scope.nodes.join(", ")),
        Line::new(&categories.join(", ")),
        Line::new(&powers.into_iter().flatten().collect::<Vec<_>>().join(", ")),
        Line::new(&scope.calls_a_minute.map_or("any".to_owned(), |rate| rate.to_string())),
        Line::inked(&last_used.map_or("never".to_owned(), local_time), Ink::Dim),
    ]
}
