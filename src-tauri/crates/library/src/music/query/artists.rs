use skerry_protocol::{Artist, ArtistId, MusicPage, MusicQuery};

use super::{Catalog, page};
use crate::{error::Result, text::Words};

impl Catalog<'_> {
    /// By sort name, or for a search best first. Only a search counts podcasts.
    pub fn artists(&self, query: &MusicQuery) -> Result<MusicPage<Artist>> {
        // With `max`, SQLite takes the bare columns from that row: the spelling on the most tracks.
        let mut select = self.db.prepare(&format!(
            "SELECT artist, name, words, count(*), sum(tracks), max(tracks) FROM credits
             WHERE root IN ({}) AND (? OR album NOT IN (SELECT id FROM albums WHERE podcast))
             GROUP BY artist ORDER BY sort, artist",
            self.root_ids()
        ))?;
        let words = Words::of(&query.text);
        let rows = select.query_map([!words.is_empty()], |row| {
            let folded = row.get_ref(2)?.as_str()?;
            if !words.are_in(&[folded]) {
                return Ok(None);
            }
            let (id, name) = (ArtistId(row.get(0)?), row.get(1)?);
            Ok(Some((words.rank(folded), Artist { id, name, albums: row.get(3)?, tracks: row.get(4)? })))
        })?;
        let mut found = rows.filter_map(rusqlite::Result::transpose).collect::<rusqlite::Result<Vec<_>>>()?;
        found.sort_by_key(|(rank, _)| *rank);
        let total = found.len();
        page(found, total, query, |(_, artist)| Ok(Some(artist)))
    }
}
