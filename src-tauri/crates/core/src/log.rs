//! The log file: scrubbed, and never more than two files of 1 MiB.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::PathBuf,
    sync::Mutex,
};

use skerry_scrub::Scrubber;
use tracing::{Level, level_filters::LevelFilter};
use tracing_subscriber::{filter::Targets, layer::SubscriberExt, util::SubscriberInitExt};

use crate::Core;

const LARGEST: u64 = 1024 * 1024;

impl Core {
    /// Sends this process's `tracing` events to `skerry.log` in the data folder.
    pub fn start_log(&self) {
        let log =
            Log { path: self.home().path().join("skerry.log"), scrubber: self.assistant.scrubber.clone() };
        // Below errors, rmcp repeats what its clients send.
        let levels = Targets::new().with_default(Level::INFO).with_target("rmcp", Level::ERROR);
        // cdk's lines name quotes and proofs. The wallet logs its own failures.
        let levels = levels.with_targets([("cdk", LevelFilter::OFF), ("cashu", LevelFilter::OFF)]);
        // Fails only if the process has a log already.
        let _ = tracing_subscriber::fmt().with_writer(Mutex::new(log)).finish().with(levels).try_init();
    }
}

struct Log {
    path: PathBuf,
    scrubber: Scrubber,
}

impl Write for Log {
    /// Gets one whole event at a time, so no secret is split between two calls.
    fn write(&mut self, event: &[u8]) -> io::Result<usize> {
        let mut file = File::options().create(true).append(true).open(&self.path)?;
        file.write_all(self.scrubber.outside_text(&String::from_utf8_lossy(event)).as_bytes())?;
        if file.metadata()?.len() > LARGEST {
            fs::rename(&self.path, self.path.with_extension("log.old"))?;
        }
        Ok(event.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
