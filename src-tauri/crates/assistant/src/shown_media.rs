//! The queue and the playlists hold names, so each item is checked against the grants before it is shown again.

use std::{collections::HashSet, sync::Arc};

use skerry_protocol::{MediaRef, Playable, Reply};
use skerry_store::{NodeRecord, name_key};

use crate::Assistant;

impl Assistant {
    /// With `None` in the place of each that may not be shown.
    pub async fn shown_of(
        self: &Arc<Self>,
        open: &[NodeRecord],
        items: Vec<Playable>,
    ) -> Reply<Vec<Option<Playable>>> {
        let media: Vec<_> = items.iter().map(|item| item.media.clone()).collect();
        let shown = self.which_show(open, &media).await?;
        Ok(items.into_iter().zip(shown).map(|(item, is_shown)| is_shown.then_some(item)).collect())
    }

    /// For each, whether it comes from one of the `open` nodes, and if it is a track, is still in the index.
    pub async fn which_show(self: &Arc<Self>, open: &[NodeRecord], media: &[MediaRef]) -> Reply<Vec<bool>> {
        let track_id = |media: &MediaRef| if let MediaRef::Track { id } = media { Some(*id) } else { None };
        let tracks: Vec<_> = media.iter().filter_map(track_id).collect();
        let mut indexed = HashSet::new();
        if !tracks.is_empty() {
            let music = self.music();
            let found = music.read(open, move |catalog| {
                tracks
                    .into_iter()
                    .filter_map(|id| catalog.track(id).transpose())
                    .map(|track| Ok(track?.id))
                    .collect()
            });
            indexed = found.await?;
        }
        let shows = |media: &MediaRef| match media {
            MediaRef::Track { id } => indexed.contains(id),
            MediaRef::File { node, .. } | MediaRef::Shared { node, .. } | MediaRef::Peer { node, .. } => {
                open.iter().any(|record| name_key(&record.name) == name_key(node))
            }
            MediaRef::Owned { .. } => !open.is_empty(),
        };
        Ok(media.iter().map(shows).collect())
    }
}
