//! Joins the music library to the owner's folders and nodes. Whoever reads through it has checked
//! the grants; a scan checks them itself, and contacts no node whose media is closed.

mod awaited;
mod lookout;
mod node_source;
mod scan;
mod scrubbed;

use std::{path::PathBuf, sync::Arc};

use skerry_library::{
    LibraryError,
    music::{Catalog, Library, MusicSource, Root},
};
use skerry_nodes::MUSIC_FOLDER;
use skerry_protocol::{AlbumId, Category, ErrorCode, MusicOrigin, Problem, Reply};
use skerry_store::{NodeRecord, Preference};

pub(crate) use self::lookout::Lookout;
use self::node_source::{NodeMusic, NodeSource};
pub use self::{awaited::AWAITED_SONG, scrubbed::Scrubbed};
use crate::{
    Assistant,
    node_scan::NodeScan,
    scans::{blocking, briefly},
};

#[derive(Clone)]
pub struct Music(Arc<Assistant>);

type Sources = Vec<(Root, Box<dyn MusicSource + Send>)>;

impl Assistant {
    pub fn music(self: &Arc<Self>) -> Music {
        Music(self.clone())
    }
}

impl Music {
    pub fn has_index(&self) -> bool {
        self.library().exists()
    }

    /// Runs `read`, which must not reach a node, on what the index holds of these nodes.
    pub async fn read<T: Send + 'static>(
        &self,
        nodes: &[NodeRecord],
        read: impl FnOnce(&Catalog) -> Result<T, LibraryError> + Send + 'static,
    ) -> Reply<T> {
        let (library, roots) = (self.library(), self.roots(nodes)?);
        briefly(move || read(&library.catalog(&roots)?)).await
    }

    pub async fn cover(&self, nodes: &[NodeRecord], album: AlbumId) -> Reply<Option<PathBuf>> {
        let (library, roots, sources) = (self.library(), self.roots(nodes)?, self.sources(nodes)?);
        let cover = blocking(move || {
            let catalog = library.catalog(&roots)?;
            let root = catalog.album(album)?.map(|(_, root)| root);
            let source = sources.iter().find(|(known, _)| Some(known) == root);
            source.map(|(_, source)| catalog.cover(album, &**source)).transpose()
        });
        let missing =
            || Problem::new(ErrorCode::NotFound, "There is no such album. `skerry music albums` lists them.");
        cover.await?.ok_or_else(missing)
    }

    fn library(&self) -> Library {
        Library::at(self.0.home.path())
    }

    fn roots(&self, nodes: &[NodeRecord]) -> Reply<Vec<Root>> {
        let mut roots = Vec::new();
        for node in nodes {
            let root = |origin, path: &str| Root {
                node_id: node.id.as_str().to_owned(),
                node_name: node.name.clone(),
                origin,
                path: path.to_owned(),
            };
            if node.remote.is_some() {
                roots.extend([
                    root(MusicOrigin::Node, MUSIC_FOLDER),
                    root(MusicOrigin::Purchase, "Purchases"),
                ]);
            } else {
                let folders = self.0.store.preference(Preference::FOLDERS)?;
                roots.extend(folders.iter().map(|folder| root(MusicOrigin::Folder, &folder.path)));
            }
        }
        Ok(roots)
    }

    /// Making them contacts nothing.
    fn sources(&self, nodes: &[NodeRecord]) -> Reply<Sources> {
        let mut sources = Sources::new();
        for node in nodes {
            let roots = self.roots(std::slice::from_ref(node))?;
            if node.remote.is_some() {
                let music = Arc::new(NodeMusic::new(NodeScan::new(&self.0, node, Category::Media)?));
                for root in roots {
                    let source = NodeSource { music: music.clone(), origin: root.origin };
                    sources.push((root, Box::new(source)));
                }
            } else {
                for root in roots {
                    let source = self.0.folder_to_walk(&root.path)?;
                    sources.push((root, Box::new(source)));
                }
            }
        }
        Ok(sources)
    }
}
