//! What the last scan left of a shelf.

use rusqlite::Connection;

use crate::{database::json_column, error::Result, music::Tags};

#[derive(Clone, Copy)]
pub(super) struct Ids {
    pub track: i64,
    pub album: i64,
}

pub(super) struct StoredFile {
    pub row: i64,
    pub ids: Ids,
    pub path: String,
    pub size: u64,
    pub version: Option<i64>,
    pub identity: Option<i64>,
    pub tags: Tags,
}

pub(super) fn files(db: &Connection, shelf: i64) -> Result<Vec<StoredFile>> {
    let mut select = db.prepare_cached(
        "SELECT files.rowid, track, album, path, size, version, identity, tags
         FROM albums JOIN files ON album = albums.id WHERE shelf = ?",
    )?;
    let files = select.query_map([shelf], |row| {
        Ok(StoredFile {
            row: row.get(0)?,
            ids: Ids { track: row.get(1)?, album: row.get(2)? },
            path: row.get(3)?,
            size: row.get(4)?,
            version: row.get(5)?,
            identity: row.get(6)?,
            tags: json_column(row, 7)?,
        })
    })?;
    Ok(files.collect::<rusqlite::Result<_>>()?)
}
