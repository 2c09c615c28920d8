//! An index's own SQLite file, so that a scan never holds up a chat.

use std::{
    fs::{self, File},
    io,
    path::Path,
    time::Duration,
};

use rusqlite::{Connection, ErrorCode, Row, types::Type};
use rusqlite_migration::{M, Migrations};
use serde::{Serialize, de::DeserializeOwned};

use crate::error::{LibraryError, Result};

pub(crate) const MUSIC: Schema =
    Schema { file: "library.db", migrations: &[include_str!("../migrations/001_music.sql")] };
const BUSY_TIMEOUT: Duration = Duration::from_secs(10);

pub(crate) struct Schema {
    pub file: &'static str,
    pub migrations: &'static [&'static str],
}

impl Schema {
    pub fn exists(&self, home: &Path) -> bool {
        home.join(self.file).exists()
    }

    pub fn connect(&self, home: &Path) -> Result<Connection> {
        let path = home.join(self.file);
        let mut db = Connection::open(&path)?;
        db.busy_timeout(BUSY_TIMEOUT)?;
        let version: usize = db.pragma_query_value(None, "user_version", |row| row.get(0))?;
        if version > self.migrations.len() {
            return Err(LibraryError::TooNew(path));
        }
        if version < self.migrations.len() {
            let lock = lock_file(home, "library-migration.lock")?;
            lock.lock()?;
            if version == 0 {
                // A new file has nothing to lose, and its flushes would be much of a first scan.
                db.execute_batch(
                    "PRAGMA synchronous = OFF; PRAGMA page_size = 8192; PRAGMA journal_mode = WAL;",
                )?;
            }
            Migrations::new(self.migrations.iter().map(|sql| M::up(sql)).collect())
                .to_latest(&mut db)
                .map_err(io::Error::other)?;
        }
        db.execute_batch("PRAGMA foreign_keys = ON; PRAGMA synchronous = NORMAL; PRAGMA cache_size = -512;")?;
        Ok(db)
    }

    /// Renames a damaged file, so that the next connection starts a new one.
    pub fn set_aside_if_damaged(&self, home: &Path) -> Result<()> {
        let verdict = self
            .connect(home)
            .and_then(|db| Ok(db.query_row("PRAGMA quick_check(1)", [], |row| row.get::<_, String>(0))?));
        match verdict {
            Ok(verdict) if verdict == "ok" => return Ok(()),
            Ok(_) => {}
            Err(LibraryError::Database(error))
                if matches!(
                    error.sqlite_error_code(),
                    Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase)
                ) => {}
            Err(error) => return Err(error),
        }
        for suffix in ["", "-wal", "-shm"] {
            let path = home.join(format!("{}{suffix}", self.file));
            if path.exists() {
                fs::rename(path, home.join(format!("{}.damaged{suffix}", self.file)))?;
            }
        }
        Ok(())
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
