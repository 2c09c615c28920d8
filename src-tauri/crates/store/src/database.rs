//! Opens the database and brings its schema up to date. A file that is damaged or from a newer
//! version is refused and never written to.

use std::{sync::Arc, time::Duration};

use parking_lot::{Mutex, MutexGuard};
use rusqlite::{
    Connection, Row, Transaction, TransactionBehavior,
    types::{FromSqlError, Type},
};
use rusqlite_migration::{M, Migrations};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use crate::{
    Home,
    error::{Result, StoreError},
    home::unusable,
    runner::Runner,
};

const MIGRATIONS: &[&str] = &[include_str!("../migrations/001_first.sql")];
const BUSY_TIMEOUT: Duration = Duration::from_secs(10);

/// Cheap to clone. Every call is one short transaction.
#[derive(Clone)]
pub struct Store {
    connection: Arc<Mutex<Connection>>,
    pub(crate) runner: Arc<Runner>,
}

impl Store {
    pub fn open(home: &Home) -> Result<Self> {
        let path = home.database();
        let connection = connect(home).map_err(|error| match error {
            StoreError::Database(error) => StoreError::Unreadable { path, reason: error.to_string() },
            other => other,
        })?;
        let store =
            Self { connection: Arc::new(Mutex::new(connection)), runner: Arc::new(Runner::start(home)?) };
        store.recover()?;
        Ok(store)
    }

    pub fn check_integrity(&self, home: &Home) -> Result<()> {
        let verdict: String = self.connection().query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
        if verdict == "ok" {
            Ok(())
        } else {
            Err(StoreError::Unreadable { path: home.database(), reason: verdict })
        }
    }

    pub(crate) fn connection(&self) -> MutexGuard<'_, Connection> {
        self.connection.lock()
    }

    /// Survives the death of the process.
    pub(crate) fn transaction<T>(&self, work: impl FnOnce(&Transaction) -> Result<T>) -> Result<T> {
        commit(&mut self.connection(), work)
    }

    /// Survives a power cut too, at the price of a flush: for grants, nodes and writes.
    pub(crate) fn flushed_transaction<T>(&self, work: impl FnOnce(&Transaction) -> Result<T>) -> Result<T> {
        let mut connection = self.connection();
        connection.pragma_update(None, "synchronous", "FULL")?;
        let result = commit(&mut connection, work);
        connection.pragma_update(None, "synchronous", "NORMAL")?;
        result
    }
}

fn commit<T>(connection: &mut Connection, work: impl FnOnce(&Transaction) -> Result<T>) -> Result<T> {
    // Immediate, because a read that turns into a write fails at once when another process got in between.
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let value = work(&transaction)?;
    transaction.commit()?;
    Ok(value)
}

fn connect(home: &Home) -> Result<Connection> {
    let path = home.database();
    let mut connection = Connection::open(&path)?;
    connection.busy_timeout(BUSY_TIMEOUT)?;
    connection.set_prepared_statement_cache_capacity(64);

    let version: usize = connection.pragma_query_value(None, "user_version", |row| row.get(0))?;
    if version > MIGRATIONS.len() {
        return Err(StoreError::TooNew(path));
    }
    if version < MIGRATIONS.len() {
        // Two first starts at once must not both migrate.
        let lock = home.lock_file("migration.lock")?;
        lock.lock().map_err(unusable(home.path()))?;
        connection.pragma_update(None, "journal_mode", "WAL")?;
        Migrations::new(MIGRATIONS.iter().map(|sql| M::up(sql)).collect())
            .to_latest(&mut connection)
            .map_err(|error| StoreError::Unreadable { path, reason: error.to_string() })?;
    }
    connection.execute_batch("PRAGMA foreign_keys = ON; PRAGMA synchronous = NORMAL;")?;
    Ok(connection)
}

pub(crate) fn to_json(value: &impl Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(|error| rusqlite::Error::ToSqlConversionFailure(error.into()).into())
}

pub(crate) fn json_column<T: DeserializeOwned>(row: &Row, index: usize) -> rusqlite::Result<T> {
    serde_json::from_str(row.get_ref(index)?.as_str()?).map_err(|error| undecodable(index, error))
}

/// Reads a column that holds the wire name of an enum's variant.
pub(crate) fn name_column<T: DeserializeOwned>(row: &Row, index: usize) -> rusqlite::Result<T> {
    serde_json::from_value(Value::String(row.get(index)?)).map_err(|error| undecodable(index, error))
}

fn undecodable(index: usize, error: serde_json::Error) -> rusqlite::Error {
    rusqlite::Error::FromSqlConversionFailure(index, Type::Text, FromSqlError::Other(error.into()).into())
}
