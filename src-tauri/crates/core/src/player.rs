//! What the window's player keeps in the core. A kept item is shown again only while its source may be.

use serde::Serialize;
use skerry_protocol::{
    ErrorCode, MAX_LIST_ITEMS, MediaRef, PlayerState, Problem, Queued, ReplayGain, Reply, ResumePoint,
    TrackId,
};
use skerry_store::{Preference, StoreError};

use crate::Door;

const MOST_ITEM_BYTES: usize = 8 * 1024;

impl Door {
    pub(crate) async fn saved_player(&self) -> Reply<PlayerState> {
        let store = &self.core.assistant.store;
        let queue = store.preference(Preference::QUEUE)?;
        let shown = self.which_show(queue.iter().map(|entry| entry.item.media.clone()).collect()).await?;
        Ok(PlayerState {
            queue: queue
                .into_iter()
                .zip(shown)
                .filter_map(|(entry, is_shown)| is_shown.then_some(entry))
                .collect(),
            playback: store.preference(Preference::PLAYBACK)?,
        })
    }

    pub(crate) fn keep_queue(&self, queue: Vec<Queued>) -> Reply<()> {
        check_items(queue.iter())?;
        Ok(self.core.assistant.store.jot_preference(Preference::QUEUE, queue)?)
    }

    pub(crate) async fn which_show(&self, media: Vec<MediaRef>) -> Reply<Vec<bool>> {
        check_items(media.iter())?;
        self.core.assistant.which_show(&media, self.manages_folders()).await
    }

    pub(crate) async fn where_left(&self, media: Vec<MediaRef>) -> Reply<Vec<Option<ResumePoint>>> {
        let shown = self.which_show(media.clone()).await?;
        let store = &self.core.assistant.store;
        media
            .iter()
            .zip(shown)
            .map(|(media, is_shown)| Ok(store.resume_point(media)?.filter(|_| is_shown)))
            .collect()
    }

    pub(crate) fn keep_resume_point(&self, media: &MediaRef, point: Option<ResumePoint>) -> Reply<()> {
        check_items([media].into_iter())?;
        Ok(self.core.assistant.store.set_resume_point(media, point)?)
    }

    pub(crate) async fn gain_of(&self, id: TrackId) -> Reply<ReplayGain> {
        let (music, nodes) = (self.core.assistant.music(), self.music_nodes(None)?);
        let track = music.read(&nodes, move |catalog| catalog.track(id)).await?;
        Ok(track.map(|track| track.replay_gain).unwrap_or_default())
    }
}

/// The window writes these records itself, so their size is not to be trusted.
pub(crate) fn check_items<'a, T: Serialize + 'a>(
    mut items: impl ExactSizeIterator<Item = &'a T>,
) -> Reply<()> {
    if items.len() > MAX_LIST_ITEMS {
        return Err(StoreError::ListTooLong.into());
    }
    if items.any(|item| serde_json::to_vec(item).is_ok_and(|json| json.len() > MOST_ITEM_BYTES)) {
        let message = format!(
            "An item's names take more than {} KiB, which is the limit. Shorten its tags.",
            MOST_ITEM_BYTES / 1024
        );
        return Err(Problem::new(ErrorCode::Limit, message));
    }
    Ok(())
}
