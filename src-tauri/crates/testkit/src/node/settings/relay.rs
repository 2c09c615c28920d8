//! The Bitcoin relay, whose five switches come amid credentials and peers' addresses.

use serde_json::json;

use super::store;
use crate::node::{
    methods::{Answer, Call},
    operations::Operation,
    planted,
};

pub const ENDPOINT: &str = "relay-4c1e.home.example";
pub const PASSWORD: &str = "Tn6wKq3ZxB8rVm2LpY5c";
pub const PEER_KEY: &str = "03b81d5e7c2a94f60d3e8b17c5a2f9460e7d1c38b5a9f2046c8e3d7b1a5f92c40e";

pub const SWITCHES: [(&str, bool); 5] = [
    ("enabled_for_peers", false),
    ("allow_peer_requests", false),
    ("allow_http", false),
    ("allow_https", true),
    ("allow_tor", false),
];

pub fn status(call: &mut Call) -> Answer {
    let mut settings = json!(call.state.settings.relay);
    settings["selected_peer_pubkey"] = PEER_KEY.into();
    settings["https_endpoint"] = format!("https://{ENDPOINT}/").into();
    settings["tor_endpoint"] = planted::APP_ONION.into();
    Ok(json!({
        "settings": settings,
        "trusted_nodes": [{ "pubkey": PEER_KEY, "onion": planted::PEER_ONION, "name": "Ridge", "relay_approved": false }],
        "requests": [],
        "local_node": { "onion": planted::ONION },
        "credentials": { "username": "relay", "password": PASSWORD },
    }))
}

/// The first time that it is turned on, it makes credentials and restarts Bitcoin.
pub fn update(call: &mut Call) -> Answer {
    let params = call.params;
    let given = SWITCHES.into_iter().filter_map(|(key, _)| Some((key, params[key].as_bool()?)));
    store(call, |settings| settings.relay.extend(given));
    let settings = &mut call.state.settings;
    if settings.relay["enabled_for_peers"] && !std::mem::replace(&mut settings.has_relay_credentials, true) {
        for bitcoin in ["bitcoin-knots", "bitcoin-core"] {
            call.state.enqueue(call.node, bitcoin, Operation::Restart);
        }
    }
    status(call)
}
