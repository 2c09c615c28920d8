//! Every change to the index's documents, in transactions of about a second.

use std::{
    collections::HashMap,
    time::{Duration, Instant},
};

use rusqlite::{Connection, params};
use skerry_protocol::{
    Millis,
    reading::{Content, Format},
};

use super::{Part, plan::Plan, rest_of};
use crate::{
    database::{to_json, to_json_list},
    documents::{
        Root,
        passages::{self, Piece},
        passages_of, terms,
    },
    error::Result,
};

const BATCH: Duration = Duration::from_secs(1);

/// What it has not committed is undone when its connection closes.
pub(super) struct Writer<'a> {
    db: &'a Connection,
    begun: Instant,
    /// Archives that have more titles to come, by key: each one's id, and that of its next passage.
    unfinished: HashMap<i64, (i64, i64)>,
}

impl<'a> Writer<'a> {
    pub fn new(db: &'a Connection) -> Result<Self> {
        db.execute_batch("PRAGMA cache_size = -16384; PRAGMA secure_delete = ON; BEGIN IMMEDIATE")?;
        Ok(Self { db, begun: Instant::now(), unfinished: HashMap::new() })
    }

    pub fn finish(self) -> Result<()> {
        Ok(self.db.execute_batch("COMMIT")?)
    }

    pub fn forget_all_but(&self, kept: &[Root]) -> Result<()> {
        let kept =
            kept.iter().filter_map(|root| root.stored_id(self.db).transpose()).collect::<Result<Vec<_>>>()?;
        self.db.execute(
            "DELETE FROM roots WHERE id NOT IN (SELECT value FROM json_each(?))",
            [to_json(&kept)],
        )?;
        let mut orphans =
            self.db.prepare("SELECT id FROM documents WHERE root NOT IN (SELECT id FROM roots)")?;
        let orphans = orphans.query_map([], |row| row.get(0))?.collect::<rusqlite::Result<Vec<_>>>()?;
        orphans.into_iter().try_for_each(|document| self.forget(document))
    }

    pub fn forget(&self, document: i64) -> Result<()> {
        let (first, last) = passages_of(document).into_inner();
        let mut unindex =
            self.db.prepare_cached("INSERT INTO words (words, rowid, terms) VALUES ('delete', ?, ?)")?;
        let mut passages =
            self.db.prepare_cached("SELECT id, text FROM passages WHERE id BETWEEN ? AND ?")?;
        for passage in passages.query_map([first, last], |row| Ok((row.get(0)?, row.get(1)?)))? {
            let (id, text): (i64, String) = passage?;
            unindex.execute(params![id, terms::indexed(&text)])?;
        }
        self.db.prepare_cached("DELETE FROM passages WHERE id BETWEEN ? AND ?")?.execute([first, last])?;
        self.db.prepare_cached("DELETE FROM documents WHERE id = ?")?.execute([document])?;
        Ok(())
    }

    pub fn write(&mut self, root: i64, Part { change, read_at, reading }: Part) -> Result<()> {
        let begun = self.unfinished.remove(&change.key);
        if let Some(old) = change.replaces.filter(|_| begun.is_none()) {
            self.forget(old)?;
        }
        let Some(reading) = reading else { return Ok(()) };
        let (document, mut next) = match begun {
            Some(begun) => begun,
            None => {
                let mut add = self.db.prepare_cached(
                    "INSERT INTO documents (root, key, path, size, read_at) VALUES (?, ?, ?, ?, ?)",
                )?;
                let document = add.insert(params![root, change.key, reading.path, change.size, read_at])?;
                (document, *passages_of(document).start())
            }
        };
        let (mut is_settled, mut problem, mut gaps, mut marks) =
            (rest_of(&reading).is_none(), None, None, None);
        match &reading.content {
            Content::Text(extract) => {
                (gaps, marks) = (extract.gaps.as_ref(), to_json_list(&extract.marks));
                let format = Format::of(&change.path).unwrap_or(Format::Text);
                passages::cut(&extract.text, format)
                    .try_for_each(|piece| self.add(&mut next, piece, None))?;
            }
            Content::Titles(titles) => {
                for article in &titles.articles {
                    self.add(
                        &mut next,
                        Piece { start: 0, line: 0, text: &article.title },
                        Some(&article.name),
                    )?;
                }
                self.unfinished.extend(titles.next.map(|_| (change.key, (document, next))));
            }
            Content::Unreadable { reason, lasting } => (problem, is_settled) = (Some(reason), *lasting),
        }
        self.db
            .prepare_cached(
                "UPDATE documents SET version = ?, problem = ?, gaps = ?, marks = ? WHERE id = ?",
            )?
            .execute(params![is_settled.then_some(change.version), problem, gaps, marks, document])?;
        if self.begun.elapsed() >= BATCH {
            self.db.execute_batch("COMMIT; BEGIN IMMEDIATE")?;
            self.begun = Instant::now();
        }
        Ok(())
    }

    /// `lost` says why the root's source went away while it was read.
    pub fn settle(&mut self, plan: &Plan, started: Millis, lost: Option<String>) -> Result<()> {
        self.unfinished.clear();
        let problem = lost.as_ref().or(plan.problem.as_ref());
        self.db.execute(
            "UPDATE roots SET scanned_at = ?, problem = ?, folders = ?, skipped = ? WHERE id = ?",
            params![started, problem, to_json(&plan.folders), to_json_list(&plan.skipped), plan.root],
        )?;
        Ok(())
    }

    fn add(&self, id: &mut i64, Piece { start, line, text }: Piece, article: Option<&str>) -> Result<()> {
        let mut keep = self.db.prepare_cached("INSERT INTO passages VALUES (?, ?, ?, ?, ?)")?;
        keep.execute(params![*id, start, line, article, text])?;
        let mut index = self.db.prepare_cached("INSERT INTO words (rowid, terms) VALUES (?, ?)")?;
        index.execute(params![*id, terms::indexed(text)])?;
        *id += 1;
        Ok(())
    }
}
