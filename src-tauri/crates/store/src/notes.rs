//! Notes, per node. Every change first copies the note away, so it can be undone for 30 days.

use rusqlite::{Connection, OptionalExtension, Row, params};
use skerry_protocol::{Note, NoteId, NoteVersion};

use crate::{
    NodeId, Store,
    error::{Result, StoreError},
    now,
};

const MOST_NOTES: u32 = 2000;
const MOST_VERSIONS: u32 = 20_000;

impl Store {
    /// Those that hold every word, in any letter case, latest first.
    pub fn notes(&self, node: &NodeId, query: &str) -> Result<Vec<Note>> {
        let words: Vec<_> = query.split_whitespace().map(str::to_lowercase).collect();
        let holds_all = |note: &Note| {
            words.is_empty() || {
                let whole = format!("{}\n{}", note.title, note.text).to_lowercase();
                words.iter().all(|word| whole.contains(word))
            }
        };
        let connection = self.connection();
        let mut all = connection.prepare_cached(
            "SELECT id, title, text, changed_at FROM notes WHERE node = ? ORDER BY changed_at DESC, id DESC",
        )?;
        let notes = all.query_map([&node.0], read_note)?.filter(|note| note.as_ref().map_or(true, holds_all));
        Ok(notes.collect::<rusqlite::Result<_>>()?)
    }

    pub fn note(&self, node: &NodeId, id: NoteId) -> Result<Note> {
        let sql = "SELECT id, title, text, changed_at FROM notes WHERE node = ? AND id = ?";
        self.connection().query_row(sql, params![node.0, id], read_note).optional()?.ok_or(StoreError::NoNote)
    }

    /// With no `id`, makes a new note.
    pub fn save_note(&self, node: &NodeId, id: Option<NoteId>, title: &str, text: &str) -> Result<Note> {
        self.flushed_transaction(|db| {
            match id {
                Some(id) if !keep_version(db, node, id)? => return Err(StoreError::NoNote),
                Some(_) => {}
                None => check_room_for_note(db)?,
            }
            put(db, node, id, title, text)
        })
    }

    pub fn delete_note(&self, node: &NodeId, id: NoteId) -> Result<()> {
        self.flushed_transaction(|db| {
            keep_version(db, node, id)?.then_some(()).ok_or(StoreError::NoNote)?;
            db.execute("DELETE FROM notes WHERE id = ?", [id])?;
            Ok(())
        })
    }

    /// Newest first.
    pub fn note_versions(&self, node: &NodeId) -> Result<Vec<NoteVersion>> {
        let connection = self.connection();
        let mut query = connection.prepare(
            "SELECT id, title, text, changed_at, version, id NOT IN (SELECT id FROM notes)
             FROM note_versions WHERE node = ? ORDER BY version DESC",
        )?;
        let versions = query.query_map([&node.0], |row| {
            Ok(NoteVersion { note: read_note(row)?, version: row.get(4)?, deleted: row.get(5)? })
        })?;
        Ok(versions.collect::<rusqlite::Result<_>>()?)
    }

    /// What it replaces becomes a version in its turn.
    pub fn restore_note(&self, node: &NodeId, version: i64) -> Result<Note> {
        self.flushed_transaction(|db| {
            let sql = "DELETE FROM note_versions WHERE node = ? AND version = ? RETURNING id, title, text, changed_at";
            let old = db.query_row(sql, params![node.0, version], read_note).optional()?.ok_or(StoreError::NoNote)?;
            keep_version(db, node, old.id)?;
            put(db, node, Some(old.id), &old.title, &old.text)
        })
    }
}

pub(crate) fn move_notes(db: &Connection, from: &str, to: &str) -> Result<()> {
    db.execute("UPDATE notes SET node = ? WHERE node = ?", [to, from])?;
    db.execute("UPDATE note_versions SET node = ? WHERE node = ?", [to, from])?;
    Ok(())
}

/// False if there is no such note. At the cap it refuses the change rather than drop a version,
/// or a flood of changes could push out the one that the owner wants back.
fn keep_version(db: &Connection, node: &NodeId, id: NoteId) -> Result<bool> {
    check_room(db, "note_versions", MOST_VERSIONS, StoreError::TooManyNoteChanges(MOST_VERSIONS))?;
    let copied = db.execute(
        "INSERT INTO note_versions (id, node, title, text, changed_at, replaced_at)
         SELECT id, node, title, text, changed_at, ? FROM notes WHERE node = ? AND id = ?",
        params![now(), node.0, id],
    )?;
    Ok(copied > 0)
}

pub(crate) fn check_room_for_note(db: &Connection) -> Result<()> {
    check_room(db, "notes", MOST_NOTES, StoreError::TooManyNotes(MOST_NOTES))
}

fn check_room(db: &Connection, table: &str, most: u32, full: StoreError) -> Result<()> {
    let count: u32 = db.query_row(&format!("SELECT count(*) FROM {table}"), [], |row| row.get(0))?;
    if count < most { Ok(()) } else { Err(full) }
}

fn put(db: &Connection, node: &NodeId, id: Option<NoteId>, title: &str, text: &str) -> Result<Note> {
    let sql = "INSERT OR REPLACE INTO notes VALUES (?, ?, ?, ?, ?) RETURNING id, title, text, changed_at";
    Ok(db.query_row(sql, params![id, node.0, title, text, now()], read_note)?)
}

fn read_note(row: &Row) -> rusqlite::Result<Note> {
    Ok(Note { id: row.get(0)?, title: row.get(1)?, text: row.get(2)?, changed_at: row.get(3)? })
}
