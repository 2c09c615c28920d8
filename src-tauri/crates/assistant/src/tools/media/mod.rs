//! The `media` category.

pub mod play;
mod rows;
pub mod search;
