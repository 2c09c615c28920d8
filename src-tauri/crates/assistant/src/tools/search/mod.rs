//! The `search` category.

pub mod web;
