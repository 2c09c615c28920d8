//! One request and its reply. Whatever the node or its nginx answers becomes a result or one error.

use std::time::Duration;

use serde_json::{Value, json};
use skerry_net::{Client, Deadlines, Request};
use skerry_scrub::Scrubber;

use super::{
    credentials::Cookies,
    fields,
    method::Method,
    reach::{Repeat, Route, Routes},
};
use crate::{NodeError, Patience, text};

pub(super) const MAX_REPLY_BYTES: usize = 64 << 20;

pub(super) struct Rpc {
    pub client: Routes,
    pub deadline: Duration,
    scrubber: Scrubber,
}

pub(super) struct Reply {
    /// The cookies that were sent, with the reply's changes.
    pub cookies: Cookies,
    pub result: Result<Value, Refusal>,
}

pub(super) enum Refusal {
    /// The session is dead. Nothing ran.
    Unauthorized,
    /// Nothing ran.
    BadCsrfToken,
    /// The method failed. The text is the node's own, not yet scrubbed.
    Said(String),
    Other(NodeError),
}

impl Rpc {
    pub fn new(client: Routes, scrubber: Scrubber) -> Self {
        Self { client, deadline: Patience::default().reply, scrubber }
    }

    pub async fn send(&self, method: Method, params: &Value, cookies: &Cookies) -> Result<Reply, NodeError> {
        self.send_within(method, params, cookies, self.deadline).await
    }

    pub async fn send_within(
        &self,
        method: Method,
        params: &Value,
        cookies: &Cookies,
        deadline: Duration,
    ) -> Result<Reply, NodeError> {
        self.client
            .send(may_repeat(method), |route| self.send_by(route, method, params, cookies, deadline))
            .await
    }

    async fn send_by(
        &self,
        route: &Route,
        method: Method,
        params: &Value,
        cookies: &Cookies,
        deadline: Duration,
    ) -> Result<Reply, NodeError> {
        let request = post(&route.client, method, params);
        let response = cookies.attach(request).send(Deadlines::within(deadline)).await?;
        let cookies = cookies.updated(response.headers("set-cookie"));
        cookies.tell(&self.scrubber);
        let (status, is_html) = (response.status(), response.media_type() == "text/html");
        tracing::debug!(method = method.name(), status, "node replied");
        let body = response.bytes(MAX_REPLY_BYTES).await?;
        match interpret(status, is_html, &body) {
            Err(Refusal::Other(error)) if error.blames_the_address() => Err(error),
            result => Ok(Reply { cookies, result }),
        }
    }

    pub fn explain(&self, refusal: Refusal) -> NodeError {
        match refusal {
            Refusal::Unauthorized | Refusal::BadCsrfToken => {
                NodeError::Refused("The session is not valid".to_owned())
            }
            Refusal::Said(message) if message.starts_with("Unknown method") => NodeError::UnknownMethod,
            Refusal::Said(message) => {
                let message = text::line(&self.scrubber, &message, text::SENTENCE).unwrap_or_default();
                NodeError::Refused(message.trim_end_matches('.').to_owned())
            }
            Refusal::Other(error) => error,
        }
    }
}

pub(super) fn post<'a>(client: &'a Client, method: Method, params: &Value) -> Request<'a> {
    client.post("/rpc/v1", &json!({ "method": method.name(), "params": params }))
}

/// Lists the reads, so that a method that nobody thought of here counts as a write.
fn may_repeat(method: Method) -> Repeat {
    use Method::*;
    match method {
        State | ContainerStatus | ContainerLogs | Stats | DiskStatus | Temperature | Processes | History
        | UpdateStatus | UpdateCheck | Diagnostics | Interfaces | TorServices | MeshStatus | MeshPeers
        | MeshMessages | FederationNodes | BitcoinInfo | LndInfo | LndChannels | LndTransactions
        | LightningHistory | EcashBalance | EcashHistory | FileBrowserToken | Hostname | Visibility
        | TransportPreferences | TransportStatus | Kiosk | UpdateSchedule | Dns | Relay => Repeat::Once,
        RadioAssistant | AssistantPermissions => Repeat::Once,
        MusicTracks | OwnedContent | SharedContent | BrowsePeer | IndeehubProjects => Repeat::Once,
        InvoiceStatus | InvoiceAttempt | InvoiceRecover => Repeat::Once,
        _ => Repeat::Never,
    }
}

pub(super) fn interpret(status: u16, is_html: bool, body: &[u8]) -> Result<Value, Refusal> {
    let mut envelope = fields::parse(body).map_err(Refusal::Other)?;
    let message = envelope["error"]["message"].as_str().map(str::to_owned);
    let error = match (status, message) {
        (401, _) => return Err(Refusal::Unauthorized),
        (403, Some(message)) if message.starts_with("CSRF") => return Err(Refusal::BadCsrfToken),
        (429, _) => NodeError::RateLimited,
        (404, _) => NodeError::Outsider,
        (200 | 400..=499 | 503, Some(message)) => return Err(Refusal::Said(message)),
        (500.., _) => NodeError::ServiceDown(status),
        (300..=399, _) => NodeError::Garbled("it sent a redirect, which Skerry never follows"),
        _ if is_html => NodeError::Garbled("it sent a web page instead of data"),
        (200, None) if envelope["error"].is_null() && envelope.get("result").is_some() => {
            return Ok(envelope["result"].take());
        }
        _ => NodeError::Garbled("it sent something other than a node's data"),
    };
    Err(Refusal::Other(error))
}
