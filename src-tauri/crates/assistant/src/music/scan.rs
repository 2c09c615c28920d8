//! Starts, reports and cancels scans of the music.

use skerry_library::music::MusicSource;
use skerry_protocol::{Category, Reply, ScanProgress, Update};
use skerry_store::NodeRecord;

use super::Music;
use crate::scans::{Scan, blocking};

impl Music {
    /// Returns how many files were read. Dropping the future cancels the scan.
    pub async fn scan(&self, nodes: &[NodeRecord], depth: Scan) -> Reply<u32> {
        let may_read = |node: &&NodeRecord| node.remote.is_none() || node.is_open(Category::Media);
        let nodes: Vec<_> = nodes.iter().filter(may_read).cloned().collect();
        if !self.has_index() && self.roots(&nodes)?.is_empty() {
            return Ok(0);
        }
        let listed = self.0.scans.list(&self.0.screen, Update::Music);
        let (music, control) = (self.clone(), listed.control.clone());
        let read = blocking(move || -> Reply<_> {
            let library = music.library();
            let scanner = library.scanner(&control)?;
            // Only now, because folders may have come or gone while it waited.
            let (sources, kept) = (music.sources(&nodes)?, music.roots(music.0.fleet.nodes()?.all())?);
            if depth == Scan::Everything {
                scanner.distrust()?;
            }
            let sources: Vec<_> =
                sources.iter().map(|(root, source)| (root, &**source as &dyn MusicSource)).collect();
            Ok(scanner.scan(&sources, &kept, &music.0.scrubber)?)
        })
        .await?;
        self.find_awaited().await?;
        Ok(read)
    }

    pub fn progress(&self) -> Option<ScanProgress> {
        self.0.scans.progress()
    }

    pub fn cancel(&self) {
        self.0.scans.cancel();
    }
}
