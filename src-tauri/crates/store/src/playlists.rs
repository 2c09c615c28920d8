//! Playlists. A change adds a row and marks the one before as replaced, so it can be undone for 30 days.

use rusqlite::{Connection, OptionalExtension, Row, params};
use skerry_protocol::{
    MAX_LIST_ITEMS, MediaRef, Playable, Playlist, PlaylistEdit, PlaylistId, PlaylistVersion,
};

use crate::{
    Store,
    database::{json_column, to_json},
    error::{Result, StoreError},
    now,
};

const MOST_PLAYLISTS: u32 = 500;
const MOST_VERSIONS: u32 = 20_000;
const MOST_ITEMS_IN_ALL_VERSIONS: u32 = 2_000_000;

impl Store {
    pub fn playlists(&self) -> Result<Vec<Playlist>> {
        all(&self.connection())
    }

    /// Its name and items.
    pub fn playlist(&self, id: PlaylistId) -> Result<(String, Vec<Playable>)> {
        current(&self.connection(), id)
    }

    /// With no `id`, makes a new playlist. With that of a deleted one, brings it back.
    pub fn put_playlist(&self, id: Option<PlaylistId>, name: &str, items: &[Playable]) -> Result<Playlist> {
        self.flushed_transaction(|db| put(db, id, name, items))
    }

    /// From all playlists.
    pub fn playlist_items_of(&self, media: &MediaRef) -> Result<Vec<Playable>> {
        let items = holding(&self.connection(), media)?.into_iter().flat_map(|(_, items)| items);
        Ok(items.filter(|item| item.media == *media).collect())
    }

    /// Replaces each such item for which `mended` has another. It is no change of the owner's, so it adds no version.
    pub fn mend_playlist_items(
        &self,
        media: &MediaRef,
        mended: impl Fn(&Playable) -> Option<Playable>,
    ) -> Result<()> {
        self.transaction(|db| {
            for (version, items) in holding(db, media)? {
                let mend =
                    |item: Playable| (item.media == *media).then(|| mended(&item)).flatten().unwrap_or(item);
                let items = to_json(&items.into_iter().map(mend).collect::<Vec<_>>())?;
                db.execute(
                    "UPDATE playlists SET items = ?1 WHERE version = ?2 AND items != ?1",
                    params![items, version],
                )?;
            }
            Ok(())
        })
    }

    /// Returns the version that undoes it.
    pub fn edit_playlist(&self, id: PlaylistId, edit: PlaylistEdit) -> Result<i64> {
        self.flushed_transaction(|db| {
            let (mut name, mut items) = current(db, id)?;
            let before = retire(db, id)?.ok_or(StoreError::NoPlaylist)?;
            let length = items.len();
            let place =
                |at: u32| Some(at as usize).filter(|&at| at < length).ok_or(StoreError::NoPlaylistItem);
            match edit {
                PlaylistEdit::Rename { name: new } => name = new,
                PlaylistEdit::Add { items: more } => items.extend(more),
                PlaylistEdit::Remove { at } => drop(items.remove(place(at)?)),
                PlaylistEdit::Move { from, to } => {
                    let moved = items.remove(place(from)?);
                    items.insert(place(to)?, moved);
                }
                PlaylistEdit::Delete => return Ok(before),
            }
            put(db, Some(id), &name, &items).map(|_| before)
        })
    }

    /// Newest first.
    pub fn playlist_versions(&self) -> Result<Vec<PlaylistVersion>> {
        let connection = self.connection();
        let mut query = connection.prepare(
            "SELECT id, name, length, changed_at, version,
                    id NOT IN (SELECT id FROM playlists WHERE replaced_at IS NULL)
             FROM playlists WHERE replaced_at IS NOT NULL ORDER BY replaced_at DESC, version DESC",
        )?;
        let versions = query.query_map([], |row| {
            Ok(PlaylistVersion { playlist: read_playlist(row)?, version: row.get(4)?, deleted: row.get(5)? })
        })?;
        Ok(versions.collect::<rusqlite::Result<_>>()?)
    }

    /// What it replaces becomes a version in its turn. It adds no row, so no flood of changes can block it.
    pub fn restore_playlist(&self, version: i64) -> Result<Playlist> {
        self.flushed_transaction(|db| {
            let sql = "SELECT id, name, length, changed_at FROM playlists WHERE version = ?";
            let old =
                db.query_row(sql, [version], read_playlist).optional()?.ok_or(StoreError::NoPlaylist)?;
            retire(db, old.id)?;
            db.execute("UPDATE playlists SET replaced_at = NULL WHERE version = ?", [version])?;
            Ok(old)
        })
    }
}

pub(crate) fn all(db: &Connection) -> Result<Vec<Playlist>> {
    let mut all = db.prepare_cached(
        "SELECT id, name, length, changed_at FROM playlists WHERE replaced_at IS NULL
         ORDER BY name COLLATE NOCASE, id",
    )?;
    Ok(all.query_map([], read_playlist)?.collect::<rusqlite::Result<_>>()?)
}

/// The items of each current version that has `media` among them.
fn holding(db: &Connection, media: &MediaRef) -> Result<Vec<(i64, Vec<Playable>)>> {
    let mut query =
        db.prepare("SELECT version, items FROM playlists WHERE replaced_at IS NULL AND instr(items, ?)")?;
    let found = query.query_map([to_json(media)?], |row| Ok((row.get(0)?, json_column(row, 1)?)))?;
    Ok(found.collect::<rusqlite::Result<_>>()?)
}

pub(crate) fn current(db: &Connection, id: PlaylistId) -> Result<(String, Vec<Playable>)> {
    let sql = "SELECT name, items FROM playlists WHERE id = ? AND replaced_at IS NULL";
    let found = db.query_row(sql, [id.0], |row| Ok((row.get(0)?, json_column(row, 1)?)));
    found.optional()?.ok_or(StoreError::NoPlaylist)
}

/// The version that was current.
fn retire(db: &Connection, id: PlaylistId) -> Result<Option<i64>> {
    let sql = "UPDATE playlists SET replaced_at = ? WHERE id = ? AND replaced_at IS NULL RETURNING version";
    Ok(db.query_row(sql, [now(), id.0], |row| row.get(0)).optional()?)
}

/// At a cap it refuses the change rather than drop a version that the owner may want back.
pub(crate) fn put(
    db: &Connection,
    id: Option<PlaylistId>,
    name: &str,
    items: &[Playable],
) -> Result<Playlist> {
    if items.len() > MAX_LIST_ITEMS {
        return Err(StoreError::ListTooLong);
    }
    id.map(|id| retire(db, id)).transpose()?;
    let (playlists, versions, kept_items): (u32, u32, u32) = db.query_row(
        "SELECT count(*) - count(replaced_at), count(*), coalesce(sum(length), 0) FROM playlists",
        [],
        |row| row.try_into(),
    )?;
    if playlists >= MOST_PLAYLISTS {
        return Err(StoreError::TooManyPlaylists(MOST_PLAYLISTS));
    }
    if versions >= MOST_VERSIONS || kept_items >= MOST_ITEMS_IN_ALL_VERSIONS {
        return Err(StoreError::TooManyPlaylistChanges);
    }
    db.execute(
        "INSERT INTO playlists (id, name, length, changed_at, items) VALUES (?, ?, ?, ?, ?)",
        params![id.map(|id| id.0), name, items.len(), now(), to_json(&items)?],
    )?;
    let sql = "UPDATE playlists SET id = coalesce(id, version) WHERE version = ? RETURNING id, name, length, changed_at";
    Ok(db.query_row(sql, [db.last_insert_rowid()], read_playlist)?)
}

fn read_playlist(row: &Row) -> rusqlite::Result<Playlist> {
    Ok(Playlist {
        id: PlaylistId(row.get(0)?),
        name: row.get(1)?,
        length: row.get(2)?,
        changed_at: row.get(3)?,
    })
}
