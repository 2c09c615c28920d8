//! System figures. One that could not be read is `None`, never zero.

use async_trait::async_trait;
use skerry_protocol::Millis;

use crate::NodeError;

#[async_trait]
pub trait System: Send + Sync {
    async fn stats(&self) -> Result<Stats, NodeError>;

    /// The main disk first. Empty if none could be read.
    async fn disks(&self) -> Result<Vec<Disk>, NodeError>;

    /// The busiest by processor and by memory. Names only, because command lines hold secrets.
    async fn processes(&self) -> Result<Vec<Process>, NodeError>;
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Stats {
    pub uptime_secs: Option<u64>,
    pub cpu_percent: Option<f64>,
    /// Over 1, 5 and 15 minutes.
    pub load: Option<[f64; 3]>,
    pub memory: Option<Usage>,
    pub disk: Option<Usage>,
    /// The hottest sensor.
    pub temperature_celsius: Option<f64>,
}

/// `total_bytes` is never zero.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Usage {
    pub used_bytes: u64,
    pub total_bytes: u64,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Disk {
    pub label: String,
    pub usage: Usage,
    /// Less than total minus used where the file system reserves space.
    pub free_bytes: u64,
    /// As `df` counts it.
    pub used_percent: f64,
    pub encrypted: Option<bool>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Process {
    pub name: String,
    pub cpu_percent: f64,
    pub memory_percent: f64,
}

/// One point of a node's recorded history.
#[derive(Debug, Clone, PartialEq)]
pub struct Sample {
    pub at: Millis,
    pub cpu_percent: Option<f64>,
    pub load: Option<f64>,
    pub memory: Option<Usage>,
    pub disk: Option<Usage>,
    /// Counters since boot: received, then sent.
    pub network_bytes: Option<(u64, u64)>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct SystemUpdate {
    pub current_version: Option<String>,
    /// `None` if the node could not say.
    pub available: Option<bool>,
    pub new_version: Option<String>,
    pub in_progress: bool,
    pub last_check: Option<Millis>,
}

impl Usage {
    pub fn percent(self) -> f64 {
        100.0 * self.used_bytes as f64 / self.total_bytes as f64
    }
}

impl Disk {
    pub(crate) fn new(label: String, usage: Usage, free_bytes: u64, encrypted: Option<bool>) -> Self {
        let usable_bytes = usage.used_bytes.saturating_add(free_bytes).max(1);
        let used_percent = Usage { total_bytes: usable_bytes, ..usage }.percent();
        Self { label, usage, free_bytes, used_percent, encrypted }
    }
}
