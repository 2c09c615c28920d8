use rusqlite::OptionalExtension;
use skerry_protocol::{Album, AlbumId, ArtistId, MusicOrder, MusicPage, MusicQuery};

use super::{Catalog, name_in, page};
use crate::{error::Result, music::Root, text::Words};

impl<'a> Catalog<'a> {
    /// `artist` keeps those that they appear on.
    pub fn albums(&self, query: &MusicQuery, artist: Option<ArtistId>) -> Result<MusicPage<Album>> {
        let mut ids: Vec<_> =
            self.albums_in_order(artist, query.order)?.into_iter().map(|(id, _)| id).collect();
        let words = Words::of(&query.text);
        if !words.is_empty() {
            let mut ranks = std::collections::HashMap::new();
            self.each_album_text(|id, heading, _| {
                if words.are_in(&[heading]) {
                    ranks.insert(id, words.rank(name_in(heading)));
                }
            })?;
            ids.retain(|id| ranks.contains_key(id));
            if query.order.is_none() {
                ids.sort_by_key(|id| ranks[id]);
            }
        }
        page(&ids, ids.len(), query, |&id| Ok(self.album(id)?.map(|(album, _)| album)))
    }

    /// Each with its number of tracks.
    pub(super) fn albums_in_order(
        &self,
        artist: Option<ArtistId>,
        order: Option<MusicOrder>,
    ) -> Result<Vec<(AlbumId, usize)>> {
        let first = match order {
            None => "",
            Some(MusicOrder::Title) => "(SELECT heading FROM words WHERE album = id),",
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

    /// Calls `visit` with each album's folded heading and lines.
    pub(super) fn each_album_text(&self, mut visit: impl FnMut(AlbumId, &str, &str)) -> Result<()> {
        let sql = format!("SELECT album, heading, lines FROM words WHERE root IN ({})", self.root_ids());
        let mut select = self.db.prepare(&sql)?;
        let visits = select.query_map([], |row| {
            visit(AlbumId(row.get(0)?), row.get_ref(1)?.as_str()?, row.get_ref(2)?.as_str()?);
            Ok(())
        })?;
        Ok(visits.collect::<rusqlite::Result<()>>()?)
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
