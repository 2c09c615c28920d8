//! Stores shelves as they come, and gives each track and album the id that it had before.

use std::{
    sync::mpsc::{Receiver, TryRecvError},
    thread,
    time::{Duration, Instant},
};

use rusqlite::{Connection, params};

use super::{
    departures,
    rows::{AlbumRows, ShelfRows},
};
use crate::{
    error::{LibraryError, Result},
    music::albums::most_common,
};

/// How soon what was read can be seen, and the most work that a kill can lose.
const COMMIT_EVERY: Duration = Duration::from_millis(100);
/// Waiting on the queue would cost the readers a wake-up for every shelf.
const NAP: Duration = Duration::from_millis(2);

pub(super) struct Writer<'a> {
    db: &'a Connection,
    next_id: i64,
    has_departures: bool,
}

impl<'a> Writer<'a> {
    pub fn new(db: &'a Connection) -> Result<Self> {
        // Room for a whole transaction, so that no page is written twice.
        db.pragma_update(None, "cache_size", -6144)?;
        // Flushed while the readers work, rather than all at the end.
        db.pragma_update(None, "wal_autocheckpoint", 128)?;
        let next_id = db.query_row("SELECT next FROM ids", [], |row| row.get(0))?;
        Ok(Self { db, next_id, has_departures: departures::are_any(db)? })
    }

    /// Returns how many files were read. What came before a cancel is kept.
    pub fn write_all(mut self, shelves: Receiver<Result<ShelfRows>>) -> Result<u32> {
        let (mut read, mut is_over) = (0, false);
        while !is_over {
            let (transaction, started) = (self.db.unchecked_transaction()?, Instant::now());
            while !is_over && started.elapsed() < COMMIT_EVERY {
                match shelves.try_recv() {
                    Ok(Err(LibraryError::Cancelled)) | Err(TryRecvError::Disconnected) => is_over = true,
                    Err(TryRecvError::Empty) => thread::sleep(NAP),
                    Ok(shelf) => read += self.shelf(shelf?)?,
                }
            }
            self.db.execute("UPDATE ids SET next = ?1 WHERE next < ?1", [self.next_id])?;
            transaction.commit()?;
        }
        Ok(read)
    }

    fn shelf(&mut self, shelf: ShelfRows) -> Result<u32> {
        let ShelfRows { root, stored_id, path, drive, digest, is_settled, pictures, skipped, albums, read } =
            shelf;
        if let Some(id) = stored_id {
            self.db.prepare_cached("DELETE FROM shelves WHERE id = ?")?.execute([id])?;
        }
        let mut insert = self.db.prepare_cached("INSERT INTO shelves VALUES (?, ?, ?, ?, ?, ?, 1, ?, ?)")?;
        let id =
            insert.insert(params![stored_id, root, path, drive, digest, is_settled, pictures, skipped])?;
        let mut albums = albums;
        // When an album splits, its larger part keeps the id.
        albums.sort_by_key(|album| std::cmp::Reverse(album.tracks));
        albums.into_iter().try_for_each(|album| self.album(root, id, album))?;
        Ok(read)
    }

    fn album(&mut self, root: i64, shelf: i64, mut album: AlbumRows) -> Result<()> {
        let db = self.db;
        if self.has_departures {
            for (_, _, file) in album.files.iter_mut().filter(|(_, _, file)| file.ids.is_none()) {
                file.ids = departures::claim(db, file.identity, file.likeness)?;
            }
        }
        let AlbumRows {
            title, artist, year, compilation, podcast, tracks, discs, millis, sort, files, ..
        } = &album;
        let earlier = most_common(files.iter().filter_map(|(_, _, file)| Some(file.ids?.album)));
        let id = self.kept_or_new(earlier, "SELECT 1 FROM albums WHERE id = ?")?;
        db.prepare_cached("INSERT INTO albums VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")?.execute(
            params![id, shelf, root, title, artist, year, compilation, podcast, tracks, discs, millis, sort],
        )?;
        db.prepare_cached("INSERT INTO words VALUES (?, ?, ?, ?)")?.execute(params![
            id,
            root,
            album.heading,
            album.lines
        ])?;
        let mut insert = db.prepare_cached("INSERT INTO credits VALUES (?, ?, ?, ?, ?, ?, ?)")?;
        for credit in &album.credits {
            insert.execute(params![
                id,
                credit.artist,
                root,
                credit.name,
                credit.words,
                credit.sort,
                credit.tracks
            ])?;
        }
        let mut insert = db.prepare_cached("INSERT INTO files VALUES (?, ?, ?, ?, ?, ?, ?, ?)")?;
        for copies in files.chunk_by(|a, b| a.0 == b.0) {
            let oldest = copies.iter().filter_map(|(_, _, file)| Some(file.ids?.track)).min();
            let track = self.kept_or_new(oldest, "SELECT 1 FROM files WHERE track = ?")?;
            for (position, path, file) in copies {
                insert.execute(params![
                    id,
                    position,
                    track,
                    path,
                    file.size,
                    file.version,
                    file.identity,
                    file.tags
                ])?;
            }
        }
        Ok(())
    }

    fn kept_or_new(&mut self, earlier: Option<i64>, is_taken: &str) -> Result<i64> {
        if let Some(id) = earlier
            && !self.db.prepare_cached(is_taken)?.exists([id])?
        {
            return Ok(id);
        }
        self.next_id += 1;
        Ok(self.next_id - 1)
    }
}
