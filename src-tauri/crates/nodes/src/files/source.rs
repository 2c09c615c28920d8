//! What each kind of node does for [`Files`](super::Files). Names here are the real ones.

use async_trait::async_trait;
use skerry_protocol::Millis;

use super::{FileKind, FilePath, FoundFile, SearchGap, invalid, names::folded};
use crate::NodeError;

/// Of one folder.
const MOST_ENTRIES: usize = 20_000;
const MOST_HITS: usize = 500;
const LONGEST_QUERY: usize = 200;

/// Each path has been walked from the top with `entry`, so it was there a moment ago.
#[async_trait]
pub(crate) trait FileSource: Send + Sync {
    /// What has exactly this name, if it would be listed.
    async fn entry(&self, folder: &FilePath, name: &str) -> Result<Option<Entry>, NodeError>;

    async fn list(&self, folder: &FilePath) -> Result<Listing, NodeError>;

    /// `None` if it turns out to be longer than `limit` bytes.
    async fn read(&self, file: &FilePath, entry: &Entry, limit: usize) -> Result<Option<Vec<u8>>, NodeError>;

    async fn open(&self, file: &FilePath) -> Result<FoundFile, NodeError>;

    async fn search(&self, query: &Query) -> Result<Hits, NodeError>;
}

#[derive(Debug, Clone)]
pub(crate) struct Entry {
    pub name: String,
    pub kind: FileKind,
    pub size_bytes: Option<u64>,
    pub modified: Option<Millis>,
}

pub(crate) struct Listing {
    pub entries: Vec<Entry>,
    pub cut_short: bool,
}

#[derive(Default)]
pub(crate) struct Hits {
    /// Each with the folder that it is in.
    pub found: Vec<(FilePath, Entry)>,
    pub gap: Option<SearchGap>,
}

/// One or more words, all of which a name must hold.
#[derive(Clone)]
pub(crate) struct Query {
    longest_word: String,
    folded_words: Vec<String>,
}

impl Entry {
    pub fn named(name: &str, kind: FileKind) -> Self {
        Self { name: name.to_owned(), kind, size_bytes: None, modified: None }
    }
}

impl Listing {
    pub fn capped(entries: impl Iterator<Item = Entry>) -> Self {
        let mut entries: Vec<_> = entries.take(MOST_ENTRIES + 1).collect();
        let cut_short = entries.len() > MOST_ENTRIES;
        entries.truncate(MOST_ENTRIES);
        Self { entries, cut_short }
    }
}

impl Hits {
    /// False once there is no more room.
    pub fn add(&mut self, folder: FilePath, entry: Entry) -> bool {
        let has_room = self.found.len() < MOST_HITS;
        if has_room {
            self.found.push((folder, entry));
        } else {
            self.gap = Some(SearchGap::CutShort);
        }
        has_room
    }
}

impl Query {
    /// A `*` parts words, so `*.pdf` works. So do `:` and `"`, which are syntax to FileBrowser.
    pub fn parse(text: &str) -> Result<Self, NodeError> {
        let parts_words = |c: char| c.is_whitespace() || matches!(c, '*' | ':' | '"');
        let words = || text.split(parts_words).filter(|word| !word.is_empty());
        match words().max_by_key(|word| word.len()) {
            Some(longest) if text.chars().nth(LONGEST_QUERY).is_none() => {
                Ok(Self { longest_word: longest.to_owned(), folded_words: words().map(folded).collect() })
            }
            _ => Err(invalid(format!(
                "Give words, or part of a file's name, in 1 to {LONGEST_QUERY} characters."
            ))),
        }
    }

    pub fn longest_word(&self) -> &str {
        &self.longest_word
    }

    pub fn fits(&self, name: &str) -> bool {
        let name = folded(name);
        self.folded_words.iter().all(|word| name.contains(word))
    }
}
