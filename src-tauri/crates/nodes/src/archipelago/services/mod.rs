//! Reads of what runs on a node: Bitcoin, wallets, networks, search and models.
//!
//! A service that is down often answers with zeros, an empty list or old figures. Each read tells
//! those from the truth, so that a record never states what the node could not know.

mod alerts;
mod bitcoin;
mod indexer;
mod lightning;
mod mesh;
mod models;
mod network;
mod payments;
mod peers;
mod search;

use std::time::Duration;

pub use alerts::*;
pub use bitcoin::*;
pub use indexer::*;
pub use lightning::*;
pub use mesh::*;
pub use models::*;
pub use network::*;
pub use payments::*;
pub use peers::*;
pub use search::*;
use serde_json::{Value, json};
use skerry_protocol::AppState;

use super::{Reads, fields, method::Method};
use crate::{App, NodeError};

/// Of one list. A node's further rows are left out.
const MAX_ROWS: usize = 2_000;
const MAX_PAGE_BYTES: usize = 8 << 20;

/// Why a service gives no figures although its node answers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outage {
    NotInstalled,
    Stopped,
    /// Not known to be stopped: it may be starting or stuck, or, if it is LND, locked.
    Silent,
}

#[derive(Debug, Clone)]
pub enum Unread {
    Service(Outage),
    Node(NodeError),
}

impl From<NodeError> for Unread {
    fn from(error: NodeError) -> Self {
        Self::Node(error)
    }
}

impl Reads<'_> {
    async fn record(self, method: Method) -> Result<Value, NodeError> {
        fields::object(self.0.session.call(method, json!({})).await?)
    }

    /// The object at a path outside the RPC envelope. A node that lacks the path sends its
    /// dashboard, which becomes `UnknownMethod`.
    async fn page(self, path: &str, deadline: Duration) -> Result<Value, NodeError> {
        let response = self.0.session.get(path, &[], deadline).await?;
        match response.status() {
            200 if response.media_type() == "text/html" => Err(NodeError::UnknownMethod),
            200 => fields::object(fields::parse(&response.bytes(MAX_PAGE_BYTES).await?)?),
            404 => Err(NodeError::Outsider),
            429 => Err(NodeError::RateLimited),
            status @ 500.. => Err(NodeError::ServiceDown(status)),
            status => Err(NodeError::Refused(format!("HTTP {status}"))),
        }
    }

    /// What the app list has against a service, named by id or alias. `None` if it may be running.
    pub(super) async fn listed_outage(self, service: &str) -> Result<Option<Outage>, NodeError> {
        let state = self.0.state().await?;
        let serves = |app: &&App| app.id == service || app.aliases.iter().any(|alias| alias == service);
        let states: Vec<_> = state.list.apps.iter().filter(serves).map(|app| app.state).collect();
        let is_down = |state| matches!(state, AppState::Stopped | AppState::Exited | AppState::Paused);
        Ok(match states.is_empty() {
            true => state.list.complete.then_some(Outage::NotInstalled),
            false => states.into_iter().all(is_down).then_some(Outage::Stopped),
        })
    }

    /// Why `service` gave no answer.
    async fn outage(self, service: &str) -> Outage {
        self.listed_outage(service).await.ok().flatten().unwrap_or(Outage::Silent)
    }

    /// A page that the node relays from `service`. The web server answers alike when that is down
    /// and when the node's own service is, and only in the first case can the app list be read.
    async fn relayed(self, service: &str, path: &str, deadline: Duration) -> Result<Value, Unread> {
        match self.page(path, deadline).await {
            Err(NodeError::ServiceDown(_)) => {
                Err(Unread::Service(self.listed_outage(service).await?.unwrap_or(Outage::Silent)))
            }
            other => Ok(other?),
        }
    }

    pub(super) fn name(self, value: &Value) -> Option<String> {
        fields::name(&self.0.scrubber, value)
    }

    pub(super) fn sentence(self, value: &Value) -> Option<String> {
        fields::sentence(&self.0.scrubber, value)
    }
}

/// The well-formed rows of a list.
fn rows(list: &Value) -> Result<impl Iterator<Item = &Value>, NodeError> {
    Ok(fields::array(list)?.iter().filter(|row| row.is_object()).take(MAX_ROWS))
}

/// `None` if any amount is unknown, or the sum overflows.
pub fn total_sats(amounts: impl IntoIterator<Item = Option<u64>>) -> Option<u64> {
    amounts.into_iter().try_fold(0, |sum: u64, amount| sum.checked_add(amount?))
}

/// `text` without the identifying values that came beside it, whose shapes the scrubber cannot know.
fn withheld<'a>(text: &str, identifiers: impl IntoIterator<Item = &'a Value>) -> String {
    // A shorter one would match inside ordinary words.
    let identifiers = identifiers.into_iter().filter_map(Value::as_str).filter(|value| value.len() >= 4);
    identifiers.fold(text.to_owned(), |text, value| text.replace(value, skerry_scrub::REDACTED))
}
