//! Reads of the index, a page at a time.

mod albums;
mod artists;
mod file_names;
mod mentions;
mod places;
mod tracks;

use std::{
    ops::Range,
    path::{Path, PathBuf},
};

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
        // A search reads each page once, and a larger cache would only be more memory to fault in.
        db.execute_batch("PRAGMA cache_size = -128; BEGIN")?;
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
    let wanted = page_range(query, total);
    let shown = matches.into_iter().skip(wanted.start).take(wanted.len());
    let items = shown.filter_map(|found| load(found).transpose()).collect::<Result<_>>()?;
    Ok(MusicPage { items, total: total as u32 })
}

/// Puts on the query's page what a full sort would, in linear time.
fn sort_page(items: &mut [impl Ord], query: &MusicQuery) {
    let Range { start, end } = page_range(query, items.len());
    if start < end {
        items.select_nth_unstable(end - 1);
        items[..end].select_nth_unstable(start);
        items[start..end].sort_unstable();
    }
}

fn page_range(query: &MusicQuery, total: usize) -> Range<usize> {
    query.offset as usize..total.min(query.offset.saturating_add(query.limit.min(MAX_PAGE_ITEMS)) as usize)
}

/// The first of the tab-separated parts of a heading or a line.
fn name_in(words: &str) -> &str {
    words.split('\t').next().unwrap_or_default()
}
