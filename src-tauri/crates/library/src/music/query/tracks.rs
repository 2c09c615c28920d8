use std::{collections::HashMap, mem, ops::Range};

use rusqlite::{OptionalExtension, params};
use skerry_protocol::{
    Album, AlbumId, MusicOrder, MusicPage, MusicQuery, Track, TrackId, TrackSource, is_podcast,
};

use super::{Catalog, name_in, page_range, sort_page};
use crate::{
    database::json_column,
    error::Result,
    folders::extension,
    music::{Root, Tags, albums::complete},
    text::Words,
};

impl Catalog<'_> {
    /// Album by album in playing order. A search puts first those whose titles match best.
    pub fn tracks(&self, query: &MusicQuery, album: Option<AlbumId>) -> Result<MusicPage<Track>> {
        let words = Words::of(&query.text);
        if !words.is_empty() || query.order == Some(MusicOrder::Title) {
            let found = self.search(&words, album, query)?;
            let shown = found.get(page_range(query, found.len())).unwrap_or_default();
            return self.page_of(shown.iter().map(|&(id, at)| (id, at..at + 1)), found.len());
        }
        let albums = match album {
            Some(id) => self.album(id)?.map(|(album, _)| (id, album.tracks as usize)).into_iter().collect(),
            None => self.albums_in_order(None, query.order)?,
        };
        let total = albums.iter().map(|(_, count)| count).sum();
        let (wanted, mut passed) = (page_range(query, total), 0);
        let runs = albums.into_iter().map(|(id, count)| {
            let position = |index: usize| index.saturating_sub(passed).min(count);
            let run = position(wanted.start)..position(wanted.end);
            passed += count;
            (id, run)
        });
        self.page_of(runs.filter(|(_, run)| !run.is_empty()), total)
    }

    /// Each run is some positions of one album.
    fn page_of(
        &self,
        runs: impl Iterator<Item = (AlbumId, Range<usize>)>,
        total: usize,
    ) -> Result<MusicPage<Track>> {
        let (mut items, mut current) = (Vec::new(), None::<(Album, &Root)>);
        for (id, positions) in runs {
            if current.as_ref().is_none_or(|(album, _)| album.id != id) {
                current = self.album(id)?;
            }
            if let Some((album, root)) = &current {
                items.extend(self.tracks_at(album, root, positions)?);
            }
        }
        Ok(MusicPage { items, total: total as u32 })
    }

    pub fn track(&self, id: TrackId) -> Result<Option<Track>> {
        let mut select = self.db.prepare_cached("SELECT album, position FROM files WHERE track = ?")?;
        let found = select.query_row([id.0], |row| <(i64, usize)>::try_from(row)).optional()?;
        let Some((album, position)) = found else { return Ok(None) };
        let Some((album, root)) = self.album(AlbumId(album))? else { return Ok(None) };
        Ok(self.tracks_at(&album, root, position..position + 1)?.pop())
    }

    /// Every match, of which only those on the query's page are in order.
    fn search(
        &self,
        words: &Words,
        only: Option<AlbumId>,
        query: &MusicQuery,
    ) -> Result<Vec<(AlbumId, usize)>> {
        let mut albums = self.album_texts(|heading, lines| words.are_in(&[heading, lines]))?;
        albums.retain(|album| only.is_none_or(|only| only == album.id));
        if let Some(MusicOrder::Year | MusicOrder::Added) = query.order {
            let ordered = self.albums_in_order(None, query.order)?.into_iter().enumerate();
            let places: HashMap<_, _> = ordered.map(|(place, (id, _))| (id, place)).collect();
            albums.sort_unstable_by_key(|album| places.get(&album.id));
        } else {
            albums.sort_unstable_by(|a, b| (&a.heading, a.id.0).cmp(&(&b.heading, b.id.0)));
        }

        let mut found = Vec::new();
        for (place, album) in albums.iter().enumerate() {
            let lines = album.lines.lines().enumerate();
            for (position, line) in lines.filter(|(_, line)| words.are_in(&[album.heading.as_str(), line])) {
                let (rank, title) = match query.order {
                    None => (words.rank(name_in(line)), ""),
                    Some(MusicOrder::Title) => (0, name_in(line)),
                    Some(MusicOrder::Year | MusicOrder::Added) => (0, ""),
                };
                found.push((rank, title, place as u32, position as u32));
            }
        }
        sort_page(&mut found, query);
        Ok(found.into_iter().map(|(.., place, at)| (albums[place as usize].id, at as usize)).collect())
    }

    /// Without a file that a running or killed scan has dropped but not yet closed the gap of.
    pub(super) fn tracks_at(
        &self,
        album: &Album,
        root: &Root,
        positions: Range<usize>,
    ) -> Result<Vec<Track>> {
        let mut select = self.db.prepare_cached(
            "SELECT position, track, path, size, tags FROM files
             WHERE album = ? AND position >= ? AND position < ? ORDER BY position, rowid",
        )?;
        let mut rows = select.query(params![album.id.0, positions.start, positions.end])?;
        let mut found = Vec::<Copies>::with_capacity(positions.len());
        while let Some(row) = rows.next()? {
            let (position, path): (_, String) = (row.get(0)?, row.get(2)?);
            let tags = complete(json_column(row, 4)?, &path);
            let source = TrackSource {
                origin: root.origin,
                format: extension(&path).to_lowercase(),
                path: root.full_path(&path),
                size_bytes: Some(row.get(3)?).filter(|&size| size > 0),
            };
            match found.last_mut().filter(|better| better.position == position) {
                Some(better) => {
                    better.tags = mem::take(&mut better.tags).or(tags);
                    better.sources.push(source);
                }
                None => {
                    found.push(Copies { position, id: TrackId(row.get(1)?), tags, sources: vec![source] })
                }
            }
        }
        Ok(found.into_iter().map(|copies| copies.track_of(album)).collect())
    }
}

/// The files at one position of an album, best first.
struct Copies {
    position: usize,
    id: TrackId,
    tags: Tags,
    sources: Vec<TrackSource>,
}

impl Copies {
    fn track_of(self, album: &Album) -> Track {
        let Self { id, tags, sources, .. } = self;
        Track {
            id,
            node: album.node.clone(),
            path: sources[0].path.clone(),
            title: tags.title.unwrap_or_default(),
            artists: tags.artists,
            album: album.title.clone(),
            album_id: album.id,
            album_artist: album.artist.clone(),
            track: tags.track,
            disc: tags.disc,
            year: tags.year,
            duration_secs: tags.millis.map(|millis| f64::from(millis) / 1000.0),
            podcast: is_podcast(&sources[0].path, &tags.genres),
            genres: tags.genres,
            compilation: album.compilation,
            available: album.available,
            sources,
            sort: *tags.sort.unwrap_or_default(),
            musicbrainz: *tags.musicbrainz.unwrap_or_default(),
            replay_gain: *tags.replay_gain.unwrap_or_default(),
        }
    }
}
