//! Carries ids from a file that has gone to one that has come, in this scan or a later one.

use rusqlite::{Connection, OptionalExtension, params};

use super::stored::{Ids, StoredFile};
use crate::{digest::Digest, error::Result, folders::split_path, music::Tags};

const KEPT_SECONDS: i64 = 90 * 24 * 3600;
const MOST_KEPT: i64 = 1_000_000;

/// Equal for a file and its copy on another drive, where its identity is lost.
pub(super) fn likeness(path: &str, size: u64, tags: &Tags) -> i64 {
    let name = tags.title.as_deref().unwrap_or(split_path(path).1);
    let texts = tags.album.iter().chain(&tags.artists);
    let numbers = [tags.disc, tags.track].into_iter().map(|number| number.map_or(0, i64::from));
    let digest = texts.fold(Digest::EMPTY.text(name), |digest, text| digest.text(text));
    numbers.fold(digest, Digest::number).number(size.cast_signed()).finish()
}

pub(super) fn record(db: &Connection, file: &StoredFile) -> Result<()> {
    let likeness = likeness(&file.path, file.size, &file.tags);
    db.prepare_cached("INSERT INTO departed (identity, likeness, track, album) VALUES (?, ?, ?, ?)")?
        .execute(params![file.identity, likeness, file.ids.track, file.ids.album])?;
    db.prepare_cached("DELETE FROM files WHERE rowid = ?")?.execute([file.row])?;
    Ok(())
}

pub(super) fn are_any(db: &Connection) -> Result<bool> {
    Ok(db.query_row("SELECT EXISTS (SELECT 1 FROM departed)", [], |row| row.get(0))?)
}

pub(super) fn claim(db: &Connection, identity: Option<i64>, likeness: i64) -> Result<Option<Ids>> {
    let mut take = db.prepare_cached(
        "DELETE FROM departed WHERE rowid = coalesce(
             (SELECT max(rowid) FROM departed WHERE identity = ?), (SELECT max(rowid) FROM departed WHERE likeness = ?))
         RETURNING track, album",
    )?;
    let ids = |row: &rusqlite::Row| Ok(Ids { track: row.get(0)?, album: row.get(1)? });
    Ok(take.query_row(params![identity, likeness], ids).optional()?)
}

pub(super) fn expire(db: &Connection) -> Result<()> {
    db.execute(
        "DELETE FROM departed WHERE at < unixepoch() - ? OR rowid <= (SELECT max(rowid) FROM departed) - ?",
        [KEPT_SECONDS, MOST_KEPT],
    )?;
    Ok(())
}
