//! Nothing that the simulator plants, and no credential, travels past the core.

use std::fs;

use serde_json::{Value, json};
use skerry_testkit::{Fault, planted, text_under};

use crate::{confirming::DONE, harness::Rig};

#[tokio::test]
async fn no_secret_reaches_a_window_the_model_the_database_or_the_log() {
    let mut rig = Rig::granting(&["--all"]).await;
    let model = rig.start_model();
    let app = rig.launch().await;
    let chat = app.chat().await;
    chat.tap().await;
    let mut seen = String::new();

    // Every read there is, once for the screen and once for the model.
    let tools =
        chat.invoke("everyday", json!({ "request": { "type": "tools", "node": null } })).await.unwrap();
    let reads =
        tools.as_array().unwrap().iter().filter(|tool| tool["write"] == false && !tool["category"].is_null());
    // A model's web search would wait for the owner.
    let reads = reads.filter(|tool| tool["name"] != "web_search");
    for tool in reads {
        let request = json!({ "type": "match_request", "node": null, "text": tool["example"].as_str().unwrap().replace("APP", "lnd") });
        let call = chat.invoke("everyday", json!({ "request": request })).await.unwrap()["call"].clone();
        let name = call["tool"].as_str().unwrap();
        model.will_call(name, call["args"].clone());
        model.will_say(&format!("Read {name}."));
        chat.say("have another look, would you").await;
        chat.wait_for_text("[data-role=reply]", &format!("Read {name}.")).await;
        seen += &chat.everything_seen().await;
    }

    rig.node.fail_once("system.disk-status", Fault::leaky_error());
    model.will_call("disk_status", json!({}));
    model.will_say("That failed.");
    chat.say(&format!("is this a good seed: {}", planted::SEED_PHRASE)).await;
    chat.wait_for_text("[data-role=reply]", "That failed.").await;

    chat.say("show lnd logs").await;
    chat.say("restart lnd").await;
    let confirm = app.confirmation("Restart LND?").await;
    confirm.tap().await;
    confirm.wait_for("#approve:enabled").await;
    seen += &confirm.everything_seen().await;
    confirm.approve().await;
    chat.wait_for(DONE).await;
    chat.screenshot("logs").await;

    let settings = app.settings_at("nodes").await;
    settings.wait_for_text("main", "attic").await;
    settings.tap().await;
    for request in ["nodes", "doctor"] {
        settings.invoke("manage", json!({ "request": { "type": request } })).await.unwrap();
    }
    seen += &settings.everything_seen().await;
    seen += &chat.everything_seen().await;
    assert_eq!(chat.run("return window.heard.length > 20", Value::Null).await, true);
    app.end_with("TERM").await;

    let log = fs::read_to_string(rig.desk.data_folder().join("skerry.log")).unwrap();
    assert!(log.contains("link changed"), "{log}");
    assert!(
        rig.node.secrets_in(format!("{:?}", rig.node.app("lnd"))).len() > 5,
        "the node's log holds secrets"
    );
    let places = [
        ("the windows", seen),
        ("the model's requests", model.everything_sent()),
        ("the data folder", text_under(&rig.desk.data_folder())),
    ];
    for (place, content) in places {
        assert!(content.contains("[redacted]"), "the log never reached {place}");
        assert_eq!(rig.node.secrets_in(content), [""; 0], "in {place}");
    }
}
