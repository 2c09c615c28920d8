//! An index's own SQLite file, so that a scan never holds up a chat.

use std::{
    fs::{self, File},
    io,
    path::Path,
};

use rusqlite::{Connection, Row, types::Type};
use serde::{Serialize, de::DeserializeOwned};
use skerry_store::Fault;

use crate::error::{LibraryError, Result};

pub(crate) const MUSIC: Schema =
    Schema::new("library.db", &[include_str!("../migrations/001_music.sql")], "skerry music reindex");

pub(crate) struct Schema {
    sqlite: skerry_store::Schema,
    /// The command that replaces a damaged file.
    reindex: &'static str,
}

impl Schema {
    pub const fn new(file: &'static str, migrations: &'static [&'static str], reindex: &'static str) -> Self {
        // A new file has nothing to lose, and its flushes would be much of a first scan.
        let first = "PRAGMA synchronous = OFF; PRAGMA page_size = 8192;";
        let pragmas = "PRAGMA foreign_keys = ON; PRAGMA synchronous = NORMAL; PRAGMA cache_size = -512;";
        Self { sqlite: skerry_store::Schema { file, first, migrations, pragmas }, reindex }
    }

    pub fn exists(&self, home: &Path) -> bool {
        home.join(self.sqlite.file).exists()
    }

    pub fn connect(&self, home: &Path) -> Result<Connection> {
        self.sqlite.open(home, None).map_err(|fault| self.refused(home, fault))
    }

    pub fn check(&self, home: &Path) -> Result<()> {
        self.sqlite.check(home, None).map_err(|fault| self.refused(home, fault))
    }

    /// Renames a damaged file, so that the next connection starts a new one.
    pub fn set_aside_if_damaged(&self, home: &Path) -> Result<()> {
        match self.check(home).and_then(|()| self.connect(home)) {
            Err(LibraryError::Refused { fault: Fault::Damaged(_), .. }) => {}
            other => return other.map(drop),
        }
        let file = self.sqlite.file;
        for suffix in ["", "-wal", "-shm"] {
            let path = home.join(format!("{file}{suffix}"));
            if path.exists() {
                fs::rename(path, home.join(format!("{file}.damaged{suffix}")))?;
            }
        }
        Ok(())
    }

    fn refused(&self, home: &Path, fault: Fault) -> LibraryError {
        LibraryError::Refused { path: home.join(self.sqlite.file), fault, reindex: self.reindex }
    }
}

pub(crate) fn lock_file(home: &Path, name: &str) -> io::Result<File> {
    File::options().create(true).append(true).read(true).open(home.join(name))
}

pub(crate) fn to_json(value: &(impl Serialize + ?Sized)) -> String {
    serde_json::to_string(value).expect("stored types have string keys")
}

/// `NULL` for an empty list.
pub(crate) fn to_json_list(items: &[impl Serialize]) -> Option<String> {
    (!items.is_empty()).then(|| to_json(items))
}

/// `NULL` reads as the default.
pub(crate) fn json_column<T: DeserializeOwned + Default>(row: &Row, index: usize) -> rusqlite::Result<T> {
    let Some(json) = row.get_ref(index)?.as_str_or_null()? else { return Ok(T::default()) };
    serde_json::from_str(json)
        .map_err(|error| rusqlite::Error::FromSqlConversionFailure(index, Type::Text, error.into()))
}
