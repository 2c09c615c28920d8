//! Deleting for good. A deleted row lingers in free pages, the search index and the write-ahead log, so
//! a sweep rewrites all three. The deletion notes that one is owed, and a later start makes up a missed one.

use std::{fs, io, path::Path};

use rusqlite::{Connection, params};
use skerry_protocol::{ChatId, Erasable, MediaRef, Millis, NoteId};

use crate::{
    Home, Preference, Store,
    database::to_json,
    error::{Result, StoreError},
    home::unusable,
    preferences,
};

/// For a row of `writes` or `departures`.
const SUBJECT_IS_GONE: &str = "subject IS NOT NULL AND subject NOT IN (
    SELECT 'note:' || id FROM notes UNION SELECT 'note:' || id FROM note_versions
    UNION SELECT 'playlist:' || name FROM playlists)";

/// What an entry of the activity log or the privacy record quotes, and so goes with.
pub enum Subject<'a> {
    Note(NoteId),
    /// By name, since a snapshot is taken before a new one has its id.
    Playlist(&'a str),
}

impl Subject<'_> {
    pub(crate) fn key(&self) -> String {
        match self {
            Self::Note(id) => format!("note:{id}"),
            Self::Playlist(name) => format!("playlist:{name}"),
        }
    }
}

impl Store {
    /// Whether or not it is in the bin. Like the rest here, it takes as long as copying the database.
    pub fn erase(&self, home: &Home, item: &Erasable) -> Result<()> {
        self.recover()?;
        self.delete_for_good(home, |db| match item {
            Erasable::Chat(chat) => erase_chat(db, chat),
            Erasable::Note(id) => erase_note(db, *id),
            Erasable::Playlist(id) => Ok(db.execute("DELETE FROM playlists WHERE id = ?", [id.0])?),
            Erasable::Purchase(id) => erase_purchase(db, home, *id),
        })
    }

    /// Makes final all that was deleted, renamed or replaced up to then.
    pub fn empty_bin(&self, home: &Home, up_to: Millis) -> Result<()> {
        home.remove_snapshots(|_, taken_at| Ok(taken_at <= up_to))?;
        self.delete_for_good(home, |db| {
            let statements = [
                "DELETE FROM chats WHERE id IN (SELECT chat FROM skill_runs WHERE asked_from ->> '$.origin.chat' IN (
                     SELECT id FROM chats WHERE deleted_at <= ?))",
                "DELETE FROM chats WHERE deleted_at <= ?",
                "UPDATE chats SET former_title = NULL, renamed_at = NULL WHERE renamed_at <= ?",
                "DELETE FROM chats WHERE id IN (SELECT chat FROM skill_runs WHERE asked_from ->> '$.origin.note' IN (
                     SELECT id FROM note_versions WHERE id NOT IN (SELECT id FROM notes)
                     GROUP BY id HAVING max(replaced_at) <= ?))",
                "DELETE FROM note_versions WHERE replaced_at <= ?",
                "DELETE FROM playlists WHERE replaced_at <= ?",
            ];
            statements.into_iter().map(|sql| Ok(db.execute(sql, [up_to])?)).sum()
        })
    }

    pub fn clear_departures(&self, home: &Home) -> Result<()> {
        self.delete_for_good(home, |db| Ok(db.execute("DELETE FROM departures", [])?))
    }

    /// `delete` says how many rows it changed.
    fn delete_for_good(&self, home: &Home, delete: impl FnOnce(&Connection) -> Result<usize>) -> Result<()> {
        self.flushed_transaction(|db| {
            if delete(db)? > 0 {
                db.execute(&format!("DELETE FROM writes WHERE {SUBJECT_IS_GONE}"), [])?;
                db.execute(&format!("DELETE FROM departures WHERE {SUBJECT_IS_GONE}"), [])?;
                preferences::write(db, Preference::OWES_SWEEP.0, &true)?;
            }
            Ok(())
        })?;
        self.sweep_if_owed(home)
    }

    pub(crate) fn sweep_if_owed(&self, home: &Home) -> Result<()> {
        if !self.preference(Preference::OWES_SWEEP)? {
            return Ok(());
        }
        self.sweep(home).map_err(|error| match error {
            StoreError::Database(error) => StoreError::Unswept(error.to_string()),
            other => other,
        })?;
        self.jot_preference(Preference::OWES_SWEEP, false)
    }

    fn sweep(&self, home: &Home) -> Result<()> {
        self.transaction(|db| {
            // Under the write lock, because a new snapshot's file is there before its entry is.
            let mut entry = db.prepare("SELECT 1 FROM writes WHERE id = ?")?;
            home.remove_snapshots(|id, _| Ok(!entry.exists([id])?))?;
            Ok(db.execute("INSERT INTO search (search) VALUES ('optimize')", [])?)
        })?;
        let db = self.connection();
        db.execute_batch("VACUUM")?;
        match db.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))? {
            false => Ok(()),
            true => Err(StoreError::Unswept("another program is reading the database".to_owned())),
        }
    }
}

/// With the skill runs that were asked from it, since they may have read it. The schema takes the
/// messages, the index's rows, the requests that left and the writes that were refused.
fn erase_chat(db: &Connection, chat: &ChatId) -> Result<usize> {
    let with_runs =
        "id = ?1 OR id IN (SELECT chat FROM skill_runs WHERE asked_from ->> '$.origin.chat' = ?1)";
    erase_chats(db, with_runs, &chat.0)
}

fn erase_note(db: &Connection, id: NoteId) -> Result<usize> {
    let runs = "id IN (SELECT chat FROM skill_runs WHERE asked_from ->> '$.origin.note' = ?1)";
    Ok(erase_chats(db, runs, id)?
        + db.execute("DELETE FROM notes WHERE id = ?", [id])?
        + db.execute("DELETE FROM note_versions WHERE id = ?", [id])?)
}

fn erase_chats(db: &Connection, which: &str, value: impl rusqlite::ToSql) -> Result<usize> {
    if db.prepare(&format!("SELECT 1 FROM chats WHERE runner IS NOT NULL AND ({which})"))?.exists([&value])? {
        return Err(StoreError::ChatBusy);
    }
    Ok(db.execute(&format!("DELETE FROM chats WHERE {which}"), [&value])?)
}

/// The file goes first: a record that a crash leaves can be erased again, and a file could not be found.
fn erase_purchase(db: &Connection, home: &Home, id: i64) -> Result<usize> {
    remove_if_there(&home.owned_file(id))?;
    let media = to_json(&MediaRef::Owned { id })?;
    db.execute("DELETE FROM resume_points WHERE media = ?", [&media])?;
    db.execute(
        "UPDATE playlists SET (items, length) = (
             SELECT json_group_array(json(value)), count(*) FROM json_each(playlists.items)
             WHERE value -> 'media' IS NOT ?1)
         WHERE instr(items, ?1)",
        [&media],
    )?;
    db.execute(
        "UPDATE preferences SET value = (
             SELECT json_group_array(json(queued.value)) FROM json_each(preferences.value) AS queued
             WHERE queued.value -> '$.item.media' IS NOT ?1)
         WHERE key = ?2",
        params![media, Preference::QUEUE.0],
    )?;
    Ok(db.execute("DELETE FROM purchases WHERE id = ?", [id])?)
}

pub(crate) fn remove_if_there(file: &Path) -> Result<()> {
    match fs::remove_file(file) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        removed => removed.map_err(unusable(file)),
    }
}
