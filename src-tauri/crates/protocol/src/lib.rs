//! Everything that crosses between the core and a front door. No I/O.
//! `ui/src/protocol.ts` is generated from these types by `make types`.

/// Declares types that travel as JSON and have a TypeScript twin.
macro_rules! wire {
    ($($item:item)*) => {
        $(
            #[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize, ts_rs::TS)]
            $item
        )*
    };
}

mod access;
mod activity;
mod api;
mod backup;
mod card;
mod chat;
mod confirmation;
mod content;
mod documents;
mod event;
mod history;
mod limits;
mod local_model;
mod mode;
mod model;
mod music;
mod node;
mod note;
mod player;
mod privacy;
mod problem;
mod qr;
mod question;
mod radio;
pub mod reading;
mod request;
mod routstr;
mod screen;
mod skill;
mod stream;
mod terminal;
mod token;
mod tool;
mod typescript;
mod wallet;
mod watch;

pub use access::*;
pub use activity::*;
pub use api::*;
pub use backup::*;
pub use card::*;
pub use chat::*;
pub use confirmation::*;
pub use content::*;
pub use documents::*;
pub use event::*;
pub use history::*;
pub use limits::*;
pub use local_model::*;
pub use mode::*;
pub use model::*;
pub use music::*;
pub use node::*;
pub use note::*;
pub use player::*;
pub use privacy::*;
pub use problem::*;
pub use qr::*;
pub use question::*;
pub use radio::*;
pub use request::*;
pub use routstr::*;
pub use screen::*;
pub use skill::*;
pub use stream::*;
pub use terminal::*;
pub use token::*;
pub use tool::*;
pub use typescript::typescript;
pub use wallet::*;
pub use watch::*;

/// Milliseconds since the Unix epoch.
pub type Millis = i64;

pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The longest message that the owner may send.
pub const MAX_MESSAGE_BYTES: usize = 64 * 1024;
