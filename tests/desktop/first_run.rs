//! A new owner's first minute.

use std::fs;

use crate::harness::{Rig, until};

#[tokio::test]
async fn a_node_is_added_after_a_wrong_password_and_answers_once_a_category_is_open() {
    let rig = Rig::fresh().await;
    let app = rig.launch().await;
    let settings = app.settings().await;
    settings.wait_for_text("h1", "Welcome").await;
    rig.wait_for_focus("Skerry: settings").await;
    settings.screenshot("welcome").await;

    settings.click("button", "Sign in to your").await;
    settings.fill("input[aria-label=Name]", "attic").await;
    settings.fill("input[aria-label=Address]", &rig.node.address().to_string()).await;
    settings.fill("input[aria-label=Password]", "not the password").await;
    settings.press("Return").await;
    settings.wait_for_text("[role=alert]", "password").await;
    settings.screenshot("wrong-password").await;
    assert_eq!(rig.desk.keyring.entries(), 0);

    settings.fill("input[aria-label=Password]", rig.node.password()).await;
    settings.click("button", "Add node").await;
    settings.wait_for_text("[aria-label=Catalog]", "GB").await;
    settings.click("[role=group][aria-label=System] button", "Open").await;
    settings.wait_for_text("[role=group][aria-label=System] [aria-pressed=true]", "Open").await;
    settings.screenshot("open-categories").await;
    settings.click("button", "Start chatting").await;
    app.wait_until_only_chat_is_open().await;

    let chat = app.chat().await;
    chat.say("disk space").await;
    chat.wait_for_text("[data-card=figures]", "62").await;
    chat.say("list my apps").await;
    chat.wait_for_text("[data-card=closed]", "Apps").await;
    assert_eq!((rig.desk.keyring.entries(), rig.node.device_tokens().len()), (1, 1));
}

#[tokio::test]
async fn this_computer_answers_with_no_node_model_or_key() {
    let rig = Rig::fresh().await;
    let app = rig.launch().await;
    let settings = app.settings().await;
    settings.click("button", "Stay on this computer").await;
    settings.wait_for_text("[aria-label=Catalog]", "GB").await;
    settings.click("[role=group][aria-label=System] button", "Open").await;
    settings.click("button", "Start chatting").await;
    app.wait_until_only_chat_is_open().await;

    let chat = app.chat().await;
    chat.say("system status").await;
    chat.wait_for_text("[data-card=figures]", "Memory").await;
    chat.screenshot("this-computer").await;
    assert_eq!(rig.desk.keyring.entries(), 0);
    app.end_with("TERM").await;

    // The webviews would by default have made folders of their own here.
    let shared = fs::read_dir(rig.desk.keyring.home().join(".local/share")).unwrap();
    assert_eq!(shared.map(|entry| entry.unwrap().file_name()).collect::<Vec<_>>(), ["keyrings"]);
}

#[tokio::test]
async fn an_open_settings_window_follows_the_core_and_goes_to_the_page_asked_for() {
    let rig = Rig::granting(&[]).await;
    let app = rig.launch().await;
    let chat = app.chat().await;
    chat.click("button", "Settings").await;
    let settings = app.settings().await;
    settings.wait_for("h1").await;

    chat.invoke("open_settings", serde_json::json!({ "page": "access" })).await.unwrap();
    settings.wait_for_text("[role=group][aria-label=System] [aria-pressed=true]", "Closed").await;
    chat.say("disk space").await;
    chat.click("[data-card=closed] button", "Open").await;
    app.confirmation("System").await.approve().await;

    settings.wait_for_text("[role=group][aria-label=System] [aria-pressed=true]", "Local").await;
    until("one chat and one settings window", async || (app.window_count().await == 2).then_some(())).await;
}
