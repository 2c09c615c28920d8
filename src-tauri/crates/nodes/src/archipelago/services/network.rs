//! The node's links to the world, without any of its addresses or interface names.

use serde_json::Value;

use super::{rows, withheld};
use crate::{
    NodeError,
    archipelago::{Reads, method::Method},
};

const MAX_ADVICE: usize = 5;
const MAX_INTERFACES: usize = 16;

/// Each part is `None` where it could not be read.
#[derive(Debug, Clone, PartialEq)]
pub struct Network {
    /// Whether the node learned its public address, which takes a working internet link.
    pub reaches_internet: Option<bool>,
    pub dns_working: Option<bool>,
    pub tor_connected: Option<bool>,
    pub tor_running: Option<bool>,
    pub onion_services: Option<usize>,
    pub upnp: Option<bool>,
    /// The node's own words.
    pub advice: Vec<String>,
    /// Wired and wireless ones only.
    pub interfaces: Option<Vec<Interface>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Interface {
    pub wireless: bool,
    pub up: Option<bool>,
}

impl Reads<'_> {
    /// Fails only if no part could be read.
    pub async fn network(self) -> Result<Network, NodeError> {
        let replies = tokio::join!(
            self.record(Method::Diagnostics),
            self.record(Method::Interfaces),
            self.record(Method::TorServices)
        );
        let [checks, links, tor] = match replies {
            (Err(error), Err(_), Err(_)) => return Err(error),
            (checks, links, tor) => [checks, links, tor].map(Result::unwrap_or_default),
        };
        let advice = checks["recommendations"].as_array().into_iter().flatten().filter_map(|advice| {
            self.sentence(&withheld(advice.as_str()?, [&checks["wifi_ssid"], &checks["wan_ip"]]).into())
        });
        let is_published =
            |service: &&Value| service["enabled"] != false && service["onion_address"].is_string();
        Ok(Network {
            reaches_internet: checks.get("wan_ip").map(|ip| ip.as_str().is_some_and(|ip| !ip.is_empty())),
            dns_working: checks["dns_working"].as_bool(),
            tor_connected: checks["tor_connected"].as_bool(),
            tor_running: tor["tor_running"].as_bool(),
            onion_services: rows(&tor["services"]).ok().map(|services| services.filter(is_published).count()),
            upnp: checks["upnp_available"].as_bool(),
            advice: advice.take(MAX_ADVICE).collect(),
            interfaces: rows(&links["interfaces"])
                .ok()
                .map(|links| links.filter_map(interface).take(MAX_INTERFACES).collect()),
        })
    }
}

fn interface(row: &Value) -> Option<Interface> {
    let wireless = match row["type"].as_str()? {
        "ethernet" => false,
        "wifi" => true,
        _ => return None,
    };
    let up = match row["state"].as_str().map(str::to_ascii_lowercase).as_deref() {
        Some("up") => Some(true),
        Some("down" | "dormant" | "lowerlayerdown") => Some(false),
        _ => None,
    };
    Some(Interface { wireless, up })
}
