//! Bitcoin and its indexer, whose status pages go on answering while they are down.

use serde_json::{Value, json};

use super::{WAN_IP, ZMQ_ADDRESS, minutes_ago, runs};
use crate::node::{
    State,
    methods::{Answer, Call},
    planted,
};

const TIP: u64 = 915_000;
const MINUTES_DOWN: i64 = 12;

#[derive(Debug, Clone)]
pub struct SimChain {
    pub blocks: u64,
    pub headers: u64,
    /// From 0 to 1.
    pub progress: f64,
    pub initial_download: bool,
    pub peers: u64,
    /// Zero is what a failed query reads.
    pub mempool_transactions: u64,
    /// Running, but not answering yet.
    pub warming_up: bool,
}

#[derive(Debug, Clone)]
pub struct SimIndexer {
    pub status: &'static str,
    pub height: u64,
    pub percent: f64,
    pub stale: bool,
    pub error: Option<&'static str>,
}

impl Default for SimChain {
    fn default() -> Self {
        Self {
            blocks: TIP,
            headers: TIP,
            progress: 0.999_998,
            initial_download: false,
            peers: 11,
            mempool_transactions: 9_100,
            warming_up: false,
        }
    }
}

impl Default for SimIndexer {
    fn default() -> Self {
        Self { status: "synced", height: TIP, percent: 100.0, stale: false, error: None }
    }
}

/// Why Bitcoin does not answer.
fn silence(state: &State) -> Option<&'static str> {
    match runs(state, "bitcoin-knots") || runs(state, "bitcoin-core") {
        true => state.services.chain.warming_up.then_some("Bitcoin is loading the block index."),
        false => Some("Bitcoin RPC is not reachable."),
    }
}

pub fn info(call: &mut Call) -> Answer {
    if let Some(why) = silence(call.state) {
        return Err(why.to_owned());
    }
    let chain = &call.state.services.chain;
    Ok(json!({
        "block_height": chain.blocks, "sync_progress": chain.progress, "verification_progress": chain.progress,
        "chain": "main", "difficulty": 1.2e14,
        "mempool_size": chain.mempool_transactions * 460, "mempool_tx_count": chain.mempool_transactions,
    }))
}

pub fn cached_status(state: &State) -> Value {
    let (chain, error) = (&state.services.chain, silence(state));
    let minutes = if error.is_some() { MINUTES_DOWN } else { 0 };
    json!({
        "ok": error.is_none(), "stale": error.is_some(), "error": error,
        "updated_at_ms": minutes_ago(minutes).as_millisecond(), "age_ms": minutes * 60_000 + 900,
        "blockchain_info": {
            "chain": "main", "blocks": chain.blocks, "headers": chain.headers,
            "verificationprogress": chain.progress, "initialblockdownload": chain.initial_download,
            "pruned": false, "size_on_disk": (chain.progress * 782e9) as u64,
        },
        "network_info": {
            "connections": chain.peers, "subversion": "/Satoshi:28.1.0/Knots:20250305/",
            "localaddresses": [{ "address": WAN_IP, "port": 8333 }, { "address": planted::ONION, "port": 8333 }],
        },
        "index_info": { "txindex": { "synced": true, "best_block_height": chain.blocks } },
        "zmq_notifications": [{ "type": "pubrawblock", "address": ZMQ_ADDRESS }],
    })
}

pub fn indexer_status(state: &State) -> Value {
    let guessed = SimIndexer { status: "indexing", height: 0, percent: 47.0, ..SimIndexer::default() };
    let indexer = if runs(state, "electrumx") { &state.services.indexer } else { &guessed };
    json!({
        "indexed_height": indexer.height, "progress_pct": indexer.percent, "status": indexer.status,
        "bitcoin_height": state.services.chain.blocks, "network_height": state.services.chain.headers,
        "stale": indexer.stale, "error": indexer.error, "index_size": "61.2 GB", "tor_onion": planted::APP_ONION,
    })
}
