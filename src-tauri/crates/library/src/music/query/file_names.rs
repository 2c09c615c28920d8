use std::collections::HashSet;

use skerry_protocol::{Track, TrackId};

use super::Catalog;
use crate::error::Result;

impl Catalog<'_> {
    /// The tracks with a file of one of these names, in one pass however many are sought.
    pub fn tracks_in_files_named(&self, names: &HashSet<String>) -> Result<Vec<Track>> {
        let mut select = self.db.prepare("SELECT track, path FROM files")?;
        let (mut rows, mut tracks) = (select.query([])?, Vec::new());
        while let Some(row) = rows.next()? {
            let path: String = row.get(1)?;
            if path.rsplit('/').next().is_some_and(|name| names.contains(name)) {
                tracks.extend(self.track(TrackId(row.get(0)?))?);
            }
        }
        Ok(tracks)
    }
}
