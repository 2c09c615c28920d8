//! A playlist's songs between two computers. A track's id means nothing in another index, so a song
//! travels as the end of its path, and keeps its place unseen until a scan finds it.

use std::collections::HashMap;

use skerry_protocol::{MediaRef, Playable, Reply, Track, TrackId, Update};

use super::Music;

/// No track has this id.
pub const AWAITED_SONG: MediaRef = MediaRef::Track { id: TrackId(0) };
/// Enough for an artist, an album and a file, or an album, a disc and a file.
const PATH_PARTS: usize = 3;

impl Music {
    /// The items, with each song as another computer can look for it.
    pub async fn portable(&self, mut items: Vec<Playable>) -> Reply<Vec<Playable>> {
        if !self.has_index() {
            return Ok(items);
        }
        self.read(self.0.fleet.nodes()?.all(), move |catalog| {
            for item in &mut items {
                if let MediaRef::Track { id } = item.media
                    && let Some(track) = catalog.track(id)?
                {
                    let mut parts: Vec<_> = backwards(&track.path).take(PATH_PARTS).collect();
                    parts.reverse();
                    item.file_name = parts.join("/");
                }
            }
            Ok(items)
        })
        .await
    }

    /// Puts the tracks that are indexed now in the places that wait for them.
    pub async fn find_awaited(&self) -> Reply<()> {
        let awaited = self.0.store.playlist_items_of(&AWAITED_SONG)?;
        if awaited.is_empty() || !self.has_index() {
            return Ok(());
        }
        let names = awaited.iter().map(|item| file_name(&item.file_name).to_owned()).collect();
        let nodes = self.0.fleet.nodes()?;
        let tracks = self.read(nodes.all(), move |catalog| catalog.tracks_in_files_named(&names)).await?;
        let mut by_name = HashMap::<_, Vec<_>>::new();
        for track in &tracks {
            for source in &track.sources {
                by_name.entry(file_name(&source.path)).or_default().push((track, source.path.as_str()));
            }
        }
        self.0.store.mend_playlist_items(&AWAITED_SONG, |item| {
            let namesakes = by_name.get(file_name(&item.file_name))?.iter();
            let fitting = namesakes.filter_map(|&(track, path)| Some((likeness(item, track, path)?, track)));
            let (_, track) = fitting.max_by_key(|&(likeness, _)| likeness)?;
            // By its titles a later import knows the playlist again.
            Some(Playable { title: item.title.clone(), ..track.clone().playable() })
        })?;
        self.0.screen.update(Update::Playlists);
        Ok(())
    }
}

/// `None` if it may well be another song: many albums have an untagged `01.flac`.
fn likeness(item: &Playable, track: &Track, path: &str) -> Option<(usize, bool)> {
    let shared = backwards(&item.file_name).zip(backwards(path)).take_while(|(a, b)| a == b).count();
    let found = track.clone().playable();
    let has_same_names = (&found.title, &found.artist) == (&item.title, &item.artist);
    let is_same = shared >= PATH_PARTS || has_same_names && (shared > 1 || item.artist.is_some());
    is_same.then_some((shared, has_same_names))
}

fn backwards(path: &str) -> impl Iterator<Item = &str> {
    path.rsplit(['/', '\\'])
}

fn file_name(path: &str) -> &str {
    backwards(path).next().unwrap_or_default()
}
