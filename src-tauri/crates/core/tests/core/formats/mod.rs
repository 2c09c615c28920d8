//! Every release must read, whole, the data folder of every release before it. `tests/formats` keeps
//! one of each, with what its own release read from it. A kept folder is never edited.

mod filling;
mod preferences;
mod reading;

use std::{
    fs,
    path::{Path, PathBuf},
};

use rusqlite::Connection;
use serde_json::Value;
use skerry_core::Home;
use tempfile::TempDir;

/// The wallet's keyring entry. Its mint lived only as long as the test that made it.
const WALLET_KEYS: &str = "wallet-keys.txt";
const AS_READ: &str = "as-read.json";
const PLAIN_DATABASES: [&str; 3] = ["skerry.db", "library.db", "documents.db"];

#[tokio::test]
async fn the_data_folder_of_every_release_is_read_whole() {
    assert!(!kept_folders().is_empty());
    for kept in kept_folders() {
        let then: Value = serde_json::from_slice(&fs::read(kept.join(AS_READ)).unwrap()).unwrap();
        assert_holds(&read_copy(&kept).await, &then, &kept.display().to_string());
    }
}

/// Leaves the folder in `target/tmp/format`, from where a new one is copied to `tests/formats`.
#[tokio::test]
async fn todays_format_is_among_those_kept() {
    let made = Path::new(env!("CARGO_TARGET_TMPDIR")).join("format");
    let _ = fs::remove_dir_all(&made);
    filling::fill(&made).await;
    fs::write(made.join(AS_READ), read_copy(&made).await.to_string()).unwrap();

    assert_eq!(empty_tables(&made), [""; 0], "fill them in filling.rs, and read them in reading.rs");
    assert!(
        kept_folders().iter().any(|kept| schema_of(kept) == schema_of(&made)),
        "the schema has changed: copy {} to a new folder in tests/formats",
        made.display()
    );
}

fn kept_folders() -> Vec<PathBuf> {
    let kept = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats"));
    kept.into_iter().flatten().map(|entry| entry.unwrap().path()).collect()
}

async fn read_copy(folder: &Path) -> Value {
    let copy = scratch_copy(folder);
    reading::read(Home::at(copy.path()).unwrap(), &fs::read_to_string(folder.join(WALLET_KEYS)).unwrap())
        .await
}

/// A later release may read more fields, but never fewer items or other values.
fn assert_holds(now: &Value, then: &Value, place: &str) {
    match (now, then) {
        (Value::Object(_), Value::Object(then)) => {
            then.iter().for_each(|(key, then)| assert_holds(&now[key], then, &format!("{place}.{key}")));
        }
        (Value::Array(now), Value::Array(then)) => {
            assert_eq!(now.len(), then.len(), "{place}");
            now.iter()
                .zip(then)
                .enumerate()
                .for_each(|(at, (now, then))| assert_holds(now, then, &format!("{place}[{at}]")));
        }
        _ => assert_eq!(now, then, "{place}"),
    }
}

fn schema_of(folder: &Path) -> Vec<String> {
    let sql = "SELECT name FROM sqlite_schema UNION ALL SELECT 'version ' || user_version FROM pragma_user_version
               UNION ALL SELECT t.name || '.' || c.name FROM sqlite_schema t, pragma_table_info(t.name) c ORDER BY 1";
    let copy = scratch_copy(folder);
    PLAIN_DATABASES
        .iter()
        .flat_map(|file| texts(&Connection::open(copy.path().join(file)).unwrap(), sql))
        .collect()
}

fn empty_tables(folder: &Path) -> Vec<String> {
    let in_file = |file| {
        let db = Connection::open(folder.join(file)).unwrap();
        let mut tables =
            texts(&db, "SELECT name FROM pragma_table_list WHERE type = 'table' AND schema = 'main'");
        tables.retain(|table| !db.prepare(&format!("SELECT 1 FROM {table}")).unwrap().exists([]).unwrap());
        tables
    };
    PLAIN_DATABASES.into_iter().flat_map(in_file).collect()
}

fn texts(db: &Connection, sql: &str) -> Vec<String> {
    db.prepare(sql).unwrap().query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
}

fn scratch_copy(folder: &Path) -> TempDir {
    let copy = TempDir::new().unwrap();
    copy_tree(folder, copy.path());
    copy
}

fn copy_tree(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        match entry.path().is_dir() {
            true => copy_tree(&entry.path(), &to.join(entry.file_name())),
            false => drop(fs::copy(entry.path(), to.join(entry.file_name())).unwrap()),
        }
    }
}
