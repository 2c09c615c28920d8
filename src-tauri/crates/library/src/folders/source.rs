//! A tree of files, here or on a node. Paths run from its top, with `/` between names.

use std::io;

use skerry_protocol::SkippedFile;

use super::ScanControl;

pub trait Source: Sync {
    /// The files whose names are `wanted`. The error says why the whole source is away.
    fn list(&self, wanted: fn(&str) -> bool, control: &ScanControl) -> Result<Tree, String>;

    fn open(&self, path: &str) -> io::Result<Box<dyn ReadAt + '_>>;
}

pub trait ReadAt {
    /// May fill less than the buffer. Zero means the end.
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize>;

    /// The least that is worth a read of its own.
    fn block_bytes(&self) -> usize;
}

#[derive(Clone, Default)]
pub struct Tree {
    /// Those with wanted files.
    pub dirs: Vec<Dir>,
    pub skipped: Vec<SkippedFile>,
    /// Paths that could not be looked into, so what was there may still be.
    pub unreachable: Vec<String>,
    /// The mount points below the top.
    pub drives: Vec<String>,
}

#[derive(Clone, Default)]
pub struct Dir {
    pub path: String,
    /// The nearest mount point that holds it. Empty for the top's own drive.
    pub drive: String,
    pub files: Vec<Entry>,
}

#[derive(Clone)]
pub struct Entry {
    pub name: Box<str>,
    /// Zero if the source cannot tell.
    pub size: u64,
    /// Differs after any change to the file.
    pub version: i64,
    /// The same after a move or a rename, where the source can tell.
    pub identity: Option<i64>,
}

impl Tree {
    pub fn skip(&mut self, path: String, reason: impl Into<String>) {
        self.skipped.push(SkippedFile { path, reason: reason.into() });
    }

    /// Whether a file of this name is part of the tree. One that only looks as if it were is listed as skipped.
    pub fn admits(&mut self, folder: &str, name: &str, wanted: fn(&str) -> bool) -> bool {
        let is_wanted = wanted(name);
        if is_wanted && Self::hides(name) {
            let reason = if name.starts_with("._") { "macOS metadata for another file" } else { "hidden" };
            self.skip(joined(folder, name), reason);
            return false;
        }
        is_wanted
    }

    /// ".git" and a system's own folders are hidden. "...And Justice for All" and ".38 Special" are not.
    pub fn hides(name: &str) -> bool {
        name.strip_prefix('.').is_some_and(|rest| rest.starts_with(|c: char| c.is_alphabetic() || c == '_'))
            || matches!(
                name,
                "@eaDir" | "#recycle" | "$RECYCLE.BIN" | "System Volume Information" | "lost+found"
            )
    }
}

pub fn joined(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.to_owned() } else { [folder.trim_end_matches('/'), name].join("/") }
}

/// The folder and the name.
pub fn split_path(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

pub(crate) fn extension(name: &str) -> &str {
    name.rsplit_once('.').map_or("", |(_, extension)| extension)
}

pub fn is_below(path: &str, folder: &str) -> bool {
    folder.is_empty()
        || path.strip_prefix(folder).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}
