use std::time::Duration;

use serde_json::{Value, json};
use skerry_nodes::{
    App, AppAction, AppDetails, Apps, Disk, Health, NodeError, Stats, System, SystemUpdate, Usage,
};
use skerry_protocol::AppState;
use skerry_testkit::{Fault, SimApp, planted};

use crate::rig::{Rig, impatient};

const HOUR: Duration = Duration::from_secs(3600);

fn serve_packages(rig: &Rig, packages: Value) {
    rig.sim.fail_always("server.get-state", Fault::Result(json!({ "data": { "package-data": packages } })));
}

#[tokio::test]
async fn a_ledger_too_long_to_keep_loses_its_oldest_payments() {
    let rig = Rig::new().await;
    let rows: Vec<_> = (1..=2100).map(|at| json!({ "amount_sats": at, "timestamp": at })).collect();
    rig.sim.fail_always("wallet.ecash-history", Fault::Result(json!({ "transactions": rows })));

    let payments = rig.node.reads().payments(skerry_nodes::Ledger::Ecash).await.unwrap();

    assert_eq!((payments.len(), payments[0].sats), (2000, Some(2100)));
}

#[tokio::test]
async fn apps_are_listed_by_title_with_their_facts() {
    let rig = Rig::new().await;
    rig.sim.edit_apps(|apps| {
        let mut crashed = SimApp::new("electrumx", "electrum server");
        crashed.crash(137);
        // The version that it already has.
        crashed.available_update = Some("1.0.0".into());
        let lnd =
            SimApp { port: Some(18083), available_update: Some("2.0".into()), ..SimApp::new("lnd", "LND") };
        *apps = vec![lnd, crashed];
    });
    let list = rig.node.list().await.unwrap();
    let electrum = App {
        id: "electrumx".into(),
        title: "electrum server".into(),
        aliases: vec!["electrs".into(), "mempool-electrs".into(), "electrum".into()],
        description: String::new(),
        version: Some("1.0.0".into()),
        available_update: None,
        state: AppState::Exited,
        health: None,
        exit_code: Some(137),
        has_page: false,
    };
    let lnd = App {
        id: "lnd".into(),
        title: "LND".into(),
        aliases: vec!["lightning".into()],
        available_update: Some("2.0".into()),
        state: AppState::Running,
        health: Some(Health::Healthy),
        exit_code: None,
        has_page: true,
        ..electrum.clone()
    };
    assert_eq!((list.apps, list.complete), (vec![electrum, lnd], true));

    rig.sim.forget_scan();
    assert!(!rig.node.list_fresh().await.unwrap().complete);
}

#[tokio::test]
async fn a_malformed_app_costs_only_itself() {
    let rig = Rig::new().await;
    let odd = json!({ "state": 7, "exit-code": "x", "manifest": { "title": [], "description": 1 } });
    let long =
        json!({ "state": "installed", "manifest": { "title": format!("Two\nlines {}", "é".repeat(500)) } });
    serve_packages(&rig, json!({ "odd": odd, "long": long, "null": null, "../Bad Id": {}, "-flag": {} }));

    let apps = rig.node.list().await.unwrap().apps;
    let seen: Vec<_> = apps.iter().map(|app| (app.title.clone(), app.state)).collect();
    assert_eq!(
        seen,
        [("odd".into(), AppState::Unknown), (format!("Two lines {}…", "é".repeat(70)), AppState::Stopped)]
    );
}

#[tokio::test]
async fn a_page_is_always_on_the_nodes_own_host() {
    let rig = Rig::new().await;
    let on_node = format!("{}/app/files/", rig.sim.url());
    for (address, expected) in [
        ("http://localhost:18083", Some("http://127.0.0.1:18083/")),
        ("https://me:pw@evil.example:8443/ui?token=abc#x", Some("https://127.0.0.1:8443/ui")),
        (&format!("http://localhost:81/{}", planted::JWT), Some("http://127.0.0.1:81/")),
        ("//evil.example/x", Some("http://127.0.0.1/x")),
        ("/app/files/", Some(&on_node)),
        ("javascript:alert(1)", None),
        ("file:///etc/passwd", None),
    ] {
        let installed = json!({ "interface-addresses": { "main": { "lan-address": address } } });
        serve_packages(&rig, json!({ "web": { "installed": installed } }));
        let app = rig.app("web").await;
        let page = rig.node.page(&app).await.unwrap();
        assert_eq!((page.as_ref().map(url::Url::as_str), app.has_page), (expected, expected.is_some()));
    }
}

#[tokio::test]
async fn details_come_from_the_container_in_each_of_its_shapes() {
    let rig = Rig::new().await;
    let lnd = rig.app("lnd").await;
    let started_at = Some(rig.sim.app("lnd").started_at.as_millisecond());
    let running = AppDetails { state: Some(AppState::Running), started_at, exit_code: None };
    assert_eq!(rig.node.details(&lnd).await.unwrap(), running);

    rig.sim.edit_app("lnd", |app| app.crash(2));
    let exited = AppDetails { state: Some(AppState::Exited), started_at, exit_code: Some(2) };
    assert_eq!(rig.node.details(&lnd).await.unwrap(), exited);

    rig.sim.edit_app("lnd", |app| (app.running, app.has_manifest) = (true, false));
    assert_eq!(rig.node.details(&lnd).await.unwrap(), AppDetails { started_at: None, ..running });

    rig.sim.edit_app("lnd", |app| (app.running, app.quadlet) = (false, true));
    assert_eq!(rig.node.details(&lnd).await.unwrap(), AppDetails::default());
    assert!(matches!(rig.node.logs(&rig.app("lnd").await, 10).await, Err(NodeError::NoLog(_))));
}

#[tokio::test]
async fn no_record_holds_a_planted_secret() {
    let rig = Rig::new().await;
    rig.sim.edit_app("lnd", |app| {
        app.title = format!("LND at {}", planted::ONION);
        // The cap on its length falls inside the key.
        app.description = format!("{} {}", "x".repeat(250), planted::XPRV);
        app.version = planted::JWT.to_owned();
    });
    let node = rig.next_run();
    let list = node.list().await.unwrap();
    let mut seen = format!("{list:?}");
    for app in &list.apps {
        seen += &format!("{:?}", (node.details(app).await, node.page(app).await, node.logs(app, 500).await));
    }
    seen += &format!("{:?}", (node.stats().await, node.disks().await, node.processes().await));
    seen += &format!("{:?}", (node.history(HOUR).await, node.system_update(true).await));

    assert_eq!(rig.sim.secrets_in(&seen), [""; 0]);
    assert!(!seen.contains(&planted::XPRV[..20]));
    assert!(seen.contains("Recovering wallet from") && seen.contains("Proxy forwarded a request for"));
}

#[tokio::test]
async fn a_key_or_seed_that_the_log_window_cuts_is_still_hidden() {
    let rig = Rig::new().await;
    let key = ["-----BEGIN EC PRIVATE KEY-----"].into_iter().chain(planted::PEM_BODY);
    for secret in [key.collect::<Vec<_>>(), planted::SEED_PHRASE.split(' ').collect()] {
        let last = *secret.last().unwrap();
        rig.sim.edit_app("lnd", |app| app.stdout = secret.iter().map(|line| (*line).to_owned()).collect());
        let lines = rig.node.logs(&rig.app("lnd").await, 1).await.unwrap();
        assert!(lines.len() <= 1 && !lines.concat().contains(last), "{lines:?}");
    }
}

#[tokio::test]
async fn a_log_is_the_newest_lines_even_when_old_errors_come_last() {
    let rig = Rig::new().await;
    rig.sim
        .fail_once("container-logs", Fault::Result(json!(["old out", "new out", "old error", "new error"])));
    rig.sim.fail_once("container-logs", Fault::Result(json!(["new out", "new error"])));
    assert_eq!(rig.node.logs(&rig.app("lnd").await, 2).await.unwrap(), ["new out", "new error"]);
}

#[tokio::test]
async fn log_lines_are_plain_and_capped() {
    let rig = Rig::new().await;
    let coloured = format!("\x1b[1;32mpassword\x1b[0m=\x1b[2m{}\x07\r", planted::RPC_PASSWORD);
    rig.sim.edit_app("lnd", |app| app.stdout = vec![coloured, "so long ".repeat(1000)]);
    let lines = rig.node.logs(&rig.app("lnd").await, u32::MAX).await.unwrap();
    assert_eq!(lines, ["password=[redacted]".to_owned(), "so long ".repeat(250) + "…"]);
}

#[tokio::test]
async fn consequences_name_only_installed_apps_that_are_running() {
    let rig = Rig::new().await;
    rig.sim.edit_apps(|apps| {
        let titles = [
            ("bitcoin-core", "Bitcoin"),
            ("lnd", "LND"),
            ("mempool", "Mempool"),
            ("btcpay-server", "BTCPay"),
            ("gitea", "Gitea"),
        ];
        *apps = titles.map(|(id, title)| SimApp::new(id, title)).into();
        apps[3].stop();
    });
    let installed = rig.node.list().await.unwrap().apps;
    let of = |action, id| {
        rig.node.consequences(action, installed.iter().find(|app| app.id == id).unwrap(), &installed)
    };

    let lnd_restarts = "LND is restarted too once Bitcoin is running, which interrupts Lightning payments.";
    let slow = "Bitcoin may take up to 10 minutes to shut down.";
    assert_eq!(of(AppAction::Start, "bitcoin-core"), [lnd_restarts]);
    assert_eq!(
        of(AppAction::Restart, "bitcoin-core"),
        [lnd_restarts, "Mempool loses its Bitcoin backend until Bitcoin is back.", slow]
    );
    assert_eq!(
        of(AppAction::Stop, "bitcoin-core"),
        [
            "LND loses its Bitcoin backend until Bitcoin is started again.",
            "Mempool loses its Bitcoin backend until Bitcoin is started again.",
            slow
        ]
    );
    assert_eq!(of(AppAction::Restart, "mempool"), ["This restarts its database, API and front end."]);
    assert_eq!(of(AppAction::Restart, "gitea"), [""; 0]);
}

#[tokio::test]
async fn figures_are_the_nodes_own_and_a_failed_probe_is_unknown() {
    let rig = Rig::new().await;
    let system = rig.sim.system();
    let usage = Usage { used_bytes: system.disk_used_bytes, total_bytes: system.disk_total_bytes };
    let stats = Stats {
        uptime_secs: Some(system.uptime_secs),
        cpu_percent: Some(system.cpu_percent),
        load: Some(system.load),
        memory: Some(Usage { used_bytes: system.mem_used_bytes, total_bytes: system.mem_total_bytes }),
        disk: Some(usage),
        temperature_celsius: system.temperature,
    };
    let disk = Disk {
        label: "/var/lib/archipelago".into(),
        usage,
        free_bytes: usage.total_bytes - usage.used_bytes,
        used_percent: usage.percent(),
        encrypted: Some(true),
    };
    assert_eq!(rig.node.stats().await.unwrap(), stats);
    assert_eq!(rig.node.disks().await.unwrap(), [disk]);
    assert_eq!(rig.node.processes().await.unwrap()[0].name, "bitcoind");

    rig.sim.remove_method("system.temperature");
    assert_eq!(rig.node.stats().await.unwrap(), Stats { temperature_celsius: None, ..stats });

    rig.sim.fail_probes();
    assert_eq!(rig.node.stats().await.unwrap(), Stats::default());
    assert_eq!(rig.node.disks().await.unwrap(), []);
    let sample = rig.node.history(HOUR).await.unwrap().remove(0);
    assert_eq!((sample.cpu_percent, sample.load, sample.memory, sample.disk), (None, None, None, None));
}

#[tokio::test]
async fn history_covers_the_span_oldest_first() {
    let rig = Rig::new().await;
    for (span, count) in [(HOUR, 60), (48 * HOUR, 192)] {
        let samples = rig.node.history(span).await.unwrap();
        assert_eq!(samples.len(), count);
        assert!(samples.is_sorted_by_key(|sample| sample.at));
    }
}

#[tokio::test]
async fn an_online_update_check_that_fails_or_hangs_falls_back_to_the_local_status() {
    let rig = Rig::with(impatient()).await;
    let local = rig.node.system_update(false).await.unwrap();
    assert_eq!(
        (local.available, local.last_check.is_some(), rig.sim.count("update.check")),
        (Some(true), true, 0)
    );
    for fault in [Fault::Error("no network".to_owned()), Fault::Hang] {
        rig.sim.fail_once("update.check", fault);
        assert_eq!(rig.node.system_update(true).await.unwrap(), local);
    }
    let online = SystemUpdate { new_version: Some("1.8.1".into()), ..local };
    assert_eq!(rig.next_run().system_update(true).await.unwrap(), online);
}
