//! Keeps the music index fresh while the desktop runs, and says when that of documents is due. With no folder and no node whose media is
//! open, it opens no file and starts no thread.

use std::{collections::HashMap, path::PathBuf, sync::Arc, time::Duration};

use skerry_assistant::Scan;
use skerry_library::{documents::is_document, folders::Watcher, music};
use skerry_protocol::{Category, ErrorCode, Link, Reply, Update};
use skerry_store::{NodeId, NodeRecord, Preference};
use tokio::{
    sync::{
        Notify,
        broadcast::{Receiver, error::RecvError},
    },
    time::{Instant, sleep_until, timeout},
};

use crate::Core;

/// A copy into a folder is left to finish, but not for ever.
const QUIET: Duration = Duration::from_secs(1);
const LONGEST_SETTLING: Duration = Duration::from_secs(30);
/// A drive coming or going, a network share and a node send no events.
const FOLDER_ROUND: Duration = Duration::from_secs(60);
const FULL_ROUND: Duration = Duration::from_secs(30 * 60);

#[derive(Default)]
struct Upkeep {
    /// `None` until the first look. Each with whether it is there.
    folders: Option<Vec<(PathBuf, bool)>>,
    watcher: Option<Watcher>,
    changed: Arc<Notify>,
    documents_due: Arc<Notify>,
    /// Those whose media is open, and whether each was online when it was scanned.
    nodes: HashMap<NodeId, bool>,
    /// Counts closed nodes too, so that a removed one's music is dropped.
    node_count: usize,
}

impl Core {
    /// For the desktop to spawn once, after its first paint. It never returns.
    pub async fn keep_music_fresh(self) {
        let (mut upkeep, mut updates) = (Upkeep::default(), self.updates());
        tokio::spawn(self.clone().keep_documents_fresh(upkeep.documents_due.clone()));
        let (mut next_full_round, mut has_changed) = (Instant::now() + FULL_ROUND, false);
        loop {
            if Instant::now() >= next_full_round {
                next_full_round = Instant::now() + FULL_ROUND;
                upkeep.nodes.clear();
                // A watch ends unseen if its folder is replaced or remounted between two looks.
                upkeep.folders = None;
                has_changed = true;
            }
            if let Err(problem) = self.refresh_music(&mut upkeep, has_changed).await
                && problem.code != ErrorCode::Cancelled
            {
                tracing::error!(%problem, "could not scan the music");
            }
            let has_folders = upkeep.folders.as_ref().is_some_and(|folders| !folders.is_empty());
            let next_round = if has_folders { Instant::now() + FOLDER_ROUND } else { next_full_round };
            has_changed = tokio::select! {
                () = upkeep.changed.notified() => true,
                () = setup_changed(&mut updates) => false,
                () = sleep_until(next_round) => false,
            };
            if has_changed {
                let settled = async { while timeout(QUIET, upkeep.changed.notified()).await.is_ok() {} };
                let _ = timeout(LONGEST_SETTLING, settled).await;
            }
        }
    }

    async fn refresh_music(&self, upkeep: &mut Upkeep, has_changed: bool) -> Reply<()> {
        let nodes = self.assistant.fleet.nodes()?;
        let is_node_removed =
            std::mem::replace(&mut upkeep.node_count, nodes.all().len()) > nodes.all().len();
        let is_computer_due = self.watch_folders(upkeep).await? || has_changed || is_node_removed;
        if is_computer_due {
            upkeep.documents_due.notify_one();
        }
        let is_open = |node: &NodeRecord| node.is_open(Category::Media);
        upkeep.nodes.retain(|id, _| nodes.get(id).is_some_and(is_open));
        // One at a time, so that a slow node does not keep this computer's changes from showing.
        for node in nodes.all() {
            let is_due = match self.following.link(node) {
                _ if node.remote.is_none() => is_computer_due,
                Link::Unknown | Link::Connecting => false,
                link => {
                    let is_online = link == Link::Online;
                    is_open(node) && upkeep.nodes.insert(node.id.clone(), is_online) != Some(is_online)
                }
            };
            if is_due {
                self.assistant.music().scan(std::slice::from_ref(node), Scan::Changes).await?;
            }
        }
        Ok(())
    }

    /// Whether the folders are not those of the last look. Watching starts before the scan, so no change falls between.
    async fn watch_folders(&self, upkeep: &mut Upkeep) -> Reply<bool> {
        let mut folders = Vec::new();
        for folder in self.assistant.store.preference(Preference::FOLDERS)? {
            let is_there = match tokio::fs::read_dir(&folder.path).await {
                Ok(mut children) => children.next_entry().await.is_ok_and(|child| child.is_some()),
                Err(_) => false,
            };
            folders.push((PathBuf::from(folder.path), is_there));
        }
        if upkeep.folders.as_ref() == Some(&folders) {
            return Ok(false);
        }
        let paths: Vec<_> = folders.iter().map(|(path, _)| path.clone()).collect();
        let was_unused = upkeep.folders.replace(folders).is_none();
        upkeep.watcher = None;
        if paths.is_empty() {
            return Ok(!was_unused);
        }
        let (home, changed) = (self.home().path().to_owned(), upkeep.changed.clone());
        let is_wanted = |name: &str| music::is_wanted(name) || is_document(name);
        let start = move || Watcher::start(&paths, &home, is_wanted, move || changed.notify_one());
        upkeep.watcher = tokio::task::spawn_blocking(start).await.ok();
        if let Some(count) =
            upkeep.watcher.as_ref().map(|watcher| watcher.unwatched.len()).filter(|&count| count > 0)
        {
            tracing::warn!(count, "folders are not watched, and are scanned only every half hour");
        }
        Ok(true)
    }
}

/// Resolves when the folders, the nodes, their grants or their links may have changed.
async fn setup_changed(updates: &mut Receiver<Update>) {
    loop {
        match updates.recv().await {
            Ok(Update::Refresh | Update::Overview) | Err(RecvError::Lagged(_)) => return,
            Ok(_) => {}
            Err(RecvError::Closed) => std::future::pending().await,
        }
    }
}
