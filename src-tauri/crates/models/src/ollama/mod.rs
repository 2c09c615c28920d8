//! Ollama, through its own API. Its OpenAI-compatible one cannot set the context size.

mod address;
mod catalog;
mod chat;
mod pull;
mod request;

use std::{fmt::Debug, sync::Arc, time::Duration};

use futures::future::BoxFuture;
use serde::de::DeserializeOwned;
use serde_json::Value;
use skerry_net::{Client, Deadlines, Outside, Response};

pub use catalog::is_cloud_name;

use crate::{
    ModelError,
    error::{means_overflow, quotable},
};

const LOOKUP_DEADLINE: Deadlines = Deadlines::within(Duration::from_secs(15));
const MAX_LOOKUP_BYTES: usize = 8 << 20;
const MAX_ERROR_BYTES: usize = 1 << 20;

/// Ollama has no error codes, and its wording differs by version and by model family.
const MALFORMED_CALL_WORDS: [&str; 5] = [
    "parsing tool call",
    "parse tool call",
    "invalid character",
    "unexpected end of json",
    "xml syntax error",
];

#[derive(Debug, Clone)]
pub struct Ollama(Way);

#[derive(Debug, Clone)]
enum Way {
    Direct(Box<Client>),
    Relayed(Arc<dyn Relay>),
}

/// Carries requests to the Ollama on a node.
pub trait Relay: Debug + Send + Sync {
    fn node_name(&self) -> &str;

    /// A POST if there is a body, and otherwise a GET.
    fn send<'a>(
        &'a self,
        path: &'static str,
        body: Option<&'a Value>,
        deadlines: Deadlines,
    ) -> BoxFuture<'a, Result<Response, ModelError>>;
}

impl Ollama {
    /// `address` is a URL or any `OLLAMA_HOST` value; `None` is Ollama's usual address. Does no I/O.
    pub fn at(address: Option<&str>) -> Result<Self, ModelError> {
        Ok(Self(Way::Direct(Box::new(Client::new(address::parse(address.unwrap_or_default())?, None)))))
    }

    pub fn on_node(relay: Arc<dyn Relay>) -> Self {
        Self(Way::Relayed(relay))
    }

    /// For a server beyond loopback, or a model that it forwards.
    pub fn leaving_by(self, outside: &Outside) -> Self {
        match self.0 {
            Way::Direct(client) => Self(Way::Direct(Box::new(client.leaving_by(outside)))),
            relayed @ Way::Relayed(_) => Self(relayed),
        }
    }

    /// Its URL, or its node's name.
    pub fn address(&self) -> String {
        match &self.0 {
            Way::Direct(client) => client.base().as_str().trim_end_matches('/').to_owned(),
            Way::Relayed(relay) => relay.node_name().to_owned(),
        }
    }

    pub fn is_loopback(&self) -> bool {
        matches!(&self.0, Way::Direct(client) if skerry_net::is_loopback(client.base()))
    }

    fn is_on_node(&self) -> bool {
        matches!(self.0, Way::Relayed(_))
    }

    async fn look_up<T: DeserializeOwned>(
        &self,
        path: &'static str,
        body: Option<&Value>,
    ) -> Result<T, ModelError> {
        let response = self.send(path, body, LOOKUP_DEADLINE).await?;
        let body = response.bytes(MAX_LOOKUP_BYTES).await.map_err(ModelError::Interrupted)?;
        serde_json::from_slice(&body).map_err(|_| ModelError::NotOllama { server: self.address() })
    }

    /// Any status but 200 is an error.
    async fn send(
        &self,
        path: &'static str,
        body: Option<&Value>,
        deadlines: Deadlines,
    ) -> Result<Response, ModelError> {
        let response = match &self.0 {
            Way::Relayed(relay) => relay.send(path, body, deadlines).await?,
            Way::Direct(client) => {
                let request = body.map_or_else(|| client.get(path), |body| client.post(path, body));
                let absent = |why| ModelError::Unreachable { server: self.address(), why };
                request.send(deadlines).await.map_err(|why| ModelError::unanswered(why, absent))?
            }
        };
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
            (_, None) => ModelError::NotOllama { server: self.address() },
        })
    }
}

/// Sorts the `error` field of a body or of a line in a stream.
fn reported(error: &Value) -> ModelError {
    let text = error.as_str().map_or_else(|| error.to_string(), str::to_owned);
    let lower = text.to_lowercase();
    // A parsing error quotes the model's own output, which could mention anything, so it goes first.
    if MALFORMED_CALL_WORDS.iter().any(|words| lower.contains(words)) {
        ModelError::MalformedCall
    } else if means_overflow(&text) {
        ModelError::ContextOverflow
    } else {
        ModelError::Server(quotable(&text))
    }
}
