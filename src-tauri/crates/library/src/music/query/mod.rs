//! Reads of the index, a page at a time.

mod albums;
mod artists;
mod file_names;
mod mentions;
mod places;
mod tracks;

use std::path::{Path, PathBuf};

use rusqlite::Connection;
use skerry_protocol::{MAX_PAGE_ITEMS, MusicPage, MusicQuery};

use super::Root;
use crate::{database, error::Result};

/// Shows nothing from a root other than those it was opened with.
pub struct Catalog<'a> {
    pub(super) home: PathBuf,
    pub(super) db: Connection,
    /// Those that have been scanned, with their ids.
    roots: Vec<(i64, &'a Root)>,
}

impl<'a> Catalog<'a> {
    pub(super) fn open(home: &Path, roots: &'a [Root]) -> Result<Self> {
        let db = database::MUSIC.connect(home)?;
        db.execute_batch("BEGIN")?;
        let mut scanned = Vec::new();
        for root in roots {
            scanned.extend(root.stored_id(&db)?.map(|id| (id, root)));
        }
        Ok(Self { home: home.to_owned(), db, roots: scanned })
    }

    pub fn was_scanned(&self) -> bool {
        !self.roots.is_empty()
    }

    pub(super) fn root(&self, id: i64) -> Option<&'a Root> {
        self.roots.iter().find(|(known, _)| *known == id).map(|(_, root)| *root)
    }

    /// For `root IN (...)`.
    fn root_ids(&self) -> String {
        self.roots.iter().map(|(id, _)| id.to_string()).collect::<Vec<_>>().join(", ")
    }
}

/// `load` is called only for the matches on the page.
fn page<M, T>(
    matches: impl IntoIterator<Item = M>,
    total: usize,
    query: &MusicQuery,
    mut load: impl FnMut(M) -> Result<Option<T>>,
) -> Result<MusicPage<T>> {
    let shown =
        matches.into_iter().skip(query.offset as usize).take(query.limit.min(MAX_PAGE_ITEMS) as usize);
    let items = shown.filter_map(|found| load(found).transpose()).collect::<Result<_>>()?;
    Ok(MusicPage { items, total: total as u32 })
}

/// The first of the tab-separated parts of a heading or a line.
fn name_in(words: &str) -> &str {
    words.split('\t').next().unwrap_or_default()
}
