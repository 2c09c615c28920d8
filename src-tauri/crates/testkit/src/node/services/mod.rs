//! What runs on the node: Bitcoin, wallets, networks, search and models. A service answers only
//! while its app is running.

mod bitcoin;
mod network;
mod relays;
mod wallet;

use axum::{
    Json,
    http::StatusCode,
    response::{IntoResponse, Response},
};
use jiff::{SignedDuration, Timestamp};
use serde_json::json;

pub use self::{
    bitcoin::{SimChain, SimIndexer},
    wallet::SimLock,
};
use super::{
    Received, SimNode, State,
    methods::{Method, read},
};
use crate::{ScriptedModel, model::Routes};

pub(super) const METHODS: &[Method] = &[
    read("bitcoin.getinfo", bitcoin::info),
    read("lnd.getinfo", wallet::info),
    read("lnd.listchannels", wallet::channels),
    read("lnd.gettransactions", wallet::transactions),
    read("lnd.lightning-history", wallet::lightning_history),
    read("wallet.ecash-balance", wallet::ecash_balance),
    read("wallet.ecash-history", wallet::ecash_history),
    read("network.diagnostics", network::diagnostics),
    read("network.list-interfaces", network::interfaces),
    read("tor.list-services", network::tor_services),
    read("mesh.status", network::mesh_status),
    read("mesh.peers", network::mesh_peers),
    read("mesh.messages", network::mesh_messages),
    read("federation.list-nodes", network::federation).without_csrf(),
];

const WAN_IP: &str = "203.0.113.187";
const MAC: &str = "9c:6b:00:4e:d1:7a";
const INTERFACE: &str = "enx9c6b004ed17a";
const ZMQ_ADDRESS: &str = "tcp://10.89.0.14:28332";
const ALIAS: &str = "SaltmarshRelay41";
const PEER_KEY: &str = "03b91e7c40d2a6f85e13c7049adb62f8e5170c3d94a8b6e2f01d57c9a3e48b60d2";
const PEER_DID: &str = "did:key:z6MkqT7vXw3RbN9cLh2YdF5sJp8GaUe4KoZi1xMtVnB6rWyC";
const PEER_NPUB: &str = "npub1q7x2w9lm4tz8rv3nc6hs5jd0pf2gya7ke4uw8xq3zt6mv9rn2cls5hd4pj";
const CHANNEL_ID: &str = "1004512873410985985";
const TXID: &str = "7e41c9b05a3d82f6e1c7a94b0d5f3862a1e7c49b05d3f8a26c1e9b7405ad3f82";
const COIN_ADDRESS: &str = "bc1q8w3zt6mv9rn2cls5hd4pj7x2w9lm4tz8rv3nc6";
const INVOICE: &str = "lnbc21u1p5q7x2wpp59lm4tz8rv3nc6hs5jd0pf2gya7ke4uw8xq3zt6mv9rn2cls5hd4qdq5";
const MINT_URL: &str = "https://mint-4c7e.example";
const ECASH_ID: &str = "5d1c9e70-3b8a-4f26-a1e7-c49b05d3f8a2";
const RADIO_PATH: &str = "/dev/serial/by-id/usb-CP2102_7f31a9c4";
const RADIO_NAME: &str = "Saltmarsh-7f31";
const MESH_CHANNEL: &str = "skua-private-88";

pub(super) const PLANTED: &[&str] = &[
    WAN_IP,
    MAC,
    INTERFACE,
    ZMQ_ADDRESS,
    ALIAS,
    PEER_KEY,
    PEER_DID,
    PEER_NPUB,
    CHANNEL_ID,
    TXID,
    COIN_ADDRESS,
    INVOICE,
    MINT_URL,
    ECASH_ID,
    RADIO_PATH,
    RADIO_NAME,
    MESH_CHANNEL,
];

#[derive(Clone)]
pub struct SimServices {
    pub chain: SimChain,
    pub indexer: SimIndexer,
    pub lock: Option<SimLock>,
    /// An unlocked LND that has never been used.
    pub new_wallet: bool,
    /// How many of the channels, from the first on, are being force-closed.
    pub force_closing: usize,
    pub internet: bool,
    pub dns: bool,
    pub tor: bool,
    pub mesh: bool,
    pub radio_plugged_in: bool,
    /// See [`SimNode::relay_to`].
    pub ollama: Option<Routes>,
}

impl Default for SimServices {
    fn default() -> Self {
        Self {
            chain: SimChain::default(),
            indexer: SimIndexer::default(),
            lock: None,
            new_wallet: false,
            force_closing: 0,
            internet: true,
            dns: true,
            tor: true,
            mesh: true,
            radio_plugged_in: true,
            ollama: None,
        }
    }
}

impl SimNode {
    /// The block of a wallet's transaction. Too short to search all output for, as times hold it by chance.
    pub const TX_HEIGHT: u64 = 913_377;

    /// Makes `model` the node's own Ollama.
    pub fn relay_to(&self, model: &ScriptedModel) {
        self.edit_services(|services| services.ollama = Some(model.routes()));
    }

    pub fn edit_services(&self, change: impl FnOnce(&mut SimServices)) {
        self.state.edit(|state| change(&mut state.services));
    }
}

/// `None` for a path that is not served here.
pub(super) fn route(state: &mut State, request: &Received, signed_in: bool) -> Option<Response> {
    Some(match request.target() {
        "/bitcoin-status" => Json(bitcoin::cached_status(state)).into_response(),
        "/electrs-status" => Json(bitcoin::indexer_status(state)).into_response(),
        "/aiui/api/web-search" | "/aiui/api/ollama/api/tags" if !signed_in => {
            failure(StatusCode::UNAUTHORIZED, "Unauthorized")
        }
        "/aiui/api/web-search" => relays::search(state, request),
        "/aiui/api/ollama/api/tags" => relays::models(state),
        _ => return None,
    })
}

fn failure(status: StatusCode, error: &str) -> Response {
    (status, Json(json!({ "error": error }))).into_response()
}

fn runs(state: &State, id: &str) -> bool {
    state.app(id).is_some_and(|app| app.running)
}

fn minutes_ago(minutes: i64) -> Timestamp {
    Timestamp::now() - SignedDuration::from_mins(minutes)
}
