//! Small choices of the owner's, each under a typed key.

use std::marker::PhantomData;

use rusqlite::{Connection, OptionalExtension};
use serde::{Serialize, de::DeserializeOwned};
use skerry_protocol::{Folder, Limits, LocalModelSettings, TerminalCommand, Theme};

use crate::{
    Chain, NodeId, Store,
    database::{json_column, to_json},
    error::Result,
};

/// Reads as `T::default()` until it is set.
pub struct Preference<T>(pub(crate) &'static str, PhantomData<T>);

impl Preference<()> {
    pub const THEME: Preference<Theme> = Preference("theme", PhantomData);
    pub const SHORTCUT: Preference<Option<String>> = Preference("shortcut", PhantomData);
    pub const WATCH: Preference<skerry_protocol::WatchSettings> = Preference("watch", PhantomData);
    pub const QUEUE: Preference<Vec<skerry_protocol::Queued>> = Preference("queue", PhantomData);
    pub const PLAYBACK: Preference<skerry_protocol::Playback> = Preference("playback", PhantomData);
    pub const SNOOZED_UNTIL: Preference<Option<i64>> = Preference("snoozed_until", PhantomData);
    /// The watcher's own record, so that a restart tells nothing twice.
    pub const INCIDENTS: Preference<serde_json::Value> = Preference("incidents", PhantomData);
    /// When the desktop app was last known to run.
    pub const PRESENT_AT: Preference<Option<i64>> = Preference("present_at", PhantomData);
    /// How long an unused chat stays out of the bin.
    pub const KEEP_DAYS: Preference<Option<u32>> = Preference("keep_days", PhantomData);
    /// An earlier reading of the clock, by which the bin is emptied if it holds.
    pub const CLOCK_READING: Preference<Option<i64>> = Preference("clock_reading", PhantomData);
    /// Something was deleted for good, and its traces are still in the files.
    pub const OWES_SWEEP: Preference<bool> = Preference("owes_sweep", PhantomData);
    pub const CURRENT_NODE: Preference<Option<NodeId>> = Preference("current_node", PhantomData);
    pub const LIMITS: Preference<Limits> = Preference("limits", PhantomData);
    pub const CHAIN: Preference<Chain> = Preference("chain", PhantomData);
    pub const ROUTSTR: Preference<skerry_protocol::RoutstrSettings> = Preference("routstr", PhantomData);
    /// The providers' models that turned a request down for having tools, the latest first.
    pub const REFUSED_TOOLS: Preference<Vec<String>> = Preference("refused_tools", PhantomData);
    pub const BACKUPS: Preference<crate::BackupRecord> = Preference("backups", PhantomData);
    pub const PROXY: Preference<Option<url::Url>> = Preference("proxy", PhantomData);
    pub const HTTP_PORT: Preference<Option<u16>> = Preference("http_port", PhantomData);
    pub const LOCAL_MODEL: Preference<LocalModelSettings> = Preference("local_model", PhantomData);
    pub const FOLDERS: Preference<Vec<Folder>> = Preference("folders", PhantomData);
    /// By a node's id: its folders whose documents are searched inside.
    pub const DOCUMENT_FOLDERS: Preference<std::collections::HashMap<String, Vec<String>>> =
        Preference("document_folders", PhantomData);
    pub const TERMINAL_COMMANDS: Preference<Vec<TerminalCommand>> =
        Preference("terminal_commands", PhantomData);
    pub const SET_UP: Preference<bool> = Preference("set_up", PhantomData);
}

impl Store {
    pub fn preference<T: DeserializeOwned + Default>(&self, key: Preference<T>) -> Result<T> {
        read(&self.connection(), key.0)
    }

    pub fn set_preference<T: Serialize>(&self, key: Preference<T>, value: T) -> Result<()> {
        self.flushed_transaction(|db| write(db, key.0, &value))
    }

    /// For what changes every few seconds and is not worth a flush.
    pub fn jot_preference<T: Serialize>(&self, key: Preference<T>, value: T) -> Result<()> {
        self.transaction(|db| write(db, key.0, &value))
    }

    /// In one transaction, so that a change by another process is not lost.
    pub fn edit_preference<T: Serialize + DeserializeOwned + Default, R>(
        &self,
        key: Preference<T>,
        edit: impl FnOnce(&mut T) -> R,
    ) -> Result<R> {
        self.flushed_transaction(|db| {
            let mut value = read(db, key.0)?;
            let result = edit(&mut value);
            write(db, key.0, &value).map(|()| result)
        })
    }
}

fn read<T: DeserializeOwned + Default>(db: &Connection, key: &str) -> Result<T> {
    let mut query = db.prepare_cached("SELECT value FROM preferences WHERE key = ?")?;
    Ok(query.query_row([key], |row| json_column(row, 0)).optional()?.unwrap_or_default())
}

pub(crate) fn write(db: &Connection, key: &str, value: &impl Serialize) -> Result<()> {
    db.execute("INSERT OR REPLACE INTO preferences VALUES (?, ?)", [key, &to_json(value)?])?;
    Ok(())
}
