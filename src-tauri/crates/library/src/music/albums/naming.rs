//! What a file's path says where its tags say nothing.

use super::shelves::{shelf_of, without_disc};
use crate::{
    folders::split_path,
    music::{
        Tags,
        tags::{artists_in, year_in},
    },
    text::{key, tidy},
};

/// Gives every track a title, and an artist and numbers where the path has them. The album's name
/// is left to the grouping, which knows the neighbours.
pub(crate) fn complete(mut tags: Tags, path: &str) -> Tags {
    let (folder, name) = split_path(path);
    let (shelf, folder_disc) = shelf_of(folder);
    let mut album_disc = None;
    if let Some(album) = &mut tags.album
        && let (title, Some(disc)) = without_disc(album)
        && !title.is_empty()
    {
        album.truncate(title.len());
        album_disc = Some(disc);
    }
    // Discs that were ripped one by one are each tagged as the first.
    tags.disc = tags.disc.filter(|&disc| disc > 1).or(folder_disc).or(album_disc).or(tags.disc);
    if tags.artists.is_empty() {
        tags.artists.clone_from(&tags.album_artists);
    }
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    let (disc, track, mut title) = numbered(stem);
    // Where discs share a folder, often only "2-01" in a name tells them apart.
    if tags.track == track {
        tags.disc = tags.disc.or(disc);
    }
    if tags.title.is_some() && tags.track.is_some() && !tags.artists.is_empty() {
        return tags;
    }

    let mut artist = folder_names(&shelf).artist;
    if let Some((first, rest)) = title.split_once(" - ")
        && tags.artists.first().map(String::as_str).or(artist).is_none_or(|artist| key(artist) == key(first))
    {
        (artist, title) = (Some(first), rest);
    }
    // The number of "99 Luftballons.mp3" is part of the title.
    if tags.title.as_deref().is_none_or(|title| key(title) != key(stem)) {
        (tags.disc, tags.track) = (tags.disc.or(disc), tags.track.or(track));
    }
    tags.title = tags.title.or_else(|| tidy(title)).or_else(|| tidy(name));
    if tags.artists.is_empty() {
        tags.artists = artist.map(artists_in).unwrap_or_default();
    }
    tags
}

pub(super) struct FolderNames<'a> {
    pub artist: Option<&'a str>,
    pub album: &'a str,
    pub year: Option<u32>,
}

/// From `Artist/Album`, `Artist/1999 - Album` or `Artist - Album`.
pub(super) fn folder_names(shelf: &str) -> FolderNames<'_> {
    let (parent, album) = split_path(shelf);
    let artist = Some(split_path(parent).1).filter(|artist| !artist.is_empty());
    match album.split_once(" - ") {
        Some((year, album)) if year.len() == 4 && year_in(year).is_some() => {
            FolderNames { artist, album, year: year_in(year) }
        }
        Some((first, album)) if artist.is_none_or(|artist| key(artist) == key(first)) => {
            FolderNames { artist: Some(first), album, year: None }
        }
        _ => FolderNames { artist, album, year: None },
    }
}

/// The disc, the track and the rest of "01 Title", "01. Title" or "2-01 - Title".
fn numbered(stem: &str) -> (Option<u32>, Option<u32>, &str) {
    let Some((first, rest)) = leading_number(stem) else { return (None, None, stem) };
    let (disc, track, rest) = match rest.strip_prefix('-').and_then(leading_number) {
        Some((second, rest)) => (Some(first), second, rest),
        None => (None, first, rest),
    };
    match rest.trim_start_matches([' ', '.', '-', '_', ')']) {
        "" => (disc, Some(track), stem),
        title if title.len() < rest.len() => (disc, Some(track), title),
        _ => (None, None, stem),
    }
}

fn leading_number(text: &str) -> Option<(u32, &str)> {
    let (digits, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    Some((digits.parse().ok().filter(|_| digits.len() <= 3)?, rest))
}
