use std::{io, path::PathBuf};

use skerry_protocol::{ChatId, ErrorCode, Problem};

use crate::Fault;

const START_AFRESH: &str = "Skerry does not write to it. Export what can still be read, quit Skerry, move away the \
                            files whose names start with skerry.db, then import that export or a backup.";

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("This system has no usual place for an app's data. Set SKERRY_HOME to a folder.")]
    NoHome,
    #[error("Cannot use {path}: {source}. Check that it is yours and that the disk has room.")]
    Folder { path: PathBuf, source: io::Error },
    #[error("{}", fault.explain(path.display(), START_AFRESH))]
    Refused { path: PathBuf, fault: Fault },
    #[error("{}", Fault::of(.0).explain("Skerry's database", "Run `skerry doctor`, which says how to go on."))]
    Database(#[from] rusqlite::Error),
    #[error(
        "It is deleted, but traces are still in Skerry's files: {0}. Make room on the disk and close other \
         programs that read them. Skerry clears the traces when it next starts."
    )]
    Unswept(String),
    #[error("There is no chat {:?}. `skerry chats list` shows them.", .0.0)]
    NoChat(ChatId),
    #[error("There is no such note on this node. List the notes to see their numbers.")]
    NoNote,
    #[error("Skerry keeps {0} notes at most. Delete one first.")]
    TooManyNotes(u32),
    #[error("Notes have been changed {0} times in 30 days, which is the limit. Try again later.")]
    TooManyNoteChanges(u32),
    #[error(transparent)]
    Import(Problem),
    #[error("There is no such playlist. `skerry playlist list` shows them.")]
    NoPlaylist,
    #[error("The playlist has no item at that place. Look at it again.")]
    NoPlaylistItem,
    #[error("A playlist or the queue holds {} items at most. Choose fewer.", skerry_protocol::MAX_LIST_ITEMS)]
    ListTooLong,
    #[error("Skerry keeps {0} playlists at most. Delete one first.")]
    TooManyPlaylists(u32),
    #[error("Playlists have been changed too often in 30 days to keep every version. Try again later.")]
    TooManyPlaylistChanges,
    #[error("That entry has no snapshot. One is kept for 30 days, for each change that a skill made.")]
    NoSnapshot,
    #[error(
        "Skerry keeps {0} snapshots at most, each for 30 days. Make the change by hand, or try again later."
    )]
    TooManySnapshots(usize),
    #[error("There is already a node called {0:?}. Choose another name, or remove that node first.")]
    NameTaken(String),
    #[error("There is already a token called {0:?}. Choose another name, or revoke that token first.")]
    TokenNameTaken(String),
    #[error("This token has no such chat. Leave `chat` out to start one.")]
    NotTheTokensChat,
    #[error("This chat is still answering. Wait for it, or stop it first.")]
    ChatBusy,
    #[error("That is a terminal chat, which takes no messages. Start a new chat.")]
    TerminalChat,
    #[error("Another change to it is still under way. Wait for its receipt, then ask again.")]
    TargetBusy,
}

impl From<StoreError> for Problem {
    fn from(error: StoreError) -> Self {
        let code = match error {
            StoreError::TooManyNotes(_) | StoreError::TooManyNoteChanges(_) => ErrorCode::Limit,
            StoreError::NoChat(_) | StoreError::NoNote | StoreError::NotTheTokensChat => ErrorCode::NotFound,
            StoreError::NoPlaylist | StoreError::NoPlaylistItem => ErrorCode::NotFound,
            StoreError::ListTooLong
            | StoreError::TooManyPlaylists(_)
            | StoreError::TooManyPlaylistChanges => ErrorCode::Limit,
            StoreError::NameTaken(_) | StoreError::TokenNameTaken(_) => ErrorCode::Invalid,
            StoreError::Import(problem) => return problem,
            StoreError::NoSnapshot => ErrorCode::NotFound,
            StoreError::TooManySnapshots(_) => ErrorCode::Limit,
            StoreError::TerminalChat => ErrorCode::Invalid,
            StoreError::ChatBusy | StoreError::TargetBusy => ErrorCode::Busy,
            StoreError::NoHome
            | StoreError::Unswept(_)
            | StoreError::Folder { .. }
            | StoreError::Refused { .. }
            | StoreError::Database(_) => ErrorCode::Storage,
        };
        Problem::new(code, error.to_string())
    }
}

pub(crate) type Result<T> = std::result::Result<T, StoreError>;

pub(crate) fn is_unique_violation(error: &rusqlite::Error) -> bool {
    error.sqlite_error().is_some_and(|error| error.extended_code == rusqlite::ffi::SQLITE_CONSTRAINT_UNIQUE)
}
