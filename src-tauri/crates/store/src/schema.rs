//! Opens any of Skerry's SQLite files and brings it up to date. One that is damaged or from a newer
//! version is refused before anything is written to it.

use std::{fs::File, path::Path, time::Duration};

use rusqlite::{Connection, config::DbConfig};
use rusqlite_migration::{M, Migrations};

use crate::Fault;

const BUSY_TIMEOUT: Duration = Duration::from_secs(10);

pub struct Schema {
    pub file: &'static str,
    /// Pragmas for a new file, ahead of its first migration.
    pub first: &'static str,
    /// Once released, a migration is never edited.
    pub migrations: &'static [&'static str],
    /// Pragmas for every connection.
    pub pragmas: &'static str,
}

impl Schema {
    /// Creates the file if need be. `key` is SQLCipher's.
    pub fn open(&self, folder: &Path, key: Option<&str>) -> Result<Connection, Fault> {
        let mut db = connect(&folder.join(self.file), key)?;
        if self.version_of(&db)? < self.migrations.len() {
            // Two first starts at once must not both migrate.
            let lock =
                File::options().create(true).append(true).read(true).open(folder.join("migration.lock"))?;
            lock.lock()?;
            self.migrate(&mut db)?;
        }
        db.execute_batch(self.pragmas)?;
        allow_checkpoint(&db, true)?;
        Ok(db)
    }

    pub fn check(&self, folder: &Path, key: Option<&str>) -> Result<(), Fault> {
        check_after(&folder.join(self.file), key, |db| self.version_of(db).map(drop))
    }

    fn version_of(&self, db: &Connection) -> Result<usize, Fault> {
        let version = db.pragma_query_value(None, "user_version", |row| row.get(0))?;
        if version > self.migrations.len() { Err(Fault::TooNew) } else { Ok(version) }
    }

    fn migrate(&self, db: &mut Connection) -> Result<(), Fault> {
        if self.version_of(db)? == 0 {
            if db.prepare("SELECT 1 FROM sqlite_schema")?.exists([])? {
                return Err(Fault::Damaged("it has tables, but no version".to_owned()));
            }
            db.execute_batch(self.first)?;
            db.pragma_update(None, "journal_mode", "WAL")?;
        }
        let migrations = Migrations::new(self.migrations.iter().map(|sql| M::up(sql)).collect());
        migrations.to_latest(db).map_err(|error| match error {
            rusqlite_migration::Error::RusqliteError { err, .. } => err.into(),
            other => Fault::Other(other.to_string()),
        })
    }
}

/// For a file whose schema is another library's.
pub fn check_pages(path: &Path, key: Option<&str>) -> Result<(), Fault> {
    check_after(path, key, |_| Ok(()))
}

/// Reads every page of the file, if there is one.
fn check_after(
    path: &Path,
    key: Option<&str>,
    first: impl Fn(&Connection) -> Result<(), Fault>,
) -> Result<(), Fault> {
    if !path.exists() {
        return Ok(());
    }
    let db = connect(path, key)?;
    first(&db)?;
    db.pragma_update(None, "cache_size", -256)?;
    let verdict: String = db.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
    if verdict != "ok" {
        return Err(Fault::Damaged(verdict.lines().last().unwrap_or_default().to_owned()));
    }
    Ok(allow_checkpoint(&db, true)?)
}

/// Closing a connection copies the log into the file, which a refused file must be spared.
pub(crate) fn allow_checkpoint(db: &Connection, allowed: bool) -> rusqlite::Result<()> {
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, !allowed).map(drop)
}

fn connect(path: &Path, key: Option<&str>) -> rusqlite::Result<Connection> {
    let db = Connection::open(path)?;
    allow_checkpoint(&db, false)?;
    db.busy_timeout(BUSY_TIMEOUT)?;
    key.map(|key| db.pragma_update(None, "key", key)).transpose()?;
    Ok(db)
}
