//! Damage deep in the database shows only when that page is read. Once it has been seen, no process
//! writes to the file any more, and what is left can still be read and exported.

use std::fs::{self, File};

use rusqlite::Connection;

use crate::{
    Fault, Home, Store,
    database::SCHEMA,
    error::{Result, StoreError},
    schema::allow_checkpoint,
};

/// Makes each start check the whole file, until it is sound or replaced.
const MARK: &str = "damage-seen";

impl Store {
    /// Reads the whole file, on a connection of its own so that nothing waits for it.
    pub fn check_integrity(&self) -> Result<()> {
        let home = &self.health.home;
        let Err(fault) = SCHEMA.check(home.path(), None) else {
            let _ = fs::remove_file(home.path().join(MARK));
            return Ok(());
        };
        self.health.note(&self.connection(), &fault)?;
        Err(refused(home, fault))
    }

    /// Rewrites the file's header as it is.
    pub fn check_writable(&self) -> Result<()> {
        self.transaction(|db| Ok(db.pragma_update(None, "user_version", SCHEMA.migrations.len())?))
    }
}

pub(crate) struct Health {
    home: Home,
    damage: std::sync::OnceLock<Fault>,
}

impl Health {
    pub fn of(home: &Home) -> Self {
        Self { home: home.clone(), damage: Default::default() }
    }

    pub fn is_suspect(&self) -> bool {
        self.home.path().join(MARK).exists()
    }

    pub fn check(&self) -> Result<()> {
        self.damage.get().map_or(Ok(()), |fault| Err(refused(&self.home, fault.clone())))
    }

    /// Any other fault passes by itself.
    pub fn note(&self, db: &Connection, fault: &Fault) -> Result<()> {
        if matches!(fault, Fault::Damaged(_)) && self.damage.set(fault.clone()).is_ok() {
            // With no room for the mark, this process at least writes no more.
            let _ = File::create(self.home.path().join(MARK));
            allow_checkpoint(db, false)?;
            db.pragma_update(None, "query_only", true)?;
        }
        Ok(())
    }
}

pub(crate) fn refused(home: &Home, fault: Fault) -> StoreError {
    StoreError::Refused { path: home.database(), fault }
}
