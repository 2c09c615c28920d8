//! The music library as a door may see it.

use std::path::PathBuf;

use skerry_assistant::{Caller, Scan, Scrubbed};
use skerry_library::{LibraryError, music::Catalog};
use skerry_protocol::{AlbumId, Category, MusicPage, MusicPlace, MusicQuery, MusicStatus, Reply, ScanReport};
use skerry_store::NodeRecord;

use crate::{Door, access::closed};

impl Door {
    /// A JPEG in the data folder, or `None` for an album with no cover.
    pub async fn cover_file(&self, album: AlbumId) -> Reply<Option<PathBuf>> {
        self.core.assistant.music().cover(&self.music_nodes(None)?, album).await
    }

    pub(crate) async fn read_music<T: Scrubbed + Send + 'static>(
        &self,
        query: MusicQuery,
        read: impl FnOnce(&Catalog, &MusicQuery) -> Result<MusicPage<T>, LibraryError> + Send + 'static,
    ) -> Reply<MusicPage<T>> {
        let (assistant, nodes) = (&self.core.assistant, self.music_nodes(query.node.as_deref())?);
        let page = assistant.music().read(&nodes, move |catalog| read(catalog, &query)).await?;
        // A script needs exact paths.
        Ok(if self.manages_folders() { page } else { page.scrubbed(&assistant.scrubber) })
    }

    pub(crate) async fn scan_now(&self, node: Option<&str>, reindex: bool) -> Reply<ScanReport> {
        let nodes = self.music_nodes(node)?;
        let depth = if reindex { Scan::Everything } else { Scan::Changes };
        let read = self.core.assistant.music().scan(&nodes, depth).await?;
        Ok(ScanReport { read, places: self.music_places(&nodes).await? })
    }

    pub(crate) async fn describe_music(&self) -> Reply<MusicStatus> {
        let scan = self.core.assistant.music().progress();
        Ok(MusicStatus { scan, places: self.music_places(&self.music_nodes(None)?).await? })
    }

    async fn music_places(&self, nodes: &[NodeRecord]) -> Reply<Vec<MusicPlace>> {
        let music = self.core.assistant.music();
        if music.has_index() { music.read(nodes, |catalog| catalog.places()).await } else { Ok(Vec::new()) }
    }

    /// The named node, or all that this door may see.
    pub(crate) fn music_nodes(&self, name: Option<&str>) -> Reply<Vec<NodeRecord>> {
        let mut nodes = match name {
            Some(_) => vec![self.core.record(name)?],
            None => self.core.assistant.fleet.nodes()?.all().to_vec(),
        };
        nodes.retain(|node| {
            node.is_open(Category::Media) || (node.remote.is_none() && self.manages_folders())
        });
        if nodes.is_empty() {
            return Err(closed(Category::Media, name.unwrap_or("every node")));
        }
        Ok(nodes)
    }

    /// Such a door may see what the scan of those folders found, with no grant. A node's music always needs one.
    pub(crate) fn manages_folders(&self) -> bool {
        matches!(self.caller, Caller::SettingsWindow | Caller::CommandLine)
    }
}
