//! Turns one shelf's files into albums and tracks as people expect them. No I/O.

mod copies;
mod credit;
mod grouping;
mod naming;
mod shelves;

pub(super) use grouping::group;
pub(super) use naming::complete;
pub(super) use shelves::shelf_of;

use super::Tags;

/// One file, with its tags [`complete`]d. `F` is whatever the caller needs back.
pub(super) struct Song<F> {
    pub path: String,
    pub tags: Tags,
    pub file: F,
}

pub(super) struct Grouped<F> {
    pub title: String,
    /// Empty if nothing says, and for a compilation of many.
    pub artists: Vec<String>,
    pub compilation: bool,
    pub year: Option<u32>,
    /// In playing order, each with its copies, best first.
    pub tracks: Vec<Vec<Song<F>>>,
}

impl<F> Grouped<F> {
    pub fn artist(&self) -> Option<String> {
        match self.artists.as_slice() {
            [] => self.compilation.then(|| "Various Artists".to_owned()),
            artists => Some(artists.join(", ")),
        }
    }

    pub fn best_tags(&self) -> impl Iterator<Item = &Tags> + Clone {
        self.tracks.iter().map(|copies| &copies[0].tags)
    }
}

/// The first of the values that occur most.
pub(super) fn most_common<T: Ord + Copy>(values: impl Iterator<Item = T>) -> Option<T> {
    let mut values: Vec<_> = values.enumerate().map(|(index, value)| (value, index)).collect();
    values.sort_unstable();
    let runs = values.chunk_by(|a, b| a.0 == b.0);
    runs.max_by_key(|run| (run.len(), std::cmp::Reverse(run[0].1))).map(|run| run[0].0)
}
