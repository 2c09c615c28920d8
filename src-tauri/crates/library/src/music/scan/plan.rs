//! Compares the listings with the index: drops what is gone, marks what is away, and names the
//! shelves to read. If nothing has changed it looks at no file's row and writes nothing.

use std::collections::{HashMap, HashSet};

use rusqlite::{Connection, params};

use super::{departures, stored};
use crate::{
    database::to_json_list,
    digest::Digest,
    error::Result,
    folders::{Dir, Entry, Tree, is_below, joined},
    music::{MusicSource, Root, albums::shelf_of, is_audio},
};

/// A shelf that is new or has changed.
pub(super) struct Job<'a> {
    pub root: &'a Root,
    pub root_id: i64,
    pub source: &'a dyn MusicSource,
    pub stored_id: Option<i64>,
    pub path: String,
    pub digest: i64,
    pub dirs: Vec<Dir>,
}

struct StoredShelf {
    id: i64,
    drive: String,
    /// `None` while it must be looked at again.
    digest: Option<i64>,
}

impl Job<'_> {
    pub fn file_count(&self) -> usize {
        self.dirs.iter().flat_map(|dir| &dir.files).filter(|file| is_audio(&file.name)).count()
    }

    pub fn files(&self) -> impl Iterator<Item = (String, &Entry)> {
        self.dirs.iter().flat_map(|dir| dir.files.iter().map(|file| (joined(&dir.path, &file.name), file)))
    }
}

pub(super) fn make<'a>(
    db: &mut Connection,
    sources: &[(&'a Root, &'a dyn MusicSource)],
    trees: Vec<std::result::Result<Tree, String>>,
    kept: &[Root],
) -> Result<Vec<Job<'a>>> {
    let db = db.transaction()?;
    let (mut jobs, mut gone) = (Vec::new(), Vec::new());
    for (&(root, source), tree) in sources.iter().zip(trees) {
        let root_id = note_listing(&db, root, tree.as_ref())?;
        let Ok(mut tree) = tree else { continue };
        let mut stored = shelves(&db, root_id)?;
        for (path, dirs) in by_shelf(std::mem::take(&mut tree.dirs)) {
            let (shelf, digest) = (stored.remove(&path), digest(&dirs));
            if let Some(shelf) = &shelf
                && (shelf.digest == Some(digest) || mark_if_away(&db, shelf, &tree, true)?)
            {
                continue;
            }
            let stored_id = shelf.map(|shelf| shelf.id);
            jobs.push(Job { root, root_id, source, stored_id, path, digest, dirs });
        }
        for shelf in stored.values() {
            if !mark_if_away(&db, shelf, &tree, false)? {
                gone.push(shelf.id);
            }
        }
    }
    let dropped = roots_other_than(&db, kept)?;
    for &root in &dropped {
        gone.extend(shelves(&db, root)?.values().map(|shelf| shelf.id));
    }
    if !gone.is_empty() || jobs.iter().any(|job| job.stored_id.is_some()) {
        departures::expire(&db)?;
        drop_shelves(&db, &gone)?;
        drop_files(&db, &jobs)?;
    }
    for root in dropped {
        db.execute("DELETE FROM roots WHERE id = ?", [root])?;
    }
    db.commit()?;
    // Neighbours on the disk are read together.
    jobs.sort_unstable_by(|a, b| a.path.cmp(&b.path));
    Ok(jobs)
}

fn note_listing(db: &Connection, root: &Root, tree: std::result::Result<&Tree, &String>) -> Result<i64> {
    let id = match root.stored_id(db)? {
        Some(id) => id,
        None => db.prepare("INSERT INTO roots (node, origin, path) VALUES (?, ?, ?)")?.insert(root.key())?,
    };
    let mut skipped: Vec<_> = tree.iter().flat_map(|tree| &tree.skipped).collect();
    skipped.sort_by_key(|file| &file.path);
    db.execute(
        "UPDATE roots SET problem = ?2, skipped = ?3 WHERE id = ?1 AND (problem IS NOT ?2 OR skipped IS NOT ?3)",
        params![id, tree.err(), to_json_list(&skipped)],
    )?;
    Ok(id)
}

fn roots_other_than(db: &Connection, kept: &[Root]) -> Result<Vec<i64>> {
    let kept = kept.iter().map(|root| root.stored_id(db)).collect::<Result<Vec<_>>>()?;
    let mut select = db.prepare("SELECT id FROM roots")?;
    let mut all = select.query_map([], |row| row.get(0))?.collect::<rusqlite::Result<Vec<_>>>()?;
    all.retain(|&id| !kept.contains(&Some(id)));
    Ok(all)
}

fn shelves(db: &Connection, root: i64) -> Result<HashMap<String, StoredShelf>> {
    let mut select = db.prepare_cached(
        "SELECT path, id, drive, iif(settled AND available, digest, NULL) FROM shelves WHERE root = ?",
    )?;
    let shelves = select.query_map([root], |row| {
        Ok((row.get(0)?, StoredShelf { id: row.get(1)?, drive: row.get(2)?, digest: row.get(3)? }))
    })?;
    Ok(shelves.collect::<rusqlite::Result<_>>()?)
}

fn by_shelf(dirs: Vec<Dir>) -> impl Iterator<Item = (String, Vec<Dir>)> {
    let mut shelves: HashMap<String, Vec<Dir>> = HashMap::with_capacity(dirs.len());
    for dir in dirs {
        shelves.entry(shelf_of(&dir.path).0).or_insert_with(|| Vec::with_capacity(1)).push(dir);
    }
    shelves
        .into_iter()
        .filter(|(_, dirs)| dirs.iter().flat_map(|dir| &dir.files).any(|file| is_audio(&file.name)))
}

/// A sum, because a listing has no order.
fn digest(dirs: &[Dir]) -> i64 {
    let files = dirs.iter().flat_map(|dir| {
        let folder = Digest::EMPTY.text(&dir.path);
        dir.files
            .iter()
            .map(move |file| folder.number(file.version).number(file.size.cast_signed()).text(&file.name))
    });
    files.map(Digest::finish).fold(0, i64::wrapping_add)
}

/// A shelf on an unplugged drive or behind an unreadable folder stays as it is.
fn mark_if_away(db: &Connection, shelf: &StoredShelf, tree: &Tree, is_listed: bool) -> Result<bool> {
    let is_unplugged = !is_listed && !shelf.drive.is_empty() && !tree.drives.contains(&shelf.drive);
    let is_hidden =
        |file: &stored::StoredFile| tree.unreachable.iter().any(|folder| is_below(&file.path, folder));
    let is_away =
        is_unplugged || (!tree.unreachable.is_empty() && stored::files(db, shelf.id)?.iter().any(is_hidden));
    if is_away {
        db.prepare_cached("UPDATE shelves SET available = 0 WHERE id = ? AND available")?
            .execute([shelf.id])?;
    }
    Ok(is_away)
}

fn drop_shelves(db: &Connection, shelves: &[i64]) -> Result<()> {
    for &shelf in shelves {
        stored::files(db, shelf)?.iter().try_for_each(|file| departures::record(db, file))?;
        db.prepare_cached("DELETE FROM shelves WHERE id = ?")?.execute([shelf])?;
    }
    Ok(())
}

/// A file stays if its path is still there, unless it has itself moved and left the path to another.
fn drop_files(db: &Connection, jobs: &[Job]) -> Result<()> {
    let entries = jobs.iter().flat_map(|job| &job.dirs).flat_map(|dir| &dir.files);
    let identities: HashSet<_> = entries.filter_map(|file| file.identity).collect();
    for job in jobs {
        let Some(shelf) = job.stored_id else { continue };
        let listed: HashMap<_, _> = job.files().map(|(path, file)| (path, file.identity)).collect();
        for file in stored::files(db, shelf)? {
            let has_moved = |now: &Option<i64>| {
                *now != file.identity && file.identity.is_some_and(|identity| identities.contains(&identity))
            };
            if listed.get(&file.path).is_none_or(has_moved) {
                departures::record(db, &file)?;
            }
        }
        db.prepare_cached("UPDATE shelves SET settled = 0 WHERE id = ?")?.execute([shelf])?;
        db.prepare_cached(
            "DELETE FROM albums WHERE shelf = ? AND NOT EXISTS (SELECT 1 FROM files WHERE album = id)",
        )?
        .execute([shelf])?;
    }
    Ok(())
}
