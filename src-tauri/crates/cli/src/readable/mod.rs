//! Output for people: lines, tables, cards and the course of a turn.

mod cards;
mod hints;
mod line;
mod qr;
mod transcript;

pub use cards::card;
pub use hints::shell_word;
pub use line::{Ink, Line, inert, is_unprintable, labelled, table, table_with_header};
pub use qr::qr_lines;
pub use transcript::Transcript;

use jiff::{Timestamp, tz::TimeZone};
use skerry_protocol::Millis;

pub fn local_time(at: Millis) -> String {
    Timestamp::from_millisecond(at)
        .unwrap_or_default()
        .to_zoned(TimeZone::system())
        .strftime("%F %R")
        .to_string()
}
