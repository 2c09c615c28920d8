//! This process's scans of one index, whose own lock lets one run at a time, and the threads that an index works on.

use std::sync::Arc;

use parking_lot::Mutex;
use skerry_library::{LibraryError, folders::ScanControl};
use skerry_protocol::{ErrorCode, Problem, Reply, ScanProgress, Update};
use tokio::runtime::{Handle, RuntimeFlavor};

use crate::Screen;

#[derive(Clone, Copy, PartialEq)]
pub enum Scan {
    Changes,
    /// Reads every file again, and replaces a damaged index.
    Everything,
}

/// Those running or waiting, oldest first.
#[derive(Default)]
pub(crate) struct Scans(Mutex<Vec<Arc<ScanControl>>>);

/// Cancels and unlists its scan when dropped.
pub(crate) struct Listed<'a> {
    pub control: Arc<ScanControl>,
    scans: &'a Scans,
    screen: &'a Screen,
    update: Update,
}

impl Scans {
    /// The screen gets `update` now, and again when the scan ends.
    pub fn list<'a>(&'a self, screen: &'a Screen, update: Update) -> Listed<'a> {
        let control = Arc::<ScanControl>::default();
        self.0.lock().push(control.clone());
        screen.update(update.clone());
        Listed { control, scans: self, screen, update }
    }

    /// Of the scan that has come furthest, which is the one that holds the lock.
    pub fn progress(&self) -> Option<ScanProgress> {
        self.0.lock().iter().map(|control| control.progress()).max_by_key(|progress| progress.found)
    }

    pub fn count(&self) -> usize {
        self.0.lock().len()
    }

    pub fn cancel(&self) {
        self.0.lock().iter().for_each(|control| control.cancel());
    }
}

impl Drop for Listed<'_> {
    fn drop(&mut self) {
        self.control.cancel();
        self.scans.0.lock().retain(|other| !Arc::ptr_eq(other, &self.control));
        self.screen.update(self.update.clone());
    }
}

pub(crate) async fn blocking<T: Send + 'static, E: Into<Problem> + Send + 'static>(
    work: impl FnOnce() -> Result<T, E> + Send + 'static,
) -> Reply<T> {
    let message = "An index failed. Run `skerry music reindex` or `skerry documents reindex`.";
    tokio::task::spawn_blocking(work)
        .await
        .map_err(|_| Problem::new(ErrorCode::Storage, message))?
        .map_err(E::into)
}

/// For a read, since starting a thread for it would be a good part of a one-off command's time.
pub(crate) async fn briefly<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, LibraryError> + Send + 'static,
) -> Reply<T> {
    if Handle::current().runtime_flavor() == RuntimeFlavor::CurrentThread {
        return Ok(work()?);
    }
    blocking(work).await
}
