//! The node's music, on either kind of node.

use std::time::Duration;

use skerry_library::{LibraryError, music::Catalog};
use skerry_protocol::{Category, MusicPage};

use super::Context;
use crate::{Scrubbed, tools::ToolError};

/// A first scan of a large node takes longer, and the answer then says that it is not over.
const LONGEST_WAIT: Duration = Duration::from_secs(20);

impl Context {
    /// Whether the index is whole. The desktop keeps it fresh by itself; any other host scans here.
    pub async fn freshen_music(&self) -> Result<bool, ToolError> {
        self.open(Category::Media)?;
        let (music, node) = (self.assistant.music(), [self.record.clone()]);
        if self.has_windows() && music.read(&node, |catalog| Ok(catalog.was_scanned())).await? {
            return Ok(music.progress().is_none());
        }
        let scan = tokio::spawn(async move { music.scan_unless_current(&node[0]).await });
        match tokio::time::timeout(LONGEST_WAIT, scan).await {
            Ok(Ok(scanned)) => Ok(scanned.map(|()| true)?),
            Ok(Err(_)) | Err(_) => Ok(false),
        }
    }

    pub async fn music<T: Scrubbed + Send + 'static>(
        &self,
        read: impl FnOnce(&Catalog) -> Result<MusicPage<T>, LibraryError> + Send + 'static,
    ) -> Result<MusicPage<T>, ToolError> {
        self.open(Category::Media)?;
        let page = self.assistant.music().read(std::slice::from_ref(&self.record), read).await?;
        Ok(page.scrubbed(&self.assistant.scrubber))
    }

    /// Why some of it cannot be played now, if that is so.
    pub async fn music_problem(&self) -> Result<Option<String>, ToolError> {
        self.open(Category::Media)?;
        let places = self
            .assistant
            .music()
            .read(std::slice::from_ref(&self.record), |catalog| catalog.places())
            .await?;
        Ok(places
            .into_iter()
            .filter(|place| self.is_archipelago() || place.tracks > 0)
            .find_map(|place| place.problem))
    }
}
