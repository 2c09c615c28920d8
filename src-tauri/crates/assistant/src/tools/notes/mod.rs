//! The `notes` category. Notes are Skerry's own, and hold no secret, because none is ever saved in one.

pub mod read;
pub mod save;
pub mod search;
