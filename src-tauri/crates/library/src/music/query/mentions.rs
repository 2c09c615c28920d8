use skerry_protocol::{MAX_PAGE_ITEMS, Track, TrackId};

use super::Catalog;
use crate::error::Result;

impl Catalog<'_> {
    /// The tracks with this ASCII word, in any case, anywhere in their paths or tags. Newest first.
    pub fn tracks_mentioning(&self, word: &str) -> Result<Vec<Track>> {
        let mut select = self.db.prepare(&format!(
            "SELECT DISTINCT track FROM files JOIN albums ON albums.id = album JOIN roots ON roots.id = root
             WHERE root IN ({}) AND (files.path LIKE ?1 OR tags LIKE ?1 OR roots.path LIKE ?1)
             ORDER BY track DESC LIMIT {MAX_PAGE_ITEMS}",
            self.root_ids()
        ))?;
        let ids = select.query_map([format!("%{word}%")], |row| row.get(0).map(TrackId))?;
        ids.filter_map(|id| id.map_err(Into::into).and_then(|id| self.track(id)).transpose()).collect()
    }
}
