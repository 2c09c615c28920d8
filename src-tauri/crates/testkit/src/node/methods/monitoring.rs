//! Figures over time. They depend only on the present figures and on how long ago a sample is,
//! so a chart looks alive and is the same on every run.

use jiff::Timestamp;
use serde_json::{Value, json};

use super::{Answer, Call, Method, read};
use crate::node::{SimApp, State};

pub const METHODS: &[Method] = &[read("monitoring.history", history), read("monitoring.alerts", alerts)];

const MAX_SAMPLES: u64 = 1440;
const HISTORY_MINUTES: u64 = 7 * 24 * 60;

fn history(call: &mut Call) -> Answer {
    let (resolution, step) =
        if call.text("resolution") == Ok("15min") { ("15min", 15) } else { ("minute", 1) };
    let count = call.number_or("count", 60).min(MAX_SAMPLES).min(HISTORY_MINUTES / step);
    let data: Value = (0..count).rev().map(|age| snapshot(call.state, age * step)).collect();
    Ok(json!({ "resolution": resolution, "count": count, "data": data }))
}

fn alerts(call: &mut Call) -> Answer {
    let percent = call.state.system.disk_percent();
    let full = (percent >= 90.0).then(|| ("disk_usage", format!("Disk usage is {percent:.0}%"), 0));
    let alert = |(kind, message, minutes_ago): &(&str, String, u64)| {
        json!({
            "id": format!("{kind}-{minutes_ago}"), "kind": kind, "message": message, "value": percent,
            "threshold": 90.0, "timestamp": time(*minutes_ago), "acknowledged": false,
        })
    };
    let alerts: Vec<_> = call.state.system.alerts.iter().chain(&full).map(alert).collect();
    Ok(json!({ "count": alerts.len(), "alerts": alerts }))
}

fn snapshot(state: &State, minutes_ago: u64) -> Value {
    let system = &state.system;
    let wave = |minutes: f64| (minutes_ago as f64 / minutes).sin();
    let burst = 2.2 * wave(17.0).powi(16);
    let busy = 1.0 + 0.3 * wave(53.0) + 0.2 * wave(4.3) + 0.12 * wave(0.9) + burst;
    let memory = 1.0 + 0.08 * wave(131.0) + 0.02 * wave(7.1) + 0.04 * burst;
    let traffic =
        |per_minute: u64| (60_000 - minutes_ago) * per_minute + (busy * per_minute as f64 / 4.0) as u64;
    json!({
        "timestamp": time(minutes_ago),
        "system": {
            "cpu_percent": (system.cpu_percent * busy).min(100.0),
            "mem_used_bytes": ((system.mem_used_bytes as f64 * memory) as u64).min(system.mem_total_bytes),
            "mem_total_bytes": system.mem_total_bytes,
            "disk_used_bytes": system.disk_used_bytes.saturating_sub(minutes_ago * 1_500_000),
            "disk_total_bytes": system.disk_total_bytes,
            "net_rx_bytes": traffic(9_000_000), "net_tx_bytes": traffic(14_000_000),
            "load_avg_1": system.load[0] * busy, "load_avg_5": system.load[1] * busy.sqrt(),
            "load_avg_15": system.load[2] * busy.cbrt(),
        },
        "containers": containers(state), "rpc_latency_ms": 3.2, "ws_connections": 1,
    })
}

fn containers(state: &State) -> Value {
    let row = |(app, rank): (&SimApp, u64)| {
        json!({
            "name": app.id, "cpu_percent": 6.0 / rank as f64, "mem_used_bytes": 1_800_000_000 / rank,
            "mem_limit_bytes": state.system.mem_total_bytes,
            "net_rx_bytes": 52_000_000_000 / rank, "net_tx_bytes": 81_000_000_000 / rank,
            "block_read_bytes": 9_000_000_000 / rank, "block_write_bytes": 4_000_000_000 / rank,
        })
    };
    state.apps.iter().zip(1..).filter(|(app, _)| app.running).map(row).collect()
}

fn time(minutes_ago: u64) -> i64 {
    (Timestamp::now().as_second() / 60 - minutes_ago as i64) * 60
}
