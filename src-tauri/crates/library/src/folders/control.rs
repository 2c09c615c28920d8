//! How far a scan has come, and the way to stop it, for any thread.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use skerry_protocol::ScanProgress;

use crate::error::{LibraryError, Result};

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
