//! A node's system figures.

use std::time::Duration;

use async_trait::async_trait;
use serde_json::{Value, json};
use tokio::time::timeout;

use super::{
    Archipelago,
    fields::{self, probed, probed_count, usage},
    method::Method,
};
use crate::{Disk, NodeError, Process, Sample, Stats, System, SystemUpdate};

/// Each sample lists every container, so a whole day by the minute would be megabytes.
const MAX_SAMPLES: u64 = 360;
const MAX_PROCESSES: usize = 20;

#[async_trait]
impl System for Archipelago {
    async fn stats(&self) -> Result<Stats, NodeError> {
        let (stats, temperature_celsius) = tokio::join!(self.figures(Method::Stats), self.temperature());
        let stats = stats?;
        let load = ["load_avg_1", "load_avg_5", "load_avg_15"].map(|key| stats[key].as_f64());
        Ok(Stats {
            uptime_secs: probed_count(&stats["uptime_secs"]),
            cpu_percent: cpu_percent(&stats["cpu_usage_percent"]),
            load: match load {
                [Some(one), Some(five), Some(fifteen)] if one + five + fifteen > 0.0 => {
                    Some([one, five, fifteen])
                }
                _ => None,
            },
            memory: usage(&stats["mem_used_bytes"], &stats["mem_total_bytes"]),
            disk: usage(&stats["disk_used_bytes"], &stats["disk_total_bytes"]),
            temperature_celsius,
        })
    }

    async fn disks(&self) -> Result<Vec<Disk>, NodeError> {
        let status = self.figures(Method::DiskStatus).await?;
        let Some(usage) = usage(&status["used_bytes"], &status["total_bytes"]) else {
            return Ok(Vec::new());
        };
        let label =
            fields::name(&self.scrubber, &status["partition"]).unwrap_or_else(|| "Main disk".to_owned());
        let free_bytes = status["free_bytes"].as_u64().unwrap_or(usage.total_bytes - usage.used_bytes);
        Ok(vec![Disk::new(label, usage, free_bytes, status["encrypted"].as_bool())])
    }

    async fn processes(&self) -> Result<Vec<Process>, NodeError> {
        let reply = self.figures(Method::Processes).await?;
        let processes = fields::array(&reply["processes"])?.iter().filter_map(|process| {
            Some(Process {
                name: fields::name(&self.scrubber, &process["name"])?,
                cpu_percent: process["cpu_percent"].as_f64()?,
                memory_percent: process["mem_percent"].as_f64()?,
            })
        });
        Ok(processes.take(MAX_PROCESSES).collect())
    }
}

impl Archipelago {
    /// Oldest first, covering about `span`.
    pub async fn history(&self, span: Duration) -> Result<Vec<Sample>, NodeError> {
        let minutes = span.as_secs().div_ceil(60).max(1);
        let (resolution, count) = match minutes {
            ..=MAX_SAMPLES => ("minute", minutes),
            _ => ("15min", minutes.div_ceil(15).min(MAX_SAMPLES)),
        };
        let reply =
            self.session.call(Method::History, json!({ "resolution": resolution, "count": count })).await?;
        let mut samples: Vec<_> = fields::array(&reply["data"])?.iter().filter_map(sample).collect();
        samples.sort_by_key(|sample| sample.at);
        samples.dedup_by_key(|sample| sample.at);
        Ok(samples.split_off(samples.len().saturating_sub(count as usize)))
    }

    /// `update.status`; with `check_online` also `update.check`, falling back to the former if that
    /// fails or is slow.
    pub async fn system_update(&self, check_online: bool) -> Result<SystemUpdate, NodeError> {
        let status = self.figures(Method::UpdateStatus).await?;
        let checked = if check_online {
            self.optional(Method::UpdateCheck, self.patience.reply / 2).await
        } else {
            None
        };
        let latest =
            checked.as_ref().filter(|checked| checked["update_available"].is_boolean()).unwrap_or(&status);
        Ok(SystemUpdate {
            current_version: fields::name(&self.scrubber, &status["current_version"]),
            available: latest["update_available"].as_bool(),
            new_version: fields::name(&self.scrubber, &latest["update"]["version"]),
            in_progress: status["update_in_progress"] == true,
            last_check: fields::time(&latest["last_check"]),
        })
    }

    async fn temperature(&self) -> Option<f64> {
        let reply = self.optional(Method::Temperature, self.patience.reply / 5).await?;
        reply["temperatures"]
            .as_array()?
            .iter()
            .filter_map(|zone| probed(&zone["temp_celsius"]))
            .reduce(f64::max)
    }

    async fn figures(&self, method: Method) -> Result<Value, NodeError> {
        fields::object(self.session.call(method, json!({})).await?)
    }

    /// For an extra that must neither fail nor hold up the answer.
    async fn optional(&self, method: Method, deadline: Duration) -> Option<Value> {
        timeout(deadline, self.figures(method)).await.ok()?.ok()
    }
}

fn sample(snapshot: &Value) -> Option<Sample> {
    let system = &snapshot["system"];
    Some(Sample {
        at: fields::time(&snapshot["timestamp"])?,
        cpu_percent: cpu_percent(&system["cpu_percent"]),
        load: probed(&system["load_avg_1"]),
        memory: usage(&system["mem_used_bytes"], &system["mem_total_bytes"]),
        disk: usage(&system["disk_used_bytes"], &system["disk_total_bytes"]),
        network_bytes: probed_count(&system["net_rx_bytes"]).zip(probed_count(&system["net_tx_bytes"])),
    })
}

fn cpu_percent(value: &Value) -> Option<f64> {
    probed(value).map(|percent| percent.min(100.0))
}
