//! Lists what can be deleted for good, and which of it is in the bin.

use rusqlite::{OptionalExtension, Row};
use skerry_protocol::{Erasable, Millis};

use crate::{
    NodeId, Store,
    database::{json_column, to_json},
    error::Result,
};

/// A deleted note or playlist has the title of its last version.
const ITEMS: &str = "
    SELECT json_object('kind', 'chat', 'id', id) AS item, title, NULL, deleted_at, aged_out FROM chats
    UNION ALL
    SELECT json_object('kind', 'note', 'id', id), title, node, NULL, 0 FROM notes
    UNION ALL
    SELECT json_object('kind', 'note', 'id', id), title, node, replaced_at, 0 FROM note_versions
    WHERE version IN (SELECT max(version) FROM note_versions GROUP BY id) AND id NOT IN (SELECT id FROM notes)
    UNION ALL
    SELECT json_object('kind', 'playlist', 'id', id), name, NULL, replaced_at, 0 FROM (
        SELECT id, name, replaced_at, row_number() OVER (
            PARTITION BY id ORDER BY replaced_at DESC NULLS FIRST, version DESC) AS place FROM playlists)
    WHERE place = 1
    UNION ALL
    SELECT json_object('kind', 'purchase', 'id', id), offer ->> 'file_name', NULL, NULL, 0 FROM purchases WHERE owned";

pub struct ErasableRecord {
    pub item: Erasable,
    pub title: String,
    /// A note's node.
    pub node: Option<NodeId>,
    /// Set while it is in the bin.
    pub deleted_at: Option<Millis>,
    pub aged_out: bool,
}

impl Store {
    /// The latest deletion first.
    pub fn bin(&self) -> Result<Vec<ErasableRecord>> {
        let sql = format!("SELECT * FROM ({ITEMS}) WHERE deleted_at IS NOT NULL ORDER BY deleted_at DESC");
        let db = self.connection();
        Ok(db.prepare(&sql)?.query_map([], read_record)?.collect::<rusqlite::Result<_>>()?)
    }

    pub fn erasable(&self, item: &Erasable) -> Result<Option<ErasableRecord>> {
        let sql = format!("SELECT * FROM ({ITEMS}) WHERE item = ?");
        Ok(self.connection().query_row(&sql, [to_json(item)?], read_record).optional()?)
    }
}

fn read_record(row: &Row) -> rusqlite::Result<ErasableRecord> {
    Ok(ErasableRecord {
        item: json_column(row, 0)?,
        title: row.get(1)?,
        node: row.get::<_, Option<String>>(2)?.map(NodeId),
        deleted_at: row.get(3)?,
        aged_out: row.get(4)?,
    })
}
