//! The `media` category.

mod rows;
pub mod search;
