use skerry_protocol::{MusicPlace, SkippedFile};

use super::Catalog;
use crate::{database::json_column, error::Result, music::Root};

const MOST_SKIPPED_LISTED: usize = 1000;

impl Catalog<'_> {
    /// What each root holds, and what its scans left out.
    pub fn places(&self) -> Result<Vec<MusicPlace>> {
        self.roots.iter().map(|&(id, root)| self.place(id, root)).collect()
    }

    fn place(&self, id: i64, root: &Root) -> Result<MusicPlace> {
        let (albums, tracks, problem) = self.db.query_row(
            "SELECT count(*), coalesce(sum(tracks), 0), (SELECT problem FROM roots WHERE id = ?1)
             FROM albums WHERE root = ?1",
            [id],
            |row| row.try_into(),
        )?;
        let mut select = self.db.prepare_cached(
            "SELECT skipped FROM roots WHERE id = ?1
             UNION ALL SELECT skipped FROM shelves WHERE root = ?1 AND skipped IS NOT NULL",
        )?;
        let lists = select.query_map([id], |row| json_column::<Vec<SkippedFile>>(row, 0))?;
        let mut skipped = lists.collect::<rusqlite::Result<Vec<_>>>()?.concat();
        skipped.sort_by(|a, b| a.path.cmp(&b.path));
        let more_skipped = skipped.len().saturating_sub(MOST_SKIPPED_LISTED) as u32;
        skipped.truncate(MOST_SKIPPED_LISTED);
        skipped.iter_mut().for_each(|file| file.path = root.full_path(&file.path));
        let Root { node_name: node, origin, path, .. } = root.clone();
        Ok(MusicPlace { node, origin, path, tracks, albums, problem, skipped, more_skipped })
    }
}
