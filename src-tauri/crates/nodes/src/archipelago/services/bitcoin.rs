//! Bitcoin's chain, peers and mempool.

use std::time::Duration;

use serde_json::Value;
use tokio::time::timeout;

use super::Outage;
use crate::{
    NodeError,
    archipelago::{
        Reads,
        fields::{self, probed_count},
        method::Method,
    },
};

const BITCOIN: &str = "bitcoin";

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Bitcoin {
    /// While this is set, the figures are the last good ones.
    pub outage: Option<Outage>,
    /// The node's own words on an outage, such as that Bitcoin is loading its block index.
    pub said: Option<String>,
    /// Of the figures.
    pub age: Option<Duration>,
    pub chain: Option<Chain>,
    pub peers: Option<u64>,
    pub mempool: Option<Mempool>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Chain {
    /// For example `main` or `signet`.
    pub network: Option<String>,
    pub blocks: u64,
    pub sync: ChainSync,
    /// From 0 to 100. An estimate, which nears 100 while blocks are still missing: trust `sync`.
    pub percent: Option<f64>,
    pub pruned: Option<bool>,
    pub size_bytes: Option<u64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ChainSync {
    Synced,
    /// `behind` is in blocks, and unknown until the headers have arrived.
    Syncing {
        behind: Option<u64>,
    },
    /// Close to the tip, on a node that does not tell how many blocks exist.
    Unknown,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Mempool {
    pub transactions: u64,
    pub bytes: Option<u64>,
}

impl Reads<'_> {
    pub async fn bitcoin(self) -> Result<Bitcoin, NodeError> {
        let (cached, listed) =
            tokio::join!(self.page("/bitcoin-status", self.0.patience.reply), self.listed_outage(BITCOIN));
        let cached = match cached {
            Err(NodeError::UnknownMethod) => return self.bitcoin_asked_directly().await,
            other => other?,
        };
        let answers = cached["ok"].as_bool().ok_or(fields::WRONG_SHAPE)? && cached["stale"] != true;
        let outage = match listed.ok().flatten() {
            // The cache lags a stop by some seconds.
            Some(Outage::Stopped) => Some(Outage::Stopped),
            listed => (!answers).then(|| listed.unwrap_or(Outage::Silent)),
        };
        Ok(Bitcoin {
            outage,
            said: self.sentence(&cached["error"]),
            age: cached["age_ms"].as_u64().map(Duration::from_millis),
            chain: self.cached_chain(&cached["blockchain_info"]),
            peers: cached["network_info"]["connections"].as_u64(),
            mempool: if outage.is_none() { self.mempool().await } else { None },
        })
    }

    fn cached_chain(self, info: &Value) -> Option<Chain> {
        let blocks = info["blocks"].as_u64()?;
        let percent = percent(&info["verificationprogress"]);
        let sync = match info["headers"].as_u64() {
            Some(headers) if headers > blocks => ChainSync::Syncing { behind: Some(headers - blocks) },
            _ if info["initialblockdownload"] == true || blocks == 0 => ChainSync::Syncing { behind: None },
            Some(_) => ChainSync::Synced,
            None => estimated(percent),
        };
        Some(Chain {
            network: self.name(&info["chain"]),
            blocks,
            sync,
            percent,
            pruned: info["pruned"].as_bool(),
            size_bytes: probed_count(&info["size_on_disk"]),
        })
    }

    /// The cache has no mempool. Asking Bitcoin itself can hang for most of a minute.
    async fn mempool(self) -> Option<Mempool> {
        mempool(&timeout(self.0.patience.reply / 5, self.record(Method::BitcoinInfo)).await.ok()?.ok()?)
    }

    async fn bitcoin_asked_directly(self) -> Result<Bitcoin, NodeError> {
        let out = |outage| Ok(Bitcoin { outage: Some(outage), ..Bitcoin::default() });
        // A Bitcoin that is known to be down is not worth the long wait for its failure.
        if let Ok(Some(outage)) = self.listed_outage(BITCOIN).await {
            return out(outage);
        }
        let info = match self.record(Method::BitcoinInfo).await {
            // The node has just answered, so a timeout is Bitcoin's.
            Err(NodeError::Refused(_) | NodeError::Offline(skerry_net::NetError::TimedOut(_))) => {
                return out(self.outage(BITCOIN).await);
            }
            other => other?,
        };
        let percent = percent(&info["verification_progress"]).or(percent(&info["sync_progress"]));
        let chain = info["block_height"].as_u64().map(|blocks| Chain {
            network: self.name(&info["chain"]),
            blocks,
            sync: estimated(percent),
            percent,
            pruned: None,
            size_bytes: None,
        });
        Ok(Bitcoin { chain, mempool: mempool(&info), ..Bitcoin::default() })
    }
}

fn percent(share: &Value) -> Option<f64> {
    share.as_f64().map(|share| (share * 100.0).clamp(0.0, 100.0))
}

/// Progress alone can show that blocks are missing, but never that none is.
fn estimated(percent: Option<f64>) -> ChainSync {
    match percent {
        Some(..99.9) => ChainSync::Syncing { behind: None },
        _ => ChainSync::Unknown,
    }
}

fn mempool(info: &Value) -> Option<Mempool> {
    let transactions = probed_count(&info["mempool_tx_count"])?;
    Some(Mempool { transactions, bytes: probed_count(&info["mempool_size"]) })
}
