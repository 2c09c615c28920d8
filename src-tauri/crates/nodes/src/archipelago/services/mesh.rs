//! The mesh radio, its peers and their messages. With the mesh off, both lists read empty.

use std::cmp::Reverse;

use serde_json::{Value, json};
use skerry_protocol::Millis;

use super::rows;
use crate::{
    NodeError,
    archipelago::{Reads, fields, method::Method},
};

const MAX_MESSAGES: usize = 50;

#[derive(Debug, Clone, PartialEq)]
pub struct Mesh {
    pub radio: Radio,
    /// For example "Meshtastic".
    pub kind: Option<&'static str>,
    pub peer_count: Option<u64>,
    pub sent: Option<u64>,
    pub received: Option<u64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Radio {
    Off,
    /// The mesh is on, but nothing is plugged in.
    Missing,
    Disconnected,
    Connected,
}

#[derive(Debug, Clone, PartialEq)]
pub struct MeshPeer {
    /// Its own choice, or a local handle.
    pub name: String,
    pub reachable: Option<bool>,
    pub signal_dbm: Option<i64>,
    pub hops: Option<u64>,
    pub last_heard: Option<Millis>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct MeshMessage {
    /// Its own choice, or a local handle.
    pub peer: String,
    pub sent: bool,
    /// `None` for a kind that carries an invoice, a position or other data.
    pub text: Option<String>,
    pub at: Option<Millis>,
    pub delivered: Option<bool>,
    pub encrypted: Option<bool>,
}

impl Reads<'_> {
    pub async fn mesh(self) -> Result<Mesh, NodeError> {
        let status = match self.record(Method::MeshStatus).await {
            Err(NodeError::Refused(why)) if why.starts_with("Mesh service not running") => {
                json!({ "enabled": false })
            }
            other => other?,
        };
        let radio = match ["enabled", "device_connected", "device_present"].map(|key| status[key].as_bool()) {
            [Some(false), ..] => Radio::Off,
            [_, Some(true), _] => Radio::Connected,
            [_, _, Some(false)] => Radio::Missing,
            [_, Some(false), _] => Radio::Disconnected,
            _ => return Err(fields::WRONG_SHAPE),
        };
        let kind = status["device_type"].as_str().unwrap_or_default();
        Ok(Mesh {
            radio,
            kind: ["MeshCore", "Meshtastic", "Reticulum"]
                .into_iter()
                .find(|name| name.eq_ignore_ascii_case(kind)),
            peer_count: status["peer_count"].as_u64(),
            sent: status["messages_sent"].as_u64(),
            received: status["messages_received"].as_u64(),
        })
    }

    /// The last heard first.
    pub async fn mesh_peers(self) -> Result<Vec<MeshPeer>, NodeError> {
        let reply = self.record(Method::MeshPeers).await?;
        let peer = |(row, number): (&Value, usize)| MeshPeer {
            name: self.peer_name(&row["advert_name"], number),
            reachable: row["reachable"].as_bool(),
            signal_dbm: row["rssi"].as_i64().filter(|dbm| *dbm < 0),
            hops: row["hops"].as_u64(),
            last_heard: fields::time(&row["last_heard"]),
        };
        let mut peers: Vec<_> = rows(&reply["peers"])?.zip(1..).map(peer).collect();
        peers.sort_by_key(|peer| Reverse(peer.last_heard));
        Ok(peers)
    }

    /// The latest ones, newest first.
    pub async fn mesh_messages(self) -> Result<Vec<MeshMessage>, NodeError> {
        let reply = self.0.session.call(Method::MeshMessages, json!({ "limit": MAX_MESSAGES })).await?;
        let mut latest: Vec<_> = rows(&reply["messages"])?.collect();
        latest.sort_by_cached_key(|row| Reverse((fields::time(&row["timestamp"]), row["id"].as_u64())));
        latest.truncate(MAX_MESSAGES);

        let mut contacts = Vec::new();
        let message = |row: &Value| {
            let contact = row["peer_contact_id"].as_u64();
            let place = contacts.iter().position(|seen| *seen == contact).unwrap_or_else(|| {
                contacts.push(contact);
                contacts.len() - 1
            });
            let is_text = matches!(row["message_type"].as_str(), None | Some("text" | "reply"));
            MeshMessage {
                peer: self.peer_name(&row["peer_name"], place + 1),
                sent: row["direction"] == "sent",
                text: is_text.then(|| self.sentence(&row["plaintext"]).unwrap_or_default()),
                at: fields::time(&row["timestamp"]),
                delivered: row["delivered"].as_bool(),
                encrypted: row["encrypted"].as_bool(),
            }
        };
        Ok(latest.into_iter().map(message).collect())
    }
}
