//! Copies made before a change, each with an entry in the activity log. They are files of their
//! own, because a skill that the owner wrote may hold a secret, which must not enter the database.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::PathBuf,
    time::Duration,
};

use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;
use skerry_protocol::{ActivityId, Answer, ToolCall, Wording};

use crate::{
    Home, NewWrite, NodeId, Sources, Store, UNDO_PERIOD,
    database::to_json,
    error::{Result, StoreError},
    home::unusable,
};

const MOST_SNAPSHOTS: usize = 2000;

impl Store {
    /// On disk when it returns. At the cap it refuses, so that no flood pushes an earlier one out.
    pub fn add_snapshot(
        &self,
        home: &Home,
        wording: &Wording,
        sources: &Sources,
        copy: &impl Serialize,
    ) -> Result<ActivityId> {
        let folder = home.snapshots();
        if fs::create_dir_all(&folder).and_then(|()| home.expire_snapshots()).map_err(unusable(&folder))?
            >= MOST_SNAPSHOTS
        {
            return Err(StoreError::TooManySnapshots(MOST_SNAPSHOTS));
        }
        let (node, call) = (&NodeId(String::new()), &ToolCall::new("", Value::Null));
        let entry = NewWrite { node, target: "", call, wording, sources, undo: None };
        self.flushed_transaction(|db| {
            let (id, copy) = (self.insert_write(db, &entry, Answer::Applied, None)?, to_json(copy)?);
            let write = || {
                let mut file = File::create(home.snapshot_file(id))?;
                file.write_all(copy.as_bytes())?;
                file.sync_all()
            };
            write().map(|()| id).map_err(unusable(&folder))
        })
    }
}

impl Home {
    pub fn has_snapshot(&self, entry: ActivityId) -> bool {
        self.snapshot_file(entry).exists()
    }

    pub fn snapshot<T: DeserializeOwned>(&self, entry: ActivityId) -> Result<T> {
        let path = self.snapshot_file(entry);
        match fs::read(&path).and_then(|bytes| Ok(serde_json::from_slice(&bytes)?)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Err(StoreError::NoSnapshot),
            read => read.map_err(unusable(&path)),
        }
    }

    /// Returns how many are left.
    pub fn expire_snapshots(&self) -> io::Result<usize> {
        let mut left = 0;
        for file in fs::read_dir(self.snapshots()).into_iter().flatten() {
            let file = file?;
            let age = file.metadata()?.modified()?.elapsed().unwrap_or_default();
            match age > Duration::from_millis(UNDO_PERIOD.unsigned_abs()) {
                true => fs::remove_file(file.path())?,
                false => left += 1,
            }
        }
        Ok(left)
    }

    fn snapshots(&self) -> PathBuf {
        self.path().join("snapshots")
    }

    fn snapshot_file(&self, entry: ActivityId) -> PathBuf {
        self.snapshots().join(format!("{entry}.json"))
    }
}
