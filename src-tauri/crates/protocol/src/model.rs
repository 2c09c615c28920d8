//! Language models as the doors know them.

use crate::Entered;

/// In place of a model's name: follow the chain.
pub const FOLLOW_THE_CHAIN: &str = "auto";
/// In place of a model's name: the one that Skerry finds in Ollama, while no local one was added.
pub const FOUND_MODEL: &str = "found";

wire! {
    #[derive(Copy, Eq)]
    #[serde(rename_all = "kebab-case")]
    pub enum Provider {
        Ollama,
        /// The one that Skerry starts.
        LlamaServer,
        /// A node's own Ollama.
        Node,
        /// Any server that speaks OpenAI's chat API.
        Openai,
        Claude,
        /// Whichever of Routstr's providers is first in line, paid in ecash.
        Routstr,
    }

    pub struct ModelInfo {
        pub id: String,
        /// It runs on this computer or, for the provider `node`, on that node.
        /// False for a model that Ollama forwards to its cloud.
        pub local: bool,
        /// Whether it can call tools, without which it cannot look anything up.
        pub tools: bool,
        pub size_bytes: Option<u64>,
        /// The most that it can read and write at once, if its server says.
        pub context_tokens: Option<u32>,
    }

    /// Where to find models.
    pub struct ModelServer {
        pub provider: Provider,
        /// `null` means the provider's usual address, which for Ollama is `OLLAMA_HOST`.
        pub url: Option<String>,
        /// For the provider `node`. `null` means the current one.
        pub node: Option<String>,
        /// Refuse a model that is not local. For `openai`, also the owner's word that the server is no gateway.
        pub local: bool,
        /// `null` means the key already kept for this server, if any.
        pub key: Option<Entered>,
    }

    pub struct ModelList {
        /// The server's address, or its node's name.
        pub place: String,
        pub models: Vec<ModelInfo>,
    }

    pub struct ChainLink {
        /// `null` for the Ollama model that Skerry picks by itself while no local one was added.
        pub id: Option<String>,
        pub provider: Provider,
        /// The server's address, or its node's name.
        pub place: String,
        pub model: ModelInfo,
        /// The owner put it first.
        pub chosen: bool,
        /// A chat moves to it only after a yes in the confirmation window.
        pub asks: bool,
    }

    pub struct ModelStatus {
        /// In the order tried.
        pub chain: Vec<ChainLink>,
        /// The first that seems able to answer. Nothing outside this computer is contacted to find out.
        pub active: Option<ChainLink>,
        /// Why the first of the chain cannot answer, and the next step.
        pub problem: Option<String>,
        /// Whether a chat moves on to a model that is not local without asking.
        pub automatic_fallback: bool,
    }
}

impl Provider {
    /// As on the command line and in a reply's author.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ollama => "ollama",
            Self::LlamaServer => "llama-server",
            Self::Node => "node",
            Self::Openai => "openai",
            Self::Claude => "claude",
            Self::Routstr => "routstr",
        }
    }
}

impl ModelServer {
    pub fn new(provider: Provider) -> Self {
        Self { provider, url: None, node: None, local: false, key: None }
    }
}
