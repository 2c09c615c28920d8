//! Programs run in a pseudo-terminal: finding them, starting them, carrying their output at the
//! pace of its reader, and leaving none of their processes behind. Knows nothing of chats or grants.

mod agents;
pub mod keeper;
mod login;
mod modes;
mod output;
mod pty;

use std::{collections::BTreeMap, path::PathBuf};

pub use agents::Agent;
pub use login::{Computer, Login};
pub use output::{Chunk, KEPT_BYTES, Output};
pub use pty::Pty;

pub type Environment = BTreeMap<String, String>;

/// A program to run. Its arguments pass through no shell, and it inherits no variable.
#[derive(Clone)]
pub struct Launch {
    pub program: PathBuf,
    pub args: Vec<String>,
    pub environment: Environment,
    pub folder: PathBuf,
}
