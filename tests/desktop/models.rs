//! The chain of models from the windows: adding one, moving a chat to the cloud, and seeing what left.

use serde_json::{Value, json};
use skerry_testkit::{RefusingAddress, ScriptedModel, SimModel};

use crate::harness::Rig;

const KEY: &str = "plover-4471-key";
const MOVE: &str = "Send this chat to a model that is not local?";

#[tokio::test]
async fn a_chat_moves_to_the_cloud_only_after_a_yes_and_privacy_shows_what_left() {
    let mut rig = Rig::granting(&["system"]).await;
    let (local, cloud) = (rig.start_model(), ScriptedModel::start());
    cloud.set_models([SimModel::chat("heron-large"), SimModel::chat("heron-small")]);
    cloud.require_key(KEY);
    let app = rig.launch().await;
    let chat = app.chat().await;
    chat.tap().await;

    chat.click("button", "Change").await;
    let settings = app.settings().await;
    settings.click("button", "Add a model").await;
    settings.click("[aria-label=Provider] button", "Claude").await;
    settings.fill("input[aria-label=Address]", &cloud.url()).await;
    settings.fill("input[aria-label='API key']", "a-wrong-key-1").await;
    settings.press("Return").await;
    settings.wait_for_text("form [role=alert]", "key").await;
    settings.fill("input[aria-label='API key']", KEY).await;
    settings.press("Return").await;
    settings.click("form li button", "heron-large").await;
    settings.screenshot("model-add").await;
    settings.click("button", "Add model").await;
    settings.wait_for_text("[aria-label=Models] li:nth-child(2)", "Asks first").await;
    settings.screenshot("model-chain").await;

    local.will_say("Low at six.");
    chat.say("write a line about the tide").await;
    chat.wait_for_text("[data-role=reply]", "Local · owl:8b").await;
    local.go_down();
    chat.say("and one about <b>gulls</b>").await;
    app.confirmation(MOVE).await.press("Escape").await;
    chat.wait_for_text("[role=alert]", "Nothing was sent to heron-large").await;
    assert_eq!(cloud.chats(), [Value::Null; 0]);

    cloud.will_say("They wheel.");
    chat.click("[role=alert] button", "Retry").await;
    let confirm = app.confirmation(MOVE).await;
    confirm.screenshot("model-move").await;
    confirm.approve().await;
    chat.wait_for_text("[data-role=reply]", "Cloud · heron-large via claude").await;
    assert!(!chat.everything_seen().await.contains(KEY));

    // The local model is back, but this chat is to stay in the cloud.
    local.come_up();
    cloud.will_say("Noted.");
    chat.click("button", "Model: Automatic").await;
    chat.wait_for("[role=menu]").await;
    chat.screenshot("model-picker").await;
    chat.click("[role=menuitemradio]", "heron-large").await;
    chat.say("make a poem of this: ozone drill grab fiber curtain grace").await;
    chat.wait_for_text("[data-role=reply]", "Noted.").await;
    chat.wait_for_text("button", "Model: heron-large").await;
    chat.say("pudding thank cruise elder eight picnic").await;
    chat.wait_for_text("[role=alert]", "a seed phrase").await;
    chat.screenshot("model-blocked").await;
    assert_eq!((local.chats().len(), cloud.chats().len()), (1, 2));
    local.will_say("That stays here.");
    chat.click("[role=alert] button", "Use the local model").await;
    chat.wait_for_text("[data-role=reply]", "That stays here.").await;
    chat.wait_for_text("button", "Model: owl:8b").await;

    settings.click("nav button", "Privacy").await;
    settings.wait_for_text("[aria-label=Requests] li:first-child", "Blocked").await;
    settings.click("[aria-label=Requests] li:nth-child(2) button", "").await;
    let shown = settings.wait_for_text("pre", "<b>gulls</b>").await;
    assert_eq!(serde_json::from_str::<Value>(&shown).unwrap(), cloud.chats()[1]);
    settings.screenshot("privacy").await;

    settings
        .invoke("everyday", json!({ "request": { "type": "set_theme", "theme": "dark" } }))
        .await
        .unwrap();
    let proxy = RefusingAddress::reserve();
    settings.fill("input[aria-label='Proxy address']", &proxy.address().to_string()).await;
    settings.press("Return").await;
    settings.wait_for_text("[aria-label=Proxy]", "In use").await;
    settings.click("button", "Clear…").await;
    settings.click("button", "Clear it").await;
    settings.wait_for_text("[role=status]", "The record is empty").await;
    settings.screenshot("privacy-empty").await;

    settings.click("nav button", "Model").await;
    settings.click("button", "Automatic").await;
    settings.wait_for_text("li", "moves to it without asking").await;
    settings.click("button", "Put heron-large first").await;
    settings.click("button", "Use it").await;
    settings.wait_for_text("[aria-label=Models] li:first-child", "heron-large").await;
    settings.click("button", "Remove heron-large").await;
    settings.screenshot("model-remove").await;
    settings.click("[role=alert] button", "Remove").await;
    settings.wait_for_text("[role=status]", ScriptedModel::MODEL).await;
    assert_eq!(settings.count("[aria-label=Models] li").await, 1);
}
