//! How far a scan has come, and the way to stop it, for any thread.

use std::{
    fs::{File, TryLockError},
    io,
    path::Path,
    sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed},
    thread,
    time::Duration,
};

use skerry_protocol::ScanProgress;

use crate::{
    database,
    error::{LibraryError, Result},
};

const LOCK_POLL: Duration = Duration::from_millis(50);

#[derive(Default)]
pub struct ScanControl {
    cancelled: AtomicBool,
    found: AtomicU32,
    to_read: std::sync::OnceLock<u32>,
    read: AtomicU32,
}

impl ScanControl {
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    pub fn progress(&self) -> ScanProgress {
        ScanProgress {
            found: self.found.load(Relaxed),
            to_read: self.to_read.get().copied(),
            read: self.read.load(Relaxed),
        }
    }

    pub(crate) fn check(&self) -> Result<()> {
        if self.is_cancelled() { Err(LibraryError::Cancelled) } else { Ok(()) }
    }

    /// Waits until no other scan, of any process, holds the lock of this name.
    pub(crate) fn wait_for_lock(&self, home: &Path, name: &str) -> Result<File> {
        let lock = database::lock_file(home, name)?;
        loop {
            self.check()?;
            match lock.try_lock() {
                Ok(()) => return Ok(lock),
                Err(TryLockError::WouldBlock) => thread::sleep(LOCK_POLL),
                Err(TryLockError::Error(error)) => return Err(error.into()),
            }
        }
    }

    pub fn add_found(&self, count: usize) {
        self.found.fetch_add(count as u32, Relaxed);
    }

    pub(crate) fn start_reading(&self, count: usize) {
        self.to_read.get_or_init(|| count as u32);
    }

    pub(crate) fn add_read(&self, count: usize) {
        self.read.fetch_add(count as u32, Relaxed);
    }
}

/// Not the global pool, whose threads would outlive the scan.
pub(crate) fn scan_threads(count: usize) -> io::Result<rayon::ThreadPool> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(count).thread_name(|_| "scanner".to_owned());
    pool.build().map_err(io::Error::other)
}
