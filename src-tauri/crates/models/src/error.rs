//! Why a model gave no answer. Each message ends with the next step.

use skerry_net::NetError;
use skerry_protocol::{ErrorCode, Problem};

const MAX_QUOTED_CHARS: usize = 200;

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum ModelError {
    /// Does not repeat the address, which may hold a password.
    #[error(
        "That is not an address for Ollama. Give a host and port, such as 127.0.0.1:11434, \
         or an http or https URL with no user name or password."
    )]
    BadAddress,
    #[error("Ollama cannot be reached at {server}: {why}. Start it with `ollama serve`, or install it.")]
    Unreachable { server: String, why: NetError },
    #[error("What answers at {server} is not Ollama. Check OLLAMA_HOST, or the address in Settings.")]
    NotOllama { server: String },
    #[error(
        "Ollama at {server} is not on this computer, so it is not used unasked. Choose a model in Settings."
    )]
    NotLoopback { server: String },
    #[error(
        "Ollama at {server} has no local chat model. Get one that can call tools with `ollama pull qwen3:4b`."
    )]
    NoModel { server: String },
    #[error(
        "Ollama has no model named {model}. Get it with `ollama pull {model}`, or choose another in Settings."
    )]
    NotInstalled { model: String },
    #[error("{model} cannot chat. Choose another model in Settings.")]
    CannotChat { model: String },
    #[error(
        "Ollama passed this request to its cloud although {model} was local, so the reply was dropped. \
         Set OLLAMA_NO_CLOUD=1 for Ollama, or choose another model in Settings."
    )]
    Forwarded { model: String },
    #[error("This chat is too long for the model. Start a new chat, or send a shorter message.")]
    ContextOverflow,
    #[error("Ollama stopped answering: {0}. Check that it is still running, then try again.")]
    Interrupted(NetError),
    #[error("The model's reply was unusable: {0}. Try again, or choose another model in Settings.")]
    Unusable(&'static str),
    #[error(
        "The model wrote a tool call that could not be read. Rephrase, or choose another model in Settings."
    )]
    MalformedCall,
    #[error("Ollama is too busy to take the request. Try again in a moment.")]
    Busy,
    #[error("Ollama reported an error: \"{0}\". Try again, or look at Ollama's log.")]
    Server(String),
}

impl ModelError {
    /// No server is running, or it has no usable model: Skerry then works without one.
    pub fn is_absent(&self) -> bool {
        matches!(
            self,
            Self::Unreachable { .. }
                | Self::NotOllama { .. }
                | Self::NotLoopback { .. }
                | Self::NoModel { .. }
        )
    }
}

impl From<ModelError> for Problem {
    fn from(error: ModelError) -> Self {
        let code = match error {
            ModelError::BadAddress => ErrorCode::Invalid,
            ModelError::ContextOverflow => ErrorCode::Limit,
            _ => ErrorCode::Model,
        };
        Self::new(code, error.to_string())
    }
}

/// Outside text, made fit for a message: one short line.
pub(crate) fn quotable(text: &str) -> String {
    let mut characters = text.trim().chars().map(|c| if c.is_control() { ' ' } else { c });
    let mut line: String = characters.by_ref().take(MAX_QUOTED_CHARS).collect();
    line.extend(characters.next().map(|_| '…'));
    line
}
