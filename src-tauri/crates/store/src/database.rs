//! The connection to `skerry.db`, its transactions, and its columns that hold JSON.

use std::{
    sync::{Arc, OnceLock},
    time::Duration,
};

use parking_lot::{Mutex, MutexGuard};
use rusqlite::{
    Connection, Row, Transaction, TransactionBehavior,
    types::{FromSqlError, Type},
};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;
use tokio::{
    runtime::{Handle, RuntimeFlavor},
    task::block_in_place,
};

use crate::{
    Fault, Home, Schema,
    damage::{Health, refused},
    endings::Ending,
    error::{Result, StoreError},
    runner::Runner,
};

pub(crate) const SCHEMA: Schema = Schema {
    file: "skerry.db",
    first: "",
    migrations: &[include_str!("../migrations/001_first.sql")],
    pragmas: "PRAGMA foreign_keys = ON; PRAGMA synchronous = NORMAL;",
};

const USUAL_WAIT: Duration = Duration::from_millis(50);

/// Cheap to clone. Every call is one short transaction.
#[derive(Clone)]
pub struct Store {
    connection: Arc<Mutex<Connection>>,
    pub(crate) temporary: Arc<OnceLock<Mutex<Connection>>>,
    pub(crate) runner: Arc<Runner>,
    pub(crate) health: Arc<Health>,
    pub(crate) unkept: Arc<Mutex<Vec<Ending>>>,
}

impl Store {
    /// One that cannot be written still opens, so that it can be read and exported.
    pub fn open(home: &Home) -> Result<Self> {
        let connection = SCHEMA.open(home.path(), None).map_err(|fault| refused(home, fault))?;
        connection.set_prepared_statement_cache_capacity(64);
        let store = Self {
            connection: Arc::new(Mutex::new(connection)),
            temporary: Arc::default(),
            runner: Arc::new(Runner::start(home)?),
            health: Arc::new(Health::of(home)),
            unkept: Arc::default(),
        };
        if !store.health.is_suspect() || store.check_integrity().is_ok() {
            // The next turn or write tries again, and says what is wrong.
            let _ = store.recover();
        }
        Ok(store)
    }

    pub(crate) fn connection(&self) -> MutexGuard<'_, Connection> {
        let connection = self.lock();
        // A read can go on without them.
        let _ = self.retry_endings(&connection);
        connection
    }

    /// An import or an erasure can hold it for many seconds, in which the runtime's other tasks must go on.
    fn lock(&self) -> MutexGuard<'_, Connection> {
        self.connection.try_lock_for(USUAL_WAIT).unwrap_or_else(|| {
            match Handle::try_current().map(|runtime| runtime.runtime_flavor()) {
                Ok(RuntimeFlavor::MultiThread) => block_in_place(|| self.connection.lock()),
                _ => self.connection.lock(),
            }
        })
    }

    /// Survives the death of the process.
    pub(crate) fn transaction<T>(&self, work: impl FnOnce(&Transaction) -> Result<T>) -> Result<T> {
        self.commit_unless_damaged(&mut self.lock(), work)
    }

    /// Survives a power cut too, at the price of a flush: for grants, nodes and writes.
    pub(crate) fn flushed_transaction<T>(&self, work: impl FnOnce(&Transaction) -> Result<T>) -> Result<T> {
        let mut connection = self.lock();
        connection.pragma_update(None, "synchronous", "FULL")?;
        let result = self.commit_unless_damaged(&mut connection, work);
        connection.pragma_update(None, "synchronous", "NORMAL")?;
        result
    }

    fn commit_unless_damaged<T>(
        &self,
        connection: &mut Connection,
        work: impl FnOnce(&Transaction) -> Result<T>,
    ) -> Result<T> {
        self.health.check()?;
        let result = self.retry_endings(connection).and_then(|()| commit(connection, work));
        if let Err(StoreError::Database(error)) = &result {
            self.health.note(connection, &Fault::of(error))?;
        }
        result
    }
}

pub(crate) fn commit<T>(
    connection: &mut Connection,
    work: impl FnOnce(&Transaction) -> Result<T>,
) -> Result<T> {
    // Immediate, because a read that turns into a write fails at once when another process got in between.
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let value = work(&transaction)?;
    transaction.commit()?;
    Ok(value)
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
