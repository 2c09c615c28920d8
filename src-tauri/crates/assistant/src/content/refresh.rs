//! Lists a node's sources, each by itself, so that a slow or broken one holds up no other.

use std::{collections::HashMap, fs, sync::Arc, time::UNIX_EPOCH};

use futures::{StreamExt, future::join_all, stream};
use parking_lot::Mutex;
use skerry_library::folders::{ScanControl, Source as _, Tree, joined};
use skerry_nodes::{BareFile, ListedItems, MOST_LISTED, Node, kind_of};
use skerry_protocol::{Category, ErrorCode, Folder, MediaKind, Millis, Problem, Reply, Update};
use skerry_store::{Listing, NodeId, NodeRecord, Preference, now};

use super::{Content, Source, blocking, broke};

const FRESH_FOR: Millis = 60_000;
const PEERS_AT_ONCE: usize = 8;
const LONGEST_FOLDER_WALK: std::time::Duration = std::time::Duration::from_secs(120);

/// This process's refreshes.
#[derive(Default)]
pub(crate) struct Refreshes {
    /// One at a time for each node, so that those who ask meanwhile share its result.
    turns: Mutex<HashMap<NodeId, Arc<tokio::sync::Mutex<()>>>>,
    loading: Mutex<Vec<(NodeId, Source)>>,
}

/// Its source counts as loading until this is dropped.
struct Loading<'a> {
    content: &'a Content,
    node: &'a NodeRecord,
    source: Source,
}

impl Refreshes {
    pub(super) fn is_loading(&self, node: &NodeId, source: &Source) -> bool {
        self.loading.lock().iter().any(|(id, loading)| id == node && loading == source)
    }
}

impl Content {
    /// Returns when every source has answered or failed. It goes on if the future is dropped.
    pub async fn refresh(&self, node: &NodeRecord, force: bool) -> Reply<()> {
        let (content, node, asked) = (self.clone(), node.clone(), now());
        let turn = self.0.refreshes.turns.lock().entry(node.id.clone()).or_default().clone();
        let refresh = async move {
            let _turn = turn.lock().await;
            content.list_all(&node, if force { asked } else { asked - FRESH_FOR }).await
        };
        tokio::spawn(refresh).await.map_err(broke)?
    }

    /// Lists those that have not been asked after `since`.
    async fn list_all(&self, node: &NodeRecord, since: Millis) -> Reply<()> {
        if !self.may_list(node) {
            return Ok(());
        }
        let kept = self.listings(node)?.into_iter().filter(|kept| matches!(kept.source, Source::Peer(_)));
        self.set_sources(node, kept.map(|kept| (kept.source, kept.name)))?;
        // A time in the future is from before the clock was put back.
        let is_due = |kept: &Listing<Source>| !kept.checked_at.is_some_and(|at| since < at && at <= now());
        let due = self.listings(node)?.into_iter().filter(is_due).map(|kept| kept.source);
        let mut due: Vec<_> =
            due.map(|source| if let Source::Peer(_) = source { Source::Peers } else { source }).collect();
        due.dedup();
        let listings: Vec<_> =
            due.into_iter().map(|source| Loading::new(self, node, source).finish_with_peers()).collect();
        join_all(listings).await.into_iter().collect()
    }

    fn set_sources(&self, node: &NodeRecord, peers: impl Iterator<Item = (Source, String)>) -> Reply<()> {
        let own = match node.remote {
            Some(_) => Source::OF_A_NODE.to_vec(),
            None => self.0.store.preference(Preference::FOLDERS)?.into_iter().map(Source::Folder).collect(),
        };
        let sources: Vec<_> = own.into_iter().map(|source| (source, String::new())).chain(peers).collect();
        Ok(self.0.store.set_sources(&node.id, &sources)?)
    }

    /// The grant is read for every request, so closing media stops a refresh that is under way.
    fn may_list(&self, node: &NodeRecord) -> bool {
        let is_open = |node: &NodeRecord| node.is_open(Category::Media);
        node.remote.is_none()
            || self.0.fleet.nodes().is_ok_and(|nodes| nodes.get(&node.id).is_some_and(is_open))
    }

    async fn list(&self, node: &NodeRecord, source: &Source) -> Reply<ListedItems> {
        if let Source::Folder(folder) = source {
            return self.list_folder(folder.clone()).await;
        }
        let client = self.0.fleet.client(node)?;
        let (Node::Archipelago(client), true) = (&*client, self.may_list(node)) else {
            return Err(Problem::new(
                ErrorCode::Closed,
                "Media is closed on this node. Open it under Settings > Access.",
            ));
        };
        let reads = client.reads();
        Ok(match source {
            Source::Files => reads.media_files(|name| !Tree::hides(name), || self.may_list(node)).await?,
            Source::Shared => reads.shared_items().await?,
            Source::Purchases => reads.bought_items().await?,
            Source::Indeehub => reads.indeehub_films().await?,
            Source::Peer(handle) => reads.peer_items(handle).await?,
            Source::Peers => {
                let peers = reads.sharing_peers().await?.into_iter();
                self.set_sources(node, peers.map(|peer| (Source::Peer(peer.handle), peer.name)))?;
                ListedItems::default()
            }
            Source::Folder(_) => unreachable!("listed above"),
        })
    }

    /// Audio is left to the music index.
    async fn list_folder(&self, folder: Folder) -> Reply<ListedItems> {
        let top = self.0.folder_to_walk(&folder.path)?;
        let (scrubber, control) = (self.0.scrubber.clone(), Arc::<ScanControl>::default());
        let walking = control.clone();
        let walk = blocking(move || {
            let is_wanted = |name: &str| matches!(kind_of(name, ""), MediaKind::Film | MediaKind::Image);
            let tree = top.list(is_wanted, &walking).map_err(|why| Problem::new(ErrorCode::Offline, why))?;
            let paths = tree
                .dirs
                .iter()
                .flat_map(|dir| dir.files.iter().map(|file| (joined(&dir.path, &file.name), file.size)));
            let mut paths: Vec<_> = paths.collect();
            // Past the limit, films are kept before the images that far outnumber them.
            paths.sort_by_cached_key(|(path, _)| (kind_of(path, "") != MediaKind::Film, path.clone()));
            let files = paths.into_iter().take(MOST_LISTED + 1).map(|(path, size)| {
                let modified = fs::metadata(top.path.join(&path)).and_then(|file| file.modified()).ok();
                let modified = modified
                    .and_then(|at| at.duration_since(UNIX_EPOCH).ok())
                    .map(|at| at.as_millis() as Millis);
                BareFile { path: joined(&folder.name, &path), size_bytes: Some(size), modified }
            });
            let gap =
                (!tree.unreachable.is_empty()).then(|| "Some of its folders could not be read.".to_owned());
            Ok(ListedItems::of_files(&scrubber, files.collect(), gap))
        });
        tokio::time::timeout(LONGEST_FOLDER_WALK, walk).await.unwrap_or_else(|_| {
            control.cancel();
            Err(Problem::new(
                ErrorCode::Offline,
                "The folder took too long to list. Check for a stuck drive or share.",
            ))
        })
    }
}

impl<'a> Loading<'a> {
    fn new(content: &'a Content, node: &'a NodeRecord, source: Source) -> Self {
        content.0.refreshes.loading.lock().push((node.id.clone(), source.clone()));
        content.0.screen.update(Update::Content);
        Self { content, node, source }
    }

    /// The list of peers is followed by each of them. If it fails, so do they.
    async fn finish_with_peers(self) -> Reply<()> {
        let (content, node) = (self.content, self.node);
        let listed = content.list(node, &self.source).await;
        let mut peers = Vec::new();
        if self.source == Source::Peers {
            let kept = content.listings(node)?.into_iter().map(|kept| kept.source);
            peers.extend(
                kept.filter(|source| matches!(source, Source::Peer(_)))
                    .map(|peer| Self::new(content, node, peer)),
            );
        }
        let failure = listed.as_ref().err().cloned();
        self.finish(listed).await?;
        let peers: Vec<_> = peers.into_iter().map(|peer| peer.finish_unless(failure.clone())).collect();
        let finished: Vec<_> = stream::iter(peers).buffer_unordered(PEERS_AT_ONCE).collect().await;
        finished.into_iter().collect()
    }

    async fn finish_unless(self, failure: Option<Problem>) -> Reply<()> {
        let listed = match failure {
            Some(problem) => Err(problem),
            None => self.content.list(self.node, &self.source).await,
        };
        self.finish(listed).await
    }

    async fn finish(self, listed: Reply<ListedItems>) -> Reply<()> {
        let (store, node, source) = (self.content.0.store.clone(), self.node.id.clone(), self.source.clone());
        blocking(move || match listed {
            Ok(ListedItems { items, gap }) => {
                let items = items.iter().map(|item| (item.id.as_str(), item.kind, item));
                Ok(store.keep_listing(&node, &source, items, gap.as_deref())?)
            }
            Err(problem) if problem.code == ErrorCode::Closed => Ok(()),
            Err(problem) => Ok(store.fail_listing(&node, &source, &problem)?),
        })
        .await
    }
}

impl Drop for Loading<'_> {
    fn drop(&mut self) {
        let assistant = &self.content.0;
        assistant
            .refreshes
            .loading
            .lock()
            .retain(|(id, source)| (id, source) != (&self.node.id, &self.source));
        assistant.screen.update(Update::Content);
    }
}
