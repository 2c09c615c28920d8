//! Ollama, through its own API. Its OpenAI-compatible one cannot set the context size.

mod address;
mod catalog;
mod chat;
mod request;

use std::time::Duration;

use serde::de::DeserializeOwned;
use serde_json::Value;
use skerry_net::{Client, Deadlines, NetError, Request, Response};
use url::Url;

pub use catalog::is_cloud_name;
pub use chat::Model;

use crate::ModelError;
use crate::error::quotable;

const LOOKUP_DEADLINE: Deadlines = Deadlines::within(Duration::from_secs(15));
const MAX_LOOKUP_BYTES: usize = 8 << 20;
const MAX_ERROR_BYTES: usize = 1 << 20;

/// Ollama has no error codes, and its wording differs by version and by model family.
const OVERFLOW_WORDS: [&str; 4] = ["context length", "context size", "context window", "prompt too long"];
const MALFORMED_CALL_WORDS: [&str; 5] = [
    "parsing tool call",
    "parse tool call",
    "invalid character",
    "unexpected end of json",
    "xml syntax error",
];

#[derive(Debug, Clone)]
pub struct Ollama {
    client: Client,
}

impl Ollama {
    /// `address` is a URL or any `OLLAMA_HOST` value; `None` is Ollama's usual address. Does no I/O.
    pub fn at(address: Option<&str>) -> Result<Self, ModelError> {
        Ok(Self { client: Client::new(address::parse(address.unwrap_or_default())?, None) })
    }

    pub fn url(&self) -> &Url {
        self.client.base()
    }

    pub fn is_loopback(&self) -> bool {
        skerry_net::is_loopback(self.url())
    }

    fn server(&self) -> String {
        self.url().as_str().trim_end_matches('/').to_owned()
    }

    async fn look_up<T: DeserializeOwned>(&self, request: Request<'_>) -> Result<T, ModelError> {
        let response = self.send(request, LOOKUP_DEADLINE).await?;
        let body = response.bytes(MAX_LOOKUP_BYTES).await.map_err(ModelError::Interrupted)?;
        serde_json::from_slice(&body).map_err(|_| ModelError::NotOllama { server: self.server() })
    }

    /// Any status but 200 is an error.
    async fn send(&self, request: Request<'_>, deadlines: Deadlines) -> Result<Response, ModelError> {
        let response = request.send(deadlines).await.map_err(|why| self.no_response(why))?;
        let status = response.status();
        if status == 200 {
            return Ok(response);
        }
        let body = response.bytes(MAX_ERROR_BYTES).await.map_err(ModelError::Interrupted)?;
        let body: Value = serde_json::from_slice(&body).unwrap_or_default();
        Err(match (status, body.get("error")) {
            (503, _) => ModelError::Busy,
            (_, Some(error)) => reported(error),
            (500.., None) => ModelError::Server(format!("HTTP {status}")),
            (_, None) => ModelError::NotOllama { server: self.server() },
        })
    }

    fn no_response(&self, why: NetError) -> ModelError {
        if why.surely_not_sent() {
            ModelError::Unreachable { server: self.server(), why }
        } else {
            ModelError::Interrupted(why)
        }
    }
}

/// Sorts the `error` field of a body or of a line in a stream.
fn reported(error: &Value) -> ModelError {
    let text = error.as_str().map_or_else(|| error.to_string(), str::to_owned);
    let lower = text.to_lowercase();
    let mentions = |words: &[&str]| words.iter().any(|word| lower.contains(word));
    // A parsing error quotes the model's own output, which could mention anything, so it goes first.
    if mentions(&MALFORMED_CALL_WORDS) {
        ModelError::MalformedCall
    } else if mentions(&OVERFLOW_WORDS) {
        ModelError::ContextOverflow
    } else {
        ModelError::Server(quotable(&text))
    }
}
