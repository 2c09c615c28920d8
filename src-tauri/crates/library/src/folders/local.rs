//! A folder of this computer, walked in parallel. Links are not followed, so nothing outside it is read.

use std::{
    fs::{self, DirEntry, File, Metadata},
    io,
    path::{Path, PathBuf},
    time::{SystemTime, UNIX_EPOCH},
};

use parking_lot::Mutex;

use super::{Dir, Entry, ReadAt, ScanControl, Source, Tree, joined};
use crate::digest::Digest;

/// Ends a loop of bind mounts.
const DEEPEST: usize = 64;

pub struct LocalFolder {
    /// Absolute, with no links in it.
    pub path: PathBuf,
    /// Folders below it that are not part of it.
    pub without: Vec<PathBuf>,
}

struct Walk<'a> {
    top: &'a LocalFolder,
    wanted: fn(&str) -> bool,
    control: &'a ScanControl,
    tree: Mutex<Tree>,
}

struct Place {
    path: String,
    drive: String,
    device: u64,
    depth: usize,
}

impl Source for LocalFolder {
    fn list(&self, wanted: fn(&str) -> bool, control: &ScanControl) -> Result<Tree, String> {
        let away = |error: io::Error| match error.kind() {
            io::ErrorKind::NotFound => "The folder is not there. Its drive may be unplugged.".to_owned(),
            kind => format!("The folder cannot be read: {kind}. Check its drive and its permissions."),
        };
        // An unmounted drive leaves its mount point behind.
        if fs::read_dir(&self.path).map_err(away)?.next().is_none() {
            return Err("The folder is empty. Its drive may be unplugged: reconnect it.".to_owned());
        }
        let device = os::device(&fs::metadata(&self.path).map_err(away)?);
        let walk = Walk { top: self, wanted, control, tree: Mutex::default() };
        let top = Place { path: String::new(), drive: String::new(), device, depth: 0 };
        rayon::scope(|scope| walk.visit(scope, top));
        let tree = walk.tree.into_inner();
        if tree.unreachable.iter().any(String::is_empty) {
            return Err(
                "The folder could not be read to its end. Check its drive, then scan again.".to_owned()
            );
        }
        Ok(tree)
    }

    fn open(&self, path: &str) -> io::Result<Box<dyn ReadAt + '_>> {
        Ok(Box::new(File::open(self.path.join(path))?))
    }
}

impl Walk<'_> {
    fn visit<'s>(&'s self, scope: &rayon::Scope<'s>, place: Place) {
        if self.control.is_cancelled() {
            return;
        }
        let mut files = Vec::new();
        let listed = fs::read_dir(self.top.path.join(&place.path)).and_then(|children| {
            for child in children {
                let child = child?;
                match self.meet(scope, &place, &child) {
                    Ok(file) => files.extend(file),
                    Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                    Err(error) => {
                        self.give_up(joined(&place.path, &child.file_name().to_string_lossy()), &error);
                    }
                }
            }
            Ok(())
        });
        if let Err(error) = listed {
            self.give_up(place.path, &error);
        } else if !files.is_empty() {
            self.control.add_found(files.len());
            files.shrink_to_fit();
            self.tree.lock().dirs.push(Dir { path: place.path, drive: place.drive, files });
        }
    }

    fn meet<'s>(
        &'s self,
        scope: &rayon::Scope<'s>,
        place: &Place,
        child: &DirEntry,
    ) -> io::Result<Option<Entry>> {
        let kind = child.file_type()?;
        let skip = |name: &str, reason: &str| self.tree.lock().skip(joined(&place.path, name), reason);
        let name = match child.file_name().into_string() {
            Ok(name) => name,
            Err(name) => {
                let name = name.to_string_lossy();
                if kind.is_dir() || (self.wanted)(&name) {
                    skip(&name, "its name is not valid UTF-8; rename it");
                }
                return Ok(None);
            }
        };
        if Tree::hides(&name) {
            self.tree.lock().admits(&place.path, &name, self.wanted);
        } else if kind.is_dir() {
            if place.depth == DEEPEST {
                skip(&name, "nested too deeply");
            } else if !self.top.without.contains(&child.path()) {
                let below = self.below(place, &name, &child.metadata()?);
                scope.spawn(move |scope| self.visit(scope, below));
            }
        } else if kind.is_symlink() {
            if let Some(reason) = self.why_not_followed(&child.path(), &name) {
                skip(&name, reason);
            }
        } else if (self.wanted)(&name) {
            let metadata = child.metadata()?;
            if !kind.is_file() {
                skip(&name, "not a regular file");
            } else if metadata.len() == 0 {
                skip(&name, "empty");
            } else {
                let (version, identity) = os::stamps(&metadata);
                return Ok(Some(Entry { name: name.into(), size: metadata.len(), version, identity }));
            }
        }
        Ok(None)
    }

    fn below(&self, place: &Place, name: &str, metadata: &Metadata) -> Place {
        let (path, device) = (joined(&place.path, name), os::device(metadata));
        let drive = if device == place.device {
            place.drive.clone()
        } else {
            self.tree.lock().drives.push(path.clone());
            path.clone()
        };
        Place { path, drive, device, depth: place.depth + 1 }
    }

    /// `None` for a link that nobody would miss.
    fn why_not_followed(&self, link: &Path, name: &str) -> Option<&'static str> {
        match link.canonicalize() {
            Err(_) => Some("a symbolic link that is broken or loops"),
            Ok(target) if link.starts_with(&target) => Some("a symbolic link that loops"),
            Ok(target) if !target.is_dir() && !(self.wanted)(name) => None,
            Ok(target) if target.starts_with(&self.top.path) => {
                Some("a symbolic link to what is already here")
            }
            Ok(_) => Some("a symbolic link that leads outside this folder; add its target as a folder"),
        }
    }

    fn give_up(&self, path: String, error: &io::Error) {
        let mut tree = self.tree.lock();
        tree.skip(path.clone(), format!("cannot be read: {}", error.kind()));
        tree.unreachable.push(path);
    }
}

impl ReadAt for File {
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        os::read_at(self, buffer, offset)
    }

    fn block_bytes(&self) -> usize {
        2048
    }
}

fn nanos(time: io::Result<SystemTime>) -> Option<i64> {
    Some(time.ok()?.duration_since(UNIX_EPOCH).ok()?.as_nanos() as i64)
}

#[cfg(unix)]
mod os {
    use std::os::unix::fs::{FileExt, MetadataExt};

    use super::*;

    pub fn device(metadata: &Metadata) -> u64 {
        metadata.dev()
    }

    /// Taggers can put the modification time back, but not the change time. Inodes are reused, so
    /// an identity needs a time too.
    pub fn stamps(metadata: &Metadata) -> (i64, Option<i64>) {
        let modified = nanos(metadata.modified()).unwrap_or_default();
        let version = Digest::EMPTY.number(modified).number(metadata.ctime()).number(metadata.ctime_nsec());
        let born = nanos(metadata.created()).unwrap_or(modified);
        (version.finish(), Some(Digest::EMPTY.number(metadata.ino().cast_signed()).number(born).finish()))
    }

    pub fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        FileExt::read_at(file, buffer, offset)
    }
}

#[cfg(windows)]
mod os {
    use super::*;

    pub fn device(_: &Metadata) -> u64 {
        0
    }

    pub fn stamps(metadata: &Metadata) -> (i64, Option<i64>) {
        (Digest::EMPTY.number(nanos(metadata.modified()).unwrap_or_default()).finish(), None)
    }

    pub fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        std::os::windows::fs::FileExt::seek_read(file, buffer, offset)
    }
}
