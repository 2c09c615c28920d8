//! Reads a sentence against phrasings, and gives only readings that account for every word.
//!
//! It knows no tool and no vocabulary: all words come from the data, whose notation is described
//! in `docs/instant-path.md`.

mod matcher;
mod notation;
mod reading;
mod sample;
mod search;
mod sentence;
mod slot;

pub use matcher::{Kind, Matcher};
pub use reading::{Reading, Value};
