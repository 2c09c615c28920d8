//! A remote Archipelago node.
//!
//! Its credential has the owner's full power, so this module is the whole sandbox: a request can
//! name only a [`method::Method`]. To add a read, add its method there and build a record from
//! `self.session.call(..)` with the helpers in [`fields`].

mod apps;
mod catalog;
mod content;
mod control;
mod credentials;
mod feed;
mod fields;
mod file_browser;
mod installs;
mod locate;
mod method;
mod music;
mod ollama_relay;
mod radio_assistant;
mod reach;
mod rpc;
mod services;
mod session;
mod settings;
mod sign_in;
mod state;
mod system;
mod transfer;

use std::sync::Arc;

pub use content::SharingPeer;
pub use credentials::remember_credentials;
pub use installs::*;
pub use locate::*;
pub use music::*;
use parking_lot::Mutex;
pub use radio_assistant::RadioSetting;
pub use reach::{Failover, moves, plan_addresses};
pub use services::*;
pub use settings::*;
pub use skerry_net::{Resolver, is_loopback, is_onion};
use skerry_protocol::Millis;
use skerry_scrub::Scrubber;
use skerry_store::{NodeId, Remote, Secrets, Store};
use tokio::{sync::watch, time::Instant};
pub use transfer::*;
use url::Url;

use self::{credentials::Vault, reach::Routes, rpc::Rpc, session::Session, state::State};
use crate::{NodeError, Patience};

pub struct Archipelago {
    session: Session,
    scrubber: Scrubber,
    patience: Patience,
    /// The feed's latest state, while it is connected.
    live: watch::Sender<Option<Arc<State>>>,
    /// By the wall clock, which runs on while this computer sleeps.
    feed_heard_at: Mutex<Millis>,
    /// The state last asked for, and when.
    recent: Mutex<Option<(Instant, Arc<State>)>>,
    catalog: CatalogCache,
    peers: content::PeerHandles,
    file_token: tokio::sync::Mutex<Option<secrecy::SecretString>>,
}

/// The node's reads and none of its controls. This is all that a tool gets.
#[derive(Clone, Copy)]
pub struct Reads<'a>(&'a Archipelago);

impl Archipelago {
    pub fn reads(&self) -> Reads<'_> {
        Reads(self)
    }

    /// No I/O. `id` names the keyring entry.
    pub fn new(
        id: &NodeId,
        remote: Remote,
        resolver: &Resolver,
        secrets: Secrets,
        scrubber: Scrubber,
    ) -> Self {
        let rpc = Rpc::new(Routes::new(remote, resolver), scrubber.clone());
        Self {
            session: Session::new(rpc, Vault::new(id, secrets, scrubber.clone())),
            scrubber,
            patience: Patience::default(),
            live: watch::Sender::default(),
            feed_heard_at: Mutex::default(),
            recent: Mutex::default(),
            catalog: CatalogCache::default(),
            peers: content::PeerHandles::of(id),
            file_token: Default::default(),
        }
    }

    pub fn with_patience(mut self, patience: Patience) -> Self {
        self.session.rpc.deadline = patience.reply;
        Self { patience, ..self }
    }

    pub fn with_failover(mut self, failover: Failover) -> Self {
        self.session.rpc.client.failover = failover;
        self
    }

    /// Starts at the address that last worked, and notes it for later runs.
    pub fn remembering_in(mut self, store: Store, id: NodeId) -> Self {
        self.session.rpc.client.remember_in(store, id);
        self
    }

    /// Whether a node answers at each address. No credential is sent.
    pub async fn check_addresses(&self) -> Vec<(Url, Result<(), NodeError>)> {
        self.session.rpc.client.survey().await
    }

    /// Proves that the node is reachable and the sign-in works; returns its version.
    pub async fn check(&self) -> Result<String, NodeError> {
        Ok(self.fetch_state().await?.version.clone().unwrap_or_else(|| "unknown".to_owned()))
    }

    /// TLS handshakes only; nothing is sent over them.
    pub async fn presented_fingerprint(&self) -> Result<String, NodeError> {
        self.session.rpc.client.presented_fingerprint().await
    }
}
