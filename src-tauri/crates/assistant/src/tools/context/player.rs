//! The player in the owner's window, and the playlists.

use skerry_protocol::{Category, ErrorCode, Playable, PlayerOrder, Problem};

use super::Context;
use crate::tools::ToolError;

impl Context {
    /// What the player could do now. It fails if there is no window to play in.
    pub fn player_orders(&self) -> Result<Vec<PlayerOrder>, ToolError> {
        if !self.has_windows() {
            let message =
                "The desktop app is not running, so there is no player. Start skerry-desktop first.";
            return Err(Problem::new(ErrorCode::Desktop, message).into());
        }
        Ok(self.assistant.screen.player_orders.lock().clone())
    }

    /// This node, then every other whose media the caller may see. Their reads count as this call's.
    pub fn everywhere_with_media(&self) -> Result<Vec<Self>, ToolError> {
        let nodes = self.assistant.nodes_for(&self.request.audience)?;
        let mut all = vec![self.clone()];
        for record in nodes.all().iter().filter(|record| record.id != self.record.id) {
            if self.request.audience.sees(record, Category::Media) {
                all.push(Self {
                    node: self.assistant.fleet.client(record)?,
                    record: record.clone(),
                    ..self.clone()
                });
            }
        }
        Ok(all)
    }

    /// The items of the playlist of this name. They may be any node's, so they are for the screen alone.
    pub async fn playlist(&self, name: &str) -> Result<Vec<Playable>, ToolError> {
        self.open(Category::Media)?;
        let store = &self.assistant.store;
        let Some(playlist) = store.playlists()?.into_iter().find(|playlist| playlist.is_named(name)) else {
            return Ok(Vec::new());
        };
        let (_, items) = store.playlist(playlist.id)?;
        Ok(self.assistant.shown_of(items, false).await?.into_iter().flatten().collect())
    }
}
