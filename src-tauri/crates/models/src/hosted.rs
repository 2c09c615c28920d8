//! What Claude and OpenAI-compatible servers share: an address, a key, and the way that they fail.

use std::time::Duration;

use futures::{Stream, StreamExt};
use secrecy::{ExposeSecret, SecretString};
use serde_json::Value;
use skerry_net::{Client, Deadlines, Outside, Request, Response, is_loopback, is_onion};
use url::Url;

use crate::{
    ModelError,
    error::{means_overflow, quotable},
    lines::Lines,
    reply::GARBLED,
    retry::{Failure, Retry},
};

const LOOKUP_DEADLINE: Deadlines = Deadlines::within(Duration::from_secs(20));
const MAX_LOOKUP_BYTES: usize = 16 << 20;
const MAX_ERROR_BYTES: usize = 1 << 20;

#[derive(Debug, Clone)]
pub(crate) struct Hosted {
    pub client: Client,
    /// For messages.
    pub name: String,
    pub headers: Vec<(&'static str, SecretString)>,
}

/// A status other than 200, and the server's words.
pub(crate) struct Refusal {
    pub status: u16,
    pub said: String,
    retry: Retry,
}

pub(crate) type Answer = Result<Response, Refusal>;

/// `url` without a trailing slash, or any of `endings` that people paste along with it.
pub(crate) fn base_url(url: &str, endings: &[&str], has_key: bool) -> Result<Url, ModelError> {
    let mut url = Url::parse(url.trim()).map_err(|_| ModelError::BadUrl)?;
    let is_plain = url.username().is_empty() && url.password().is_none() && url.query().is_none();
    if !is_plain || !matches!(url.scheme(), "http" | "https") {
        return Err(ModelError::BadUrl);
    }
    if has_key && url.scheme() == "http" && !is_loopback(&url) && !is_onion(&url) {
        return Err(ModelError::KeyInTheClear);
    }
    let path = url.path().trim_end_matches('/');
    let path = endings.iter().fold(path, |path, ending| path.strip_suffix(ending).unwrap_or(path)).to_owned();
    url.set_path(&path);
    url.set_fragment(None);
    Ok(url)
}

impl Hosted {
    /// With no `outside` the server is the owner's own, on this computer.
    pub fn new(base: Url, name: String, outside: Option<&Outside>) -> Self {
        let client = Client::new(base, None).leaving_by(outside.unwrap_or(&Outside::default()));
        Self { client, name, headers: Vec::new() }
    }

    pub fn address(&self) -> String {
        self.client.base().as_str().trim_end_matches('/').to_owned()
    }

    pub async fn get(&self, path: &str) -> Result<Answer, ModelError> {
        self.send(self.client.get(path), LOOKUP_DEADLINE).await
    }

    pub async fn post(&self, path: &str, body: &Value, deadlines: Deadlines) -> Result<Answer, Failure> {
        self.send(self.client.post(path, body), deadlines).await.map_err(|error| {
            // A network may be back in a second. A server on this computer that is off stays off.
            let may_pass = matches!(error, ModelError::Offline { .. }) && !is_loopback(self.client.base());
            Failure { error, retry: if may_pass { Retry::WithBackoff } else { Retry::Never } }
        })
    }

    pub async fn json(&self, response: Response) -> Result<Value, ModelError> {
        let body = response.bytes(MAX_LOOKUP_BYTES).await.map_err(ModelError::Interrupted)?;
        serde_json::from_slice(&body).map_err(|_| self.wrong_kind())
    }

    /// Each event of a streamed reply. `None` is OpenAI's closing `[DONE]`.
    pub async fn events(
        &self,
        response: Response,
    ) -> Result<impl Stream<Item = Result<Option<Value>, ModelError>>, ModelError> {
        if response.media_type() != "application/json" {
            return Ok(Lines::new(response).events().map(|data| self.event(&data?)));
        }
        Err(self.error_in(&self.json(response).await?).unwrap_or(GARBLED))
    }

    fn event(&self, data: &str) -> Result<Option<Value>, ModelError> {
        if data.trim() == "[DONE]" {
            return Ok(None);
        }
        let event = serde_json::from_str(data).map_err(|_| GARBLED)?;
        self.error_in(&event).map_or(Ok(Some(event)), Err)
    }

    /// An error that came after a status of 200.
    fn error_in(&self, event: &Value) -> Option<ModelError> {
        if event["error"].is_null() && event["object"] != "error" && event["type"] != "error" {
            return None;
        }
        let (server, said) =
            (self.name.clone(), words_of(event).unwrap_or_else(|| "no reason given".to_owned()));
        let is_our_fault =
            event["error"]["type"].as_str().is_some_and(|kind| kind.starts_with("invalid_request"));
        Some(if means_overflow(&said) {
            ModelError::ContextOverflow
        } else if is_our_fault {
            ModelError::Refused { server, said: quotable(&said) }
        } else {
            ModelError::Overloaded { server, said: quotable(&said) }
        })
    }

    pub fn explain(&self, Refusal { status, said, retry }: Refusal) -> Failure {
        let server = self.name.clone();
        // OpenAI answers 429 for an empty account too, which no wait will mend.
        let is_out_of_credit = said.contains("quota");
        let error = match status {
            401 if self.headers.is_empty() => ModelError::NoKey { server },
            // Its words are left out, because they may repeat the key.
            401 => ModelError::BadKey { server },
            429 if !is_out_of_credit => ModelError::RateLimited { server, wait: spoken(retry) },
            300..=399 => self.wrong_kind(),
            _ if status == 413 || means_overflow(&said) => ModelError::ContextOverflow,
            408 | 409 | 500.. => ModelError::Overloaded { server, said: quotable(&said) },
            _ => ModelError::Refused { server, said: quotable(&said) },
        };
        let is_final = is_out_of_credit || error == ModelError::ContextOverflow;
        Failure { error, retry: if is_final { Retry::Never } else { retry } }
    }

    pub fn wrong_kind(&self) -> ModelError {
        ModelError::WrongKind { server: self.address() }
    }

    async fn send(&self, request: Request<'_>, deadlines: Deadlines) -> Result<Answer, ModelError> {
        let request = self
            .headers
            .iter()
            .fold(request, |request, (name, value)| request.header(name, value.expose_secret()));
        let offline = |why| ModelError::Offline { server: self.name.clone(), why };
        let response = request.send(deadlines).await.map_err(|why| ModelError::unanswered(why, offline))?;
        let (status, retry) = (response.status(), Retry::of(&response));
        if status == 200 {
            return Ok(Ok(response));
        }
        let request_id = response.headers("request-id").next().map(quotable);
        tracing::warn!(status, ?request_id, "a model server refused a request");
        let body = response.bytes(MAX_ERROR_BYTES).await.unwrap_or_default();
        let said = words_of(&serde_json::from_slice(&body).unwrap_or_default());
        Ok(Err(Refusal { status, said: said.unwrap_or_else(|| format!("HTTP {status}")), retry }))
    }
}

fn words_of(body: &Value) -> Option<String> {
    let places = [&body["error"]["message"], &body["error"], &body["message"], &body["detail"]];
    let found = places.into_iter().find(|place| !place.is_null())?;
    Some(found.as_str().map_or_else(|| found.to_string(), str::to_owned))
}

fn spoken(retry: Retry) -> String {
    match retry {
        Retry::After(wait) if wait.as_secs() > 90 => format!("{} minutes", wait.as_secs().div_ceil(60)),
        _ => "a minute".to_owned(),
    }
}
