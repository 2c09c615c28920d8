//! Chats, notes and playlists on their way to another database. They name their nodes, because an
//! id means nothing elsewhere, and have no field for a terminal's session or a chat's leave to use a model.

mod incoming;
mod outgoing;

pub use incoming::Incoming;
pub(crate) use incoming::adopt;
pub use outgoing::{Outgoing, Salvaged};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use skerry_protocol::{BackupFailure, BackupFile, BackupSchedule, Category, Millis, Mode, Playable};

/// The id of no node, for a source that was removed before the backup was made.
const GONE: &str = "removed";

/// `None` stands for a node that had been removed.
pub type NamedSources = Vec<(Option<String>, Category)>;

#[derive(Serialize, Deserialize)]
pub struct PortableChat {
    pub id: String,
    pub title: String,
    pub agent: String,
    pub model: Option<String>,
    pub summary: Option<String>,
    pub summary_sources: NamedSources,
    pub last_active: Millis,
    pub node: Option<String>,
    pub kind: PortableKind,
    pub messages: Vec<PortableMessage>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PortableKind {
    Native { provider: Option<String>, mode: Mode },
    Terminal { exit_code: Option<i32> },
}

#[derive(Serialize, Deserialize)]
pub struct PortableMessage {
    pub at: Millis,
    /// A `MessageBody`. Left as text, so that a long chat takes little more memory than its bytes.
    pub body: Box<RawValue>,
    pub for_model: Option<String>,
    pub sources: NamedSources,
}

#[derive(Serialize, Deserialize)]
pub struct PortableNote {
    pub node: String,
    pub title: String,
    pub text: String,
    pub changed_at: Millis,
}

#[derive(Serialize, Deserialize)]
pub struct PortablePlaylist {
    pub name: String,
    pub items: Vec<Playable>,
}

/// The schedule, and what has come of it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct BackupRecord {
    pub schedule: Option<BackupSchedule>,
    /// Newest first. No other file is ever deleted, so computers can share a folder.
    pub made: Vec<BackupFile>,
    pub failure: Option<BackupFailure>,
}
