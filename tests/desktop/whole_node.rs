//! Diagnosis, completion, and the questions that take more than a glance.

use serde_json::{Value, json};
use skerry_testkit::Write;

use crate::{
    confirming::{DONE, view},
    harness::{Rig, until},
};

const COMPOSER: &str = "textarea[aria-label=Message]";

#[tokio::test]
async fn a_crashed_app_is_diagnosed_from_its_tile_and_the_cause_is_said_once() {
    let rig = Rig::granting(&["apps", "system"]).await;
    let telling = "Error: listen tcp 0.0.0.0:8096: bind: address already in use";
    rig.node.edit_app("jellyfin", |jellyfin| {
        jellyfin.stderr.push(telling.to_owned());
        jellyfin.crash(1);
    });
    let app = rig.launch().await;
    let chat = app.chat().await;

    chat.click("header button", "Apps").await;
    chat.click("[data-app=jellyfin] button", "Diagnose").await;
    chat.wait_for_text("[data-card=diagnosis] [aria-label=Evidence]", "address already in use").await;
    chat.wait_for("[data-role=reply]").await;
    chat.screenshot("diagnosis").await;

    let cause = chat.wait_for("[data-card=diagnosis] .cause").await;
    assert!(cause.contains("port"), "{cause}");
    assert_eq!(chat.wait_for("[role=log]").await.matches(&cause).count(), 1);
    assert_eq!(rig.node.writes(), []);
}

#[tokio::test]
async fn a_completion_is_taken_only_when_the_owner_picks_it() {
    let rig = Rig::granting(&["apps", "system"]).await;
    let app = rig.launch().await;
    let chat = app.chat().await;
    rig.node.wait_for_followers(1).await;
    let holds = "return document.activeElement.value === args";

    chat.fill(COMPOSER, "restart jel").await;
    chat.wait_for_text("[role=option]", "restart jellyfin").await;
    chat.screenshot("completion").await;
    chat.press("Tab").await;
    chat.wait_until(holds, json!("restart jellyfin")).await;

    chat.fill(COMPOSER, "disk s").await;
    chat.wait_for("[role=combobox][aria-expanded=true]").await;
    chat.press("Escape").await;
    chat.wait_for("[role=combobox][aria-expanded=false]").await;

    chat.fill(COMPOSER, "disk").await;
    chat.wait_for_text("[role=option]", "disk space").await;
    chat.press("Return").await;
    assert_eq!(chat.wait_for("[data-role=user]").await.trim(), "disk");

    chat.wait_for("button[aria-label=Send]").await;
    chat.fill(COMPOSER, "system st").await;
    chat.wait_for_text("[role=option]:first-child", "system status").await;
    chat.press("Down").await;
    chat.wait_for("[role=combobox][aria-activedescendant]").await;
    chat.press("Return").await;
    chat.wait_for_text("[data-role=user]", "system status").await;
}

#[tokio::test]
async fn a_rename_over_https_asks_again_for_the_new_certificate_and_stays_connected() {
    let rig = Rig::granting(&["system"]).await;
    let old = rig.node.fingerprint();
    let app = rig.launch().await;
    let chat = app.chat().await;

    chat.say("rename the node to Boathouse").await;
    app.confirmation("Boathouse").await.approve().await;
    let confirm = app.confirmation(&old).await;
    let question = confirm.wait_for("[role=alertdialog]").await;
    assert_ne!(rig.node.fingerprint(), old);
    assert!(question.contains(&rig.node.fingerprint()), "{question}");
    confirm.screenshot("new-certificate").await;
    confirm.approve().await;

    chat.wait_for_text(DONE, "Boathouse").await;
    app.wait_until_only_chat_is_open().await;
    chat.say("disk space").await;
    chat.wait_for_text("[data-card=figures]", "62").await;
    let rename = Write { method: "server.set-name".into(), params: json!({ "name": "Boathouse" }) };
    assert_eq!(rig.node.writes(), [rename]);
}

#[tokio::test]
async fn a_long_value_cannot_be_approved_until_all_of_it_has_been_on_screen() {
    let rig = Rig::granting(&["notes"]).await;
    let app = rig.launch().await;
    let chat = app.chat().await;
    let args = json!({ "title": "Fan", "text": "The fan is loud. ".repeat(300) });
    let input = json!({ "kind": "call", "call": { "tool": "note_save", "args": args } });
    let ask = json!({ "ask": { "place": { "in": "new_chat" }, "node": null, "input": input } });
    chat.invoke("ask", ask).await.unwrap();
    let confirm = app.confirmation("The fan is loud.").await;
    until("the core to arm", async || (view(&confirm).await["armed"] == true).then_some(())).await;
    confirm.screenshot("long-value").await;
    assert_eq!(confirm.count("#approve:disabled").await, 1);

    confirm.run("document.getElementById('facts').scrollTop = 1e6", Value::Null).await;
    confirm.wait_for_text("#more", "skipped").await;
    assert_eq!(confirm.count("#approve:disabled").await, 1);

    confirm.click("#more", "").await;
    until("the end of the value", async || {
        confirm.press("Next").await;
        (confirm.count("#approve:enabled").await == 1).then_some(())
    })
    .await;
    confirm.approve().await;
    app.wait_until_only_chat_is_open().await;
    chat.press("ctrl+3").await;
    chat.wait_for_text("[aria-label=Notes] button", "The fan is loud.").await;
}
