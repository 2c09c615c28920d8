//! Balances and channels. A locked LND can answer with zeros or an empty list, so neither is
//! believed until LND has shown that it is unlocked.

use serde_json::Value;

use super::{Unread, rows, total_sats};
use crate::{
    NodeError,
    archipelago::{Reads, fields::probed_count, method::Method},
};

/// An unlocked LND.
#[derive(Debug, Clone, PartialEq)]
pub struct Lightning {
    pub on_chain_sats: Option<u64>,
    pub channel_sats: Option<u64>,
    /// In channels that are being opened.
    pub opening_sats: Option<u64>,
    pub active_channels: Option<u64>,
    pub peers: Option<u64>,
    pub synced: Option<bool>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Channel {
    pub state: ChannelState,
    pub capacity_sats: Option<u64>,
    pub local_sats: Option<u64>,
    pub remote_sats: Option<u64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ChannelState {
    Active,
    Inactive,
    Opening,
    Closing,
    ForceClosing,
    Unknown,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Ecash {
    pub cashu_sats: Option<u64>,
    pub fedimint_sats: Option<u64>,
    pub ark_sats: Option<u64>,
    /// Of every kind. Some nodes report only Cashu.
    pub total_sats: Option<u64>,
}

impl Reads<'_> {
    /// A locked wallet is `Outage::Silent`.
    pub async fn lightning(self) -> Result<Lightning, Unread> {
        let info = self.ask_lnd(Method::LndInfo).await?;
        let has_key = info["identity_pubkey"].as_str().is_some_and(|key| !key.is_empty());
        if !has_key && probed_count(&info["block_height"]).is_none() {
            return Err(self.lnd_outage().await);
        }
        Ok(Lightning {
            on_chain_sats: info["balance_sats"].as_u64(),
            channel_sats: info["channel_balance_sats"].as_u64(),
            opening_sats: info["pending_open_balance"].as_u64(),
            active_channels: info["num_active_channels"].as_u64(),
            peers: info["num_peers"].as_u64(),
            synced: info["synced_to_chain"].as_bool(),
        })
    }

    /// Empty only if there truly is none.
    pub async fn channels(self) -> Result<Vec<Channel>, Unread> {
        let reply = self.ask_lnd(Method::LndChannels).await?;
        let channels: Vec<_> = rows(&reply["channels"])?.map(channel).collect();
        if channels.is_empty() && self.proof_of_unlocked().await?.active_channels.unwrap_or(0) > 0 {
            return Err(self.lnd_outage().await);
        }
        Ok(channels)
    }

    pub async fn ecash(self) -> Result<Ecash, NodeError> {
        let balance = self.record(Method::EcashBalance).await?;
        // Despite its name, `balance_sats` is Cashu alone.
        let cashu_sats = balance["cashu_sats"].as_u64().or(balance["balance_sats"].as_u64());
        let (fedimint_sats, ark_sats) = (balance["fedimint_sats"].as_u64(), balance["ark_sats"].as_u64());
        let total_sats = balance["total_sats"].as_u64().or(total_sats([cashu_sats, fedimint_sats, ark_sats]));
        Ok(Ecash { cashu_sats, fedimint_sats, ark_sats, total_sats })
    }

    /// What an empty list needs before it is believed.
    pub(super) async fn proof_of_unlocked(self) -> Result<Lightning, Unread> {
        match self.lightning().await {
            Err(Unread::Node(NodeError::UnknownMethod)) => Err(self.lnd_outage().await),
            other => other,
        }
    }

    pub(super) async fn ask_lnd(self, method: Method) -> Result<Value, Unread> {
        match self.record(method).await {
            Err(NodeError::Refused(_)) => Err(self.lnd_outage().await),
            other => Ok(other?),
        }
    }

    async fn lnd_outage(self) -> Unread {
        Unread::Service(self.outage("lnd").await)
    }
}

fn channel(row: &Value) -> Channel {
    let state = match (row["status"].as_str(), row["active"].as_bool()) {
        (Some("active"), _) | (None, Some(true)) => ChannelState::Active,
        (Some("inactive"), _) | (None, Some(false)) => ChannelState::Inactive,
        (Some("pending_open"), _) => ChannelState::Opening,
        (Some("closing"), _) => ChannelState::Closing,
        (Some("force_closing"), _) => ChannelState::ForceClosing,
        _ => ChannelState::Unknown,
    };
    Channel {
        state,
        capacity_sats: row["capacity"].as_u64(),
        local_sats: row["local_balance"].as_u64(),
        remote_sats: row["remote_balance"].as_u64(),
    }
}
