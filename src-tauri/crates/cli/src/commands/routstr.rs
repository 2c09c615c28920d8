//! `routstr ...`. The comments on the commands are the `--help` text.

use clap::Subcommand;
use skerry_protocol::{
    ErrorCode, FOLLOW_THE_CHAIN, Manage, PinnedProvider, PricedModel, Problem, Reply, Review, RoutstrChange,
    RoutstrProvider, RoutstrStatus, ToolUse, msat_in_sats,
};

use super::Context;
use crate::readable::{Ink, Line, labelled};

#[derive(Subcommand)]
#[command(defer = true)]
pub enum RoutstrCommand {
    /// Add Routstr as the last link of the chain. Nothing is spent until it has a budget
    On,
    /// Take it out of the chain. The wallet stays
    Off,
    /// Ask the relays for providers, and compare them
    Providers,
    /// List one provider's models and prices
    Models {
        /// Its address or name, from `skerry routstr providers`
        provider: String,
    },
    /// Try this provider first, reviewed or not
    Pin { address: String },
    /// Treat a pinned provider like any other
    Unpin { address: String },
    /// Ask every provider for this model
    Model {
        /// Its id, or `auto` for the cheapest that can call tools
        id: String,
    },
    /// Set the Nostr relays. With none, go back to the usual ones
    Relays { urls: Vec<String> },
    /// Set whose reviews count. With none, go back to Routstr's own reviewer
    Reviewers {
        /// Each an npub, or a public key in hex
        keys: Vec<String>,
    },
}

pub async fn run(context: &Context<'_>, command: Option<RoutstrCommand>) -> Reply<()> {
    let change = match command {
        None => None,
        Some(RoutstrCommand::Providers) => return list_providers(context).await,
        Some(RoutstrCommand::Models { provider }) => return list_models(context, &provider).await,
        Some(RoutstrCommand::On) => Some(RoutstrChange::Switch { on: true }),
        Some(RoutstrCommand::Off) => Some(RoutstrChange::Switch { on: false }),
        Some(RoutstrCommand::Pin { address }) => {
            Some(RoutstrChange::Pin(PinnedProvider { address, typed: true }))
        }
        Some(RoutstrCommand::Unpin { address }) => Some(RoutstrChange::Unpin { address }),
        Some(RoutstrCommand::Model { id }) => {
            Some(RoutstrChange::Model { model: (id != FOLLOW_THE_CHAIN).then_some(id) })
        }
        Some(RoutstrCommand::Relays { urls }) => Some(RoutstrChange::Relays { relays: urls }),
        Some(RoutstrCommand::Reviewers { keys }) => Some(RoutstrChange::Reviewers { reviewers: keys }),
    };
    let status = match change {
        None => context.core.routstr().await?,
        Some(change) => {
            context.expect_confirmation();
            context.core.change_routstr(change).await?
        }
    };
    context.out.result(&status, || describe(&status));
    Ok(())
}

async fn search(context: &Context<'_>) -> Reply<Vec<RoutstrProvider>> {
    context.out.spinner.show("Asking the relays and the providers");
    let status = context.core.find_providers().await?;
    if status.providers.is_empty() && status.relay_problems.len() == status.settings.relays.len() {
        let message = format!(
            "{} Check the network, or set others with `skerry routstr relays`.",
            status.relay_problems.join(" ")
        );
        return Err(Problem::new(ErrorCode::Offline, message));
    }
    status.relay_problems.iter().for_each(|problem| context.out.note(Line::inked(problem, Ink::Warning)));
    Ok(status.providers)
}

async fn list_providers(context: &Context<'_>) -> Reply<()> {
    let providers = search(context).await?;
    let row = |provider: &RoutstrProvider| {
        let review = match provider.review {
            Review::Good => Line::inked("good", Ink::Good),
            Review::Unreviewed => Line::new("none"),
            Review::Bad => Line::inked("avoid", Ink::Bad),
        };
        let choice = provider.choice.as_ref();
        vec![
            Line::inked(&provider.name, Ink::Bold),
            Line::new(&provider.address),
            review.plain(if provider.pinned { ", pinned" } else { "" }),
            Line::new(choice.map_or("-", |model| &model.id)),
            Line::new(&choice.map_or("-".to_owned(), |model| msat_in_sats(model.question_msat))),
            Line::new(&provider.mints.join(" ")),
            Line::inked(provider.obstacle.as_deref().unwrap_or_default(), Ink::Dim),
        ]
    };
    let header = ["PROVIDER", "ADDRESS", "REVIEW", "MODEL", "A QUESTION", "MINTS", "NOT USED"];
    let none = "The relays know of no provider. Pin one with `skerry routstr pin ADDRESS`.";
    context.out.listing(&providers, &header, row, none);
    Ok(())
}

async fn list_models(context: &Context<'_>, name: &str) -> Reply<()> {
    let providers = search(context).await?;
    let by_address = providers.iter().find(|one| one.address == name.trim_end_matches('/'));
    let Some(provider) =
        by_address.or_else(|| providers.iter().find(|one| one.name.eq_ignore_ascii_case(name)))
    else {
        let message = format!("There is no provider {name:?}. `skerry routstr providers` lists them.");
        return Err(Problem::new(ErrorCode::NotFound, message));
    };
    let row = |model: &PricedModel| {
        let tools = match model.tools {
            ToolUse::Known => "yes",
            ToolUse::Untried => "unknown",
            ToolUse::Refused => "no",
        };
        let rates = [model.sats_per_prompt_token, model.sats_per_reply_token]
            .map(|rate| format!("{:.0}", rate * 1e6));
        [&model.id, &msat_in_sats(model.question_msat), &rates[0], &rates[1], tools].map(Line::new).into()
    };
    let header = ["MODEL", "A QUESTION", "SATS/1M IN", "SATS/1M OUT", "TOOLS"];
    context.out.listing(&provider.models, &header, row, provider.obstacle.as_deref().unwrap_or_default());
    Ok(())
}

fn describe(RoutstrStatus { on, settings, .. }: &RoutstrStatus) -> Vec<Line> {
    let pinned: Vec<_> = settings.pinned.iter().map(|pin| pin.address.as_str()).collect();
    let rows = [
        ("Routstr", if *on { "on" } else { "off" }.to_owned()),
        ("Model", settings.model.clone().unwrap_or_else(|| "the cheapest that can call tools".to_owned())),
        ("Pinned", if pinned.is_empty() { "none".to_owned() } else { pinned.join(", ") }),
        ("Relays", settings.relays.join(", ")),
        ("Reviewers", settings.reviewers.join(", ")),
    ];
    let mut lines = labelled(rows);
    let next = "`skerry routstr providers` shows prices, `skerry wallet` funds it and `skerry budget` sets its ceiling.";
    lines.extend(on.then(|| Line::inked(next, Ink::Dim)));
    lines
}
