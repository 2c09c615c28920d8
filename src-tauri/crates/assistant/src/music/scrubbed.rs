//! Tags and paths are outside text, so they pass the scrubber on their way to a model or the chat window.

use std::borrow::Cow;

use skerry_protocol::{Album, Artist, MusicPage, SortNames, Track};
use skerry_scrub::Scrubber;

pub trait Scrubbed: Sized {
    fn texts(&mut self) -> Vec<&mut String>;

    fn scrubbed(mut self, scrubber: &Scrubber) -> Self {
        for text in self.texts() {
            if let Cow::Owned(clean) = scrubber.outside_text(text) {
                *text = clean;
            }
        }
        self
    }
}

impl<T: Scrubbed> Scrubbed for MusicPage<T> {
    fn texts(&mut self) -> Vec<&mut String> {
        self.items.iter_mut().flat_map(T::texts).collect()
    }
}

impl Scrubbed for Track {
    fn texts(&mut self) -> Vec<&mut String> {
        let SortNames { title, artist, album, album_artist } = &mut self.sort;
        let optional = [title, artist, album, album_artist, &mut self.album_artist];
        let mut texts = vec![&mut self.title, &mut self.album, &mut self.path];
        texts.extend(self.artists.iter_mut().chain(&mut self.genres).chain(optional.into_iter().flatten()));
        texts.extend(self.sources.iter_mut().map(|source| &mut source.path));
        texts
    }
}

impl Scrubbed for Album {
    fn texts(&mut self) -> Vec<&mut String> {
        [&mut self.title].into_iter().chain(&mut self.artist).collect()
    }
}

impl Scrubbed for Artist {
    fn texts(&mut self) -> Vec<&mut String> {
        vec![&mut self.name]
    }
}
