//! The node's catalog, and installs and updates from it.

mod listing;
mod prospects;
mod verdict;
mod work;

pub use listing::CatalogApp;
pub(super) use listing::CatalogCache;
