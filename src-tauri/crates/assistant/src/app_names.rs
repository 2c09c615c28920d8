//! Finds the app that a name means. A closer kind of fit always beats a looser one, and several
//! equal fits are never guessed between.

use skerry_nodes::App;
use skerry_store::name_key;

/// Part of a name or close to one, but more likely to mean something else: "restart the server",
/// "turn off the light".
const COMMON_WORDS: &[&str] = &[
    "app",
    "assistant",
    "browser",
    "computer",
    "container",
    "electric",
    "file",
    "home",
    "light",
    "lighting",
    "manager",
    "network",
    "node",
    "server",
    "service",
    "system",
];

/// Apps of Archipelago's own catalog, to recognise a request for one when the list cannot be read.
const WELL_KNOWN: &[&str] = &[
    "bitcoin knots",
    "bitcoin core",
    "btcpay server",
    "electrumx",
    "electrs",
    "fedimint",
    "file browser",
    "gitea",
    "home assistant",
    "immich",
    "indeehub",
    "jellyfin",
    "lnd",
    "mempool",
    "nextcloud",
    "ollama",
    "photoprism",
    "searxng",
    "uptime kuma",
    "vaultwarden",
];

const SHORTEST_PREFIX: usize = 5;
const SHORTEST_MISSPELT: usize = 5;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    FirstWordMisspelt,
    Misspelt,
    Prefix,
    Words,
    Whole,
    Exact,
}

/// The apps that fit best: none, one, or several that fit equally.
pub(crate) fn matching<'a>(name: &str, apps: &'a [App]) -> Vec<&'a App> {
    let name = name.trim();
    let fits: Vec<_> = apps
        .iter()
        .filter_map(|app| {
            let others =
                [&app.id, &app.title].into_iter().chain(&app.aliases).filter_map(|known| fit(name, known));
            Some((if app.id == name { Fit::Exact } else { others.max()? }, app))
        })
        .collect();
    let best = fits.iter().map(|(fit, _)| *fit).max();
    fits.into_iter().filter(|(fit, _)| Some(*fit) == best).map(|(_, app)| app).collect()
}

/// The first app that the text names in full, anywhere in it.
pub(crate) fn mentioned<'a>(text: &str, apps: &'a [App]) -> Option<&'a App> {
    let said: Vec<_> = words(text).take(100).collect();
    let mut phrases = [2, 1].into_iter().flat_map(|length| said.windows(length)).map(|words| words.concat());
    phrases.find_map(|phrase| {
        apps.iter().find(|app| name_key(&app.id) == phrase || name_key(&app.title) == phrase)
    })
}

pub(crate) fn is_well_known(name: &str) -> bool {
    WELL_KNOWN.iter().any(|known| fit(name, known).is_some())
}

fn fit(name: &str, known: &str) -> Option<Fit> {
    if name.eq_ignore_ascii_case(known) {
        return Some(Fit::Whole);
    }
    let is_plain = name.starts_with(char::is_alphanumeric)
        && name.chars().all(|c| c.is_alphanumeric() || " -_.".contains(c));
    if !is_plain {
        return None;
    }
    let (key, known_key) = (name_key(name), name_key(known));
    let digits = |text: &str| text.chars().filter(char::is_ascii_digit).collect::<String>();
    if key == known_key {
        Some(Fit::Whole)
    } else if words(name).all(|word| COMMON_WORDS.contains(&word.as_str()) || word.parse::<u64>().is_ok()) {
        None
    } else if words(name).all(|word| words(known).any(|part| part == word)) {
        Some(Fit::Words)
    } else if key.len() >= SHORTEST_PREFIX && known_key.starts_with(&key) && digits(&key).is_empty() {
        Some(Fit::Prefix)
    } else {
        // "worker-3" is another container than "worker-2", not a slip of the finger.
        let is_slip = |known: &str| {
            known.len() >= SHORTEST_MISSPELT
                && key.len().abs_diff(known.len()) <= 1
                && digits(&key) == digits(known)
                && strsim::osa_distance(&key, known) == 1
        };
        let first_word = words(known).next().filter(|word| !COMMON_WORDS.contains(&word.as_str()));
        let in_part = first_word.is_some_and(|word| is_slip(&word)).then_some(Fit::FirstWordMisspelt);
        is_slip(&known_key).then_some(Fit::Misspelt).or(in_part)
    }
}

fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_lowercase)
}
