//! Small choices of the owner's, each under a typed key.

use std::marker::PhantomData;

use rusqlite::OptionalExtension;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use skerry_protocol::{Folder, ModelChoice, Theme};

use crate::{
    NodeId, Store,
    database::{json_column, to_json},
    error::Result,
};

/// Reads as `T::default()` until it is set.
pub struct Preference<T>(&'static str, PhantomData<T>);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ChosenModel {
    pub choice: ModelChoice,
    /// Whether it was local when chosen. One that stops being local is not what the owner chose.
    pub local: bool,
}

impl Preference<()> {
    pub const THEME: Preference<Theme> = Preference("theme", PhantomData);
    pub const CURRENT_NODE: Preference<Option<NodeId>> = Preference("current_node", PhantomData);
    pub const MODEL: Preference<Option<ChosenModel>> = Preference("model", PhantomData);
    pub const FOLDERS: Preference<Vec<Folder>> = Preference("folders", PhantomData);
    pub const SET_UP: Preference<bool> = Preference("set_up", PhantomData);
}

impl Store {
    pub fn preference<T: DeserializeOwned + Default>(&self, key: Preference<T>) -> Result<T> {
        let connection = self.connection();
        let mut query = connection.prepare_cached("SELECT value FROM preferences WHERE key = ?")?;
        Ok(query.query_row([key.0], |row| json_column(row, 0)).optional()?.unwrap_or_default())
    }

    pub fn set_preference<T: Serialize>(&self, key: Preference<T>, value: T) -> Result<()> {
        let value = to_json(&value)?;
        self.flushed_transaction(|db| {
            db.execute("INSERT OR REPLACE INTO preferences VALUES (?, ?)", [key.0, &value])?;
            Ok(())
        })
    }
}
