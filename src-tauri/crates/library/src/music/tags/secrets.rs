//! Takes secrets out of tags before they are indexed.

use std::{borrow::Cow, collections::HashSet};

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
        let Tags { title, artists, album, album_artists, genres, sort, .. } = &mut tags;
        let sort = sort
            .iter_mut()
            .flat_map(|sort| [&mut sort.title, &mut sort.artist, &mut sort.album, &mut sort.album_artist]);
        let lists = [artists, album_artists, genres].into_iter().flatten();
        for text in [title, album].into_iter().chain(sort).flatten().chain(lists) {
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
