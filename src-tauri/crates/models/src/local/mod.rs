//! A model on this computer: which one suits it, fetching it, and the llama-server that runs it.

mod catalog;
mod download;
mod error;
mod gguf;
mod hardware;
mod llama;
mod web;

pub use catalog::{Catalog, Entry, SignedCatalog};
pub(crate) use download::DOWNLOAD_DEADLINES;
pub use download::Downloads;
pub use error::LocalError;
pub use hardware::Hardware;
pub use llama::{LlamaModel, LlamaServer, find_program};

use skerry_protocol::InstallStage;

/// Hears the stage, the bytes done and the bytes in all.
pub type OnProgress<'a> = &'a (dyn Fn(InstallStage, u64, u64) + Sync);
