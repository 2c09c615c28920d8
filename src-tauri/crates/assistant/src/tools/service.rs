//! How the tools that read a node's services show an outage, a list and an amount.

use serde_json::json;
use skerry_nodes::Outage;
use skerry_protocol::{Action, Badge, CardBody, Fact, Item, Tone};

use crate::{
    tools::{Context, Found},
    words::{quoted, since},
};

const MOST_SHOWN: usize = 100;

pub struct Service {
    title: &'static str,
    /// A name that the app tools understand.
    app: &'static str,
    can_lock: bool,
}

pub const BITCOIN: Service = Service { title: "Bitcoin", app: "bitcoin", can_lock: false };
pub const LND: Service = Service { title: "LND", app: "lnd", can_lock: true };
pub const OLLAMA: Service = Service { title: "Ollama", app: "ollama", can_lock: false };
pub const SEARXNG: Service = Service { title: "SearXNG", app: "searxng", can_lock: false };

impl Service {
    /// What is wrong, then the next step.
    pub fn sentence(&self, cx: &Context, outage: Outage) -> String {
        let (Self { title, app, .. }, place) = (self, cx.place());
        match outage {
            Outage::NotInstalled => {
                format!("{title} is not installed on {place}. Say \"install {app}\" to add it.")
            }
            Outage::Stopped => format!("{title} on {place} is not running. Say \"start {app}\" to start it."),
            Outage::Silent if self.can_lock => {
                format!(
                    "{title} on {place} may be locked, or still starting. Check it in the node's dashboard."
                )
            }
            Outage::Silent => {
                format!("{title} on {place} is not answering. It may be starting: try again shortly.")
            }
        }
    }

    pub fn badge(&self, outage: Outage) -> Badge {
        match outage {
            Outage::NotInstalled => Badge::new("Not installed", Tone::Neutral),
            Outage::Stopped => Badge::new("Not running", Tone::Warning),
            Outage::Silent if self.can_lock => Badge::new("May be locked", Tone::Warning),
            Outage::Silent => Badge::new("Not answering", Tone::Warning),
        }
    }

    pub fn actions(&self, cx: &Context, outage: Outage) -> Vec<Action> {
        let (verb, tool, args) = match outage {
            Outage::NotInstalled => ("Find", "app_catalog", json!({ "query": self.app })),
            Outage::Stopped => ("Start", "app_start", json!({ "app": self.app })),
            Outage::Silent => ("Diagnose", "app_diagnose", json!({ "app": self.app })),
        };
        vec![cx.action(&format!("{verb} {}", self.title), tool, args)]
    }

    /// The result of a tool that has nothing but the outage to tell.
    pub fn found(&self, cx: &Context, title: &str, outage: Outage) -> Found {
        let body =
            CardBody::Figures { status: Some(self.badge(outage)), gauges: Vec::new(), facts: Vec::new() };
        Found {
            card: Some(cx.card(title, body, self.actions(cx, outage))),
            ..Found::saying(self.sentence(cx, outage))
        }
    }
}

/// A list card, and the same rows for a model. An empty list has no card.
pub fn listing(
    cx: &Context,
    title: &str,
    sentence: String,
    mut items: Vec<Item>,
    actions: Vec<Action>,
) -> Found {
    let records = items.iter().map(record).collect();
    let more = items.len().saturating_sub(MOST_SHOWN) as u32;
    items.truncate(MOST_SHOWN);
    let card = (!items.is_empty()).then(|| cx.card(title, CardBody::List { items, more }, actions));
    Found { sentence, card, records, show: None }
}

/// Titles and details may be a stranger's, so they are quoted and cannot pass for another field.
fn record(item: &Item) -> String {
    let fields = [
        Some(quoted(&item.title)),
        item.value.clone(),
        item.badge.as_ref().map(|badge| badge.text.clone()),
        item.at.and_then(since).map(|age| format!("{age} ago")),
        item.detail.as_deref().map(quoted),
        item.link.clone(),
    ];
    fields.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

/// The known parts of a row's second line.
pub fn details(parts: impl IntoIterator<Item = Option<String>>) -> Option<String> {
    parts.into_iter().flatten().reduce(|line, part| format!("{line} · {part}"))
}

pub fn fact(label: &str, value: Option<String>) -> Fact {
    Fact::new(label, value.unwrap_or_else(|| "Unknown".to_owned()))
}

/// Those that have a value.
pub fn known_facts<'a>(facts: impl IntoIterator<Item = (&'a str, Option<String>)>) -> Vec<Fact> {
    facts.into_iter().filter_map(|(label, value)| Some(Fact::new(label, value?))).collect()
}

pub fn fact_records(facts: &[Fact]) -> impl Iterator<Item = String> {
    facts.iter().map(|fact| format!("{}: {}", fact.label, fact.value))
}

/// From 0 to 100.
pub fn share(part: Option<u64>, whole: Option<u64>) -> Option<f64> {
    Some((part? as f64 * 100.0 / whole.filter(|whole| *whole > 0)? as f64).min(100.0))
}

pub fn sats(amount: u64) -> String {
    format!("{} sat{}", grouped(amount), if amount == 1 { "" } else { "s" })
}

/// With thousands separators.
pub fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}
