//! Tells living Skerry processes from dead ones. Each holds a lock on a file of its own, which
//! the OS releases however the process ends.

use std::{
    fs::{self, File, TryLockError},
    path::PathBuf,
};

use crate::{Home, error::Result, home::unusable, random_id};

pub(crate) struct Runner {
    pub id: String,
    folder: PathBuf,
    _lock: File,
}

impl Runner {
    pub fn start(home: &Home) -> Result<Self> {
        let folder = home.path().join("running");
        fs::create_dir_all(&folder).map_err(unusable(&folder))?;
        let id = random_id();
        // Locked before it gets its name, so that no other process can see it unlocked.
        let unnamed = format!("{id}.starting");
        let lock = home.lock_file(&unnamed)?;
        lock.lock()
            .and_then(|()| fs::rename(home.path().join(unnamed), folder.join(&id)))
            .map_err(unusable(&folder))?;
        Ok(Self { id, folder, _lock: lock })
    }

    pub fn is_alive(&self, id: &str) -> bool {
        // Shared, so that two processes asking at once do not take each other for the owner.
        id == self.id
            || File::open(self.folder.join(id))
                .is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }

    /// Removes the files of killed processes.
    pub fn sweep(&self) {
        for entry in fs::read_dir(&self.folder).into_iter().flatten().flatten() {
            if !self.is_alive(&entry.file_name().to_string_lossy()) {
                let _ = fs::remove_file(entry.path());
            }
        }
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        let _ = fs::remove_file(self.folder.join(&self.id));
    }
}
