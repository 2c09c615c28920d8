//! Walks the picked folders level by level, so that a search that is cut short has seen the
//! shallow names. It follows no link to a folder, and so cannot go in circles.

use std::{
    mem,
    path::{Path, PathBuf},
    thread,
    time::{Duration, Instant},
};

use parking_lot::Mutex;
use skerry_protocol::Folder;

use super::{private::Private, root::Root};
use crate::files::{Entry, FileKind, FilePath, Hits, Query, SearchGap};

pub(super) const DEADLINE: Duration = Duration::from_secs(5);
const MOST_WAITING: usize = 100_000;
/// Reading folders is most of a search once the text is indexed, so a wide level is shared out.
const FOLDERS_A_HELPER: usize = 32;
const NAMES_A_CLOCK_READING: usize = 64;
const MOST_HELPERS: usize = 3;

/// A folder to look into. It has no root if its picked folder could not be opened.
type Waiting<'a> = (Option<&'a Root<'a>>, FilePath);

struct Walk<'a> {
    query: &'a Query,
    started: Instant,
    deadline: Duration,
    hits: Mutex<Hits>,
    next_level: Mutex<Vec<Waiting<'a>>>,
}

pub(super) fn walk(folders: &[Folder], private: &Private, query: &Query, deadline: Duration) -> Hits {
    let (started, mut hits) = (Instant::now(), Hits::default());
    let roots: Vec<_> =
        folders.iter().map(|folder| Root::open(Path::new(&folder.path), private).ok()).collect();
    let mut level = Vec::new();
    for (folder, root) in folders.iter().zip(&roots) {
        if query.fits(&folder.name) {
            hits.add(FilePath::TOP, Entry::named(&folder.name, FileKind::Folder));
        }
        level.extend(FilePath::TOP.join(&folder.name).map(|path| (root.as_ref(), path)));
    }

    let walk = Walk { query, started, deadline, hits: hits.into(), next_level: Mutex::default() };
    while !level.is_empty() {
        let helpers = (level.len() / FOLDERS_A_HELPER).min(MOST_HELPERS);
        let waiting = Mutex::new(level.into_iter());
        let work = || std::iter::from_fn(|| waiting.lock().next()).all(|folder| walk.look_into(folder));
        let goes_on = thread::scope(|scope| {
            let helpers: Vec<_> = (0..helpers).map(|_| scope.spawn(work)).collect();
            work() && helpers.into_iter().all(|helper| helper.join().expect("a walk does not panic"))
        });
        level = if goes_on { mem::take(&mut *walk.next_level.lock()) } else { Vec::new() };
    }
    walk.hits.into_inner()
}

impl<'a> Walk<'a> {
    /// False once the time is up, or there is no room for more hits.
    fn look_into(&self, (root, path): Waiting<'a>) -> bool {
        let inside: PathBuf = path.names()[1..].iter().collect();
        let folder = root.and_then(|root| root.descend(&inside).ok());
        let Some((children, folder)) = folder.and_then(|folder| Some((folder.children().ok()?, folder)))
        else {
            self.hits.lock().gap.get_or_insert(SearchGap::UnreadableFolder);
            return true;
        };
        for (number, child) in children.enumerate() {
            if number % NAMES_A_CLOCK_READING == 0 && self.started.elapsed() >= self.deadline {
                self.hits.lock().gap = Some(SearchGap::CutShort);
                return false;
            }
            let name = child.file_name();
            let fits = self.query.fits(&name.to_string_lossy());
            let is_folder = child.file_type().is_ok_and(|kind| kind.is_dir());
            let Some(entry) = (fits || is_folder).then(|| folder.entry(&name)).flatten() else { continue };
            if is_folder {
                let mut next_level = self.next_level.lock();
                match path.join(&entry.name).filter(|_| next_level.len() < MOST_WAITING) {
                    Some(below) => next_level.push((root, below)),
                    None => self.hits.lock().gap = Some(SearchGap::CutShort),
                }
            }
            if fits && !self.hits.lock().add(path.clone(), entry) {
                return false;
            }
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wide_search_finds_each_name_once_or_says_that_its_time_ran_out() {
        let (home, picked) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        // Enough for every helper.
        for folder in (0..150).map(|number| picked.path().join(format!("{number}/deeper"))) {
            std::fs::create_dir_all(&folder).unwrap();
            std::fs::write(folder.join("plan.txt"), "").unwrap();
        }
        let path = picked.path().canonicalize().unwrap().display().to_string();
        let (folders, private) = ([Folder { name: "Work".into(), path }], Private::of(home.path()).unwrap());
        let within = |deadline| {
            let hits = walk(&folders, &private, &Query::parse("plan").unwrap(), deadline);
            (hits.found.len(), hits.gap)
        };

        assert_eq!(within(Duration::MAX), (150, None));
        assert_eq!(within(Duration::ZERO), (0, Some(SearchGap::CutShort)));
    }
}
