//! Puts an album's files in playing order, and makes one track of the copies in different formats.

use super::Song;
use crate::{
    folders::{extension, split_path},
    music::formats::is_lossless,
    text::key,
};

/// Encoders pad differently, but another take of a song differs by more.
const LENGTH_TOLERANCE_MILLIS: u32 = 5000;
/// How many namesakes back a copy is looked for, so that thousands of "Untitled" stay linear.
const NEAREST: usize = 32;

pub(super) fn merge<F>(mut songs: Vec<Song<F>>) -> Vec<Vec<Song<F>>> {
    let number = |song: &Song<F>| (song.tags.disc.unwrap_or(1), song.tags.track.unwrap_or(u32::MAX));
    let title = |song: &Song<F>| song.tags.title.as_deref().map(key);
    songs.sort_by(|a, b| {
        let by_title = || title(a).cmp(&title(b));
        number(a).cmp(&number(b)).then_with(by_title).then_with(|| a.path.cmp(&b.path))
    });
    let mut tracks: Vec<Vec<Song<F>>> = Vec::with_capacity(songs.len());
    for song in songs {
        let is_namesake = |other: &Song<F>| number(other) == number(&song) && title(other) == title(&song);
        let mut namesakes =
            tracks.iter_mut().rev().take(NEAREST).take_while(|copies| is_namesake(&copies[0]));
        match namesakes.find(|copies| copies.iter().all(|other| are_copies(other, &song))) {
            Some(copies) => {
                copies.push(song);
                copies.sort_by_key(|copy| !is_lossless(&copy.path));
            }
            None => tracks.push(vec![song]),
        }
    }
    // A record's "A1" and "B2" are no numbers, and only the files' names keep their order.
    tracks.sort_by(|a, b| {
        let by_name = || split_path(&a[0].path).1.cmp(split_path(&b[0].path).1);
        number(&a[0]).cmp(&number(&b[0])).then_with(by_name)
    });
    tracks
}

fn are_copies<F>(a: &Song<F>, b: &Song<F>) -> bool {
    let is_other_format = !extension(&a.path).eq_ignore_ascii_case(extension(&b.path))
        || split_path(&a.path).0 != split_path(&b.path).0;
    let artists = a.tags.artists.first().zip(b.tags.artists.first());
    is_other_format
        && artists.is_none_or(|(a, b)| key(a) == key(b))
        && a.tags.millis.zip(b.tags.millis).is_none_or(|(a, b)| a.abs_diff(b) <= LENGTH_TOLERANCE_MILLIS)
}
