//! The text of documents, searched by its words. Whoever hands it text has scrubbed it.
//!
//! ```text
//! list a root -> compare versions -> read the changed files -> cut into passages -> write
//! ```

mod excerpt;
mod passages;
mod query;
mod scan;
mod search;
mod terms;

use std::{
    ops::RangeInclusive,
    path::{Path, PathBuf},
    time::{SystemTime, UNIX_EPOCH},
};

pub use query::Index;
use rusqlite::{Connection, OptionalExtension};
pub use scan::Indexer;
pub use search::{Fit, Hit, Hits};
use skerry_protocol::{
    Millis,
    reading::{Format, Reading},
};

use crate::{
    database::Schema,
    error::Result,
    folders::{ScanControl, Tree},
};

/// Apart from the music's, so that a long read of documents never holds up a scan of that.
const SCHEMA: Schema = Schema::new(
    "documents.db",
    &[include_str!("../../migrations/001_documents.sql")],
    "skerry documents reindex",
);

/// The index in a data folder. It holds nothing open.
pub struct Documents {
    home: PathBuf,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Root {
    pub node_id: String,
    /// Absolute on this computer, and from the top folder on a node.
    pub path: String,
    /// Its path as the file tools give it.
    pub name: String,
}

/// An error says why the whole source is away.
pub trait DocumentSource: Sync {
    fn list(&self, control: &ScanControl) -> Result<Tree, String>;

    /// An archive gives its titles, starting `from` there. `None` for a file that is gone.
    fn read(&self, path: &str, size: u64, from: u32) -> Result<Option<Reading>, String>;
}

pub fn is_document(name: &str) -> bool {
    Format::of(name).is_some()
}

impl Documents {
    pub fn at(home: &Path) -> Self {
        Self { home: home.to_owned() }
    }

    /// False until the first scan or read.
    pub fn exists(&self) -> bool {
        SCHEMA.exists(&self.home)
    }

    /// Reads the whole file.
    pub fn check(&self) -> Result<()> {
        SCHEMA.check(&self.home)
    }

    /// One unchanging view of these roots, which no scan blocks.
    pub fn index<'a>(&self, roots: &'a [Root]) -> Result<Index<'a>> {
        Index::open(&self.home, roots)
    }

    /// Waits until no other indexer, of any process, is at work.
    pub fn indexer<'a>(&'a self, control: &'a ScanControl) -> Result<Indexer<'a>> {
        Indexer::wait(&self.home, control)
    }
}

impl Root {
    fn key(&self) -> [&str; 3] {
        [&self.node_id, &self.path, &self.name]
    }

    fn stored_id(&self, db: &Connection) -> Result<Option<i64>> {
        let mut find = db.prepare_cached("SELECT id FROM roots WHERE node = ? AND path = ? AND name = ?")?;
        Ok(find.query_row(self.key(), |row| row.get(0)).optional()?)
    }
}

fn passages_of(document: i64) -> RangeInclusive<i64> {
    document << 32..=(document << 32) + i64::from(u32::MAX)
}

fn millis(time: SystemTime) -> Millis {
    time.duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as Millis)
}
