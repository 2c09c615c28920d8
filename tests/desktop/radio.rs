//! The settings page of the node's own radio assistant.

use serde_json::json;
use skerry_testkit::Write;

use crate::{harness::Rig, isolation::is_forbidden};

const KEY: &str = "5e1f0c7a9b3d48e2a6f10c9d7b3e5a8412f6c0d9e7b3a5148c2f6e0d9b7a3c51";
const NAME: &str = "<img src=x> **Ridge**";

#[tokio::test]
async fn a_refused_peer_is_shown_as_plain_text_and_allowed_only_through_the_confirmation_window() {
    let rig = Rig::granting(&["apps"]).await;
    rig.node.edit_radio(|radio| (radio.enabled, radio.granted) = (true, vec!["apps", "bitcoin"]));
    rig.node.ask_over_radio("Passing boat", None);
    rig.node.ask_over_radio(NAME, Some(KEY));
    let app = rig.launch().await;
    let chat = app.chat().await;
    let change =
        json!({ "type": "change_radio_assistant", "change": { "kind": "trusted_only", "on": false } });
    assert!(is_forbidden(&chat.invoke("manage", json!({ "request": change })).await));

    let settings = app.settings_at("radio").await;
    settings.wait_for_text("[role=status]", "Network is closed").await;
    settings.screenshot("radio-closed").await;
    settings.click("button", "Open Network").await;
    settings.wait_for_text("[aria-label=Refused] li", NAME).await;
    settings.wait_for_text("[aria-label='Open to it']", "Bitcoin").await;
    assert_eq!(settings.count("main img").await, 0);
    settings.screenshot("radio").await;

    settings.click("[aria-label=Refused] button", "Allow").await;
    let confirm = app.confirmation(NAME).await;
    confirm.screenshot("radio-confirm").await;
    assert_eq!(rig.node.writes(), []);
    confirm.approve().await;
    settings.wait_for_text("[aria-label='Allowed contacts'] li", KEY).await;
    settings.wait_for_text("[role=note]", "was changed").await;
    chat.invoke("everyday", json!({ "request": { "type": "set_theme", "theme": "dark" } })).await.unwrap();
    settings.fill("[aria-label='Public key']", "5e1f").await;
    settings.press("Return").await;
    settings.wait_for_text("[role=alert]", "hexadecimal").await;
    settings.screenshot("radio-allowed").await;

    let params = json!({ "allowed_contacts": [KEY] });
    assert_eq!(rig.node.writes(), [Write { method: "mesh.assistant-configure".into(), params }]);
}
