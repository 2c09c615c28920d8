//! The `ai-local` category.

pub mod models;
