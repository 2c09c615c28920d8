//! A node's device token and session cookies. They share one keyring entry, so that a new process
//! needs one read before its first request. Nothing here implements `Debug`.

use secrecy::ExposeSecret;
use serde::{Deserialize, Serialize};
use skerry_net::Request;
use skerry_protocol::Millis;
use skerry_scrub::Scrubber;
use skerry_store::{NodeId, Secrets};

use crate::NodeError;

/// Keeps a node from filling the keyring.
const MAX_SECRET_BYTES: usize = 512;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Credentials {
    pub token_name: String,
    pub token: String,
    /// When the node last refused the token.
    pub refused_at: Option<Millis>,
    pub cookies: Cookies,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Cookies {
    pub session: Option<String>,
    pub csrf_token: Option<String>,
    pub remember: Option<String>,
}

pub(super) struct Vault {
    entry: String,
    secrets: Secrets,
    scrubber: Scrubber,
}

/// Tells the scrubber a node's token and session, which this process may not have used.
pub async fn remember_credentials(
    id: &NodeId,
    secrets: &Secrets,
    scrubber: &Scrubber,
) -> Result<(), NodeError> {
    Vault::new(id, secrets.clone(), scrubber.clone()).read().await.map(drop)
}

/// Whether a value from the node can be kept, and sent back in a header.
pub(super) fn is_usable(secret: &str) -> bool {
    (1..=MAX_SECRET_BYTES).contains(&secret.len()) && secret.bytes().all(|byte| byte.is_ascii_graphic())
}

impl Cookies {
    pub fn attach<'a>(&self, mut request: Request<'a>) -> Request<'a> {
        let pairs: Vec<_> = self.present().map(|(name, value)| format!("{name}={value}")).collect();
        if !pairs.is_empty() {
            request = request.header("cookie", &pairs.join("; "));
        }
        match &self.csrf_token {
            Some(token) => request.header("x-csrf-token", token),
            None => request,
        }
    }

    /// Applies `Set-Cookie` headers. The node expires a cookie by emptying it.
    pub fn updated<'a>(&self, headers: impl Iterator<Item = &'a str>) -> Self {
        let mut cookies = self.clone();
        for (name, value) in headers.filter_map(|header| header.split(';').next()?.split_once('=')) {
            let cookie = match name.trim() {
                "session" => &mut cookies.session,
                "csrf_token" => &mut cookies.csrf_token,
                "remember" => &mut cookies.remember,
                _ => continue,
            };
            *cookie = Some(value.trim()).filter(|value| is_usable(value)).map(str::to_owned);
        }
        cookies
    }

    pub fn tell(&self, scrubber: &Scrubber) {
        self.present().for_each(|(_, value)| scrubber.remember(value));
    }

    fn present(&self) -> impl Iterator<Item = (&'static str, &str)> {
        [("session", &self.session), ("csrf_token", &self.csrf_token), ("remember", &self.remember)]
            .into_iter()
            .filter_map(|(name, value)| Some((name, value.as_deref()?)))
    }
}

impl Vault {
    pub fn new(id: &NodeId, secrets: Secrets, scrubber: Scrubber) -> Self {
        Self { entry: format!("node-{}", id.as_str()), secrets, scrubber }
    }

    pub async fn check(&self) -> Result<(), NodeError> {
        Ok(self.secrets.check().await?)
    }

    /// An entry that makes no sense counts as none, since signing in again is the cure for both.
    pub async fn read(&self) -> Result<Option<Credentials>, NodeError> {
        let entry = self.secrets.get(&self.entry).await?;
        let credentials = entry.and_then(|entry| serde_json::from_str(entry.expose_secret()).ok());
        Ok(credentials.inspect(|credentials: &Credentials| {
            self.scrubber.remember(&credentials.token);
            credentials.cookies.tell(&self.scrubber);
        }))
    }

    pub async fn write(&self, credentials: &Credentials) -> Result<(), NodeError> {
        self.scrubber.remember(&credentials.token);
        let entry = serde_json::to_string(credentials).expect("strings and numbers always serialize");
        Ok(self.secrets.set(&self.entry, entry.into()).await?)
    }

    /// Saves a change of session, unless another process has since signed in afresh or removed the
    /// node. A failure costs only a renewal on the next run, so it does not fail the request.
    pub async fn update(&self, credentials: &Credentials) {
        let saved = match self.read().await {
            Ok(Some(stored)) if stored.token == credentials.token && stored != *credentials => {
                self.write(credentials).await
            }
            other => other.map(drop),
        };
        if let Err(error) = saved {
            tracing::warn!(%error, "the node's session was not saved");
        }
    }

    pub async fn delete(&self) -> Result<(), NodeError> {
        Ok(self.secrets.delete(&self.entry).await?)
    }
}
