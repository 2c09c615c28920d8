//! A simulated Archipelago node, awkward parts included.
//!
//! Each module holds one subject: its state, its behaviour, and the controls that it adds to [`SimNode`].
//! To add an RPC method, write its handler under `methods/` and list it in that file's `METHODS`.

mod account;
mod apps;
mod content;
mod fault;
mod feed;
mod files;
mod http;
mod installs;
mod journal;
mod logs;
mod market;
mod methods;
mod music;
mod operations;
pub mod planted;
mod radio;
mod rpc;
mod services;
mod settings;
mod system;
mod wire;

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use tokio::runtime::Handle;

pub use apps::SimApp;
pub use content::*;
pub use fault::Fault;
pub use files::*;
pub use installs::*;
pub use journal::{Received, Write};
pub use market::{Build, SimInvoices};
pub use operations::Failure;
pub use radio::SimRadio;
pub use services::*;
pub use settings::*;
pub use system::SimSystem;

use crate::server::{Certificate, Server};
use crate::watched::Watched;
use crate::worker::Worker;

#[derive(Debug, Clone, Default)]
pub struct SimOptions {
    /// Zero takes a free one.
    pub port: u16,
    pub tls: bool,
    pub totp: bool,
    /// Added to every request.
    pub latency: Duration,
    /// How many apps, if not the usual 13.
    pub apps: Option<usize>,
}

pub struct SimNode {
    server: Arc<Server>,
    state: Watched<State>,
    _daemon: Worker,
}

impl SimNode {
    pub fn start() -> Self {
        Self::start_with(SimOptions::default())
    }

    pub fn start_tls() -> Self {
        Self::start_with(SimOptions { tls: true, ..SimOptions::default() })
    }

    pub fn start_with(options: SimOptions) -> Self {
        let daemon = Worker::start();
        let state = Watched::new(State {
            account: account::Account::new(options.totp),
            apps: apps::installed(options.apps),
            apps_scanned: true,
            operations: operations::Operations::default(),
            system: SimSystem::default(),
            services: SimServices::default(),
            settings: SimSettings::default(),
            radio: SimRadio::default(),
            installs: SimInstalls::default(),
            files: SimFiles::default(),
            music: music::SimMusic::default(),
            content: content::SimContent::default(),
            feed: feed::Feed::default(),
            market: market::Market::default(),
            wire: wire::Wire::default(),
            faults: fault::Faults::with_latency(options.latency),
            journal: journal::Journal::default(),
            stats_cached_at: None,
            daemon: daemon.handle().clone(),
        });
        let router = Router::new().fallback(http::serve).with_state(state.clone());
        let server =
            Arc::new(Server::start(options.port, options.tls.then(Certificate::self_signed), router));
        state.edit(|state| state.settings.serve_on(Arc::downgrade(&server)));
        Self { server, state, _daemon: daemon }
    }

    /// With no trailing slash.
    pub fn url(&self) -> String {
        self.server.url()
    }

    pub fn address(&self) -> SocketAddr {
        self.server.address()
    }

    /// The SHA-256 of the certificate, in lower-case hex.
    pub fn fingerprint(&self) -> String {
        self.server.fingerprint().expect("the node serves HTTPS")
    }

    /// Serves HTTPS under a new key, closing every connection.
    pub fn replace_certificate(&self) {
        self.server.set_certificate(Some(Certificate::self_signed()));
    }

    /// Drops TLS from the port, closing every connection.
    pub fn serve_plain_http(&self) {
        self.server.set_certificate(None);
    }

    /// Closes every connection and refuses new ones. Operations under way carry on.
    pub fn go_down(&self) {
        self.server.stop();
    }

    pub fn come_up(&self) {
        self.server.restart();
    }

    /// Closes every connection and sets the feed's `rev` back to zero. Logins survive.
    pub fn restart_daemon(&self) {
        self.server.stop();
        self.state.edit(|state| state.feed.rev = 0);
        self.server.restart();
    }
}

struct State {
    account: account::Account,
    apps: Vec<SimApp>,
    apps_scanned: bool,
    operations: operations::Operations,
    system: SimSystem,
    services: SimServices,
    settings: SimSettings,
    radio: SimRadio,
    installs: SimInstalls,
    files: SimFiles,
    music: music::SimMusic,
    content: content::SimContent,
    feed: feed::Feed,
    market: market::Market,
    wire: wire::Wire,
    faults: fault::Faults,
    journal: journal::Journal,
    stats_cached_at: Option<std::time::Instant>,
    /// Runs what outlives a request or the server.
    daemon: Handle,
}

fn random_hex_64() -> String {
    format!("{}{}", uuid::Uuid::new_v4().simple(), uuid::Uuid::new_v4().simple())
}
