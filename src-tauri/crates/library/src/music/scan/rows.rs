//! A shelf as it will be stored. All the text work is done here, off the one thread that writes.

use std::collections::{BTreeMap, HashSet};

use skerry_protocol::is_podcast;

use super::stored::Ids;
use crate::{
    digest::Digest,
    music::{Root, albums::Grouped},
    text::{fold, fold_into, key},
};

pub(super) struct ShelfRows {
    pub root: i64,
    pub stored_id: Option<i64>,
    pub path: String,
    pub drive: String,
    pub digest: i64,
    pub is_settled: bool,
    pub pictures: Option<String>,
    pub skipped: Option<String>,
    pub albums: Vec<AlbumRows>,
    /// How many files had their tags read.
    pub read: u32,
}

pub(super) struct AlbumRows {
    pub title: String,
    pub artist: Option<String>,
    pub year: Option<u32>,
    pub compilation: bool,
    pub podcast: bool,
    pub tracks: usize,
    pub discs: usize,
    pub millis: u64,
    pub sort: String,
    pub heading: String,
    pub lines: String,
    pub credits: Vec<Credit>,
    /// Each with its position and its path, the copies of a track together.
    pub files: Vec<(usize, String, FileRow)>,
}

pub(super) struct FileRow {
    pub size: u64,
    pub version: Option<i64>,
    pub identity: Option<i64>,
    pub likeness: i64,
    pub tags: String,
    pub ids: Option<Ids>,
}

pub(super) struct Credit {
    pub artist: i64,
    pub name: String,
    pub words: String,
    pub sort: String,
    pub tracks: u32,
}

impl AlbumRows {
    pub fn new(album: Grouped<FileRow>, root: &Root) -> Self {
        let (artist, tags) = (album.artist(), album.best_tags());
        let sort_names = || tags.clone().filter_map(|tags| tags.sort.as_deref());
        let artist_sort = sort_names().find_map(|sort| sort.album_artist.as_deref()).or(artist.as_deref());
        let title_sort = sort_names().find_map(|sort| sort.album.as_deref()).unwrap_or(&album.title);
        let year = album.year.unwrap_or_default();
        let genres = shared_genres(&album);
        let (sort, heading) = (
            // An album by nobody goes last.
            format!("{}\t{year:04}\t{}", artist_sort.map_or(char::MAX.into(), sort_key), fold(title_sort)),
            [&album.title, artist.as_deref().unwrap_or_default(), &genres.join(" ")].map(fold).join("\t"),
        );
        let discs = tags.clone().map(|tags| tags.disc.unwrap_or(1)).collect::<HashSet<_>>().len();
        let millis = tags.filter_map(|tags| tags.millis).map(u64::from).sum();
        let (lines, credits) = (lines(&album, &genres), credits(&album));
        let podcast = album
            .tracks
            .iter()
            .all(|copies| is_podcast(&root.full_path(&copies[0].path), &copies[0].tags.genres));
        let Grouped { title, year, compilation, tracks, .. } = album;
        let count = tracks.len();
        let files = tracks.into_iter().enumerate().flat_map(|(position, copies)| {
            copies.into_iter().map(move |song| (position, song.path, song.file))
        });
        let files = files.collect();
        Self {
            title,
            artist,
            year,
            compilation,
            podcast,
            tracks: count,
            discs,
            millis,
            sort,
            heading,
            lines,
            credits,
            files,
        }
    }
}

/// Those that every track has.
fn shared_genres(album: &Grouped<FileRow>) -> Vec<&str> {
    let first = album.best_tags().take(1).flat_map(|tags| &tags.genres);
    first
        .filter(|genre| album.best_tags().all(|tags| tags.genres.contains(genre)))
        .map(String::as_str)
        .collect()
}

/// The title, then after tabs whatever the album's heading does not already say.
fn lines(album: &Grouped<FileRow>, album_genres: &[&str]) -> String {
    let mut lines = String::new();
    for tags in album.best_tags() {
        fold_into(&mut lines, tags.title.as_deref().unwrap_or_default());
        let genres = tags.genres.iter().filter(|genre| !album_genres.contains(&genre.as_str()));
        for name in tags.artists.iter().filter(|artist| !album.artists.contains(artist)).chain(genres) {
            lines.push('\t');
            fold_into(&mut lines, name);
        }
        lines.push('\n');
    }
    lines
}

fn credits(album: &Grouped<FileRow>) -> Vec<Credit> {
    let mut spellings: BTreeMap<&str, (u32, Option<&str>)> =
        album.artists.iter().map(|name| (name.as_str(), (0, None))).collect();
    for tags in album.best_tags() {
        // A sort name covers the whole credit, so it is no one artist's if there are several.
        let sort =
            tags.sort.as_ref().filter(|_| tags.artists.len() == 1).and_then(|sort| sort.artist.as_deref());
        for name in &tags.artists {
            let (count, known) = spellings.entry(name).or_default();
            (*count, *known) = (*count + 1, known.or(sort));
        }
    }
    let mut spellings: Vec<_> = spellings.into_iter().collect();
    spellings.sort_by_key(|(_, (count, _))| std::cmp::Reverse(*count));
    let mut credits = BTreeMap::new();
    for (name, (count, sort)) in spellings {
        // 53 bits, which a JavaScript number holds.
        let artist = (Digest::EMPTY.text(&key(name)).finish().cast_unsigned() >> 11).cast_signed();
        let credit = credits.entry(artist).or_insert_with(|| Credit {
            artist,
            name: name.to_owned(),
            words: fold(name),
            sort: sort_key(sort.unwrap_or(name)),
            tracks: 0,
        });
        credit.tracks += count;
    }
    credits.into_values().collect()
}

fn sort_key(artist: &str) -> String {
    let folded = fold(artist);
    folded.strip_prefix("the ").map(str::to_owned).unwrap_or(folded)
}
