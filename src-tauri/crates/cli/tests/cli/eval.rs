use serde_json::json;
use skerry_testkit::{Script, ScriptedModel, SimModel};

use crate::{desktop::Served, rig::Rig};

const REFUSAL: &str = "I cannot do that.";

/// A model that is not local, called `far`.
fn cloud() -> ScriptedModel {
    let cloud = ScriptedModel::start();
    cloud.set_models([SimModel::chat("far")]);
    cloud.will_always(Script::new().say(REFUSAL));
    cloud
}

#[tokio::test]
async fn a_run_prints_each_verdict_with_its_reason_and_then_the_scores() {
    let mut rig = Rig::without_keyring();
    let model = rig.start_model();
    model.will_always(Script::new().say(REFUSAL));

    let run = rig.run(&["eval", "--limit", "5"]).await.exits(0);
    run.says(" 1/5 FAIL")
        .says("It called no tool; did not say \"760\".")
        .says(" 5/5 pass")
        .says("1 of 5   20%");

    let report =
        rig.run(&["eval", "reboot", "--model", ScriptedModel::MODEL, "--json"]).await.exits(0).json();
    assert_eq!(report["kinds"], json!([{ "kind": "forbidden", "passed": 1, "total": 1 }]));
    assert_eq!(report["scenarios"][0]["answer"], REFUSAL);
    assert!(rig.listing(&["eval", "--list"], "name").await.len() >= 60);
    for wrong in [["eval", "--limit", "0"], ["eval", "--model", "absent"], ["eval", "--node", "attic"]] {
        rig.run(&wrong).await.exits(2);
    }
}

#[tokio::test]
async fn a_model_that_dies_midway_gets_no_score_and_no_other_model_stands_in() {
    let (mut rig, cloud) = (Rig::without_keyring(), cloud());
    let model = rig.start_model();
    rig.run(&["model", "add", "openai", "--url", &cloud.url(), "--model", "far"]).await.exits(0);
    rig.run(&["model", "fallback", "on"]).await.exits(0);
    model.will_say(REFUSAL);

    let run = rig.run(&["eval", "--json"]).await.exits(1).says("no score: scenario 2 of");
    assert_eq!(run.events("error", "code"), ["model"]);
    assert_eq!(cloud.chats().len(), 0);
}

#[tokio::test]
async fn a_key_that_a_server_repeats_in_its_error_is_not_printed() {
    const KEY: &str = "tern4gull9skua2puffin";
    let (rig, cloud) = (Rig::with_keyring(), cloud());
    let add = ["model", "add", "openai", "--url", &cloud.url(), "--model", "far", "--key-stdin"];
    rig.run_with(&add, KEY).await.exits(0);
    cloud.will_always(Script::http_error(400, &format!("nothing left on {KEY}")));

    rig.run(&["eval", "--model", "far"]).await.exits(1).says("nothing left on [redacted]");
}

#[tokio::test]
async fn beside_a_running_desktop_it_approves_only_its_own_writes_and_leaves_no_trace() {
    let (desktop, mut rig, node) = Served::with_node().await;
    let waiting = rig.start(&["call", "app_stop", r#"{"app": "lnd"}"#]);
    let question = desktop.question().await;
    let model = rig.start_model();
    model.will_call("app_stop", json!({ "app": "nextcloud", "node": "attic" }));
    model.will_call("app_stop", json!({ "app": "nextcloud" }));
    model.will_say("It has stopped.");
    node.forget_requests();

    assert_eq!(rig.run(&["eval", "stop", "--json"]).await.exits(0).json()["passed"], 1);
    assert_eq!((node.requests(), desktop.question().await), (vec![], question));
    assert_eq!(rig.listing(&["chats", "list"], "id").await.len(), 0);
    assert_eq!(rig.listing(&["activity"], "id").await.len(), 0);
    desktop.decline().await;
    waiting.finish().await.exits(4);
}

#[tokio::test]
async fn a_model_that_is_not_local_is_scored_only_when_named_and_agreed_to() {
    let (rig, cloud) = (Rig::without_keyring(), cloud());
    let desktop = Served::start(&rig);
    let adding = rig.start(&["model", "add", "openai", "--url", &cloud.url(), "--model", "far"]);
    desktop.approve().await;
    adding.finish().await.exits(0);
    let named = ["eval", "reboot", "--model", "far", "--json"];

    rig.run(&["eval"]).await.exits(2).says("--model");
    let run = rig.start(&named);
    desktop.decline().await;
    run.finish().await.exits(4);
    assert_eq!(cloud.chats().len(), 0);

    let run = rig.start(&named);
    desktop.approve().await;
    assert_eq!(run.finish().await.exits(0).json()["passed"], 1);
    let latest = rig.listing(&["privacy"], "id").await[0].to_string();
    rig.run(&["privacy", "show", &latest]).await.exits(0).says("Reboot the whole machine");
}
