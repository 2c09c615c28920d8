//! The one owner-only folder in which everything lives.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use sha2::{Digest, Sha256};

use crate::error::{Result, StoreError};

#[derive(Debug, Clone)]
pub struct Home {
    path: PathBuf,
    keyring_service: String,
}

impl Home {
    /// `SKERRY_HOME`, or the OS's usual place.
    pub fn from_env() -> Result<Self> {
        match std::env::var_os("SKERRY_HOME").filter(|path| !path.is_empty()) {
            Some(path) => Self::at(path),
            None => {
                let usual = dirs::data_local_dir().ok_or(StoreError::NoHome)?.join("skerry");
                Ok(Self { keyring_service: "skerry".to_owned(), ..Self::at(usual)? })
            }
        }
    }

    /// Creates the folder if need be. It gets keyring entries of its own.
    pub fn at(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let path = make_private(path).and_then(|()| path.canonicalize()).map_err(unusable(path))?;
        let digest = Sha256::digest(path.as_os_str().as_encoded_bytes());
        Ok(Self { keyring_service: format!("skerry-{}", hex::encode(&digest[..8])), path })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn database(&self) -> PathBuf {
        self.path.join(crate::database::SCHEMA.file)
    }

    pub(crate) fn keyring_service(&self) -> &str {
        &self.keyring_service
    }

    /// Opens or creates a file whose only use is to be locked.
    pub fn lock_file(&self, name: &str) -> Result<File> {
        let path = self.path.join(name);
        File::options().create(true).append(true).read(true).open(&path).map_err(unusable(&path))
    }
}

pub(crate) fn unusable(path: &Path) -> impl FnOnce(io::Error) -> StoreError {
    move |source| StoreError::Folder { path: path.to_owned(), source }
}

fn make_private(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        if fs::metadata(path)?.permissions().mode() & 0o077 != 0 {
            fs::set_permissions(path, fs::Permissions::from_mode(0o700))?;
        }
    }
    Ok(())
}
