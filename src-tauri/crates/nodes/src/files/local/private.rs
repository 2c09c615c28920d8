//! What is never listed, searched or read, whichever folders are picked.

use std::{
    collections::HashSet,
    ffi::OsStr,
    io,
    path::{Path, PathBuf},
};

use cap_fs_ext::MetadataExt;
use cap_std::{ambient_authority, fs::Dir, fs::Metadata};

/// Where GNOME, KDE and macOS keep a keyring. Going by name also covers a backup of one.
const KEYRING_FOLDERS: [&str; 3] = ["keyrings", "kwalletd", "Keychains"];
const KEYRING_EXTENSIONS: [&str; 5] = ["keyring", "keystore", "kwl", "keychain", "keychain-db"];
const MOST_DATA_FILES: usize = 1000;

pub(super) struct Private {
    home: PathBuf,
    /// Device and inode of the data folder and of what is in it, which no hard link or second mount changes.
    identities: HashSet<(u64, u64)>,
}

impl Private {
    pub fn of(home: &Path) -> io::Result<Self> {
        let folder = Dir::open_ambient_dir(home, ambient_authority())?;
        let inside = folder.entries()?.flatten().take(MOST_DATA_FILES);
        let known = inside.filter_map(|child| folder.symlink_metadata(child.file_name()).ok());
        let identities = known.chain([folder.dir_metadata()?]).map(|metadata| identity(&metadata)).collect();
        Ok(Self { home: home.to_owned(), identities })
    }

    /// For an absolute path with no links in it.
    pub fn covers(&self, path: &Path) -> bool {
        path.starts_with(&self.home) || path.iter().any(is_keyring)
    }

    pub fn hides(&self, name: &OsStr, metadata: &Metadata) -> bool {
        is_keyring(name) || self.identities.contains(&identity(metadata))
    }
}

fn identity(metadata: &Metadata) -> (u64, u64) {
    (metadata.dev(), metadata.ino())
}

fn is_keyring(name: &OsStr) -> bool {
    let is_among = |known: &[&str], name: &OsStr| known.iter().any(|known| name.eq_ignore_ascii_case(known));
    is_among(&KEYRING_FOLDERS, name)
        || Path::new(name).extension().is_some_and(|extension| is_among(&KEYRING_EXTENSIONS, extension))
}
