//! Small stories about folders of files that the tests make themselves.

mod albums;
mod archives;
mod bad_input;
mod covers;
mod freshness;
mod rig;
mod search;
mod subtitles;
mod tags;
