//! Takes secrets out of tags before they are indexed.

use std::{borrow::Cow, collections::HashSet};

use skerry_protocol::MusicBrainzIds;
use skerry_scrub::Scrubber;

use super::Tags;

/// For the files of one shelf, which mostly repeat their album's names.
pub(in crate::music) struct TagScrubber<'a> {
    scrubber: &'a Scrubber,
    harmless: HashSet<String>,
}

impl<'a> TagScrubber<'a> {
    pub fn new(scrubber: &'a Scrubber) -> Self {
        Self { scrubber, harmless: HashSet::new() }
    }

    pub fn scrubbed(&mut self, mut tags: Tags) -> Tags {
        let Tags { title, artists, album, album_artists, genres, sort, musicbrainz, .. } = &mut tags;
        let sort = sort
            .iter_mut()
            .flat_map(|sort| [&mut sort.title, &mut sort.artist, &mut sort.album, &mut sort.album_artist]);
        let ids = musicbrainz.iter_mut().flat_map(|ids| {
            let MusicBrainzIds { recording, track, release, release_group, artist, album_artist } =
                &mut **ids;
            [recording, track, release, release_group, artist, album_artist]
        });
        let odd_ids = ids.flatten().filter(|id| !is_uuid(id));
        let lists = [artists, album_artists, genres].into_iter().flatten();
        for text in [title, album].into_iter().chain(sort).flatten().chain(lists).chain(odd_ids) {
            if self.harmless.contains(text) {
                continue;
            }
            match self.scrubber.secrets(text) {
                Cow::Borrowed(_) => drop(self.harmless.insert(text.clone())),
                Cow::Owned(scrubbed) => *text = scrubbed,
            }
        }
        tags
    }
}

fn is_uuid(text: &str) -> bool {
    text.split('-').map(str::len).eq([8, 4, 4, 4, 12])
        && text.chars().all(|c| c == '-' || c.is_ascii_hexdigit())
}
