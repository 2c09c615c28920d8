//! What the index holds of some roots.

use std::{fs, path::Path, time::SystemTime};

use rusqlite::{Connection, OptionalExtension, params};
use skerry_protocol::{DocumentPlace, Millis, SkippedFile, reading::Extract};

use super::{Hit, Root, SCHEMA, millis, passages_of};
use crate::{database::json_column, error::Result, folders::is_below};

const MOST_UNREADABLE: usize = 200;
/// A file's time comes from a coarser clock, which lags.
const CLOCK_LAG: Millis = 20;

pub struct Index<'a> {
    pub(super) db: Connection,
    /// Each with its id, once it has been scanned.
    roots: Vec<(&'a Root, Option<i64>)>,
}

impl<'a> Index<'a> {
    pub(super) fn open(home: &Path, roots: &'a [Root]) -> Result<Self> {
        let db = SCHEMA.connect(home)?;
        db.execute_batch("BEGIN")?;
        let roots = roots.iter().map(|root| Ok((root, root.stored_id(&db)?))).collect::<Result<_>>()?;
        Ok(Self { db, roots })
    }

    /// In the order of the roots. Their `node` is left for the caller.
    pub fn places(&self) -> Result<Vec<DocumentPlace>> {
        self.roots.iter().map(|&(root, id)| self.place(root, id)).collect()
    }

    /// Why this file could not be read, if it could not.
    pub fn problem_with(&self, path: &str) -> Result<Option<String>> {
        let mut find = self.db.prepare_cached("SELECT problem FROM documents WHERE root = ? AND path = ?")?;
        for root in self.roots_holding(path) {
            if let Some(problem) = find.query_row(params![root, path], |row| row.get(0)).optional()? {
                return Ok(problem);
            }
        }
        Ok(None)
    }

    /// The file's text, if it was read when it already had this size and time.
    pub fn text(&self, path: &str, (size, modified): (u64, Millis)) -> Result<Option<Extract>> {
        let mut find = self.db.prepare(
            "SELECT id, marks, gaps FROM documents
             WHERE root = ? AND path = ? AND size = ? AND read_at > ? AND version IS NOT NULL AND problem IS NULL",
        )?;
        for root in self.roots_holding(path) {
            let found = find.query_row(params![root, path, size, modified + CLOCK_LAG], |row| {
                Ok((passages_of(row.get(0)?), json_column(row, 1)?, row.get(2)?))
            });
            let Some((ids, marks, gaps)) = found.optional()? else { continue };
            let mut pieces =
                self.db.prepare("SELECT text FROM passages WHERE id BETWEEN ? AND ? ORDER BY id")?;
            let text = pieces.query_map([ids.start(), ids.end()], |row| row.get::<_, String>(0))?;
            return Ok(Some(Extract { text: text.collect::<rusqlite::Result<_>>()?, marks, gaps }));
        }
        Ok(None)
    }

    /// How long ago the scan that is longest ago began. `None` if a root has had none.
    pub fn age(&self) -> Result<Option<Millis>> {
        let now = millis(SystemTime::now());
        let mut oldest = Some(now);
        for &(_, id) in &self.roots {
            oldest = oldest.min(self.last_scan(id)?.map(|(at, _)| at));
        }
        Ok(oldest.map(|oldest| (now - oldest).abs()))
    }

    /// For roots on this computer: whether since their last scan a file of `hits` has changed, or
    /// any has come to or gone from a folder that leads to documents.
    pub fn is_outdated(&self, hits: &[Hit]) -> Result<bool> {
        for &(root, id) in &self.roots {
            let Some((scanned_at, folders)) = self.last_scan(id)? else { return Ok(true) };
            let files = hits.iter().filter_map(|hit| hit.path.strip_prefix(&root.name)?.strip_prefix('/'));
            let has_changed = |below: &str| {
                let modified =
                    fs::metadata(Path::new(&root.path).join(below)).and_then(|found| found.modified());
                !modified.is_ok_and(|at| millis(at) + CLOCK_LAG < scanned_at)
            };
            if files.chain(folders.iter().map(String::as_str)).any(has_changed) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Without those that were away at their last scan, whose files could not be opened.
    pub(super) fn present_roots(&self) -> Result<Vec<i64>> {
        let mut present = self.db.prepare("SELECT id FROM roots WHERE problem IS NULL")?;
        let mut present: Vec<i64> =
            present.query_map([], |row| row.get(0))?.collect::<rusqlite::Result<_>>()?;
        present.retain(|id| self.roots.iter().any(|(_, own)| *own == Some(*id)));
        Ok(present)
    }

    fn roots_holding(&self, path: &str) -> impl Iterator<Item = i64> {
        self.roots.iter().filter(move |(root, _)| is_below(path, &root.name)).filter_map(|(_, id)| *id)
    }

    fn last_scan(&self, id: Option<i64>) -> Result<Option<(Millis, Vec<String>)>> {
        let mut find = self.db.prepare_cached(
            "SELECT scanned_at, folders FROM roots WHERE id = ? AND scanned_at IS NOT NULL",
        )?;
        Ok(find.query_row([id], |row| Ok((row.get(0)?, json_column(row, 1)?))).optional()?)
    }

    fn place(&self, root: &Root, id: Option<i64>) -> Result<DocumentPlace> {
        let place = DocumentPlace { folder: root.path.clone(), ..DocumentPlace::default() };
        let Some(id) = id else { return Ok(place) };
        let (scanned_at, problem, mut unreadable, all): (_, _, Vec<SkippedFile>, u32) = self.db.query_row(
            "SELECT scanned_at, problem, skipped, (SELECT count(*) FROM documents WHERE root = ?1) FROM roots WHERE id = ?1",
            [id],
            |row| Ok((row.get(0)?, row.get(1)?, json_column(row, 2)?, row.get(3)?)),
        )?;
        let mut failed = self.db.prepare(
            "SELECT path, problem FROM documents WHERE root = ? AND problem IS NOT NULL ORDER BY path",
        )?;
        let failed =
            failed.query_map([id], |row| Ok(SkippedFile { path: row.get(0)?, reason: row.get(1)? }))?;
        let failed = failed.collect::<rusqlite::Result<Vec<_>>>()?;
        let documents = all - failed.len() as u32;
        unreadable.extend(failed);
        let more_unreadable = unreadable.len().saturating_sub(MOST_UNREADABLE) as u32;
        unreadable.truncate(MOST_UNREADABLE);
        Ok(DocumentPlace { scanned_at, documents, problem, unreadable, more_unreadable, ..place })
    }
}
