//! Skills: a manual, a few read tools and the shape of a result. A run only ever proposes. Nothing
//! lands until the owner has reviewed the result and applies it.

mod assignment;
mod editing;
mod file;
mod form;
mod live;
mod preferences;
mod proposal;
mod runs;
mod shelf;
mod songs;

pub(crate) use assignment::{Assignment, Brief, READ_CHAT, USE_SKILL};
pub use file::{Skill, read_skill_file};
pub(crate) use live::Live;
pub use preferences::HarmlessPreferences;
pub use proposal::Proposed;
pub use shelf::Shelf;
