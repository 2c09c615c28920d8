//! The Electrum server's index of the chain.

use super::{Outage, Unread};
use crate::archipelago::{
    Reads,
    fields::{self, probed_count},
};

#[derive(Debug, Clone, PartialEq)]
pub struct Indexer {
    pub stage: IndexerStage,
    pub height: Option<u64>,
    /// From 0 to 100. While `Indexing` it is guessed from disk use.
    pub percent: Option<f64>,
    /// The figures were carried over from an earlier reading.
    pub stale: bool,
    /// The node's own words: an error, or ordinary progress.
    pub said: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum IndexerStage {
    Starting,
    WaitingForBitcoin,
    /// Building its index, at no known height.
    Indexing,
    Syncing,
    Synced,
    Failed,
}

impl Reads<'_> {
    /// The app list comes first, because a stopped or absent indexer can claim to be indexing.
    pub async fn indexer(self) -> Result<Indexer, Unread> {
        let (status, listed) = tokio::join!(
            self.page("/electrs-status", self.0.patience.reply / 2),
            self.listed_outage("electrum")
        );
        if let Some(outage) = listed? {
            return Err(Unread::Service(outage));
        }
        let status = status?;
        let stage = match status["status"].as_str().ok_or(fields::WRONG_SHAPE)? {
            "starting" => IndexerStage::Starting,
            "waiting" => IndexerStage::WaitingForBitcoin,
            "indexing" => IndexerStage::Indexing,
            "syncing" => IndexerStage::Syncing,
            "synced" => IndexerStage::Synced,
            "error" => IndexerStage::Failed,
            _ => return Err(Unread::Service(Outage::Silent)),
        };
        Ok(Indexer {
            stage,
            height: probed_count(&status["indexed_height"]),
            percent: fields::probed(&status["progress_pct"]).map(|percent| percent.min(100.0)),
            stale: status["stale"] == true,
            said: self.sentence(&status["error"]),
        })
    }
}
