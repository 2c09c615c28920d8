//! Why a model gave no answer. Each message ends with the next step.

use skerry_net::NetError;
use skerry_protocol::{ErrorCode, Problem};

use crate::{
    LocalError,
    reply::{BROKE_OFF, GARBLED},
};

const MAX_QUOTED_CHARS: usize = 200;

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum ModelError {
    /// Does not repeat the address, which may hold a password.
    #[error(
        "That is not an address for Ollama. Give a host and port, such as 127.0.0.1:11434, \
         or an http or https URL with no user name or password."
    )]
    BadAddress,
    #[error(
        "Ollama cannot be reached at {server}: {why}. Start it with `ollama serve`, or set up a local model in Settings or with `skerry model install`."
    )]
    Unreachable { server: String, why: NetError },
    #[error("What answers at {server} is not Ollama. Check OLLAMA_HOST, or the address in Settings.")]
    NotOllama { server: String },
    #[error(
        "Ollama at {server} is not on this computer, so it is not used unasked. Choose a model in Settings."
    )]
    NotLoopback { server: String },
    #[error(
        "Ollama at {server} has no local chat model. Set one up in Settings, or with `skerry model install`."
    )]
    NoModel { server: String },
    #[error(
        "Ollama has no model named {model}. Get it with `ollama pull {model}`, or choose one from `skerry model list`."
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
    #[error("The model's server stopped answering: {0}. Check that it is still running, then try again.")]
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
    #[error(
        "That is not an address for a model server. Give an http or https URL with no user name, password or query."
    )]
    BadUrl,
    #[error("A key would cross the network unencrypted at that address. Use https.")]
    KeyInTheClear,
    #[error("Only a server on this computer can count as local. Add this one as not local.")]
    NotHere,
    #[error("{server} cannot be reached: {why}. Check its address, the network and the proxy.")]
    Offline { server: String, why: NetError },
    #[error("What answers at {server} is not that kind of model server. Check the address.")]
    WrongKind { server: String },
    #[error("{server} did not accept the key. Add the model again with a valid one.")]
    BadKey { server: String },
    #[error(
        "{server} would not serve the request for the deposit that it holds. The ledger shows what came back."
    )]
    DepositRefused { server: String },
    #[error("{server} needs an API key. Enter it in Settings, or pipe it in with --key-stdin.")]
    NoKey { server: String },
    #[error("{server} has no model named {model}. Choose from its list.")]
    NoSuchModel { server: String, model: String },
    #[error("{server} is limiting how often it may be asked. Try again in {wait}.")]
    RateLimited { server: String, wait: String },
    #[error("{server} is overloaded or has a fault: \"{said}\". Try again in a moment.")]
    Overloaded { server: String, said: String },
    #[error("{server} refused the request: \"{said}\". Check the account and the model's name.")]
    Refused { server: String, said: String },
    #[error("The model declined to answer. Ask in other words, or choose another model in Settings.")]
    Declined,
    #[error("Ollama could not fetch the model: \"{0}\". Check the network and the disk, then try again.")]
    PullFailed(String),
    #[error(
        "Ollama's downloads would not use your proxy. Install llama-server, or run `ollama pull` yourself."
    )]
    PullPastProxy,
    #[error(transparent)]
    Local(#[from] LocalError),
    /// The last guard kept the request from leaving, and says why.
    #[error("{0}")]
    Blocked(Problem),
    /// From whatever carries the requests, such as a node.
    #[error("{0}")]
    Carrier(Problem),
}

impl ModelError {
    /// Whether the server did its part, and what the model wrote was of no use.
    pub fn is_the_models_own(&self) -> bool {
        matches!(self, Self::Unusable(_) | Self::MalformedCall) && ![GARBLED, BROKE_OFF].contains(self)
    }

    /// For a request that got no response. `absent` is for one that never reached the server.
    pub(crate) fn unanswered(why: NetError, absent: impl FnOnce(NetError) -> Self) -> Self {
        match why {
            NetError::Blocked(reason) => Self::Blocked(reason),
            why if why.surely_not_sent() => absent(why),
            why => Self::Interrupted(why),
        }
    }
}

impl From<ModelError> for Problem {
    fn from(error: ModelError) -> Self {
        let code = match error {
            ModelError::BadAddress
            | ModelError::BadUrl
            | ModelError::KeyInTheClear
            | ModelError::NotHere
            | ModelError::NoKey { .. }
            | ModelError::NoSuchModel { .. } => ErrorCode::Invalid,
            ModelError::Local(ref error) => error.code(),
            ModelError::Blocked(ref problem) | ModelError::Carrier(ref problem) => problem.code,
            ModelError::ContextOverflow => ErrorCode::Limit,
            _ => ErrorCode::Model,
        };
        Self::new(code, error.to_string())
    }
}

/// Few servers have a code for it, and the wording differs by version and by model family.
pub(crate) fn means_overflow(said: &str) -> bool {
    let phrases =
        ["context length", "context size", "context window", "prompt too long", "prompt is too long"];
    let said = said.to_lowercase().replace('_', " ");
    phrases.iter().any(|phrase| said.contains(phrase))
}

/// Outside text, made fit for a message: one short line.
pub(crate) fn quotable(text: &str) -> String {
    let mut characters = text.trim().chars().map(|c| if c.is_control() { ' ' } else { c });
    let mut line: String = characters.by_ref().take(MAX_QUOTED_CHARS).collect();
    line.extend(characters.next().map(|_| '…'));
    line
}
