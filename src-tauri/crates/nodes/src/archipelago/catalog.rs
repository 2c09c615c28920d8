//! What the node does not tell about its well-known apps: their other names, how long they may
//! take to stop, and what depends on them.

use std::time::Duration;

use skerry_protocol::AppState;

use super::Reads;
use crate::{App, AppAction};

pub(super) const BITCOIN: &[&str] = &["bitcoin-knots", "bitcoin-core", "bitcoin"];
const ELECTRUM: &[&str] = &["electrumx", "electrs", "mempool-electrs"];
const LND: &[&str] = &["lnd"];
const MEMPOOL: &[&str] = &["mempool"];
const BTCPAY: &[&str] = &["btcpay-server"];
const FEDIMINT: &[&str] = &["fedimint"];
const GATEWAY: &[&str] = &["fedimint-gateway"];
const IMMICH: &[&str] = &["immich"];
const INDEEHUB: &[&str] = &["indeedhub"];

const ALIASES: &[(&[&str], &[&str])] = &[
    (BITCOIN, &["bitcoin", "bitcoind"]),
    (ELECTRUM, &["electrumx", "electrs", "mempool-electrs", "electrum"]),
    (LND, &["lightning"]),
    (BTCPAY, &["btcpay"]),
    (INDEEHUB, &["indeehub"]),
];

/// In seconds. An app of several containers stops them in turn, so theirs add up.
const STOP_GRACE: &[(&[&str], u64)] = &[
    (BITCOIN, 600),
    (LND, 330),
    (ELECTRUM, 300),
    (MEMPOOL, 120 + 2 * 30),
    (BTCPAY, 120 + 60 + 60),
    (FEDIMINT, 60),
    (GATEWAY, 60),
    (IMMICH, 2 * 120 + 30),
    (INDEEHUB, 2 * 120 + 5 * 30),
];
const DATABASE_STOP_GRACE: u64 = 120;
const USUAL_STOP_GRACE: u64 = 30;

/// An app, one that depends on it, and what the latter loses.
const DEPENDENTS: &[(&[&str], &[&str], &str)] = &[
    (BITCOIN, LND, "its Bitcoin backend"),
    (BITCOIN, ELECTRUM, "its Bitcoin backend"),
    (BITCOIN, MEMPOOL, "its Bitcoin backend"),
    (BITCOIN, BTCPAY, "its Bitcoin backend"),
    (BITCOIN, FEDIMINT, "its Bitcoin backend, unless it uses a remote one,"),
    (LND, BTCPAY, "Lightning payments"),
    (LND, GATEWAY, "Lightning payments"),
    (ELECTRUM, MEMPOOL, "address look-ups"),
    (FEDIMINT, GATEWAY, "its federation"),
];

/// The pairs above in which the second can run without the first.
const OPTIONAL: &[(&[&str], &[&str])] = &[(BITCOIN, FEDIMINT), (LND, BTCPAY), (LND, GATEWAY)];

/// What is interrupted outside the node's own apps.
const SERVICES: &[(&[&str], &str)] = &[
    (LND, "Lightning payments and sales are interrupted"),
    (ELECTRUM, "Wallets that use this Electrum server are cut off"),
];

/// These need a Bitcoin that keeps every block.
pub(super) const NEED_ALL_BLOCKS: &[&[&str]] = &[ELECTRUM, MEMPOOL];

/// The other containers of an app.
const PARTS: &[(&[&str], &str)] = &[
    (MEMPOOL, "its database, API and front end"),
    (BTCPAY, "its database, NBXplorer and server"),
    (IMMICH, "all 3 of its containers"),
    (INDEEHUB, "all 7 of its containers"),
];

impl Reads<'_> {
    /// The apps that `app` cannot work without. Any one id of an inner list will do.
    pub fn needs(self, app: &App) -> Vec<Vec<&'static str>> {
        needs(&app.id).map(<[_]>::to_vec).collect()
    }
}

pub(super) fn needs(id: &str) -> impl Iterator<Item = &'static [&'static str]> {
    DEPENDENTS
        .iter()
        .filter(move |(needed, dependent, _)| {
            dependent.contains(&id) && !OPTIONAL.contains(&(needed, dependent))
        })
        .map(|(needed, ..)| *needed)
}

pub(super) fn aliases(id: &str) -> Vec<String> {
    let names = look_up(ALIASES, id).unwrap_or_default();
    names.iter().filter(|name| **name != id).map(|name| (*name).to_owned()).collect()
}

pub(super) fn stop_grace(id: &str) -> Duration {
    let is_database =
        id.split('-').any(|word| matches!(word, "db" | "postgres" | "mariadb" | "mysql" | "redis"));
    let usual = if is_database { DATABASE_STOP_GRACE } else { USUAL_STOP_GRACE };
    Duration::from_secs(look_up(STOP_GRACE, id).unwrap_or(usual))
}

pub(super) fn restarted_with(action: AppAction, app: &App) -> &'static [&'static str] {
    if action != AppAction::Stop && BITCOIN.contains(&app.id.as_str()) { LND } else { &[] }
}

pub(super) fn consequences(action: AppAction, app: &App, installed: &[App]) -> Vec<String> {
    let restarted = restarted_with(action, app);
    let restart = |lnd: &App| {
        format!(
            "{} is restarted too once {} is running, which interrupts Lightning payments.",
            lnd.title, app.title
        )
    };
    let interrupted = match action {
        AppAction::Start => Vec::new(),
        AppAction::Stop => interruptions(app, installed, "stops", "started again", restarted),
        AppAction::Restart => interruptions(app, installed, "restarts", "back", restarted),
    };
    running(installed, restarted).map(restart).chain(interrupted).collect()
}

/// What is lost while `app` is down, until it is `state` ("back"). `told` has been spoken of already.
pub(super) fn interruptions(
    app: &App,
    installed: &[App],
    verb: &str,
    state: &str,
    told: &[&str],
) -> Vec<String> {
    let id = app.id.as_str();
    let period = format!("until {} is {state}", app.title);
    let mut sentences = Vec::from_iter(look_up(SERVICES, id).map(|service| format!("{service} {period}.")));
    for (needed, dependent, loss) in DEPENDENTS {
        if needed.contains(&id) && *dependent != told {
            let others = running(installed, dependent);
            sentences.extend(others.map(|other| format!("{} loses {loss} {period}.", other.title)));
        }
    }
    sentences.extend(look_up(PARTS, id).map(|parts| format!("This {verb} {parts}.")));
    let minutes = stop_grace(id).as_secs().div_ceil(60);
    if minutes >= 5 {
        sentences.push(format!("{} may take up to {minutes} minutes to shut down.", app.title));
    }
    sentences
}

pub(super) fn running<'a>(installed: &'a [App], ids: &'a [&str]) -> impl Iterator<Item = &'a App> {
    installed.iter().filter(|other| other.state == AppState::Running && ids.contains(&other.id.as_str()))
}

fn look_up<T: Copy>(table: &[(&[&str], T)], id: &str) -> Option<T> {
    table.iter().find(|(ids, _)| ids.contains(&id)).map(|(_, value)| *value)
}
