//! Peers, each asked by itself and known outside this module only by a handle.

use std::{collections::HashMap, time::Duration};

use parking_lot::Mutex;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use skerry_net::NetError;
use skerry_protocol::ErrorCode;
use skerry_store::NodeId;

use super::items::offered;
use crate::{
    ListedItems, NodeError,
    archipelago::{Reads, method::Method},
};

/// The node itself gives a peer 30 seconds.
const PEER_DEADLINE: Duration = Duration::from_secs(40);
const MOST_PEERS: usize = 200;
const MOST_HANDLES: usize = 10_000;

#[derive(Debug, Clone, PartialEq)]
pub struct SharingPeer {
    pub handle: String,
    pub name: String,
}

/// A handle is the same in every run, and tells nothing to anyone who lacks the node's random id.
pub(in crate::archipelago) struct PeerHandles {
    node: NodeId,
    onions: Mutex<HashMap<String, String>>,
}

impl PeerHandles {
    pub fn of(node: &NodeId) -> Self {
        Self { node: node.clone(), onions: Mutex::default() }
    }

    /// `None` for anything but an onion name, since it goes into a URL.
    pub(super) fn learn(&self, onion: &Value) -> Option<String> {
        let is_base32 = |name: &str| name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'2'..=b'7'));
        let onion = onion.as_str()?;
        onion.strip_suffix(".onion").filter(|name| name.len() == 56 && is_base32(name))?;
        let handle = self.digest(onion);
        let mut onions = self.onions.lock();
        if onions.len() < MOST_HANDLES {
            onions.insert(handle.clone(), onion.to_owned());
        }
        Some(handle)
    }

    pub(super) fn digest(&self, text: &str) -> String {
        hex::encode(&Sha256::new().chain_update(self.node.as_str()).chain_update(text).finalize()[..8])
    }
}

impl Reads<'_> {
    pub async fn sharing_peers(self) -> Result<Vec<SharingPeer>, NodeError> {
        let rows = self.optional(Method::FederationNodes, json!({}), "nodes").await?;
        let peer = |(row, number): (&Value, usize)| {
            Some(SharingPeer {
                handle: self.0.peers.learn(&row["onion"])?,
                name: self.federated_name(row, number),
            })
        };
        Ok(rows.iter().filter(|row| row.is_object()).zip(1..).filter_map(peer).take(MOST_PEERS).collect())
    }

    pub async fn peer_items(self, handle: &str) -> Result<ListedItems, NodeError> {
        let unreadable = || {
            let message = "Its list of items could not be read. Try again later.";
            NodeError::Particular(ErrorCode::Node, message.to_owned())
        };
        let unreachable = || {
            let message = "The node could not reach this peer. Try again later.";
            NodeError::Particular(ErrorCode::Offline, message.to_owned())
        };
        let params = json!({ "onion": self.peer_onion(handle).await? });
        let mut reply = match self.0.session.call_within(Method::BrowsePeer, params, PEER_DEADLINE).await {
            Ok(reply) => reply,
            Err(NodeError::Refused(why)) if why.starts_with("Failed to connect") => return Err(unreachable()),
            Err(NodeError::Offline(NetError::TimedOut(_))) => return Err(unreachable()),
            Err(NodeError::Refused(_) | NodeError::TooLarge(_) | NodeError::TooManyValues(_)) => {
                return Err(unreadable());
            }
            Err(error) => return Err(error),
        };
        match reply.get_mut("items").map(Value::take) {
            Some(Value::Array(rows)) => self.adapt(rows, offered).await.map_err(|_| unreadable()),
            _ => Err(unreadable()),
        }
    }

    /// A seller need not be a peer any longer, so the purchases are looked through too.
    pub(in crate::archipelago) async fn peer_onion(self, handle: &str) -> Result<String, NodeError> {
        let known = || self.0.peers.onions.lock().get(handle).cloned();
        for (method, list) in [(Method::FederationNodes, "nodes"), (Method::OwnedContent, "items")] {
            if known().is_none() {
                for row in self.optional(method, json!({}), list).await? {
                    self.0.peers.learn(&row["onion"]);
                }
            }
        }
        let gone = "That is no longer one of the node's peers. List what they share again.";
        known().ok_or_else(|| NodeError::Particular(ErrorCode::NotFound, gone.to_owned()))
    }
}
