//! The one scrubber. Free text passes through it whole, before it is paged, stored, logged or sent.
//!
//! Each finder is a plain scan that looks a bounded way ahead. So the time is linear in the text,
//! and a fresh process has no pattern to compile before its first answer.
//! Line breaks are kept, and scrubbing a second time changes nothing.

mod commands;
mod findings;
mod guard;
mod hidden;
mod keys;
mod labelled;
mod languages;
mod markup;
mod network;
mod pem;
mod prose;
mod remembered;
mod scan;
mod seed_lists;
mod seeds;
mod shapes;
mod streaming;
mod tables;
mod uris;

use std::{borrow::Cow, sync::Arc};

use findings::{Findings, Handles};
pub use guard::Leak;
use hidden::Unhidden;
use parking_lot::RwLock;
use remembered::Remembered;
pub use streaming::Streaming;
pub use tables::heads_secrets;

/// What stands in for a secret.
pub const REDACTED: &str = "[redacted]";

/// A replacement can give its neighbour the word boundary that it lacked, so passes repeat.
const MAX_PASSES: usize = 6;

const SHORTEST_PLAIN_KEY: usize = 12;

/// Longer than everyday words and the names of apps.
const SHORTEST_ODD_WORD: usize = 16;

/// Whether a word of `text` could be a secret that only [`Scrubber::remember`] would give away.
pub fn may_hold_secret(text: &str) -> bool {
    words(text).any(|word| word.len() >= SHORTEST_ODD_WORD || keys::looks_made_up(word))
}

/// The same for [`Scrubber::remember_key`], since the owner may have chosen a long ordinary word as a key.
pub fn may_hold_key(text: &str) -> bool {
    words(text).any(can_be_key)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_graphic() || c == '"')
}

fn can_be_key(word: &str) -> bool {
    word.len() >= SHORTEST_PLAIN_KEY || keys::looks_made_up(word)
}

/// Cheap to clone; clones share what they remember.
#[derive(Clone, Default)]
pub struct Scrubber {
    remembered: Arc<RwLock<Remembered>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Reach {
    Secrets,
    Identifiers,
}

impl Scrubber {
    /// Removes this exact value from now on, wherever it appears.
    /// A value of under six bytes is ignored, because it would match inside ordinary words.
    pub fn remember(&self, secret: &str) {
        self.remembered.write().add(secret);
    }

    /// For an API key. A server that checks none is often given a word such as `ollama`, which is no secret.
    pub fn remember_key(&self, key: &str) {
        if can_be_key(key) {
            self.remember(key);
        }
    }

    /// Removes passwords, tokens, private keys and seed phrases. For what the owner or a model wrote.
    pub fn secrets<'a>(&self, text: &'a str) -> Cow<'a, str> {
        self.scrub(text, Reach::Secrets)
    }

    /// Also turns addresses, node keys and onion names into handles. For text from a node.
    pub fn outside_text<'a>(&self, text: &'a str) -> Cow<'a, str> {
        self.scrub(text, Reach::Identifiers)
    }

    fn scrub<'a>(&self, text: &'a str, reach: Reach) -> Cow<'a, str> {
        let mut text = Cow::Borrowed(text);
        let mut handles = Handles::default();
        for _ in 0..MAX_PASSES {
            match self.find_through_hidden(&text, reach).replace_in(&text, &mut handles) {
                Some(scrubbed) => text = Cow::Owned(scrubbed),
                None => break,
            }
        }
        text
    }

    fn find_through_hidden(&self, text: &str, reach: Reach) -> Findings {
        let Some(unhidden) = Unhidden::of(text) else { return self.find(text, reach) };
        let mut found = self.find(&unhidden.joined, reach);
        found.relocate(|range| unhidden.original(range));
        found.absorb(self.find(&unhidden.spaced, reach));
        self.remembered.read().find(text, &mut found);
        found
    }

    fn find(&self, text: &str, reach: Reach) -> Findings {
        let mut found = Findings::default();
        self.remembered.read().find(text, &mut found);
        labelled::find(text, &mut found);
        languages::find(text, &mut found);
        tables::find(text, &mut found);
        uris::find(text, &mut found);
        shapes::find(text, &mut found);
        pem::find(text, &mut found);
        seeds::find(text, &mut found);
        seed_lists::find(text, &mut found);
        match reach {
            Reach::Secrets => found.keep_only_secrets(),
            Reach::Identifiers => network::find(text, &mut found),
        }
        found
    }
}
