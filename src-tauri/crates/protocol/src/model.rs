//! Language models as the doors know them.

wire! {
    pub struct ModelInfo {
        pub id: String,
        /// False for a server beyond loopback, and for a model that Ollama forwards to its cloud.
        pub local: bool,
        /// Whether it can call tools, without which it cannot look anything up.
        pub tools: bool,
        pub size_bytes: Option<u64>,
    }

    pub struct ModelChoice {
        /// `null` means `OLLAMA_HOST`, or Ollama's usual address.
        pub url: Option<String>,
        pub model: String,
    }

    pub struct ModelList {
        pub url: String,
        pub models: Vec<ModelInfo>,
    }

    pub struct ModelStatus {
        /// `null` when Skerry picks a local model by itself.
        pub chosen: Option<ModelChoice>,
        /// The model that would answer now.
        pub active: Option<ModelInfo>,
        /// Why there is none, and the next step.
        pub problem: Option<String>,
    }
}
