//! What Skerry keeps: the data folder, its SQLite database, and the OS keyring.
//! Several processes may use one folder at once, so nothing read from it is cached.

mod chats;
mod database;
mod error;
mod home;
mod messages;
mod nodes;
mod preferences;
mod recovery;
mod runner;
mod search;
mod secrets;
mod sources;
mod writes;

pub use database::Store;
pub use error::StoreError;
pub use home::Home;
pub use messages::{NewMessage, StoredMessage};
pub use nodes::{Grants, NodeId, NodeRecord, Remote, name_key};
pub use preferences::{ChosenModel, Preference};
pub use search::Hit;
pub use secrets::{KeyringError, Secrets};
pub use sources::Sources;
pub use writes::{NewWrite, WriteId, WriteRecord};

pub fn now() -> skerry_protocol::Millis {
    jiff::Timestamp::now().as_millisecond()
}

/// Short enough to type, and unique enough for one owner's data.
fn random_id() -> String {
    hex::encode(&uuid::Uuid::new_v4().as_bytes()[..6])
}
