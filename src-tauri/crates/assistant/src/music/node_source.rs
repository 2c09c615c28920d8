//! A node's Music folder and its purchases as sources of the library.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    io,
    sync::{Arc, OnceLock},
};

use parking_lot::Mutex;
use skerry_library::{
    folders::{Dir, Entry, ReadAt, ScanControl, Source, Tree, split_path},
    music::{MusicSource, Tags},
};
use skerry_nodes::{MUSIC_FOLDER, MusicFile, Purchase, Reads};
use skerry_protocol::MusicOrigin;

use crate::node_scan::{NodeScan, listed};

const BLOCK_BYTES: usize = 16 * 1024;
/// Room for a large cover. It stops a parser that would read on through a whole recording.
const MOST_BYTES_PER_FILE: usize = 24 << 20;

/// What a node's two sources share, for one scan or one cover.
pub(super) struct NodeMusic {
    node: NodeScan,
    index: OnceLock<Result<HashMap<MusicFile, Tags>, String>>,
    own: OnceLock<Result<Tree, String>>,
    /// By the name that each is listed under.
    purchases: OnceLock<Result<BTreeMap<String, Purchase>, String>>,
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
    pub fn new(node: NodeScan) -> Self {
        let (index, own, purchases) = Default::default();
        Self { node, index, own, purchases }
    }

    fn index(&self) -> Result<&HashMap<MusicFile, Tags>, String> {
        let fetch = || {
            let tracks = self.node.ask(Reads::music_index)?.into_iter().map(|track| {
                let tags = Tags::from_named(track.tags.iter().map(|(name, value)| (*name, value.as_str())));
                (track.file, Tags { millis: track.seconds.map(|seconds| (seconds * 1000.0) as u32), ..tags })
            });
            Ok(tracks.collect())
        };
        self.index.get_or_init(fetch).as_ref().map_err(String::clone)
    }

    fn purchases(&self) -> Result<&BTreeMap<String, Purchase>, String> {
        self.purchases.get_or_init(|| self.node.ask(Reads::purchases)).as_ref().map_err(String::clone)
    }

    /// File Browser's listing is the truth, as the node's index may be old. Without that app the
    /// index is all there is, and nothing that it lacks counts as deleted.
    fn list_own(&self, wanted: fn(&str) -> bool, control: &ScanControl) -> Result<Tree, String> {
        self.node.walk(MUSIC_FOLDER, wanted, control).or_else(|why| {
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
}

impl ReadAt for RemoteFile<'_> {
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        let mut allowance = self.allowance.lock();
        *allowance = allowance.checked_sub(buffer.len()).ok_or(io::ErrorKind::FileTooLarge)?;
        let range = offset..offset + buffer.len() as u64;
        let bytes =
            self.music.node.ask(|reads| reads.music_bytes(&self.file, range)).map_err(io::Error::other)?;
        io::Read::read(&mut bytes.as_slice(), buffer)
    }

    fn block_bytes(&self) -> usize {
        BLOCK_BYTES
    }
}
