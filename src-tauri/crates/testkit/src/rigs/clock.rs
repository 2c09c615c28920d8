//! A clock that only the programs started with it see, by libfaketime. The machine's own is never touched.

use std::{fs, path::PathBuf, process::Command};

use tempfile::TempDir;

pub struct FakeClock {
    folder: TempDir,
    moves_timers: bool,
}

impl FakeClock {
    /// Timers do not notice it move, as when the time is set or the computer sleeps.
    pub fn wall() -> Self {
        Self::new(false)
    }

    /// Timers follow it, so that a long deadline passes at once.
    pub fn with_timers() -> Self {
        Self::new(true)
    }

    pub fn set_ahead(&self, seconds: i64) {
        let next = self.folder.path().join("next");
        fs::write(&next, format!("{seconds:+}\n"))
            .and_then(|()| fs::rename(&next, self.offset_file()))
            .expect("the offset is written");
    }

    pub fn lend_to(&self, command: &mut Command) {
        // The loader fills in `$LIB`.
        command.env("LD_PRELOAD", "/usr/$LIB/faketime/libfaketimeMT.so.1");
        command.env("FAKETIME_TIMESTAMP_FILE", self.offset_file()).env("FAKETIME_NO_CACHE", "1");
        command.env("FAKETIME_DONT_FAKE_MONOTONIC", if self.moves_timers { "0" } else { "1" });
        command.env("NO_FAKE_STAT", "1");
    }

    fn new(moves_timers: bool) -> Self {
        let clock = Self { folder: TempDir::new().expect("a scratch folder is made"), moves_timers };
        clock.set_ahead(0);
        let mut date = Command::new("date");
        clock.lend_to(&mut date);
        let complaint = date.output().expect("date runs").stderr;
        assert!(complaint.is_empty(), "is libfaketime installed? {}", String::from_utf8_lossy(&complaint));
        clock
    }

    fn offset_file(&self) -> PathBuf {
        self.folder.path().join("offset")
    }
}
