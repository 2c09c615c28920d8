//! The `media` category.

pub mod play;
mod results;
mod rows;
pub mod search;
mod wish;
