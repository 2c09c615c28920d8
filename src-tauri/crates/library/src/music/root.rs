//! The places that music comes from.

use rusqlite::{Connection, OptionalExtension};
use skerry_protocol::MusicOrigin;

use super::Tags;
use crate::{
    error::Result,
    folders::{LocalFolder, Source, joined},
};

#[derive(Debug, Clone, PartialEq)]
pub struct Root {
    /// Stored, because a node can be renamed.
    pub node_id: String,
    pub node_name: String,
    pub origin: MusicOrigin,
    pub path: String,
}

pub trait MusicSource: Source {
    /// What the source's own index says of a file. It stands in for whatever cannot be read.
    fn indexed(&self, _path: &str) -> Option<Tags> {
        None
    }

    /// Whether reading it is mostly waiting, so that more threads than cores pay.
    fn is_remote(&self) -> bool {
        false
    }
}

impl MusicSource for LocalFolder {}

impl Root {
    pub(super) fn full_path(&self, below: &str) -> String {
        joined(&self.path, below)
    }

    pub(super) fn name(&self) -> &str {
        self.path.rsplit(['/', '\\']).next().filter(|name| !name.is_empty()).unwrap_or("Music")
    }

    pub(super) fn key(&self) -> [&str; 3] {
        let origin = match self.origin {
            MusicOrigin::Folder => "folder",
            MusicOrigin::Node => "node",
            MusicOrigin::Purchase => "purchase",
        };
        [&self.node_id, origin, &self.path]
    }

    /// `None` until it is first scanned.
    pub(super) fn stored_id(&self, db: &Connection) -> Result<Option<i64>> {
        let mut find =
            db.prepare_cached("SELECT id FROM roots WHERE node = ? AND origin = ? AND path = ?")?;
        Ok(find.query_row(self.key(), |row| row.get(0)).optional()?)
    }
}
