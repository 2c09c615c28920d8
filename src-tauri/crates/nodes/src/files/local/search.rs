//! Walks the picked folders level by level, so that a search that is cut short has seen the
//! shallow names. It follows no link to a folder, and so cannot go in circles.

use std::{
    collections::VecDeque,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use skerry_protocol::Folder;

use super::{private::Private, root::Root};
use crate::files::{Entry, FileKind, FilePath, Hits, Query, SearchGap};

pub(super) const DEADLINE: Duration = Duration::from_secs(5);
const MOST_WAITING: usize = 100_000;

pub(super) fn walk(folders: &[Folder], private: &Private, query: &Query, deadline: Duration) -> Hits {
    let (started, mut hits) = (Instant::now(), Hits::default());
    let roots: Vec<_> =
        folders.iter().map(|folder| Root::open(Path::new(&folder.path), private).ok()).collect();
    let mut waiting = VecDeque::new();
    for (folder, root) in folders.iter().zip(&roots) {
        if query.fits(&folder.name) {
            hits.add(FilePath::TOP, Entry::named(&folder.name, FileKind::Folder));
        }
        waiting.extend(FilePath::TOP.join(&folder.name).map(|path| (root.as_ref(), path)));
    }

    while let Some((root, path)) = waiting.pop_front() {
        let inside: PathBuf = path.names()[1..].iter().collect();
        let folder = root.and_then(|root| root.descend(&inside).ok());
        let Some((children, folder)) = folder.and_then(|folder| Some((folder.children().ok()?, folder)))
        else {
            hits.gap.get_or_insert(SearchGap::UnreadableFolder);
            continue;
        };
        for child in children {
            if started.elapsed() >= deadline {
                return Hits { gap: Some(SearchGap::CutShort), ..hits };
            }
            let name = child.file_name();
            let fits = query.fits(&name.to_string_lossy());
            let is_folder = child.file_type().is_ok_and(|kind| kind.is_dir());
            let Some(entry) = (fits || is_folder).then(|| folder.entry(&name)).flatten() else { continue };
            if is_folder {
                match path.join(&entry.name).filter(|_| waiting.len() < MOST_WAITING) {
                    Some(below) => waiting.push_back((root, below)),
                    None => hits.gap = Some(SearchGap::CutShort),
                }
            }
            if fits && !hits.add(path.clone(), entry) {
                return hits;
            }
        }
    }
    hits
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_that_runs_out_of_time_says_so() {
        let (home, picked) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        std::fs::write(picked.path().join("plan.txt"), "").unwrap();
        let path = picked.path().canonicalize().unwrap().display().to_string();
        let (folders, private) = ([Folder { name: "Work".into(), path }], Private::of(home.path()).unwrap());
        let within = |deadline| {
            let hits = walk(&folders, &private, &Query::parse("plan").unwrap(), deadline);
            (hits.found.len(), hits.gap)
        };

        assert_eq!(within(Duration::MAX), (1, None));
        assert_eq!(within(Duration::ZERO), (0, Some(SearchGap::CutShort)));
    }
}
