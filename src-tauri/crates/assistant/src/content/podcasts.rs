//! The podcasts in the music index: audio with that genre, or in a folder of that name.

use std::path::Path;

use skerry_library::folders::split_path;
use skerry_protocol::{ContentItem, MediaKind, MediaRef, MusicOrigin, Price, Reply, Track, names_podcasts};
use skerry_store::NodeRecord;

use super::{Content, Source, source::key};
use crate::Scrubbed;

const PODCAST: &str = "podcast";

impl Content {
    pub(super) async fn indexed_podcasts(&self, nodes: &[NodeRecord]) -> Reply<Vec<Track>> {
        let music = self.0.music();
        if !music.has_index() {
            return Ok(Vec::new());
        }
        let mut tracks = music.read(nodes, |catalog| catalog.tracks_mentioning(PODCAST)).await?;
        tracks.retain(|track| track.podcast);
        Ok(tracks)
    }

    /// Takes out of `tracks` those that are in this source.
    pub(super) fn podcasts_in(
        &self,
        node: &str,
        source: &Source,
        tracks: &mut Vec<Track>,
    ) -> Vec<ContentItem> {
        let is_here = |track: &mut Track| {
            track.node == node
                && match (source, track.sources[0].origin) {
                    (Source::Folder(folder), MusicOrigin::Folder) => {
                        Path::new(&track.path).starts_with(&folder.path)
                    }
                    (Source::Files, MusicOrigin::Node) | (Source::Purchases, MusicOrigin::Purchase) => true,
                    _ => false,
                }
        };
        let episode = |track: Track| {
            let (media, track) = (MediaRef::Track { id: track.id }, track.scrubbed(&self.0.scrubber));
            ContentItem {
                key: key(&media),
                media: Some(media),
                kind: MediaKind::Podcast,
                file_name: split_path(&track.path).1.to_owned(),
                title: track.title,
                year: track.year,
                // With no tag, the index takes the folder above the show for its artist.
                artist: track.artists.into_iter().find(|artist| !names_podcasts(artist)),
                album: Some(track.album_id),
                collection: Some(track.album),
                description: None,
                size_bytes: track.sources[0].size_bytes,
                duration_secs: track.duration_secs,
                added: None,
                price: if *source == Source::Purchases { Price::Owned } else { Price::Free },
                artwork: None,
                source: source.id(node),
            }
        };
        tracks.extract_if(.., is_here).map(episode).collect()
    }
}
