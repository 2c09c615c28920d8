//! The machine under the apps.

use serde_json::{Value, json};

use super::SimNode;

#[derive(Debug, Clone, PartialEq)]
pub struct SimSystem {
    pub name: Option<String>,
    pub version: String,
    /// The version on offer.
    pub available_update: Option<String>,
    pub uptime_secs: u64,
    pub load: [f64; 3],
    pub cpu_percent: f64,
    pub mem_used_bytes: u64,
    pub mem_total_bytes: u64,
    pub disk_used_bytes: u64,
    pub disk_total_bytes: u64,
    /// `None` for a machine with no sensor.
    pub temperature: Option<f64>,
    /// Kind, message and minutes ago, beside the alert that a full disk raises.
    pub alerts: Vec<(&'static str, String, u64)>,
}

impl Default for SimSystem {
    fn default() -> Self {
        Self {
            name: Some("Attic".to_owned()),
            version: "1.8.0".to_owned(),
            available_update: Some("1.8.1".to_owned()),
            uptime_secs: 1_065_600,
            load: [0.42, 0.35, 0.31],
            cpu_percent: 12.5,
            mem_used_bytes: 6_400_000_000,
            mem_total_bytes: 16_000_000_000,
            disk_used_bytes: 1_116_000_000_000,
            disk_total_bytes: 1_800_000_000_000,
            temperature: Some(51.0),
            alerts: Vec::new(),
        }
    }
}

impl SimSystem {
    pub(super) fn disk_percent(&self) -> f64 {
        self.disk_used_bytes as f64 * 100.0 / self.disk_total_bytes.max(1) as f64
    }

    pub(super) fn health(&self) -> Value {
        json!({
            "status": "ok", "crash_recovery_complete": true, "uptime_seconds": self.uptime_secs,
            "version": self.version,
        })
    }
}

impl SimNode {
    pub fn system(&self) -> SimSystem {
        self.state.read(|state| state.system.clone())
    }

    pub fn edit_system(&self, change: impl FnOnce(&mut SimSystem)) {
        self.state.edit(|state| {
            change(&mut state.system);
            state.stats_cached_at = None;
            state.publish();
        });
    }

    /// Every figure reads zero, with no error.
    pub fn fail_probes(&self) {
        self.edit_system(|system| {
            (system.uptime_secs, system.load, system.cpu_percent) = (0, [0.0; 3], 0.0);
            (system.mem_used_bytes, system.mem_total_bytes) = (0, 0);
            (system.disk_used_bytes, system.disk_total_bytes) = (0, 0);
            system.temperature = None;
        });
    }
}
