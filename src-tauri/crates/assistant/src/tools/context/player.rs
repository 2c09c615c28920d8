//! The player in the owner's window, and the playlists.

use skerry_protocol::{Category, ErrorCode, MediaRef, Playable, PlayerOrder, Playlist, Problem};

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

    pub fn playlists(&self) -> Result<Vec<Playlist>, ToolError> {
        self.open(Category::Media)?;
        Ok(self.assistant.store.playlists()?)
    }

    /// The items that may be named in a result. A playlist spans nodes, so the caller must see the
    /// media of each node on which the owner's screen does.
    pub async fn playlist_to_tell(&self, name: &str) -> Result<Vec<Playable>, ToolError> {
        let (nodes, purchases) = (self.assistant.fleet.nodes()?, self.assistant.store.purchases()?);
        let open: Vec<_> = nodes.all().iter().filter(|node| node.is_open(Category::Media)).collect();
        let narrowed = self.assistant.nodes_for(&self.request.audience)?;
        for node in &open {
            let out_of_scope = || {
                ToolError::OutOfScope(
                    "A playlist spans nodes, and this token may not see them all. Ask for songs by name."
                        .into(),
                )
            };
            Self { record: narrowed.get(&node.id).ok_or_else(out_of_scope)?.clone(), ..self.clone() }
                .open(Category::Media)?;
        }
        let mut items = self.playlist(name).await?;
        // The screen also shows a file whose node has only its files open, and what a removed node bought.
        items.retain(|item| match &item.media {
            MediaRef::File { node, .. } => {
                nodes.named(node).is_some_and(|node| open.iter().any(|open| open.id == node.id))
            }
            MediaRef::Owned { id } => {
                purchases.iter().any(|one| one.id == *id && nodes.get(&one.node).is_some())
            }
            MediaRef::Track { .. } | MediaRef::Shared { .. } | MediaRef::Peer { .. } => true,
        });
        Ok(items)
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
