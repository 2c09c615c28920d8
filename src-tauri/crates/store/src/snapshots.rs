//! Copies made before a change, each with an entry in the activity log. They are files of their
//! own, because a skill that the owner wrote may hold a secret, which must not enter the database.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::PathBuf,
    time::UNIX_EPOCH,
};

use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;
use skerry_protocol::{ActivityId, Answer, Millis, ToolCall, Wording};

use crate::{
    Home, NewWrite, NodeId, Sources, Store, Subject,
    database::to_json,
    erasure::remove_if_there,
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
        subject: Option<Subject>,
        copy: &impl Serialize,
    ) -> Result<ActivityId> {
        let folder = home.snapshots();
        if fs::create_dir_all(&folder)
            .and_then(|()| fs::read_dir(&folder))
            .map_err(unusable(&folder))?
            .count()
            >= MOST_SNAPSHOTS
        {
            return Err(StoreError::TooManySnapshots(MOST_SNAPSHOTS));
        }
        let (node, call) = (&NodeId(String::new()), &ToolCall::new("", Value::Null));
        let entry = NewWrite { node, target: "", call, wording, sources, undo: None };
        self.flushed_transaction(|db| {
            let (id, copy) = (self.insert_write(db, &entry, Answer::Applied, None)?, to_json(copy)?);
            db.execute("UPDATE writes SET subject = ? WHERE id = ?", (subject.map(|it| it.key()), id))?;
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

    /// `goes` is given each one's entry, and when it was taken.
    pub(crate) fn remove_snapshots(
        &self,
        mut goes: impl FnMut(ActivityId, Millis) -> Result<bool>,
    ) -> Result<()> {
        for file in fs::read_dir(self.snapshots()).into_iter().flatten().flatten() {
            let path = file.path();
            let entry = path.file_stem().and_then(|stem| stem.to_str()?.parse().ok());
            let modified = file.metadata().and_then(|file| file.modified()).ok();
            if let Some((entry, taken)) =
                entry.zip(modified.and_then(|at| at.duration_since(UNIX_EPOCH).ok()))
                && goes(entry, taken.as_millis() as Millis)?
            {
                remove_if_there(&path)?;
            }
        }
        Ok(())
    }

    fn snapshots(&self) -> PathBuf {
        self.path().join("snapshots")
    }

    fn snapshot_file(&self, entry: ActivityId) -> PathBuf {
        self.snapshots().join(format!("{entry}.json"))
    }
}
