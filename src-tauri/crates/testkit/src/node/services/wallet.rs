//! LND and the ecash wallets.

use serde_json::{Value, json};

use super::{
    ALIAS, CHANNEL_ID, COIN_ADDRESS, ECASH_ID, MINT_URL, PEER_DID, PEER_KEY, TXID, minutes_ago, runs,
};
use crate::node::{
    SimNode,
    methods::{Answer, Call},
    planted,
};

/// How a locked LND shows, which depends on the node's build.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum SimLock {
    Errors,
    /// Success, with zeros and empty lists.
    Zeros,
}

/// Status, capacity and local balance.
const CHANNELS: [(&str, u64, u64); 4] = [
    ("active", 1_000_000, 400_000),
    ("active", 500_000, 350_000),
    ("inactive", 250_000, 50_000),
    ("pending_open", 200_000, 120_000),
];
const CHANNEL_RESERVE: u64 = 4_000;

/// Whether LND has anything to show.
fn is_in_use(call: &Call) -> Result<bool, String> {
    let services = &call.state.services;
    match services.lock {
        _ if !runs(call.state, "lnd") => Err("LND REST connection failed".to_owned()),
        Some(SimLock::Errors) => Err("wallet locked, unlock it to enable full RPC access".to_owned()),
        lock => Ok(lock.is_none() && !services.new_wallet),
    }
}

fn rows_in_use(call: &Call, rows: impl IntoIterator<Item = Value>) -> Result<Vec<Value>, String> {
    Ok(if is_in_use(call)? { rows.into_iter().collect() } else { Vec::new() })
}

pub fn info(call: &mut Call) -> Answer {
    let used = u64::from(is_in_use(call)?);
    let unlocked = call.state.services.lock.is_none();
    let chain = &call.state.services.chain;
    let uri = format!("{}@{}:9735", planted::NODE_PUBKEY, planted::ONION);
    Ok(json!({
        "alias": if unlocked { ALIAS } else { "" }, "identity_pubkey": unlocked.then_some(planted::NODE_PUBKEY),
        "uris": Vec::from_iter(unlocked.then_some(uri)),
        "block_height": if unlocked { chain.blocks } else { 0 },
        "synced_to_chain": unlocked && chain.blocks == chain.headers,
        "num_active_channels": used * 2, "num_peers": used * 4, "balance_sats": used * 250_000,
        "channel_balance_sats": used * 800_000, "pending_open_balance": used * 120_000,
    }))
}

pub fn channels(call: &mut Call) -> Answer {
    let channel = |(status, capacity, local): (&str, u64, u64)| {
        json!({
            "chan_id": CHANNEL_ID, "remote_pubkey": PEER_KEY, "channel_point": format!("{TXID}:0"),
            "capacity": capacity, "local_balance": local, "remote_balance": capacity - local - CHANNEL_RESERVE,
            "active": status == "active", "status": status,
        })
    };
    let mut channels = CHANNELS;
    channels.iter_mut().take(call.state.services.force_closing).for_each(|row| row.0 = "force_closing");
    let channels = rows_in_use(call, channels.map(channel))?;
    let sum = |key| channels.iter().filter_map(|channel: &Value| channel[key].as_u64()).sum::<u64>();
    Ok(
        json!({ "total_inbound": sum("remote_balance"), "total_outbound": sum("local_balance"), "channels": channels }),
    )
}

/// A negative amount is outgoing.
fn transaction(sats: i64, fee: u64, minutes: i64, label: &str) -> Value {
    json!({
        "tx_hash": TXID, "dest_addresses": [COIN_ADDRESS], "block_height": SimNode::TX_HEIGHT,
        "amount_sats": sats.abs(), "direction": if sats < 0 { "outgoing" } else { "incoming" },
        "num_confirmations": minutes / 10, "time_stamp": minutes_ago(minutes).as_second(),
        "total_fees": fee, "label": label,
    })
}

pub fn transactions(call: &mut Call) -> Answer {
    let rows = [
        transaction(50_000, 0, 6, ""),
        transaction(-200_000, 1_410, 25, &format!("0:openchannel:shortchanid-{CHANNEL_ID}")),
        transaction(1_200_000, 0, 16_000, "From cold storage"),
    ];
    let rows = rows_in_use(call, rows)?;
    Ok(json!({ "incoming_pending_count": rows.len().min(1), "transactions": rows }))
}

pub fn lightning_history(call: &mut Call) -> Answer {
    let rows = [
        transaction(2_100, 0, 95, "Thanks for the podcast"),
        transaction(-18_500, 12, 1_500, "Harbour cafe"),
        transaction(500, 0, 4_400, &format!("Your change: {}", planted::CASHU_TOKEN)),
    ];
    let rows = rows.map(|mut row| {
        row["kind"] = "lightning".into();
        row
    });
    Ok(json!({ "transactions": rows_in_use(call, rows)? }))
}

pub fn ecash_balance(_: &mut Call) -> Answer {
    Ok(json!({
        "balance_sats": 2_100, "cashu_sats": 2_100, "fedimint_sats": 500, "ark_sats": 0, "total_sats": 2_600,
        "proof_count": 5, "mint_url": MINT_URL,
    }))
}

pub fn ecash_history(_: &mut Call) -> Answer {
    let rows = [
        ("mint", "cashu", 2_500, 7_300, format!("Minted at {MINT_URL}")),
        ("receive", "fedimint", 500, 2_900, String::new()),
        ("send", "cashu", 400, 310, "Tide (FLAC)".to_owned()),
    ];
    let rows = rows.map(|(tx_type, kind, sats, minutes, description)| {
        json!({
            "id": ECASH_ID, "mint_url": MINT_URL, "peer": PEER_DID, "tx_type": tx_type, "kind": kind,
            "amount_sats": sats, "timestamp": minutes_ago(minutes).to_string(), "description": description,
        })
    });
    Ok(json!({ "transactions": rows }))
}
