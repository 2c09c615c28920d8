//! Who is the desktop. The OS releases both locks when their process ends, however it ends.
//!
//! Looking at a lock means taking it for a moment. So desktops compete for one lock and the
//! command line looks at another, and a look can never pass for a running desktop.

use std::{
    fs::{File, TryLockError},
    thread,
    time::{Duration, Instant},
};

use skerry_core::Home;
use skerry_protocol::{ErrorCode, Problem, Reply};

const INSTANCE: &str = "desktop.lock";
const PRESENCE: &str = "desktop-running.lock";

/// A look takes microseconds, unless its process was suspended in the middle of it.
const LOOK_DEADLINE: Duration = Duration::from_secs(5);

pub struct DesktopLocks {
    _presence: File,
    _instance: File,
}

impl DesktopLocks {
    /// `None` if another desktop has them.
    pub fn take(home: &Home) -> Reply<Option<Self>> {
        let instance = home.lock_file(INSTANCE)?;
        if !acquired(instance.try_lock())? {
            return Ok(None);
        }
        let presence = home.lock_file(PRESENCE)?;
        let deadline = Instant::now() + LOOK_DEADLINE;
        while !acquired(presence.try_lock())? {
            if Instant::now() > deadline {
                let message =
                    "A suspended `skerry` command is holding the data folder. End it, then start again.";
                return Err(Problem::new(ErrorCode::Busy, message));
            }
            thread::sleep(Duration::from_millis(2));
        }
        Ok(Some(Self { _presence: presence, _instance: instance }))
    }
}

pub fn desktop_is_running(home: &Home) -> Reply<bool> {
    Ok(!acquired(home.lock_file(PRESENCE)?.try_lock_shared())?)
}

fn acquired(attempt: Result<(), TryLockError>) -> Reply<bool> {
    match attempt {
        Ok(()) => Ok(true),
        Err(TryLockError::WouldBlock) => Ok(false),
        Err(TryLockError::Error(error)) => Err(Problem::new(
            ErrorCode::Storage,
            format!(
                "The data folder cannot be locked ({error}). Set SKERRY_HOME to a folder on a local disk."
            ),
        )),
    }
}
