//! A real Nostr relay, and the announcements and reviews that Routstr's nodes publish to one.

use std::sync::Arc;

use nostr_relay_builder::prelude::*;
use serde_json::json;

pub use nostr_relay_builder::prelude::Keys as NostrKeys;

const ANNOUNCEMENT: u16 = 38421;
const REVIEW: u16 = 38425;

/// It runs on the runtime that starts it, until it is dropped.
pub struct TestRelay {
    _relay: LocalRelay,
    events: Arc<MemoryDatabase>,
    url: String,
    pub reviewer: Keys,
}

impl TestRelay {
    pub async fn start() -> Self {
        let options = MemoryDatabaseOptions { events: true, max_events: None };
        let events = Arc::new(MemoryDatabase::with_opts(options));
        let relay = LocalRelay::new(RelayBuilder::default().database(events.clone()));
        relay.run().await.expect("a loopback port is free");
        let url = relay.url().await.to_string();
        Self { _relay: relay, events, url, reviewer: Keys::generate() }
    }

    pub fn url(&self) -> String {
        self.url.clone()
    }

    pub fn reviewer_key(&self) -> String {
        self.reviewer.public_key().to_hex()
    }

    /// Straight into its store, so that a test can plant what an honest relay would refuse.
    pub async fn plant(&self, event: Event) {
        self.events.save_event(&event).await.expect("the event is stored");
    }

    /// Announces a new node, with the reviewer's `label` if there is one. Both are an hour old.
    pub async fn list(&self, name: &str, urls: &[&str], label: Option<&str>) -> Keys {
        let node = Keys::generate();
        self.plant(announcement(&node, name, urls, -3600)).await;
        if let Some(label) = label {
            self.plant(review(&self.reviewer, &node, label, -3600)).await;
        }
        node
    }
}

/// `seconds` is its time, counted from now.
pub fn announcement(node: &Keys, name: &str, urls: &[&str], seconds: i64) -> Event {
    let tags = urls.iter().map(|url| ["u", *url]).chain([["d", "node"]]).collect();
    signed(node, ANNOUNCEMENT, &json!({ "name": name }).to_string(), tags, seconds)
}

/// Each label has a `d` tag of its own, so a relay keeps a review beside the one that reverses it.
pub fn review(reviewer: &Keys, node: &Keys, label: &str, seconds: i64) -> Event {
    let node = node.public_key().to_hex();
    signed(
        reviewer,
        REVIEW,
        "",
        vec![["d", &format!("{node} {label}")], ["node", &node], ["t", label]],
        seconds,
    )
}

fn signed(author: &Keys, kind: u16, content: &str, tags: Vec<[&str; 2]>, seconds: i64) -> Event {
    EventBuilder::new(Kind::Custom(kind), content)
        .tags(tags.into_iter().map(|tag| Tag::parse(tag).expect("a tag has a name")))
        .custom_created_at(Timestamp::now().as_secs().saturating_add_signed(seconds).into())
        .sign_with_keys(author)
        .expect("the event is signed")
}
