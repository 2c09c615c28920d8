use std::collections::{HashMap, HashSet};

use rusqlite::OptionalExtension;
use skerry_protocol::{Album, AlbumId, ArtistId, MusicOrder, MusicPage, MusicQuery};

use super::{Catalog, name_in, page};
use crate::{error::Result, music::Root, text::Words};

/// An album's folded text: its own, and a line for each position.
pub(super) struct AlbumText {
    pub id: AlbumId,
    pub heading: String,
    pub lines: String,
}

impl<'a> Catalog<'a> {
    /// `artist` keeps those that they appear on. A podcast's show is listed only when it is looked for.
    pub fn albums(&self, query: &MusicQuery, artist: Option<ArtistId>) -> Result<MusicPage<Album>> {
        let mut ids: Vec<_> =
            self.albums_in_order(artist, query.order)?.into_iter().map(|(id, _)| id).collect();
        let words = Words::of(&query.text);
        if words.is_empty() && artist.is_none() {
            let shows = self.shows()?;
            ids.retain(|id| !shows.contains(id));
        }
        if !words.is_empty() || query.order == Some(MusicOrder::Title) {
            let texts = self.album_texts(|heading, _| words.are_in(&[heading]))?;
            let headings: HashMap<_, _> = texts.iter().map(|text| (text.id, text.heading.as_str())).collect();
            ids.retain(|id| headings.contains_key(id));
            match query.order {
                None => ids.sort_by_cached_key(|id| words.rank(name_in(headings[id]))),
                Some(MusicOrder::Title) => ids.sort_by_cached_key(|id| headings[id]),
                Some(MusicOrder::Year | MusicOrder::Added) => {}
            }
        }
        page(&ids, ids.len(), query, |&id| Ok(self.album(id)?.map(|(album, _)| album)))
    }

    fn shows(&self) -> Result<HashSet<AlbumId>> {
        let mut select = self.db.prepare("SELECT id FROM albums WHERE podcast")?;
        let ids = select.query_map([], |row| row.get(0).map(AlbumId))?;
        Ok(ids.collect::<rusqlite::Result<_>>()?)
    }

    /// Each with its number of tracks. Titles are the caller's to sort, since SQLite would look up each one.
    pub(super) fn albums_in_order(
        &self,
        artist: Option<ArtistId>,
        order: Option<MusicOrder>,
    ) -> Result<Vec<(AlbumId, usize)>> {
        let first = match order {
            None | Some(MusicOrder::Title) => "",
            Some(MusicOrder::Year) => "year DESC,",
            Some(MusicOrder::Added) => "id DESC,",
        };
        let mut select = self.db.prepare(&format!(
            "SELECT id, tracks FROM albums
             WHERE root IN ({}) AND (?1 IS NULL OR id IN (SELECT album FROM credits WHERE artist = ?1))
             ORDER BY {first} sort, root, tracks, id",
            self.root_ids()
        ))?;
        let albums =
            select.query_map([artist.map(|id| id.0)], |row| Ok((AlbumId(row.get(0)?), row.get(1)?)))?;
        Ok(albums.collect::<rusqlite::Result<_>>()?)
    }

    /// `fits` sees each heading and its lines as bytes, since checking them all for UTF-8 costs more than the search.
    pub(super) fn album_texts(&self, fits: impl Fn(&[u8], &[u8]) -> bool) -> Result<Vec<AlbumText>> {
        let sql = format!("SELECT album, heading, lines FROM words WHERE root IN ({})", self.root_ids());
        let mut select = self.db.prepare(&sql)?;
        let texts = select.query_map([], |row| {
            if !fits(row.get_ref(1)?.as_bytes()?, row.get_ref(2)?.as_bytes()?) {
                return Ok(None);
            }
            Ok(Some(AlbumText { id: AlbumId(row.get(0)?), heading: row.get(1)?, lines: row.get(2)? }))
        })?;
        Ok(texts.filter_map(rusqlite::Result::transpose).collect::<rusqlite::Result<_>>()?)
    }

    pub fn album(&self, id: AlbumId) -> Result<Option<(Album, &'a Root)>> {
        let mut select = self.db.prepare_cached(
            "SELECT albums.root, title, artist, year, compilation, tracks, discs, millis, available AND problem IS NULL
             FROM albums JOIN shelves ON shelves.id = shelf JOIN roots ON roots.id = albums.root WHERE albums.id = ?",
        )?;
        let found = select.query_row([id.0], |row| {
            let Some(root) = self.root(row.get(0)?) else { return Ok(None) };
            let album = Album {
                id,
                node: root.node_name.clone(),
                title: row.get(1)?,
                artist: row.get(2)?,
                year: row.get(3)?,
                compilation: row.get(4)?,
                tracks: row.get(5)?,
                discs: row.get(6)?,
                duration_secs: row.get::<_, f64>(7)? / 1000.0,
                available: row.get(8)?,
            };
            Ok(Some((album, root)))
        });
        Ok(found.optional()?.flatten())
    }
}
