//! The named pipes by which Skerry's processes reach the keeper.

use std::{
    fs::{self, File, OpenOptions},
    io,
    os::unix::fs::OpenOptionsExt,
    path::Path,
    process::Stdio,
};

use rustix::fs::{OFlags, fcntl_setfl};
use tokio::process::Command;

/// New ones each time, so that nothing held or written for an earlier server counts.
pub async fn make_anew(folder: &Path, names: [&str; 2]) -> io::Result<()> {
    for name in names {
        // If it is there and stays, mkfifo says so.
        let _ = fs::remove_file(folder.join(name));
    }
    let mut mkfifo = Command::new("mkfifo");
    mkfifo.args(["-m", "600"]).args(names).env("PATH", "/usr/bin:/bin:/run/current-system/sw/bin");
    let made = mkfifo.current_dir(folder).stdin(Stdio::null()).output().await?;
    if made.status.success() {
        Ok(())
    } else {
        Err(io::Error::other(String::from_utf8_lossy(&made.stderr).trim()))
    }
}

/// Never waits. Opening only the write end fails if nobody reads.
pub fn open(options: &mut OpenOptions, path: &Path) -> io::Result<File> {
    options.custom_flags(OFlags::NONBLOCK.bits().cast_signed()).open(path)
}

/// From here on, reading `pipe` waits for a writer.
pub fn let_wait(pipe: &File) -> io::Result<()> {
    Ok(fcntl_setfl(pipe, OFlags::empty())?)
}
