use serde_json::json;
use skerry_core::{Caller, Config, Core, Home, Host, Secrets};
use skerry_protocol::{Category::*, *};
use skerry_testkit::{Podman, RefusingAddress, Script, SimLock};

use super::{
    EVERYTHING, buttons, rig_with,
    scoring::{self, cases},
};
use crate::rig::*;

#[derive(Debug)]
struct Said {
    status: String,
    cause: String,
    evidence: Vec<String>,
    restart: bool,
    not_checked: Option<String>,
    buttons: Vec<String>,
}

fn said(heard: &Heard) -> Said {
    let Card { body, actions, .. } = heard.card();
    let CardBody::Diagnosis { status, cause, evidence, restart_advised: restart, facts, .. } = body else {
        panic!("{heard:#?}")
    };
    let not_checked = facts.into_iter().find(|fact| fact.label == "Not checked").map(|fact| fact.value);
    Said { status: status.text, cause, evidence, restart, not_checked, buttons: buttons(&actions) }
}

async fn diagnose(rig: &Rig, app: &str) -> Said {
    said(&rig.call("app_diagnose", json!({ "app": app })).await)
}

#[tokio::test]
async fn the_sample_failures_meet_the_targets_through_the_whole_core() {
    let cases = cases::parse(include_str!("../../../../diagnose/tests/failures/sample.jsonl")).unwrap();
    let tally = scoring::score(&cases, &cases::BURIALS[..1]).await;
    assert!(
        tally.evidence.percent() >= 90.0 && tally.advice_right.percent() >= 90.0,
        "{tally}{:#?}",
        tally.misses
    );
    assert_eq!((tally.restart_where_waiting.yes, tally.restart_where_waiting.of), (0, 2));
}

#[tokio::test]
async fn working_apps_read_as_healthy_and_a_stopped_one_as_stopped() {
    let rig = rig_with(&EVERYTHING, |node| node.edit_app("jellyfin", |app| app.stop())).await;
    for app in rig.node.apps() {
        let said = diagnose(&rig, &app.id).await;
        let status = if app.running { "Looks healthy" } else { "Stopped" };
        assert_eq!(
            (&*said.status, said.restart, &said.not_checked),
            (status, false, &None),
            "{}: {said:#?}",
            app.id
        );
    }
    assert_eq!(diagnose(&rig, "jellyfin").await.buttons, ["app_start jellyfin", "app_logs jellyfin"]);
}

#[tokio::test]
async fn a_stall_gets_a_restart_button_and_a_crash_that_the_list_missed_a_start_button() {
    let rig = rig_with(&[Apps], |node| {
        node.edit_app("immich", |app| {
            app.health = "unhealthy";
            app.stderr.push("Error: accept failed: too many open files".into());
        });
        node.edit_app("filebrowser", |app| (app.running, app.exit_code) = (false, Some(139)));
    })
    .await;
    let (stalled, crashed) = (diagnose(&rig, "immich").await, diagnose(&rig, "filebrowser").await);
    assert!(stalled.restart && stalled.evidence.iter().any(|line| line.ends_with("too many open files")));
    assert_eq!(stalled.buttons, ["app_restart immich", "app_logs immich"]);
    assert_eq!((&*crashed.status, &*crashed.cause), ("Down", "It crashed (exit code 139)."));
    assert_eq!(crashed.buttons, ["app_start filebrowser", "app_logs filebrowser"]);
    assert_eq!(rig.node.writes(), []);
}

#[tokio::test]
async fn the_button_leads_to_the_app_that_is_the_cause() {
    let rig = rig_with(&[Apps], |node| node.edit_app("bitcoin-knots", |app| app.stop())).await;
    let said = diagnose(&rig, "mempool").await;
    assert_eq!(said.cause, "It needs Bitcoin Knots, which is stopped.");
    assert_eq!(said.buttons, ["app_start bitcoin-knots", "app_logs mempool"]);

    let rig = rig_with(&[Apps], |node| node.edit_app("bitcoin-knots", |app| app.crash(1))).await;
    assert_eq!(diagnose(&rig, "lnd").await.buttons, ["app_diagnose bitcoin-knots", "app_logs lnd"]);
}

#[tokio::test]
async fn other_categories_count_only_while_they_are_open() {
    let rig = rig_with(&[Apps], |node| {
        node.edit_services(|services| (services.chain.blocks, services.chain.progress) = (500_000, 0.42));
        node.edit_system(|system| system.disk_used_bytes = system.disk_total_bytes);
        node.edit_app("nextcloud", |app| app.crash(1));
    })
    .await;
    let blind = diagnose(&rig, "bitcoin-knots").await;
    assert_eq!(blind.status, "Looks healthy");
    assert_eq!(
        blind.not_checked.unwrap(),
        "disk (system is closed), memory (system is closed) and Bitcoin's sync (bitcoin is closed)"
    );
    assert!(diagnose(&rig, "nextcloud").await.cause.starts_with("The cause is not known"));

    rig.set(&[Bitcoin], Access::Local).await;
    assert_eq!(diagnose(&rig, "bitcoin-knots").await.cause, "It is still syncing, and is 42.0% done.");
    assert_eq!(diagnose(&rig, "lnd").await.cause, "It needs Bitcoin Knots, which is still syncing.");
    rig.set(&[System], Access::Local).await;
    let full = diagnose(&rig, "nextcloud").await;
    assert!(full.cause.starts_with("The disk is 100% full") && !full.restart, "{full:#?}");
}

#[tokio::test]
async fn a_wallet_that_reads_as_zeros_may_be_locked() {
    let rig =
        rig_with(&EVERYTHING, |node| node.edit_services(|services| services.lock = Some(SimLock::Zeros)))
            .await;
    let said = diagnose(&rig, "lnd").await;
    assert_eq!((&*said.cause, said.restart), ("Its wallet does not answer, and may be locked.", false));
}

#[tokio::test]
async fn a_missing_log_method_or_app_is_reported() {
    let rig = rig_with(&[Apps, System], |node| {
        node.edit_app("immich", |app| {
            app.quadlet = true;
            app.crash(1);
        });
    })
    .await;
    let gone = diagnose(&rig, "immich").await;
    assert_eq!(gone.cause, "The cause is not known, and its log could not be read.");
    assert_eq!(gone.buttons, ["app_start immich"]);

    for method in ["container-logs", "container-status", "system.disk-status"] {
        rig.node.remove_method(method);
    }
    let not_checked = diagnose(&rig, "searxng").await.not_checked;
    assert_eq!(not_checked.unwrap(), "its log (could not be read) and disk (could not be read)");
    assert_eq!(rig.call("app_diagnose", json!({ "app": "gitea" })).await.outcomes(), [Outcome::Invalid]);
}

#[tokio::test]
async fn no_planted_secret_reaches_the_evidence_or_a_model() {
    let rig =
        rig_with(&EVERYTHING, |node| node.edit_apps(|apps| apps.iter_mut().for_each(|app| app.crash(1))))
            .await;
    let calls = rig.node.apps().into_iter().map(|app| ("app_diagnose", json!({ "app": app.id })));
    let mut seen = String::new();
    for (tool, args) in calls.chain([("health_check", json!({}))]) {
        rig.model.will(Script::new().call(tool, args));
        rig.model.will_say("Seen.");
        let heard = rig.say("ponder this for me").await;
        assert_eq!(heard.outcomes(), [Outcome::Ok]);
        seen += &format!("{heard:?}");
    }
    assert!(seen.contains("[redacted]") && rig.model.everything_sent().contains("[redacted]"));
    assert_eq!(rig.node.secrets_in(seen + &rig.model.everything_sent()), [""; 0]);
}

#[tokio::test]
async fn a_container_on_this_computer_is_diagnosed() {
    let (podman, folder, nowhere) =
        (Podman::start(), tempfile::tempdir().unwrap(), RefusingAddress::reserve());
    podman.run_script("web", "echo starting; echo 'bind: address already in use' >&2; exit 1");
    podman.podman(&["wait", "web"]);
    let core = Core::open(Config {
        home: Home::at(folder.path()).unwrap(),
        host: Host::CommandLine,
        secrets: Secrets::in_memory(),
        docker_host: Some(podman.docker_host()),
        ollama_host: Some(nowhere.url()),
    })
    .unwrap();
    core.door(Caller::SettingsWindow).set_access(None, vec![Apps], Access::Local).await.unwrap();
    let call = async |tool, args| {
        hear(core.door(Caller::ChatWindow).ask(ask(Place::Nowhere, clicked(tool, args))).await.unwrap()).await
    };

    let said = said(&call("app_diagnose", json!({ "app": "web" })).await);
    assert_eq!((&*said.cause, said.restart), ("Another program is using its network port.", false));
    assert!(said.evidence.contains(&"bind: address already in use".to_owned()));
    assert_eq!(
        call("health_check", json!({})).await.text(),
        "Found 1 problem on this computer: web (down). Closed, so not checked: system."
    );
}
