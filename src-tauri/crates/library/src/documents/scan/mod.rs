//! Brings the index in line with its roots. A document gets its version only once all of it is in,
//! so a scan that is killed leaves a usable index for the next to finish.

mod plan;
mod write;

use std::{
    fs::File,
    path::Path,
    sync::mpsc::{self, SyncSender},
    time::SystemTime,
};

use rayon::prelude::*;
use skerry_protocol::{
    Millis,
    reading::{Content, Reading},
};
use skerry_scrub::Scrubber;

use self::{plan::Change, write::Writer};
use super::{DocumentSource, Root, SCHEMA, millis};
use crate::{error::Result, folders::ScanControl};

/// As many as there may be reader processes.
const THREADS: usize = 4;
/// Documents that are read and wait to be written. It bounds the memory of a large scan.
const QUEUE: usize = 8;

/// The one writer of the index.
pub struct Indexer<'a> {
    home: &'a Path,
    control: &'a ScanControl,
    _lock: File,
}

/// A document, or some of an archive's titles.
struct Part<'a> {
    change: &'a Change,
    read_at: Millis,
    reading: Option<Reading>,
}

impl<'a> Indexer<'a> {
    pub(super) fn wait(home: &'a Path, control: &'a ScanControl) -> Result<Self> {
        Ok(Self { home, control, _lock: control.wait_for_lock(home, "documents.lock")? })
    }

    /// Makes the next scan of these roots read every file again, and replaces a damaged index.
    pub fn distrust(&self, roots: &[Root]) -> Result<()> {
        SCHEMA.set_aside_if_damaged(self.home)?;
        let db = SCHEMA.connect(self.home)?;
        for root in roots {
            db.execute("UPDATE documents SET version = NULL WHERE root = ?", [root.stored_id(&db)?])?;
        }
        Ok(())
    }

    /// Scans `sources`, and forgets every root that is not among `kept`.
    pub fn scan(
        &self,
        sources: &[(&Root, &dyn DocumentSource)],
        kept: &[Root],
        scrubber: &Scrubber,
    ) -> Result<()> {
        let db = SCHEMA.connect(self.home)?;
        let (mut writer, pool) = (Writer::new(&db)?, crate::folders::scan_threads(THREADS)?);
        writer.forget_all_but(kept)?;
        let started = millis(SystemTime::now());
        let trees: Vec<_> =
            pool.install(|| sources.iter().map(|(_, source)| source.list(self.control)).collect());
        // A listing that was cut short would read as deletions.
        self.control.check()?;
        let plans = sources.iter().zip(trees).map(|((root, _), tree)| plan::make(&db, root, tree, scrubber));
        let plans = plans.collect::<Result<Vec<_>>>()?;
        self.control.start_reading(plans.iter().map(|plan| plan.changes.len()).sum());

        for (plan, (_, source)) in plans.iter().zip(sources) {
            plan.gone.iter().try_for_each(|&document| writer.forget(document))?;
            let (sender, parts) = mpsc::sync_channel(QUEUE);
            let mut lost = None;
            pool.in_place_scope(|scope| {
                scope.spawn(|_| {
                    let read = |sender: &mut _, change| self.read(*source, change, sender);
                    lost = plan.changes.par_iter().try_for_each_with(sender, read).err().flatten();
                });
                parts.into_iter().try_for_each(|part| writer.write(plan.root, part))
            })?;
            if !self.control.is_cancelled() {
                writer.settle(plan, started, lost)?;
            }
        }
        writer.finish()?;
        self.control.check()
    }

    /// An error stops the root's other reads. It holds a reason if the source is away.
    fn read<'c>(
        &self,
        source: &dyn DocumentSource,
        change: &'c Change,
        sender: &SyncSender<Part<'c>>,
    ) -> Result<(), Option<String>> {
        let mut next = Some(0);
        while let Some(from) = next {
            self.control.check().map_err(|_| None)?;
            let read_at = millis(SystemTime::now());
            let reading = source.read(&change.path, change.size, from)?;
            next = reading.as_ref().and_then(rest_of);
            // Sending fails once the writer has stopped, and the writer says why.
            sender.send(Part { change, read_at, reading }).map_err(|_| None)?;
        }
        self.control.add_read(1);
        Ok(())
    }
}

fn rest_of(reading: &Reading) -> Option<u32> {
    if let Content::Titles(titles) = &reading.content { titles.next } else { None }
}
