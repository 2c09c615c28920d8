//! One picked folder, held as a handle that nothing can be opened outside of.
//!
//! Links are resolved first, and the result is then opened name by name with no link followed, each
//! handle checked as it is got. So a link swapped in meanwhile fails, and leads nowhere private.

use std::{
    ffi::OsStr,
    io,
    path::{Component, Path, PathBuf},
};

use cap_fs_ext::{DirExt, FollowSymlinks, OpenOptionsFollowExt, OpenOptionsSyncExt};
use cap_std::{
    ambient_authority,
    fs::{Dir, DirEntry, File, Metadata, OpenOptions},
};

use super::private::Private;
use crate::files::{Entry, FileKind};

pub(super) struct Root<'a> {
    top: Dir,
    private: &'a Private,
}

pub(super) struct OpenFolder<'a> {
    root: &'a Root<'a>,
    dir: Dir,
    /// From the root, with no links in it.
    path: PathBuf,
}

impl<'a> Root<'a> {
    /// Fails if `path` has become a link: where that leads is not what the owner picked.
    pub fn open(path: &Path, private: &'a Private) -> io::Result<Self> {
        let top = Dir::open_ambient_dir(path, ambient_authority())?;
        allowed_if(path.canonicalize()? == path && !private.covers(path))?;
        allowed_if(!private.hides("".as_ref(), &top.dir_metadata()?))?;
        Ok(Self { top, private })
    }

    pub fn folder(&self, path: &Path) -> io::Result<OpenFolder<'_>> {
        self.descend(&self.top.canonicalize(Path::new(".").join(path))?)
    }

    /// Only an ordinary file is opened, and without waiting, in case a pipe has just taken its place.
    pub fn file(&self, path: &Path) -> io::Result<File> {
        let real = self.top.canonicalize(path)?;
        let (folder, name) = self.holder_of(&real)?;
        let check =
            |metadata: Metadata| allowed_if(metadata.is_file() && !self.private.hides(name, &metadata));
        check(folder.dir.symlink_metadata(name)?)?;
        let file = folder
            .dir
            .open_with(name, OpenOptions::new().read(true).follow(FollowSymlinks::No).nonblock(true))?;
        check(file.metadata()?)?;
        Ok(file)
    }

    /// Follows no link.
    pub fn descend(&self, real: &Path) -> io::Result<OpenFolder<'_>> {
        let mut dir = self.top.try_clone()?;
        for name in real.components().filter(|part| *part != Component::CurDir).map(Component::as_os_str) {
            dir = dir.open_dir_nofollow(name)?;
            allowed_if(!self.private.hides(name, &dir.dir_metadata()?))?;
        }
        Ok(OpenFolder { root: self, dir, path: real.to_owned() })
    }

    fn holder_of<'p>(&self, real: &'p Path) -> io::Result<(OpenFolder<'_>, &'p OsStr)> {
        let folder = self.descend(real.parent().unwrap_or(real))?;
        Ok((folder, real.file_name().unwrap_or(".".as_ref())))
    }

    /// Of what a link leads to, if that is inside and not private.
    fn target_of(&self, link: &Path) -> Option<Metadata> {
        let real = self.top.canonicalize(link).ok()?;
        let (folder, name) = self.holder_of(&real).ok()?;
        folder.own_metadata(name)
    }
}

impl OpenFolder<'_> {
    pub fn children(&self) -> io::Result<impl Iterator<Item = DirEntry> + use<>> {
        Ok(self.dir.entries()?.map_while(Result::ok))
    }

    /// `None` for what is missing, private or outside.
    pub fn entry(&self, name: &OsStr) -> Option<Entry> {
        let own = self.own_metadata(name)?;
        let metadata = if own.is_symlink() { self.root.target_of(&self.path.join(name))? } else { own };
        let kind = match name.to_str() {
            Some(_) if metadata.is_dir() => FileKind::Folder,
            Some(_) if metadata.is_file() => FileKind::File,
            _ => FileKind::Special,
        };
        let modified =
            metadata.modified().ok().and_then(|time| jiff::Timestamp::try_from(time.into_std()).ok());
        Some(Entry {
            name: name.to_string_lossy().into_owned(),
            kind,
            size_bytes: Some(metadata.len()),
            modified: modified.map(jiff::Timestamp::as_millisecond),
        })
    }

    fn own_metadata(&self, name: &OsStr) -> Option<Metadata> {
        self.dir.symlink_metadata(name).ok().filter(|metadata| !self.root.private.hides(name, metadata))
    }
}

fn allowed_if(condition: bool) -> io::Result<()> {
    if condition { Ok(()) } else { Err(io::ErrorKind::NotFound.into()) }
}
