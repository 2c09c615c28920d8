//! Reading and controlling apps. `package.*` takes `id`, and `container-*` takes `app_id`.

use serde_json::json;

use super::{Answer, Call, Method, read, write};
use crate::node::operations::Operation;
use crate::node::{SimApp, apps};

pub const METHODS: &[Method] = &[
    read("container-status", status),
    read("container-logs", logs),
    write("package.start", start),
    write("package.stop", |call| operate_if_known(call, Operation::Stop)),
    write("package.restart", |call| operate_if_known(call, Operation::Restart)),
];

/// Stop and restart accept these whether or not they are installed.
const UNCHECKED_IDS: [&str; 8] =
    ["bitcoin-knots", "bitcoin-core", "lnd", "electrumx", "filebrowser", "jellyfin", "nextcloud", "fedimint"];

fn status(call: &mut Call) -> Answer {
    let app = container(call)?;
    if !app.has_manifest {
        let state = if app.running { "running" } else { "exited" };
        return Ok(
            json!({ "name": app.id, "status": state, "state": state, "running": app.running, "health": "none" }),
        );
    }
    Ok(json!({
        "id": app.container_id, "name": app.id, "state": if app.running { "Running" } else { "Exited" },
        "health": app.running.then_some(app.health), "exit_code": app.exit_code.unwrap_or(0),
        "started_at": format!("{:.9}", app.started_at),
        "image": format!("registry.example/{}:{}", app.id, app.version), "created": "2026-09-01T10:15:02Z",
        "ports": Vec::from_iter(app.port.map(|port| format!("{port}->{port}/tcp"))), "lan_address": app.lan_address(),
    }))
}

fn logs(call: &mut Call) -> Answer {
    let app = container(call)?;
    if !app.has_manifest {
        return Err(format!("no manifest for {}", app.id));
    }
    let older = (app.stdout.len() + app.stderr.len()).saturating_sub(call.number_or("lines", 100) as usize);
    let lines = app.stdout.iter().chain(&app.stderr).skip(older);
    Ok(lines.map(|line| line.replace("{session}", &call.session)).collect())
}

/// Installs a known app that is absent, as the node does.
fn start(call: &mut Call) -> Answer {
    add_if_absent(call)?;
    operate(call, Operation::Start)
}

pub fn add_if_absent(call: &mut Call) -> Result<(), String> {
    let id = app_id(call, "id")?;
    if call.state.app(id).is_none() {
        let absent = |app| SimApp { state: "installed", running: false, ..app };
        call.state.apps.extend(apps::from_catalog(id).map(absent));
    }
    Ok(())
}

pub fn manage(call: &mut Call, operation: Operation) -> Answer {
    let mut reply = operate(call, operation)?;
    reply["package_id"] = call.text("id")?.into();
    Ok(reply)
}

fn operate_if_known(call: &mut Call, operation: Operation) -> Answer {
    let id = app_id(call, "id")?;
    if call.state.app(id).is_none() && !UNCHECKED_IDS.contains(&id) {
        return Err(format!("no containers found for {id}"));
    }
    operate(call, operation)
}

fn operate(call: &mut Call, operation: Operation) -> Answer {
    let id = app_id(call, "id")?;
    call.state.enqueue(call.node, id, operation);
    Ok(json!({ "status": operation.transitional_state() }))
}

fn container<'a>(call: &'a Call) -> Result<&'a SimApp, String> {
    let id = app_id(call, "app_id")?;
    call.state.app(id).filter(|app| app.has_container()).ok_or_else(|| format!("no such container: {id}"))
}

fn app_id<'a>(call: &Call<'a>, key: &str) -> Result<&'a str, String> {
    let id = call.text(key)?;
    let well_formed = (1..=64).contains(&id.len())
        && !id.starts_with('-')
        && id.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'));
    if well_formed { Ok(id) } else { Err(format!("Invalid app id: {id}")) }
}
