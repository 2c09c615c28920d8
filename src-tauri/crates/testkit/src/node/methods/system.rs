//! The machine's present figures, and system updates.

use serde_json::{Value, json};

use super::{Answer, Call, Method, read};
use crate::node::{SimSystem, planted};

pub const METHODS: &[Method] = &[
    read("server.get-state", |call| Ok(call.state.snapshot())).without_csrf(),
    read("system.stats", stats).without_csrf(),
    read("system.get-hostname", hostname).without_csrf(),
    read("system.disk-status", disk_status),
    read("system.temperature", temperature),
    read("system.processes", processes),
    read("update.check", update_check),
    read("update.status", update_status),
];

/// Name, and percent of the processor and of memory.
const PROCESSES: [(&str, f64, f64); 10] = [
    ("bitcoind", 9.1, 11.2),
    ("immich", 4.6, 5.8),
    ("electrumx_server", 3.2, 7.4),
    ("lnd", 2.4, 2.1),
    ("jellyfin", 1.7, 3.0),
    ("postgres", 1.1, 1.9),
    ("archipelago", 0.8, 0.6),
    ("mariadbd", 0.6, 1.4),
    ("tor", 0.4, 0.5),
    ("nginx", 0.1, 0.1),
];

fn stats(call: &mut Call) -> Answer {
    let system = &call.state.system;
    Ok(json!({
        "uptime_secs": system.uptime_secs,
        "load_avg_1": system.load[0], "load_avg_5": system.load[1], "load_avg_15": system.load[2],
        "cpu_usage_percent": system.cpu_percent,
        "mem_used_bytes": system.mem_used_bytes, "mem_total_bytes": system.mem_total_bytes,
        "disk_used_bytes": system.disk_used_bytes, "disk_total_bytes": system.disk_total_bytes,
        "host_secrets": { "verdict": "unknown", "evidence": [planted::HOST_KEY_EVIDENCE] },
    }))
}

fn hostname(call: &mut Call) -> Answer {
    let hostname = &call.state.settings.hostname;
    Ok(
        json!({ "hostname": hostname, "mdns_hostname": format!("{hostname}.local"), "lan_ip": planted::LAN_IP }),
    )
}

fn disk_status(call: &mut Call) -> Answer {
    let system = &call.state.system;
    let level = match system.disk_percent() {
        90.0.. => "critical",
        85.0.. => "warning",
        _ => "ok",
    };
    Ok(json!({
        "used_bytes": system.disk_used_bytes, "total_bytes": system.disk_total_bytes,
        "free_bytes": system.disk_total_bytes.saturating_sub(system.disk_used_bytes),
        "used_percent": system.disk_percent(), "level": level,
        "encrypted": true, "partition": "/var/lib/archipelago",
    }))
}

fn temperature(call: &mut Call) -> Answer {
    let zone = call
        .state
        .system
        .temperature
        .map(|degrees| json!({ "zone": "x86_pkg_temp", "temp_celsius": degrees }));
    Ok(json!({ "temperatures": Vec::from_iter(zone) }))
}

fn processes(_: &mut Call) -> Answer {
    let rows = PROCESSES.iter().zip((812..).step_by(137)).map(|((name, cpu, memory), pid)| {
        json!({ "pid": pid, "cpu_percent": cpu, "mem_percent": memory, "name": name })
    });
    Ok(json!({ "processes": rows.collect::<Value>() }))
}

fn update_check(call: &mut Call) -> Answer {
    let system = &call.state.system;
    let mut reply = update_facts(system);
    reply["update"] = json!(system.available_update.as_ref().map(|version| json!({
        "version": version, "release_date": "2026-09-14", "components": 2,
        "changelog": ["Apps start sooner after a reboot", "The disk warning no longer repeats"],
    })));
    Ok(reply)
}

fn update_status(call: &mut Call) -> Answer {
    let mut reply = update_facts(&call.state.system);
    reply["update_in_progress"] = false.into();
    reply["rollback_available"] = false.into();
    reply["download_progress"] = Value::Null;
    Ok(reply)
}

fn update_facts(system: &SimSystem) -> Value {
    json!({
        "current_version": system.version, "last_check": "2026-09-15T04:00:00Z",
        "update_available": system.available_update.is_some(),
        "manifest_mirror": format!("https://{}/manifest.json", planted::UPDATE_MIRROR),
    })
}
