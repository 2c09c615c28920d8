use std::collections::BTreeSet;

use skerry_protocol::{AlbumId, MAX_PAGE_ITEMS, Track};

use super::Catalog;
use crate::{error::Result, text::Words};

impl Catalog<'_> {
    /// The tracks of the albums with this ASCII word, in any case, in their folders, names or genres.
    /// Newest album first.
    pub fn tracks_mentioning(&self, word: &str) -> Result<Vec<Track>> {
        let mut select = self.db.prepare(&format!(
            "SELECT albums.id FROM shelves JOIN roots ON roots.id = shelves.root CROSS JOIN albums ON shelf = shelves.id
             WHERE shelves.root IN ({}) AND (shelves.path LIKE ?1 OR roots.path LIKE ?1)",
            self.root_ids()
        ))?;
        let by_folder = select.query_map([format!("%{word}%")], |row| row.get(0))?;
        let mut ids = by_folder.collect::<rusqlite::Result<BTreeSet<i64>>>()?;
        let words = Words::of(word);
        let by_text = self.album_texts(|heading, lines| words.are_in(&[heading, lines]))?;
        ids.extend(by_text.iter().map(|album| album.id.0));

        let mut tracks = Vec::new();
        for id in ids.into_iter().rev() {
            let Some((album, root)) = self.album(AlbumId(id))? else { continue };
            let (count, room) = (album.tracks as usize, MAX_PAGE_ITEMS as usize - tracks.len());
            tracks.extend(self.tracks_at(&album, root, count.saturating_sub(room)..count)?.into_iter().rev());
        }
        Ok(tracks)
    }
}
