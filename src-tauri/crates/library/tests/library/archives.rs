//! An archive whose titles come in several parts, as a large one's do.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use skerry_library::{
    documents::{DocumentSource, Documents, Fit, Root},
    folders::{Dir, Entry, ScanControl, Tree},
};
use skerry_protocol::reading::{Article, Content, Reading, Titles};
use skerry_scrub::Scrubber;

struct Archive {
    goes_away: AtomicBool,
}

impl DocumentSource for Archive {
    fn list(&self, _: &ScanControl) -> Result<Tree, String> {
        let files = vec![Entry { name: "wiki.zim".into(), size: 1, version: 1, identity: None }];
        Ok(Tree { dirs: vec![Dir { files, ..Dir::default() }], ..Tree::default() })
    }

    fn read(&self, path: &str, _: u64, from: u32) -> Result<Option<Reading>, String> {
        if from == 2 && self.goes_away.swap(false, Relaxed) {
            return Err("It is away.".to_owned());
        }
        let articles = vec![Article { title: format!("Tide {from}"), name: from.to_string() }];
        let content = Content::Titles(Titles { articles, next: (from < 2).then_some(from + 1) });
        Ok(Some(Reading { path: format!("Books/{path}"), content }))
    }
}

#[test]
fn one_that_was_cut_off_is_read_again_and_has_each_title_once() {
    let (home, scrubber) = (tempfile::tempdir().unwrap(), Scrubber::default());
    let (documents, archive) = (Documents::at(home.path()), Archive { goes_away: true.into() });
    let roots = [Root { node_id: "attic".into(), path: "Books".into(), name: "Books".into() }];
    let scan = || {
        let control = ScanControl::default();
        documents.indexer(&control).unwrap().scan(&[(&roots[0], &archive)], &roots, &scrubber).unwrap();
        let index = documents.index(&roots).unwrap();
        let hits = index.search("tides", Fit::AllWords, &scrubber).unwrap().hits;
        let articles: Vec<_> = hits.into_iter().filter_map(|hit| hit.article).collect();
        (articles.join(" "), index.places().unwrap().remove(0).problem, control.progress().to_read)
    };

    assert_eq!(scan(), (String::new(), Some("It is away.".to_owned()), Some(1)));
    assert_eq!(scan(), ("0 1 2".to_owned(), None, Some(1)));
    assert_eq!(scan(), ("0 1 2".to_owned(), None, Some(0)));
}
