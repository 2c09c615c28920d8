//! A node's Music folder and its purchases as sources of the library. The scanner's threads block
//! here while the runtime does the asking.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    io,
    sync::{Arc, OnceLock},
};

use futures::future::join_all;
use parking_lot::Mutex;
use skerry_library::{
    folders::{Dir, Entry, ReadAt, ScanControl, Source, Tree, joined, split_path},
    music::{MusicSource, Tags},
};
use skerry_nodes::{MusicEntry, MusicFile, Node, NodeError, Purchase, Reads};
use skerry_protocol::{Access, Category, ErrorCode, MusicOrigin};
use skerry_store::NodeId;
use tokio::runtime::Handle;

use crate::Assistant;

const FOLDERS_AT_ONCE: usize = 6;
const MOST_FOLDERS: usize = 100_000;
const BLOCK_BYTES: usize = 16 * 1024;
/// Room for a large cover. It stops a parser that would read on through a whole recording.
const MOST_BYTES_PER_FILE: usize = 24 << 20;

/// What a node's two sources share, for one scan or one cover.
pub(super) struct NodeMusic {
    assistant: Arc<Assistant>,
    id: NodeId,
    client: Arc<Node>,
    runtime: Handle,
    index: OnceLock<Result<HashMap<MusicFile, Tags>, String>>,
    own: OnceLock<Result<Tree, String>>,
    /// By the name that each is listed under.
    purchases: OnceLock<Result<BTreeMap<String, Purchase>, String>>,
    /// Set once the node is gone, so that its other files do not each wait for it.
    lost: OnceLock<String>,
}

pub(super) struct NodeSource {
    pub music: Arc<NodeMusic>,
    pub origin: MusicOrigin,
}

struct RemoteFile<'a> {
    music: &'a NodeMusic,
    file: MusicFile,
    allowance: Mutex<usize>,
}

impl Source for NodeSource {
    fn list(&self, wanted: fn(&str) -> bool, control: &ScanControl) -> Result<Tree, String> {
        let own = self.music.own.get_or_init(|| self.music.list_own(wanted, control));
        if self.origin == MusicOrigin::Node {
            return own.clone();
        }
        // Later nodes also copy a purchase into Music.
        let files = own.iter().flat_map(|tree| &tree.dirs).flat_map(|dir| &dir.files);
        let copied: HashSet<_> = files.map(|file| (&*file.name, file.size)).collect();
        let purchases = self.music.purchases()?.iter().filter(|(name, Purchase { entry, .. })| {
            wanted(name) && !copied.contains(&(entry.name.as_str(), entry.size))
        });
        let files = purchases.map(|(name, purchase)| listed(name, &purchase.entry)).collect();
        Ok(Tree { dirs: vec![Dir { files, ..Dir::default() }], ..Tree::default() })
    }

    fn open(&self, path: &str) -> io::Result<Box<dyn ReadAt + '_>> {
        let file = self.file(path).map_err(io::Error::other)?;
        Ok(Box::new(RemoteFile { music: &self.music, file, allowance: Mutex::new(MOST_BYTES_PER_FILE) }))
    }
}

impl MusicSource for NodeSource {
    fn is_remote(&self) -> bool {
        true
    }

    fn indexed(&self, path: &str) -> Option<Tags> {
        self.music.index().ok()?.get(&self.file(path).ok()?).cloned()
    }
}

impl NodeSource {
    fn file(&self, path: &str) -> Result<MusicFile, String> {
        if self.origin == MusicOrigin::Node {
            return Ok(MusicFile::Own(path.to_owned()));
        }
        let purchase = self.music.purchases()?.get(path).ok_or("the node no longer lists this purchase")?;
        Ok(MusicFile::Bought(purchase.id.clone()))
    }
}

impl NodeMusic {
    /// Call it within the runtime.
    pub fn new(assistant: Arc<Assistant>, id: NodeId, client: Arc<Node>) -> Self {
        let (index, own, purchases, lost) = Default::default();
        Self { assistant, id, client, runtime: Handle::current(), index, own, purchases, lost }
    }

    /// The grant is read for every request, so closing media stops a scan that is under way.
    fn ask<'a, T, F: Future<Output = Result<T, NodeError>>>(
        &'a self,
        request: impl FnOnce(Reads<'a>) -> F,
    ) -> Result<T, String> {
        let nodes = self.assistant.fleet.nodes().map_err(|problem| problem.message)?;
        let is_open =
            nodes.get(&self.id).is_some_and(|node| node.grants.access(Category::Media) != Access::Closed);
        let (Node::Archipelago(node), true) = (&*self.client, is_open) else {
            return Err("Media is closed on this node.".to_owned());
        };
        if let Some(why) = self.lost.get() {
            return Err(why.clone());
        }
        self.runtime.block_on(request(node.reads())).map_err(|error| match error.code() {
            ErrorCode::Offline => self.lost.get_or_init(|| error.to_string()).clone(),
            _ => error.to_string(),
        })
    }

    fn index(&self) -> Result<&HashMap<MusicFile, Tags>, String> {
        let fetch = || {
            let tracks = self.ask(Reads::music_index)?.into_iter().map(|track| {
                let tags = Tags::from_named(track.tags.iter().map(|(name, value)| (*name, value.as_str())));
                (track.file, Tags { millis: track.seconds.map(|seconds| (seconds * 1000.0) as u32), ..tags })
            });
            Ok(tracks.collect())
        };
        self.index.get_or_init(fetch).as_ref().map_err(String::clone)
    }

    fn purchases(&self) -> Result<&BTreeMap<String, Purchase>, String> {
        self.purchases.get_or_init(|| self.ask(Reads::purchases)).as_ref().map_err(String::clone)
    }

    /// File Browser's listing is the truth, as the node's index may be old. Without that app the
    /// index is all there is, and nothing that it lacks counts as deleted.
    fn list_own(&self, wanted: fn(&str) -> bool, control: &ScanControl) -> Result<Tree, String> {
        self.walk(wanted, control).or_else(|why| {
            let mut dirs: BTreeMap<&str, Vec<Entry>> = BTreeMap::new();
            for file in self.index().map_err(|_| why.clone())?.keys() {
                if let MusicFile::Own(path) = file
                    && let (folder, name) = split_path(path)
                    && wanted(name)
                {
                    dirs.entry(folder).or_default().push(Entry {
                        name: name.into(),
                        size: 0,
                        version: 0,
                        identity: None,
                    });
                }
            }
            if dirs.is_empty() {
                return Err(why);
            }
            let dirs =
                dirs.into_iter().map(|(path, files)| Dir { path: path.to_owned(), files, ..Dir::default() });
            Ok(Tree { dirs: dirs.collect(), unreachable: vec![String::new()], ..Tree::default() })
        })
    }

    fn walk(&self, wanted: fn(&str) -> bool, control: &ScanControl) -> Result<Tree, String> {
        let (mut tree, mut waiting, mut seen) = (Tree::default(), vec![String::new()], 0);
        while !waiting.is_empty() && !control.is_cancelled() {
            let folders = waiting.split_off(waiting.len().saturating_sub(FOLDERS_AT_ONCE));
            seen += folders.len();
            if seen > MOST_FOLDERS {
                return Err(format!(
                    "The node's Music has more than {MOST_FOLDERS} folders, which is the limit."
                ));
            }
            let listings = self.ask(async |reads| {
                Ok(join_all(folders.iter().map(|folder| reads.music_entries(folder))).await)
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

fn listed(name: &str, entry: &MusicEntry) -> Entry {
    Entry { name: name.into(), size: entry.size, version: entry.modified.unwrap_or_default(), identity: None }
}

impl ReadAt for RemoteFile<'_> {
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        let mut allowance = self.allowance.lock();
        *allowance = allowance.checked_sub(buffer.len()).ok_or(io::ErrorKind::FileTooLarge)?;
        let range = offset..offset + buffer.len() as u64;
        let bytes = self.music.ask(|reads| reads.music_bytes(&self.file, range)).map_err(io::Error::other)?;
        io::Read::read(&mut bytes.as_slice(), buffer)
    }

    fn block_bytes(&self) -> usize {
        BLOCK_BYTES
    }
}
