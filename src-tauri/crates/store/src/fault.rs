//! What is wrong with a SQLite file, sorted by what the owner can do about it. A full disk must never
//! get the advice for damage, which is to give the file up.

use std::{fmt::Display, io};

use rusqlite::{Error, ErrorCode};

#[derive(Debug, Clone, PartialEq)]
pub enum Fault {
    TooNew,
    Damaged(String),
    ReadOnly,
    /// Usually a full disk, which SQLite cannot always tell from a failing one.
    Disk(String),
    Busy,
    Other(String),
}

impl Fault {
    /// `cure` is the next step if it is damaged.
    pub fn explain(&self, file: impl Display, cure: &str) -> String {
        match self {
            Self::TooNew => {
                format!(
                    "{file} was written by a newer Skerry and has been left as it is. Update Skerry to open it."
                )
            }
            Self::Damaged(reason) => format!("{file} is damaged ({reason}). {cure}"),
            Self::ReadOnly => format!(
                "{file} cannot be written. Make Skerry's data folder and every file in it writable, then start \
                 Skerry again. If they are, run `skerry doctor`."
            ),
            Self::Disk(reason) => {
                format!("{file} could not be used ({reason}). Free some room on its disk, then try again.")
            }
            Self::Busy => format!("{file} is held by another program. Close that, then try again."),
            Self::Other(reason) => format!("{file} failed ({reason}). Run `skerry doctor`."),
        }
    }

    pub fn of(error: &Error) -> Self {
        let reason = error.to_string();
        match error.sqlite_error_code() {
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => Self::Damaged(reason),
            Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen | ErrorCode::PermissionDenied) => Self::ReadOnly,
            Some(ErrorCode::DiskFull | ErrorCode::SystemIoFailure) => Self::Disk(reason),
            Some(ErrorCode::DatabaseBusy) => Self::Busy,
            _ => Self::Other(reason),
        }
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::of(&error)
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem => Self::ReadOnly,
            kind => Self::Disk(kind.to_string()),
        }
    }
}
