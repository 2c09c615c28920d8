//! Skills in the real windows: from a sentence to a reviewed, confirmed and restored change.

use std::time::Duration;

use serde_json::json;
use skerry_testkit::{Panel, Script};

use crate::harness::{Rig, until};

const REQUEST: &str = "dialog textarea[aria-label=Request]";

#[tokio::test]
async fn a_sentence_is_previewed_edited_applied_confirmed_and_restored() {
    let mut rig = Rig::granting(&["network", "notes", "media"]).await;
    let model = rig.start_model();
    model.will_call("ask_user", json!({ "question": "Which theme?", "options": "Dark|Light" }));
    model.will_say(r#"{"theme": "light", "disk_percent": 80}"#);
    let app = rig.launch().await;
    let chat = app.chat().await;

    chat.say("/preferences change the look and warn me at 80%").await;
    chat.wait_for_text("dialog [aria-label=Question]", "Which theme?").await;
    chat.screenshot("skill-question").await;
    chat.click("dialog [aria-label=Question] button", "Light").await;
    chat.fill("dialog [name=disk_percent]", "75").await;
    chat.screenshot("skill-preview").await;
    assert_eq!(chat.accessibility_faults().await, [""; 0]);
    model.will_say(r#"{"theme": "light", "disk_percent": 75, "rounds": 16}"#);
    chat.fill(REQUEST, "and allow 16 rounds").await;
    chat.press("Return").await;
    chat.wait_until("return find('dialog [name=rounds]', '').value === args", json!("16")).await;
    let sent = model.chats().pop().unwrap().to_string();
    assert!(sent.contains(r#"disk_percent\":75"#), "the follow-up did not start from the edit: {sent}");
    chat.click("dialog button", "Apply").await;
    let confirm = app.confirmation("Change Skerry's preferences?").await;
    confirm.wait_for_text("[role=alertdialog]", "75").await;
    assert_eq!(confirm.count("[aria-haspopup=dialog]").await, 0);
    confirm.approve().await;
    chat.wait_for(":root[data-theme=light] dialog[data-state=applied]").await;
    chat.click("dialog button", "Done").await;

    rig.desk.screen.xdotool(&["windowsize", &chat.id().await, "800", "600"]);
    model.will_say(r#"{"changes": [{"setting": "dns", "value": "quad9"}, {"setting": "visibility", "value": "public"}]}"#);
    chat.press("ctrl+2").await;
    chat.click("button", "Change settings of attic").await;
    chat.fill(REQUEST, "use quad9 and be public").await;
    chat.press("Return").await;
    chat.wait_for("dialog[data-state=ready]").await;
    chat.screenshot("skill-node-settings").await;
    assert_eq!(chat.accessibility_faults().await, [""; 0]);
    chat.click("dialog button", "Leave this change out").await;
    assert_eq!(rig.node.writes(), []);
    chat.click("dialog button", "Apply").await;
    app.confirmation("DNS").await.approve().await;
    chat.click("dialog button", "Done").await;
    assert_eq!(rig.node.writes().len(), 1);

    model.will_say(r#"{"title": "New disk", "text": "1. Stop the apps.\n2. Copy the data."}"#);
    chat.press("ctrl+3").await;
    chat.click("button", "New note").await;
    chat.click("button", "Write this note").await;
    chat.fill(REQUEST, "a checklist").await;
    chat.press("Return").await;
    chat.wait_for("dialog[data-state=ready]").await;
    chat.screenshot("skill-note").await;
    chat.click("dialog button", "Fill in").await;
    chat.wait_until("return find('[aria-label=Title]', '').value === args", json!("New disk")).await;

    chat.press("ctrl+4").await;
    chat.click("button", "Restore").await;
    app.confirmation("Restore this snapshot?").await.approve().await;
    chat.wait_until("return document.documentElement.dataset.theme !== 'light'", json!(null)).await;

    model.will_call("media_search", json!({ "kind": "song" }));
    model.will_say(r#"{"name": "Shore", "songs": ["Low tide"]}"#);
    chat.click("[role=tab]", "Music").await;
    chat.click("#section-playlists", "").await;
    chat.click("button", "Make a playlist").await;
    chat.fill(REQUEST, "something calm").await;
    chat.press("Return").await;
    chat.wait_for("dialog[data-state=ready]").await;
    chat.screenshot("skill-playlist").await;
    chat.click("dialog button", "Apply").await;
    chat.wait_for_text("[aria-label=Playlists]", "Shore").await;
    chat.screenshot("skill-applied").await;
}

#[tokio::test]
async fn a_dialog_closed_mid_run_is_rejoined_and_its_end_is_notified() {
    let mut rig = Rig::granting(&["apps"]).await;
    let (model, panel) = (rig.start_model(), Panel::start(&rig.desk.keyring));
    model.will(
        Script::new()
            .say("Nothing is wrong. These are routine lines. ")
            .hold()
            .say("Leave <b>it</b> running."),
    );
    let app = rig.launch().await;
    let chat = app.chat().await;

    chat.say("dark mode").await;
    chat.say("show the lnd logs").await;
    chat.click("button", "Explain these lines").await;
    chat.fill(REQUEST, "is this bad?").await;
    chat.screenshot("skill-start").await;
    chat.press("Return").await;
    chat.wait_for_text("dialog", "Nothing is wrong.").await;
    chat.press("Escape").await;
    chat.click("[aria-label='Skill runs'] .nav-item", "Working").await;
    chat.wait_for_text("dialog[data-state=working]", "Nothing is wrong.").await;
    chat.screenshot("skill-rejoined").await;
    chat.press("Escape").await;
    chat.wait_until("return !document.querySelector('dialog')", json!(null)).await;

    model.release();
    let shown = until("the notification", async || panel.notifications().pop()).await;
    assert_eq!(shown.summary, "Explain these lines: ready to review");
    // A click counts only once the app has heard the notification's id.
    until("the dialog", async || {
        panel.press(&shown, "default");
        tokio::time::sleep(Duration::from_millis(500)).await;
        (chat.count("dialog").await > 0).then_some(())
    })
    .await;
    chat.wait_until(
        "return find('dialog [name=text]', '')?.value.endsWith(args)",
        json!("<b>it</b> running."),
    )
    .await;
    chat.screenshot("skill-text").await;
    assert!(model.chats()[0].to_string().contains("View: The log of lnd"));
    chat.click("dialog .primary", "Copy").await;
    chat.wait_until("return !document.querySelector(`dialog, [aria-label='Skill runs']`)", json!(null)).await;

    model.will_call("ask_user", json!({ "question": "Which app?", "kind": "item" }));
    model.will_call("disk_status", json!({}));
    model.will_say("The disk is closed to me.");
    model.will_say("There is room.");
    chat.press("ctrl+1").await;
    chat.say("/explain-logs why is it slow?").await;
    chat.wait_for("dialog[data-state=asking]").await;
    chat.screenshot("skill-pointing").await;
    chat.click("[data-app=jellyfin] .identity", "").await;
    chat.wait_for_text("dialog[data-state=ready]", "Jellyfin").await;
    chat.screenshot("skill-closed").await;
    chat.click("dialog button", "Open and carry on").await;
    app.confirmation("System").await.approve().await;
    chat.wait_until("return find('dialog [name=text]', '')?.value === args", json!("There is room.")).await;
    chat.click("dialog button", "Dismiss").await;

    let written = "---\nname: disk-report\ndescription: Say how full the disk is.\ntools: [disk_status]\n---\n\nBe brief.\n";
    model.will_say(&json!({ "text": written }).to_string());
    let settings = app.settings_at("skills").await;
    settings.click("button", "Describe a skill").await;
    settings.fill(REQUEST, "report on the disk").await;
    settings.press("Return").await;
    settings.wait_for("dialog[data-state=ready]").await;
    settings.screenshot("skill-written").await;
    settings.click("dialog button", "Apply").await;
    app.confirmation("Save this skill?").await.approve().await;
    settings.click("dialog button", "Done").await;
    settings.wait_for_text("[aria-label=Skills] li", "/disk-report").await;
    settings.screenshot("skills-page").await;
    settings.click("button", "Edit disk-report").await;
    settings.fill("form textarea", "name: disk-report").await;
    settings.click("button", "Save").await;
    settings.wait_for_text("[role=alert]", "Line 1").await;
    settings.screenshot("skill-editor").await;

    settings.click("nav button", "General").await;
    settings.wait_for_text("h1", "General").await;
    settings.click("nav button", "Skills").await;
    settings.wait_until("return find('form textarea', '')?.value === args", json!("name: disk-report")).await;
}
