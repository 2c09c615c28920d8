//! A model asks in the chat window.

use serde_json::json;

use crate::harness::Rig;

#[tokio::test]
async fn questions_are_answered_by_ticking_and_by_pointing_and_open_no_confirmation() {
    let mut rig = Rig::granting(&["apps"]).await;
    let model = rig.start_model();
    let options = "Free some space|Check for updates|Restart LND";
    model.will_call(
        "ask_user",
        json!({ "question": "What shall I look into?", "kind": "several", "options": options }),
    );
    model.will_call("ask_user", json!({ "question": "Which app worries you?", "kind": "item" }));
    model.will_say("I will keep an eye on it.");
    let app = rig.launch().await;
    let chat = app.chat().await;

    chat.say("help me look after things").await;
    chat.click("[data-kind=several] button", "Restart LND").await;
    chat.click("[data-kind=several] button", "Free some space").await;
    chat.screenshot("question-several").await;
    chat.click("[data-kind=several] button", "Send 2").await;
    chat.wait_for("[data-kind=item] input").await;
    chat.click("header button", "Apps").await;
    chat.wait_for("[data-app=lnd]").await;
    chat.screenshot("question-item").await;
    chat.click("[data-app=lnd] button[aria-label^=Restart]", "").await;

    chat.wait_for_text("[data-role=reply]", "keep an eye").await;
    let prompt = model.chats().last().unwrap().to_string();
    assert!(
        prompt.contains(r"Free some space\nRestart LND") && prompt.contains(r"<data>\nLND\n</data>"),
        "{prompt}"
    );
    assert_eq!((app.window_count().await, chat.count("[data-pointing]").await), (1, 0));
    assert_eq!(rig.node.writes(), []);
}
