//! A server of any kind, for listing and checking its models.

use skerry_protocol::ModelInfo;

use crate::{Claude, Model, ModelError, Ollama, OpenAi, error::quotable};

#[derive(Debug, Clone)]
pub enum Server {
    Ollama(Ollama),
    OpenAi(OpenAi),
    Claude(Claude),
}

impl Server {
    pub fn address(&self) -> String {
        match self {
            Self::Ollama(server) => server.address(),
            Self::OpenAi(server) => server.hosted.address(),
            Self::Claude(server) => server.hosted.address(),
        }
    }

    /// Fails if the server does not accept the key.
    pub async fn list(&self) -> Result<Vec<ModelInfo>, ModelError> {
        match self {
            Self::Ollama(server) => server.list().await,
            Self::OpenAi(server) => server.list().await,
            Self::Claude(server) => server.list().await,
        }
    }

    /// Checks the key, and that the server has this model.
    pub async fn vet(&self, id: &str) -> Result<ModelInfo, ModelError> {
        let id = id.trim();
        let unlisted = match self {
            Self::Ollama(server) => return Ok(server.model(id).await?.info().clone()),
            Self::OpenAi(server) => server.unlisted(id),
            Self::Claude(_) => Claude::unlisted(id),
        };
        let listed = self.list().await?;
        let exact = listed.iter().find(|model| model.id == id);
        // A server with one model takes any name for it.
        let aliased = || listed.iter().find(|model| is_alias(id, &model.id));
        match (exact.or_else(aliased), &listed[..]) {
            _ if id.is_empty() => Err(self.lacks(id)),
            (Some(model), _) | (None, [model]) => Ok(ModelInfo { id: id.to_owned(), ..model.clone() }),
            (None, []) => Ok(unlisted),
            (None, _) => Err(self.lacks(id)),
        }
    }

    /// A model that was vetted earlier. Only Ollama is asked again, because it may have begun to forward it.
    pub async fn model(&self, vetted: &ModelInfo) -> Result<Model, ModelError> {
        match self {
            Self::Ollama(server) => server.model(&vetted.id).await,
            Self::OpenAi(server) => Ok(server.model(vetted.clone())),
            Self::Claude(server) => Ok(server.model(vetted.clone())),
        }
    }

    fn lacks(&self, id: &str) -> ModelError {
        ModelError::NoSuchModel { server: self.address(), model: format!("\"{}\"", quotable(id)) }
    }
}

/// An alias is a listed name without its date, or with `latest` in the date's place.
fn is_alias(id: &str, listed: &str) -> bool {
    let stem = id.strip_suffix("-latest").unwrap_or(id);
    let date = listed.strip_prefix(stem).and_then(|rest| rest.strip_prefix('-')).unwrap_or_default();
    let shape: String = date.chars().map(|c| if c.is_ascii_digit() { '0' } else { c }).collect();
    matches!(shape.as_str(), "0000" | "00000000" | "0000-00-00")
}
