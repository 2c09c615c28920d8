//! Why a local model could not be fetched or run. Each message ends with the next step.

use std::{io, path::Path};

use skerry_net::NetError;
use skerry_protocol::{ErrorCode, Problem};

use crate::error::quotable;

const HOW_TO_GET_LLAMA_SERVER: &str = if cfg!(target_os = "macos") {
    "To get it, run `brew install llama.cpp`."
} else {
    "To get it, run `brew install llama.cpp` or `nix profile install nixpkgs#llama-cpp`, or unpack the Ubuntu \
     build from `https://github.com/ggml-org/llama.cpp/releases` and run \
     `skerry model settings --program FOLDER/llama-server`."
};

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum LocalError {
    #[error("llama-server, the program that runs the model, is not installed. {HOW_TO_GET_LLAMA_SERVER}")]
    NoProgram,
    #[error(
        "\"{0}\" is not a program. Give the full path of llama-server, or none to use the one on PATH. {HOW_TO_GET_LLAMA_SERVER}"
    )]
    NotAProgram(String),
    #[error("\"{path}\" cannot be read: {why}. Choose the model's file again.")]
    Unreadable { path: String, why: String },
    #[error("\"{0}\" is not a GGUF model. Choose a file that ends in .gguf and was downloaded whole.")]
    NotGguf(String),
    #[error(
        "llama-server could not load the model: \"{0}\". Check that the file is whole and fits in memory, \
         and that llama.cpp is up to date."
    )]
    DidNotLoad(String),
    #[error("llama-server was not ready after {0} minutes. Close other programs, or choose a smaller model.")]
    NeverReady(u64),
    #[error(
        "llama-server stopped in the middle of the reply. Ask again, which restarts it, or choose a smaller model."
    )]
    Crashed,
    #[error("The catalog has no model \"{id}\". Choose from: {choices}.")]
    NotInCatalog { id: String, choices: String },
    #[error("No model of the catalog is sure to run well here. Name the one that you want to try.")]
    NothingFits,
    #[error(
        "Skerry has downloaded nothing for \"{0}\". A model that Ollama holds is deleted with `ollama rm`."
    )]
    NotDownloaded(String),
    #[error("That is not a catalog's address. Give an http or https URL with no user name or password.")]
    BadCatalogUrl,
    #[error("That is not an Ed25519 minisign public key. Give the second line of the .pub file.")]
    BadPublicKey,
    #[error("Its signature does not match the public key. Check the key with its publisher.")]
    BadSignature,
    #[error("It is signed, but is not a catalog: {0}. Tell its publisher.")]
    BadCatalog(String),
    #[error("The download from {host} failed: {why}. Check the network and the proxy, then try again.")]
    Network { host: String, why: NetError },
    #[error("{host} did not give the file: {why}. Try again later.")]
    NotServed { host: String, why: String },
    #[error("The download is not the file that the catalog names, so it was deleted. Try again.")]
    Corrupt,
    #[error("Another model is being set up. Wait for it, or cancel it.")]
    Busy,
    #[error(
        "The model needs {needed_mb} MB more on the disk, and {free_mb} MB are free. Make room, then try again."
    )]
    NoRoom { needed_mb: u64, free_mb: u64 },
    #[error("The disk is full. Make room, then try again: a download goes on where it stopped.")]
    DiskFull,
    #[error("Skerry's folder for models cannot be used: {0}. Check the data folder, then try again.")]
    Storage(String),
}

impl From<io::Error> for LocalError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => Self::DiskFull,
            _ => Self::Storage(error.to_string()),
        }
    }
}

impl LocalError {
    pub(crate) fn code(&self) -> ErrorCode {
        match self {
            Self::NotAProgram(_)
            | Self::NotGguf(_)
            | Self::NothingFits
            | Self::BadCatalogUrl
            | Self::BadPublicKey => ErrorCode::Invalid,
            Self::Unreadable { .. } | Self::NotInCatalog { .. } | Self::NotDownloaded(_) => {
                ErrorCode::NotFound
            }
            Self::Busy => ErrorCode::Busy,
            Self::NoRoom { .. } | Self::DiskFull | Self::Storage(_) => ErrorCode::Storage,
            Self::NoProgram
            | Self::DidNotLoad(_)
            | Self::NeverReady(_)
            | Self::Crashed
            | Self::BadSignature
            | Self::BadCatalog(_)
            | Self::Network { .. }
            | Self::NotServed { .. }
            | Self::Corrupt => ErrorCode::Model,
        }
    }
}

impl From<LocalError> for Problem {
    fn from(error: LocalError) -> Self {
        Self::new(error.code(), error.to_string())
    }
}

pub(super) fn quotable_path(path: &Path) -> String {
    quotable(&path.to_string_lossy())
}
