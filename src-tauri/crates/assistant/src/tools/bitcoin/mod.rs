//! The `bitcoin` category.

pub mod status;
