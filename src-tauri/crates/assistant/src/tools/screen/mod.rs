//! Tools for Skerry's own windows. They touch no node, so they have no category.

pub mod ask;
pub mod navigate;
pub mod player;
pub mod theme;
