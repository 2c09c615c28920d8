//! Compares a root's listing with what the index holds.

use std::collections::{BTreeSet, HashMap};

use rusqlite::Connection;
use skerry_protocol::SkippedFile;
use skerry_scrub::Scrubber;

use crate::{
    digest::Digest,
    documents::Root,
    error::Result,
    folders::{Tree, is_below, joined, split_path},
};

const MOST_DOCUMENTS: usize = 200_000;

#[derive(Default)]
pub(super) struct Plan {
    pub root: i64,
    pub changes: Vec<Change>,
    pub gone: Vec<i64>,
    pub problem: Option<String>,
    pub folders: Vec<String>,
    pub skipped: Vec<SkippedFile>,
}

pub(super) struct Change {
    /// The real one, below the root.
    pub path: String,
    pub key: i64,
    pub size: u64,
    pub version: i64,
    pub replaces: Option<i64>,
}

pub(super) fn make(
    db: &Connection,
    root: &Root,
    tree: Result<Tree, String>,
    scrubber: &Scrubber,
) -> Result<Plan> {
    db.execute("INSERT OR IGNORE INTO roots (node, path, name) VALUES (?, ?, ?)", root.key())?;
    let mut plan = Plan { root: root.stored_id(db)?.expect("it was just stored"), ..Plan::default() };
    let tree = match tree.and_then(within_limit) {
        Ok(tree) => tree,
        Err(why) => return Ok(Plan { problem: Some(why), folders: vec![String::new()], ..plan }),
    };

    let mut stored = db.prepare("SELECT key, id, version, path FROM documents WHERE root = ?")?;
    let stored =
        stored.query_map([plan.root], |row| Ok((row.get(0)?, (row.get(1)?, row.get(2)?, row.get(3)?))))?;
    let mut stored: HashMap<i64, (i64, Option<i64>, String)> = stored.collect::<rusqlite::Result<_>>()?;
    let mut folders = BTreeSet::from([""]);
    for dir in &tree.dirs {
        let mut folder = dir.path.as_str();
        while folders.insert(folder) {
            folder = split_path(folder).0;
        }
        for file in &dir.files {
            let key = Digest::EMPTY.text(&dir.path).text(&file.name).finish();
            let version = Digest::EMPTY.number(file.version).number(file.size.cast_signed()).finish();
            let known = stored.remove(&key);
            if known.as_ref().is_none_or(|(_, known, _)| *known != Some(version)) {
                let (path, replaces) = (joined(&dir.path, &file.name), known.map(|(id, ..)| id));
                plan.changes.push(Change { path, key, size: file.size, version, replaces });
            }
        }
    }

    let shown = |path: &str| scrubber.outside_text(path).into_owned();
    plan.folders = folders.into_iter().map(shown).collect();
    let unreachable = tree.skipped.iter().filter(|skipped| tree.unreachable.contains(&skipped.path));
    plan.skipped = unreachable
        .map(|skipped| SkippedFile { path: shown(&joined(&root.name, &skipped.path)), ..skipped.clone() })
        .collect();
    let may_be_there = |path: &str| plan.skipped.iter().any(|skipped| is_below(path, &skipped.path));
    plan.gone = stored.into_values().filter(|(.., path)| !may_be_there(path)).map(|(id, ..)| id).collect();
    Ok(plan)
}

fn within_limit(tree: Tree) -> Result<Tree, String> {
    if tree.dirs.iter().map(|dir| dir.files.len()).sum::<usize>() > MOST_DOCUMENTS {
        return Err(format!(
            "It holds more than {MOST_DOCUMENTS} documents, which is the limit. Add folders within it."
        ));
    }
    Ok(tree)
}
