//! Spares a server with no desktop the rescan before each search, while this computer's folders are unchanged.

use std::{
    path::PathBuf,
    slice,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::{Duration, SystemTime},
};

use skerry_library::{folders::Watcher, music::is_wanted};
use skerry_protocol::Reply;
use skerry_store::NodeRecord;
use tokio::sync::Mutex;

use super::Music;
use crate::scans::{Scan, blocking};

/// A network share, and a drive that comes or goes, send no events.
const TRUSTED_FOR: Duration = Duration::from_secs(60);

/// Those who search during a scan wait for it, and share it.
#[derive(Default)]
pub(crate) struct Lookout(Mutex<Option<Watch>>);

#[derive(Default)]
struct Watch {
    folders: Vec<PathBuf>,
    watcher: Option<Watcher>,
    has_changed: Arc<AtomicBool>,
    /// When the last whole scan under this watcher began. The wall clock, which also runs during sleep.
    scanned_at: Option<SystemTime>,
}

impl Music {
    pub(crate) async fn scan_unless_current(&self, node: &NodeRecord) -> Reply<()> {
        let nodes = slice::from_ref(node);
        if node.remote.is_some() {
            return self.scan(nodes, Scan::Changes).await.map(drop);
        }
        let mut watch = self.0.music_lookout.0.lock().await;
        let folders: Vec<_> = self.roots(nodes)?.into_iter().map(|root| PathBuf::from(root.path)).collect();
        let Some(watch) = watch.as_mut().filter(|watch| watch.folders == folders) else {
            // Starting to watch costs as much as a scan, which a one-off command would never win back.
            *watch = Some(Watch { folders, ..Watch::default() });
            return self.scan(nodes, Scan::Changes).await.map(drop);
        };
        if watch.is_current() {
            return Ok(());
        }
        if watch.watcher.is_none() && !folders.is_empty() {
            let (home, has_changed) = (self.0.home.path().to_owned(), watch.has_changed.clone());
            let start = move || {
                Reply::Ok(Watcher::start(&folders, &home, is_wanted, move || {
                    has_changed.store(true, Relaxed)
                }))
            };
            watch.watcher = Some(blocking(start).await?);
        }
        let began = SystemTime::now();
        watch.scanned_at = None;
        watch.has_changed.store(false, Relaxed);
        self.scan(nodes, Scan::Changes).await?;
        watch.scanned_at = Some(began);
        Ok(())
    }
}

impl Watch {
    fn is_current(&self) -> bool {
        self.watcher.as_ref().is_some_and(|watcher| watcher.unwatched.is_empty())
            && !self.has_changed.load(Relaxed)
            && self.scanned_at.and_then(|at| at.elapsed().ok()).is_some_and(|age| age < TRUSTED_FOR)
    }
}
