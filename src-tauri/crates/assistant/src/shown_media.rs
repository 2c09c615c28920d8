//! The queue and the playlists hold names, so each item is checked against the grants before it is shown again.

use std::{collections::HashSet, sync::Arc};

use skerry_protocol::{Category, MediaRef, Playable, Reply};
use skerry_store::NodeRecord;

use crate::Assistant;

impl Assistant {
    /// With `None` in the place of each that may not be shown.
    pub async fn shown_of(
        self: &Arc<Self>,
        items: Vec<Playable>,
        sees_folders: bool,
    ) -> Reply<Vec<Option<Playable>>> {
        let media: Vec<_> = items.iter().map(|item| item.media.clone()).collect();
        let shown = self.which_show(&media, sees_folders).await?;
        Ok(items.into_iter().zip(shown).map(|(item, is_shown)| is_shown.then_some(item)).collect())
    }

    /// For each, whether it is open to the owner's screen, and if it is a track, is still in the index.
    /// `sees_folders` is for a door that needs no grant for this computer's music.
    pub async fn which_show(self: &Arc<Self>, media: &[MediaRef], sees_folders: bool) -> Reply<Vec<bool>> {
        let (nodes, purchases) = (self.fleet.nodes()?, self.store.purchases()?);
        let has_media = |node: &NodeRecord| node.is_open(Category::Media);
        let track_id = |media: &MediaRef| if let MediaRef::Track { id } = media { Some(*id) } else { None };
        let tracks: Vec<_> = media.iter().filter_map(track_id).collect();
        let mut indexed = HashSet::new();
        if !tracks.is_empty() {
            let (music, mut open) = (self.music(), nodes.all().to_vec());
            open.retain(|node| has_media(node) || sees_folders && node.remote.is_none());
            let found = music.read(&open, move |catalog| {
                let found = tracks.into_iter().filter_map(|id| catalog.track(id).transpose());
                found.map(|track| Ok(track?.id)).collect()
            });
            indexed = found.await?;
        }
        let shows = |media: &MediaRef| match media {
            MediaRef::Track { id } => indexed.contains(id),
            MediaRef::File { node, .. } => {
                nodes.named(node).is_some_and(|node| has_media(node) || node.is_open(Category::Files))
            }
            MediaRef::Shared { node, .. } | MediaRef::Peer { node, .. } => {
                nodes.named(node).is_some_and(has_media)
            }
            MediaRef::Owned { id } => {
                purchases.iter().any(|one| one.id == *id && nodes.get(&one.node).is_none_or(has_media))
            }
        };
        Ok(media.iter().map(shows).collect())
    }
}
