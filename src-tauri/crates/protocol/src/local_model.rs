//! Setting up a model that runs on this computer.

use std::time::Duration;

use crate::Problem;

wire! {
    pub struct ModelCatalog {
        /// Smallest first.
        pub models: Vec<CatalogModel>,
        /// The address of the signed catalog in use. `null` for the bundled one.
        pub source: Option<String>,
        /// Why the catalog at the configured address was not used.
        pub refused: Option<String>,
        pub memory_bytes: u64,
        /// `null` if no graphics processor was found.
        pub gpu_bytes: Option<u64>,
        pub runner: ModelRunner,
        /// Whether the llama-server that Skerry starts is running now.
        pub loaded: bool,
    }

    pub struct CatalogModel {
        pub id: String,
        pub title: String,
        pub licence: String,
        pub size_bytes: u64,
        /// The least memory that the whole computer should have.
        pub ram_gb: u32,
        pub fit: ModelFit,
        pub recommended: bool,
        /// It is in the chain.
        pub installed: bool,
        /// What Skerry holds of its file, whole or not.
        pub downloaded_bytes: u64,
    }

    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum ModelFit { Quick, Slow, TooLarge }

    /// What would fetch and run a model of the catalog.
    #[serde(tag = "type", rename_all = "snake_case")]
    pub enum ModelRunner {
        Ollama,
        LlamaServer { program: String },
        Missing { advice: String },
    }

    pub struct Installation {
        /// The model's title.
        pub model: String,
        pub stage: InstallStage,
        pub done_bytes: u64,
        /// 0 while unknown.
        pub total_bytes: u64,
        /// Set once it has failed.
        pub problem: Option<Problem>,
    }

    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum InstallStage { Downloading, Checking, Loading }

    pub struct LocalModelSettings {
        /// A model that was not used for this long gives its memory back.
        pub idle_minutes: u32,
        /// The absolute path of llama-server. `null` means the one on `PATH`.
        pub program: Option<String>,
        /// `null` means the bundled catalog.
        pub catalog: Option<CatalogSource>,
    }

    pub struct CatalogSource {
        /// Its signature is at the same address with `.minisig` added.
        pub url: String,
        /// A minisign public key.
        pub public_key: String,
    }
}

impl LocalModelSettings {
    pub fn idle_time(&self) -> Duration {
        Duration::from_secs(u64::from(self.idle_minutes) * 60)
    }
}

impl Default for LocalModelSettings {
    fn default() -> Self {
        Self { idle_minutes: 10, program: None, catalog: None }
    }
}
