use std::{io, path::PathBuf};

use skerry_protocol::{ErrorCode, Problem};

#[derive(Debug, thiserror::Error)]
pub enum LibraryError {
    #[error("{0} was written by a newer Skerry and has been left as it is. Update Skerry to open it.")]
    TooNew(PathBuf),
    #[error(
        "An index failed: {0}. Check that the disk has room, then run `skerry music reindex` or `skerry documents reindex`."
    )]
    Database(#[from] rusqlite::Error),
    #[error("An index cannot be kept: {0}. Check that the data folder's disk has room.")]
    Disk(#[from] io::Error),
    #[error("The cover could not be read: {0}. Try again when its drive or node is back.")]
    CoverAway(io::Error),
    #[error("The scan was stopped. What it had read is kept, and the next scan carries on from there.")]
    Cancelled,
}

impl From<LibraryError> for Problem {
    fn from(error: LibraryError) -> Self {
        let code = match error {
            LibraryError::Cancelled => ErrorCode::Cancelled,
            LibraryError::CoverAway(_) => ErrorCode::Offline,
            LibraryError::TooNew(_) | LibraryError::Database(_) | LibraryError::Disk(_) => ErrorCode::Storage,
        };
        Problem::new(code, error.to_string())
    }
}

pub(crate) type Result<T, E = LibraryError> = std::result::Result<T, E>;
