use std::{io, path::PathBuf};

use skerry_protocol::{ErrorCode, Problem};
use skerry_store::Fault;

#[derive(Debug, thiserror::Error)]
pub enum LibraryError {
    #[error("{}", fault.explain(path.display(), &format!("Run `{reindex}`, which sets it aside and makes it anew.")))]
    Refused { path: PathBuf, fault: Fault, reindex: &'static str },
    #[error("{}", Fault::of(.0).explain("An index", "Run `skerry music reindex` or `skerry documents reindex`."))]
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
            LibraryError::Refused { .. } | LibraryError::Database(_) | LibraryError::Disk(_) => {
                ErrorCode::Storage
            }
        };
        Problem::new(code, error.to_string())
    }
}

pub(crate) type Result<T, E = LibraryError> = std::result::Result<T, E>;
