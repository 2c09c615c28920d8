//! Who offers what address, and what the reviewers say of them. Relays are not trusted: an event
//! counts only by its signature.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashSet},
};

use futures::future::join_all;
use nostr_sdk::{Event, Filter, Kind, PublicKey, Timestamp};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use skerry_net::Outside;
use skerry_protocol::{ErrorCode, Problem, Reply, Review, RoutstrSettings};

use super::relay::Relay;
use crate::Address;

const ANNOUNCEMENT: Kind = Kind::Custom(38421);
const REVIEW: Kind = Kind::Custom(38425);
const GOOD: [&str; 4] = ["lgtm", "lgtm2", "trusted", "verified"];
const BAD: [&str; 4] = ["avoid", "suspicious", "blacklisted", "removed"];
const MOST_SECONDS_AHEAD: u64 = 15 * 60;
const MOST_EVENTS: usize = 500;
const MOST_ADDRESSES_EACH: usize = 4;
const LONGEST_NAME: usize = 48;

/// Verified events, newest first.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Heard {
    reviews: Vec<Event>,
    announcements: Vec<Event>,
    pub relay_problems: Vec<String>,
}

pub(super) struct Announced {
    pub address: Address,
    pub name: String,
    pub review: Review,
}

/// A reviewer's key as it is kept.
pub fn parse_reviewer(typed: &str) -> Reply<String> {
    PublicKey::parse(typed.trim()).map(|key| key.to_hex()).map_err(|_| {
        Problem::new(ErrorCode::Invalid, "That is not a public Nostr key. Give an npub, or 64 hex digits.")
    })
}

impl Heard {
    /// Earlier reviews are kept, so that a relay that is down cannot undo a bad one.
    pub async fn renewed(&self, settings: &RoutstrSettings, outside: &Outside) -> Self {
        let reviewers: Vec<_> =
            settings.reviewers.iter().filter_map(|key| PublicKey::parse(key).ok()).collect();
        let mut relays = join_all(settings.relays.iter().map(|url| Relay::connect(url, outside))).await;

        let wanted = Filter::new().kind(REVIEW).authors(reviewers.clone()).limit(MOST_EVENTS);
        let mut reviews = ask_all(&mut relays, vec![wanted]).await;
        reviews.extend(self.reviews.iter().cloned());
        reviews.retain(|event| event.kind == REVIEW && reviewers.contains(&event.pubkey));
        let mut heard = Self { reviews: latest_verified(reviews), ..Self::default() };

        // The reviewed are asked for by name, so that no flood of strangers can push them out.
        let anyone = Filter::new().kind(ANNOUNCEMENT).limit(MOST_EVENTS);
        let reviewed: Vec<_> = heard.verdicts().into_keys().take(MOST_EVENTS).collect();
        let by_name = (!reviewed.is_empty()).then(|| anyone.clone().authors(reviewed));
        let mut announcements = ask_all(&mut relays, by_name.into_iter().chain([anyone]).collect()).await;
        heard.relay_problems = relays.iter().filter_map(Relay::problem).collect();
        if heard.relay_problems.len() == relays.len() {
            announcements.clone_from(&self.announcements);
        }
        announcements.retain(|event| event.kind == ANNOUNCEMENT);
        heard.announcements = latest_verified(announcements);
        heard
    }

    /// An address is well reviewed if one of its announcers is, and none is badly.
    pub fn announced(&self) -> Vec<Announced> {
        let verdicts = self.verdicts();
        let review_of = |event: &Event| verdicts.get(&event.pubkey).copied().unwrap_or(Review::Unreviewed);
        let mut announcements = Vec::from_iter(&self.announcements);
        // Anyone can announce another's address, so its name and key are the best reviewed announcer's.
        announcements.sort_by_key(|event| review_of(event));
        let mut found = BTreeMap::new();
        for event in announcements {
            for address in values(event, "u").take(MOST_ADDRESSES_EACH).filter_map(Address::announced) {
                let review = review_of(event);
                let known = found.entry(address.as_str().to_owned()).or_insert_with(|| Announced {
                    name: name_in(event).unwrap_or_else(|| address.host().to_owned()),
                    address: address.by(Some(event.pubkey.to_hex())),
                    review,
                });
                if review == Review::Bad {
                    known.review = review;
                }
            }
        }
        found.into_values().collect()
    }

    /// Each reviewer's latest word on a node counts, and one bad word outweighs the others' good ones.
    fn verdicts(&self) -> BTreeMap<PublicKey, Review> {
        let (mut verdicts, mut judged) = (BTreeMap::new(), HashSet::new());
        // Of two in the same second, the bad one counts.
        let mut reviews: Vec<_> = self.reviews.iter().map(|event| (event, verdict_in(event))).collect();
        reviews.sort_by_key(|(event, verdict)| Reverse((event.created_at, *verdict)));
        for (event, verdict) in reviews {
            for node in values(event, "node").filter_map(|key| PublicKey::parse(key).ok()) {
                if judged.insert((event.pubkey, node)) && verdict != Review::Unreviewed {
                    let so_far = verdicts.entry(node).or_insert(verdict);
                    *so_far = verdict.max(*so_far);
                }
            }
        }
        verdicts
    }
}

async fn ask_all(relays: &mut [Relay], filters: Vec<Filter>) -> Vec<Event> {
    join_all(relays.iter_mut().map(|relay| relay.ask(filters.clone()))).await.concat()
}

/// The newest genuine event of each author and `d` tag. A forgery must not hide the one it copies.
fn latest_verified(mut events: Vec<Event>) -> Vec<Event> {
    let latest_allowed = Timestamp::now() + MOST_SECONDS_AHEAD;
    events.sort_by_key(|event| (Reverse(event.created_at), event.id));
    let mut seen = HashSet::new();
    events.retain(|event| {
        let slot = (event.pubkey, event.tags.identifier().unwrap_or_default().to_owned());
        event.created_at <= latest_allowed
            && !seen.contains(&slot)
            && event.verify().is_ok()
            && seen.insert(slot)
    });
    events
}

fn verdict_in(review: &Event) -> Review {
    let says = |labels: [&str; 4]| values(review, "t").any(|label| labels.contains(&&*label.to_lowercase()));
    match (says(BAD), says(GOOD)) {
        (true, _) => Review::Bad,
        (false, true) => Review::Good,
        (false, false) => Review::Unreviewed,
    }
}

fn values<'a>(event: &'a Event, name: &'a str) -> impl Iterator<Item = &'a str> {
    event.tags.iter().filter_map(move |tag| match tag.as_slice() {
        [key, value, ..] if key == name => Some(value.as_str()),
        _ => None,
    })
}

fn name_in(announcement: &Event) -> Option<String> {
    let content: Value = serde_json::from_str(&announcement.content).ok()?;
    let is_shown = |c: &char| c.is_alphanumeric() || c.is_ascii_punctuation() || *c == ' ';
    let name: String = content["name"].as_str()?.chars().filter(is_shown).take(LONGEST_NAME).collect();
    Some(name.trim().to_owned()).filter(|name| !name.is_empty())
}
