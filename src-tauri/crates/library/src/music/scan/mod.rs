//! Brings the index in line with its roots. Each shelf is replaced whole within a transaction, and
//! is marked settled only then, so a scan that is killed leaves a usable index for the next to finish.

mod departures;
mod plan;
mod prepare;
mod rows;
mod stored;
mod write;

use std::{fs::File, path::Path, sync::mpsc, thread};

use parking_lot::Mutex;
use rayon::prelude::*;
use rusqlite::Connection;
use skerry_scrub::Scrubber;

use self::{plan::Job, write::Writer};
use super::{MusicSource, Root, is_wanted};
use crate::{
    database,
    error::Result,
    folders::{ScanControl, scan_threads},
};

/// Shelves that are read and wait to be written. It bounds the memory of a large scan.
const QUEUE: usize = 512;
const MOST_THREADS: usize = 8;

/// The one writer of the index.
pub struct Scanner<'a> {
    home: &'a Path,
    control: &'a ScanControl,
    _lock: File,
}

impl<'a> Scanner<'a> {
    pub(super) fn wait(home: &'a Path, control: &'a ScanControl) -> Result<Self> {
        Ok(Self { home, control, _lock: control.wait_for_lock(home, "scanner.lock")? })
    }

    /// Makes the next scan read every file again. Ids are kept, unless the index is damaged.
    pub fn distrust(&self) -> Result<()> {
        database::MUSIC.set_aside_if_damaged(self.home)?;
        let mut db = database::MUSIC.connect(self.home)?;
        let transaction = db.transaction()?;
        transaction.execute_batch(include_str!("../../../migrations/reindex.sql"))?;
        Ok(transaction.commit()?)
    }

    /// Scans `sources`, and forgets every root that is not among `kept`. Returns how many files it read.
    pub fn scan(
        &self,
        sources: &[(&Root, &dyn MusicSource)],
        kept: &[Root],
        scrubber: &Scrubber,
    ) -> Result<u32> {
        let is_remote = sources.iter().any(|(_, source)| source.is_remote());
        let threads =
            if is_remote { MOST_THREADS } else { thread::available_parallelism().map_or(1, usize::from) };
        let pool = scan_threads(threads.min(MOST_THREADS))?;

        let (mut trees, mut db) = (Vec::new(), None);
        pool.in_place_scope(|scope| {
            scope.spawn(|_| {
                trees = sources.par_iter().map(|(_, source)| source.list(is_wanted, self.control)).collect();
            });
            db = Some(database::MUSIC.connect(self.home));
        });
        let mut db = db.expect("the scope has run")?;
        // A listing that was cut short would read as deletions.
        self.control.check()?;
        let jobs = plan::make(&mut db, sources, trees, kept)?;
        self.control.start_reading(jobs.iter().map(Job::file_count).sum());
        if jobs.is_empty() { Ok(0) } else { self.run(&pool, &db, jobs, scrubber) }
    }

    fn run(
        &self,
        pool: &rayon::ThreadPool,
        db: &Connection,
        jobs: Vec<Job>,
        scrubber: &Scrubber,
    ) -> Result<u32> {
        let (before, control) = (Mutex::new(database::MUSIC.connect(self.home)?), self.control);
        // Freeing one large block tells glibc to keep that much, rather than give the memory of each
        // embedded cover back to the kernel and fault it in again.
        drop(std::hint::black_box(Vec::<u8>::with_capacity(1 << 20)));
        let (sender, prepared) = mpsc::sync_channel(QUEUE);
        let read = pool.in_place_scope(|scope| {
            scope.spawn(|_| {
                // Sending fails once the writer has stopped, and the writer says why.
                let _ = jobs.into_par_iter().try_for_each_with(sender, |sender, job| {
                    sender.send(prepare::shelf(job, &before, control, scrubber)).map_err(drop)
                });
            });
            Writer::new(db)?.write_all(prepared)
        })?;
        self.control.check().map(|()| read)
    }
}
