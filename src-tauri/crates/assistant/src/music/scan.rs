//! Starts, reports and cancels this process's scans. The library's lock lets one run at a time.

use std::sync::Arc;

use parking_lot::Mutex;
use skerry_library::{folders::ScanControl, music::MusicSource};
use skerry_protocol::{Access, Category, Reply, ScanProgress, Update};
use skerry_store::NodeRecord;

use super::{Music, blocking};

#[derive(Clone, Copy, PartialEq)]
pub enum Scan {
    Changes,
    /// Reads every file again, and replaces a damaged index.
    Everything,
}

/// Those running or waiting, oldest first.
#[derive(Default)]
pub(crate) struct Scans(Mutex<Vec<Arc<ScanControl>>>);

/// Cancels and unlists its scan when dropped.
struct Listed<'a>(&'a Music, Arc<ScanControl>);

impl Music {
    /// Returns how many files were read. Dropping the future cancels the scan.
    pub async fn scan(&self, nodes: &[NodeRecord], depth: Scan) -> Reply<u32> {
        let may_read = |node: &&NodeRecord| {
            node.remote.is_none() || node.grants.access(Category::Media) != Access::Closed
        };
        let nodes: Vec<_> = nodes.iter().filter(may_read).cloned().collect();
        if !self.has_index() && self.roots(&nodes)?.is_empty() {
            return Ok(0);
        }
        let listed = Listed::new(self);
        let (music, control) = (self.clone(), listed.1.clone());
        let scan = blocking(move || {
            let library = music.library();
            let scanner = library.scanner(&control)?;
            // Only now, because folders may have come or gone while it waited.
            let current =
                || -> Reply<_> { Ok((music.sources(&nodes)?, music.roots(music.0.fleet.nodes()?.all())?)) };
            let (sources, kept) = match current() {
                Ok(current) => current,
                Err(problem) => return Ok(Err(problem)),
            };
            if depth == Scan::Everything {
                scanner.distrust()?;
            }
            let sources: Vec<_> =
                sources.iter().map(|(root, source)| (root, &**source as &dyn MusicSource)).collect();
            scanner.scan(&sources, &kept, &music.0.scrubber).map(Ok)
        });
        scan.await?
    }

    /// Of the scan that has come furthest, which is the one that holds the lock.
    pub fn progress(&self) -> Option<ScanProgress> {
        self.0.scans.0.lock().iter().map(|control| control.progress()).max_by_key(|progress| progress.found)
    }

    pub fn cancel(&self) {
        self.0.scans.0.lock().iter().for_each(|control| control.cancel());
    }
}

impl<'a> Listed<'a> {
    fn new(music: &'a Music) -> Self {
        let control = Arc::<ScanControl>::default();
        music.0.scans.0.lock().push(control.clone());
        music.0.screen.update(Update::Music);
        Self(music, control)
    }
}

impl Drop for Listed<'_> {
    fn drop(&mut self) {
        let Self(Music(assistant), control) = self;
        control.cancel();
        assistant.scans.0.lock().retain(|other| !Arc::ptr_eq(other, control));
        assistant.screen.update(Update::Music);
    }
}
