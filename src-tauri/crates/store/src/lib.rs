//! What Skerry keeps: the data folder, its SQLite database, and the OS keyring.
//! Several processes may use one folder at once, so nothing read from it is cached.

mod backup;
mod bin;
mod chain;
mod chats;
mod damage;
mod database;
mod departures;
mod endings;
mod erasure;
mod error;
mod fault;
mod home;
mod last_known;
mod listings;
mod messages;
mod nodes;
mod notes;
mod playlists;
mod preferences;
mod purchases;
mod recovery;
mod resume_points;
mod retention;
mod runner;
mod schema;
mod search;
mod secrets;
mod skill_runs;
mod snapshots;
mod sources;
mod temporary;
mod terminals;
mod tokens;
mod writes;

pub use backup::*;
pub use bin::ErasableRecord;
pub use chain::{Chain, ChatModels, Link, LinkServer};
pub use chats::ContextUse;
pub use database::Store;
pub use departures::{MOST_DEPARTURE_BYTES, MOST_DEPARTURES, NewDeparture};
pub use erasure::Subject;
pub use error::StoreError;
pub use fault::Fault;
pub use home::Home;
pub use last_known::LastKnown;
pub use listings::Listing;
pub use messages::{NewMessage, StoredMessage};
pub use nodes::*;
pub use preferences::Preference;
pub use purchases::PurchaseRecord;
pub use recovery::give_up_on_write;
pub use schema::{Schema, check_pages};
pub use search::Hit;
pub use secrets::{KeyringError, Secrets};
pub use skill_runs::{AskedFrom, SkillResult, SkillRunRecord};
pub use sources::Sources;
pub use terminals::{LocalOnly, NewTerminalChat};
pub use tokens::{TokenHash, TokenId, TokenRecord, TokenScope, new_token_secret};
pub use writes::{NewWrite, WriteRecord};

/// How long what the chat window changes by itself can be undone.
const UNDO_PERIOD: skerry_protocol::Millis = 30 * 24 * 3600 * 1000;

pub fn now() -> skerry_protocol::Millis {
    jiff::Timestamp::now().as_millisecond()
}

/// Short enough to type, and unique enough for one owner's data.
fn random_id() -> String {
    hex::encode(&uuid::Uuid::new_v4().as_bytes()[..6])
}
