//! A remote Archipelago node.
//!
//! Its credential has the owner's full power, so this module is the whole sandbox: a request can
//! name only a [`method::Method`]. To add a read, add its method there and build a record from
//! `self.session.call(..)` with the helpers in [`fields`].

mod apps;
mod catalog;
mod control;
mod credentials;
mod feed;
mod fields;
mod file_browser;
mod installs;
mod locate;
mod method;
mod rpc;
mod services;
mod session;
mod settings;
mod sign_in;
mod state;
mod system;

use std::sync::Arc;

pub use file_browser::*;
pub use installs::*;
pub use locate::*;
use parking_lot::Mutex;
pub use services::*;
pub use settings::*;
use skerry_scrub::Scrubber;
use skerry_store::{NodeId, Secrets};
use tokio::{sync::watch, time::Instant};

use self::{credentials::Vault, rpc::Rpc, session::Session, state::State};
use crate::{NodeError, Patience};

pub struct Archipelago {
    session: Session,
    scrubber: Scrubber,
    patience: Patience,
    /// The feed's latest state, while it is connected.
    live: watch::Sender<Option<Arc<State>>>,
    /// The state last asked for, and when.
    recent: Mutex<Option<(Instant, Arc<State>)>>,
}

/// The node's reads and none of its controls. This is all that a tool gets.
#[derive(Clone, Copy)]
pub struct Reads<'a>(&'a Archipelago);

impl Archipelago {
    pub fn reads(&self) -> Reads<'_> {
        Reads(self)
    }

    /// No I/O. `id` names the keyring entry.
    pub fn new(id: &NodeId, endpoint: Endpoint, secrets: Secrets, scrubber: Scrubber) -> Self {
        let rpc = Rpc::new(endpoint, scrubber.clone());
        Self {
            session: Session::new(rpc, Vault::new(id, secrets, scrubber.clone())),
            scrubber,
            patience: Patience::default(),
            live: watch::Sender::default(),
            recent: Mutex::default(),
        }
    }

    pub fn with_patience(mut self, patience: Patience) -> Self {
        self.session.rpc.deadline = patience.reply;
        Self { patience, ..self }
    }

    /// Proves that the node is reachable and the sign-in works; returns its version.
    pub async fn check(&self) -> Result<String, NodeError> {
        Ok(self.fetch_state().await?.version.clone().unwrap_or_else(|| "unknown".to_owned()))
    }

    /// A TLS handshake only; nothing is sent over it.
    pub async fn presented_fingerprint(&self) -> Result<String, NodeError> {
        let url = self.session.rpc.client.base();
        if url.scheme() != "https" {
            return Err(NodeError::NoCertificate);
        }
        Ok(skerry_net::presented_fingerprint(url).await?)
    }
}
