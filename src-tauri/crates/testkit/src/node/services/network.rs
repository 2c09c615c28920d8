//! The node's links, its mesh radio and its federation.

use serde_json::{Value, json};

use super::{
    INTERFACE, INVOICE, MAC, MESH_CHANNEL, PEER_DID, PEER_KEY, PEER_NPUB, RADIO_NAME, RADIO_PATH, WAN_IP,
    minutes_ago,
};
use crate::node::{
    methods::{Answer, Call},
    planted::{self, LATITUDE, LONGITUDE},
};

pub fn diagnostics(call: &mut Call) -> Answer {
    let services = &call.state.services;
    let advice = match services.internet {
        true => "Turn on UPnP in the router so that peers can connect directly".to_owned(),
        false => format!("Check the router of {} at {}", planted::WIFI_SSID, planted::LAN_IP),
    };
    Ok(json!({
        "wan_ip": services.internet.then_some(WAN_IP), "nat_type": "Restricted", "upnp_available": false,
        "tor_connected": services.internet && services.tor, "dns_working": services.internet && services.dns,
        "recommendations": [advice], "wifi_ssid": planted::WIFI_SSID,
    }))
}

pub fn interfaces(_: &mut Call) -> Answer {
    let rows = [(INTERFACE, "ethernet", "up"), ("wlp2s0", "wifi", "down"), ("podman0", "virtual", "up")];
    let rows = rows.map(|(name, kind, state)| {
        json!({ "name": name, "type": kind, "state": state, "mac": MAC, "ipv4": [format!("{}/24", planted::LAN_IP)] })
    });
    Ok(json!({ "interfaces": rows }))
}

pub fn tor_services(call: &mut Call) -> Answer {
    let rows =
        [("archipelago", Some(planted::ONION)), ("electrumx", Some(planted::APP_ONION)), ("jellyfin", None)];
    let rows = rows.map(|(name, onion)| {
        json!({ "name": name, "local_port": 80, "onion_address": onion, "enabled": onion.is_some() })
    });
    Ok(json!({ "services": rows, "tor_running": call.state.services.tor }))
}

pub fn mesh_status(call: &mut Call) -> Answer {
    let services = &call.state.services;
    let on = u64::from(services.mesh);
    Ok(json!({
        "enabled": services.mesh, "device_type": "meshcore", "device_present": services.radio_plugged_in,
        "device_connected": services.mesh && services.radio_plugged_in, "device_path": RADIO_PATH,
        "self_advert_name": RADIO_NAME, "channel_name": MESH_CHANNEL, "detected_devices": [RADIO_PATH],
        "peer_count": on * 3, "messages_sent": on, "messages_received": on * 4,
    }))
}

fn mesh_list(call: &Call, key: &str, rows: &[Value]) -> Answer {
    let rows = if call.state.services.mesh { rows } else { &[] };
    Ok(json!({ "count": rows.len(), key: rows }))
}

pub fn mesh_peers(call: &mut Call) -> Answer {
    let rows = [(7, "Ridge", Some(-92), 1, 4), (8, "Lighthouse", Some(-71), 0, 38), (9, "", None, 3, 2_900)];
    let rows = rows.map(|(id, name, rssi, hops, minutes)| {
        json!({
            "contact_id": id, "advert_name": name, "rssi": rssi, "snr": rssi.map(|_| 6.5), "hops": hops,
            "last_heard": minutes_ago(minutes).to_string(), "reachable": rssi.is_some(),
            "did": PEER_DID, "pubkey_hex": PEER_KEY, "lat": LATITUDE, "lon": LONGITUDE,
            "lightning_uri": format!("{PEER_KEY}@{}:9735", planted::PEER_ONION),
        })
    });
    mesh_list(call, "peers", &rows)
}

pub fn mesh_messages(call: &mut Call) -> Answer {
    let position = format!("Position {LATITUDE}, {LONGITUDE}");
    let password = format!("Shed sensor login, password={}", planted::DATABASE_PASSWORD);
    let rows = [
        (9, None, "received", "text", password.as_str(), 2_900),
        (8, Some("Lighthouse"), "received", "coordinate", position.as_str(), 240),
        (8, Some("Lighthouse"), "received", "invoice", INVOICE, 38),
        (7, Some("Ridge"), "sent", "text", "Is the ferry running today?", 9),
        (7, Some("Ridge"), "received", "text", "Yes, the 17:40 is on time.", 4),
    ];
    let rows = rows.map(|(contact, name, direction, kind, text, minutes)| {
        json!({
            "id": 3_000 - minutes, "direction": direction, "peer_contact_id": contact, "peer_name": name,
            "plaintext": text, "timestamp": minutes_ago(minutes).to_string(), "message_type": kind,
            "delivered": true, "encrypted": name.is_some(), "sender_pubkey": PEER_KEY,
            "typed_payload": (kind != "text").then(|| json!({ "bolt11": INVOICE, "lat": LATITUDE })),
        })
    });
    mesh_list(call, "messages", &rows)
}

pub fn federation(call: &mut Call) -> Answer {
    let standings = [("trusted", Some((3, 0.62))), ("observer", Some((1_700, 0.18))), ("untrusted", None)];
    let rows = call.state.content.peers.iter().zip(standings).map(|(peer, (trust, seen))| {
        let name = &peer.name;
        let state = seen.map(|(minutes, disk_share)| {
            let apps =
                ["bitcoin-knots", "lnd", "filebrowser"].map(|id| json!({ "id": id, "status": "running" }));
            json!({
                "timestamp": minutes_ago(minutes).to_string(), "node_name": name, "apps": apps,
                "disk_used_bytes": (disk_share * 2e12) as u64, "disk_total_bytes": 2e12 as u64,
                "tor_active": true, "nostr_npub": PEER_NPUB, "lat": LATITUDE, "lon": LONGITUDE,
            })
        });
        json!({
            "did": PEER_DID, "pubkey": PEER_KEY, "onion": peer.onion, "trust_level": trust,
            "added_at": "2026-03-02T18:20:00Z", "name": name, "last_state": state,
            "last_seen": seen.map(|(minutes, _)| minutes_ago(minutes).to_string()),
        })
    });
    Ok(json!({ "nodes": rows.collect::<Vec<_>>() }))
}
