//! One scan's way to a node. The scanner's threads block here while the runtime does the asking.

use std::sync::{Arc, OnceLock};

use futures::future::join_all;
use skerry_library::folders::{Dir, Entry, ScanControl, Tree, joined};
use skerry_nodes::{MusicEntry, Node, NodeError, Reads};
use skerry_protocol::{Category, ErrorCode, Reply};
use skerry_store::{NodeId, NodeRecord};
use tokio::runtime::Handle;

use crate::Assistant;

const FOLDERS_AT_ONCE: usize = 6;
const MOST_FOLDERS: usize = 100_000;

pub(crate) struct NodeScan {
    assistant: Arc<Assistant>,
    id: NodeId,
    client: Arc<Node>,
    category: Category,
    runtime: Handle,
    /// Set once the node is gone, so that its other files do not each wait for it.
    lost: OnceLock<String>,
}

impl NodeScan {
    /// Call it within the runtime.
    pub fn new(assistant: &Arc<Assistant>, node: &NodeRecord, category: Category) -> Reply<Self> {
        let (id, client, runtime) = (node.id.clone(), assistant.fleet.client(node)?, Handle::current());
        Ok(Self { assistant: assistant.clone(), id, client, category, runtime, lost: OnceLock::new() })
    }

    /// The grant is read for every request, so closing the category stops a scan that is under way.
    pub fn ask<'a, T, F: Future<Output = Result<T, NodeError>>>(
        &'a self,
        request: impl FnOnce(Reads<'a>) -> F,
    ) -> Result<T, String> {
        let nodes = self.assistant.fleet.nodes().map_err(|problem| problem.message)?;
        let is_open = nodes.get(&self.id).is_some_and(|node| node.is_open(self.category));
        let (Node::Archipelago(node), true) = (&*self.client, is_open) else {
            return Err(format!(
                "{} is closed on this node. Open it under Settings > Access.",
                self.category.title()
            ));
        };
        if let Some(why) = self.lost.get() {
            return Err(why.clone());
        }
        self.runtime.block_on(request(node.reads())).map_err(|error| match error.code() {
            ErrorCode::Offline => self.lost.get_or_init(|| error.to_string()).clone(),
            _ => error.to_string(),
        })
    }

    /// Lists all below the folder `top`.
    pub fn walk(&self, top: &str, wanted: fn(&str) -> bool, control: &ScanControl) -> Result<Tree, String> {
        let (mut tree, mut waiting, mut seen) = (Tree::default(), vec![String::new()], 0);
        while !waiting.is_empty() && !control.is_cancelled() {
            let folders = waiting.split_off(waiting.len().saturating_sub(FOLDERS_AT_ONCE));
            seen += folders.len();
            if seen > MOST_FOLDERS {
                return Err(format!(
                    "The node's {top} has more than {MOST_FOLDERS} folders, which is the limit. Move some out of it."
                ));
            }
            let listings = self.ask(async |reads| {
                Ok(join_all(folders.iter().map(|folder| reads.entries_below(top, folder))).await)
            })?;
            for (path, listing) in folders.into_iter().zip(listings) {
                match listing {
                    Ok(entries) => {
                        let dir = sort_out(&mut tree, &mut waiting, path, entries, wanted);
                        control.add_found(dir.files.len());
                        tree.dirs.push(dir);
                    }
                    Err(error) if error.code() == ErrorCode::Offline => {
                        return Err(self.lost.get_or_init(|| error.to_string()).clone());
                    }
                    Err(error) if path.is_empty() => return Err(error.to_string()),
                    Err(error) => {
                        tree.skip(path.clone(), error.to_string());
                        tree.unreachable.push(path);
                    }
                }
            }
        }
        Ok(tree)
    }
}

fn sort_out(
    tree: &mut Tree,
    waiting: &mut Vec<String>,
    path: String,
    entries: Vec<MusicEntry>,
    wanted: fn(&str) -> bool,
) -> Dir {
    let mut files = Vec::new();
    for entry in entries {
        if entry.is_folder {
            waiting.extend((!Tree::hides(&entry.name)).then(|| joined(&path, &entry.name)));
        } else if tree.admits(&path, &entry.name, wanted) {
            match entry.size {
                0 => tree.skip(joined(&path, &entry.name), "empty"),
                _ => files.push(listed(&entry.name, &entry)),
            }
        }
    }
    Dir { path, files, ..Dir::default() }
}

pub(crate) fn listed(name: &str, entry: &MusicEntry) -> Entry {
    Entry { name: name.into(), size: entry.size, version: entry.modified.unwrap_or_default(), identity: None }
}
