//! Temporary chats, the bin and the retention setting, in the windows.

use std::path::PathBuf;

use serde_json::{Value, json};
use skerry_testkit::{MARKER, Script, traces_in};

use crate::{
    harness::{Rig, Tour, Window},
    purchases::everyday,
    quick_ask,
};

const NO_FILE: [PathBuf; 0] = [];

async fn ask_for_a_poem(window: &Window<'_>) {
    window.say("write a poem").await;
    window.wait_for_text("[data-role=reply]", MARKER).await;
}

#[tokio::test]
async fn tour_of_a_temporary_chat_and_the_bin() {
    let mut rig = Rig::granting(&["notes"]).await;
    let model = rig.start_model();
    model.will_always(Script::new().say(&format!("O {MARKER} of old.")));
    let (app, mut tour) = (rig.launch().await, Tour::default());
    // With the webviews' own folders.
    let traces = || traces_in(rig.desk.keyring.home());

    assert!(rig.desk.built("skerry-desktop").arg("--quick").status().unwrap().success());
    let quick = quick_ask::opened(&rig, &app).await;
    quick.press("ctrl+t").await;
    quick.wait_for_text("[role=note]", "This chat is temporary").await;
    ask_for_a_poem(&quick).await;
    tour.stop_without_resizing(&quick, "quick-temporary").await;
    quick.press("ctrl+o").await;
    rig.wait_until_hidden(quick_ask::TITLE).await;
    let chat = app.chat().await;
    chat.wait_for_text("[data-role=reply]", MARKER).await;
    tour.stop(&chat, "chat-temporary").await;
    assert_eq!((chat.count("nav [aria-current=true]").await, traces()), (0, vec![]));
    chat.click("button", "End chat").await;
    chat.wait_until("return !document.querySelector('[role=note]')", Value::Null).await;
    chat.press("ctrl+t").await;
    chat.wait_for("[role=note]").await;
    chat.say("/explain-logs this").await;
    chat.wait_for_text("[role=alert]", "do not run in a temporary chat").await;
    tour.stop(&chat, "chat-temporary-empty").await;
    chat.press("ctrl+a").await;
    chat.press("BackSpace").await;
    chat.press("ctrl+n").await;

    ask_for_a_poem(&chat).await;
    let listed = everyday(&chat, json!({ "type": "chats", "offset": 0, "limit": 9 })).await;
    assert_eq!(listed.as_array().unwrap().len(), 1);
    everyday(&chat, json!({ "type": "delete_chat", "chat": listed[0]["id"] })).await;
    let draft = json!({ "id": null, "title": "The fan", "text": MARKER, "redact": false });
    let note = everyday(&chat, json!({ "type": "save_note", "node": null, "draft": draft })).await;
    everyday(&chat, json!({ "type": "delete_note", "node": null, "id": note["id"] })).await;
    let settings = app.settings_at("backup").await;
    settings.click("[aria-label='Keep chats for'] button", "90 days").await;
    settings.wait_for_text("[aria-pressed=true]", "90 days").await;
    settings.click("[aria-label='Delete for good: write a poem']", "").await;
    tour.stop(&settings, "settings-bin").await;
    settings.click("button", "Delete it").await;
    settings
        .wait_until("return document.querySelectorAll('[aria-label=Bin] > li').length === 1", Value::Null)
        .await;
    assert_ne!(traces(), NO_FILE);
    settings.click("button", "Empty the bin").await;
    settings.click("button", "Empty it").await;
    settings.wait_for_text("[aria-label=Bin]", "The bin is empty").await;
    tour.stop(&settings, "settings-bin-empty").await;
    assert_eq!(traces(), NO_FILE);
}
