//! The nodes that this one is federated with. All but the trust level is the peer's own claim.

use serde_json::Value;
use skerry_protocol::Millis;

use super::rows;
use crate::{
    NodeError, Usage,
    archipelago::{Reads, fields, method::Method},
};

#[derive(Debug, Clone, PartialEq)]
pub struct Peer {
    /// Its own choice, or a local handle.
    pub name: String,
    pub trust: Option<PeerTrust>,
    pub last_seen: Option<Millis>,
    pub apps: Option<usize>,
    pub disk: Option<Usage>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PeerTrust {
    Trusted,
    Observer,
    Untrusted,
}

impl Reads<'_> {
    pub async fn peers(self) -> Result<Vec<Peer>, NodeError> {
        let reply = self.record(Method::FederationNodes).await?;
        let peer = |(row, number): (&Value, usize)| {
            let state = &row["last_state"];
            Peer {
                name: self.federated_name(row, number),
                trust: match row["trust_level"].as_str() {
                    Some("trusted") => Some(PeerTrust::Trusted),
                    Some("observer") => Some(PeerTrust::Observer),
                    Some("untrusted") => Some(PeerTrust::Untrusted),
                    _ => None,
                },
                last_seen: fields::time(&row["last_seen"]),
                apps: state["apps"].as_array().map(Vec::len),
                disk: fields::usage(&state["disk_used_bytes"], &state["disk_total_bytes"]),
            }
        };
        Ok(rows(&reply["nodes"])?.zip(1..).map(peer).collect())
    }

    pub(in crate::archipelago) fn federated_name(self, row: &Value, number: usize) -> String {
        self.name(&row["name"]).unwrap_or_else(|| self.peer_name(&row["last_state"]["node_name"], number))
    }

    pub(super) fn peer_name(self, name: &Value, number: usize) -> String {
        self.name(name).unwrap_or_else(|| format!("Peer {number}"))
    }
}
