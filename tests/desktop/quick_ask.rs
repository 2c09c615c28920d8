//! The quick-ask window, by each way of opening it.

use serde_json::{Value, json};
use skerry_testkit::Write;

use crate::{
    confirming::DONE,
    harness::{App, Rig, Window},
    isolation::others_that_answer,
};

pub const TITLE: &str = "Skerry: quick ask";

/// Waits until the window has the keyboard, which nothing here gives it.
pub async fn opened<'a>(rig: &Rig, app: &'a App<'a>) -> Window<'a> {
    rig.wait_for_focus(TITLE).await;
    let quick = app.window("/quick.html", TITLE).await;
    quick
        .wait_until("return document.hasFocus() && document.activeElement.matches('textarea')", Value::Null)
        .await;
    quick
}

pub fn ask_for_it(rig: &Rig) {
    assert!(rig.desk.built("skerry-desktop").arg("--quick").status().unwrap().success());
}

#[tokio::test]
async fn it_opens_ready_to_type_hides_on_escape_and_moves_its_chat_to_the_main_window() {
    let rig = Rig::granting(&["apps", "system"]).await;
    let app = rig.launch().await;

    ask_for_it(&rig);
    let quick = opened(&rig, &app).await;
    quick.screenshot("quick-empty").await;
    rig.desk.screen.xdotool(&["type", "--delay", "1", "disk space"]);
    rig.desk.screen.press("Return");
    quick.wait_for_text("[data-card=figures]", "684 GB").await;
    quick.screenshot("quick-answer").await;

    quick.press("Escape").await;
    rig.wait_until_hidden(TITLE).await;
    ask_for_it(&rig);
    let quick = opened(&rig, &app).await;
    quick.say("restart lnd").await;
    let confirm = app.confirmation("The quick-ask window").await;
    assert_eq!(
        others_that_answer(&quick, &["dismiss_quick", "move_to_main", "open_settings"]).await,
        ["ask", "everyday", "ready", "subscribe"]
    );
    confirm.approve().await;
    quick.wait_for(DONE).await;
    assert_eq!(rig.node.writes(), [Write::package("restart", "lnd")]);

    quick.press("ctrl+o").await;
    rig.wait_until_hidden(TITLE).await;
    rig.wait_for_focus("Skerry").await;
    let chat = app.chat().await;
    chat.wait_for_text("[data-role=user]", "disk space").await;
    chat.wait_for(DONE).await;
}

#[tokio::test]
async fn a_shortcut_is_recorded_in_settings_kept_for_the_next_start_and_can_be_removed() {
    let rig = Rig::granting(&[]).await;
    let app = rig.launch().await;
    let settings = app.settings_at("desktop").await;
    let record = async |keys| {
        settings.click("#shortcut", "").await;
        settings.wait_for_text("#shortcut", "Press the keys").await;
        settings.press(keys).await;
    };

    record("shift+k").await;
    settings.wait_for_text("[role=alert]", "Hold Ctrl").await;
    record("ctrl+alt+k").await;
    settings.wait_for_text("#shortcut kbd", "K").await;
    // The window manager has these keys.
    let taken = json!({ "change": { "type": "shortcut", "keys": "Alt+F4" } });
    assert_eq!(settings.invoke("desktop", taken).await.unwrap_err()["code"], "busy");
    settings.screenshot("settings-desktop-without-tray").await;
    app.end_with("TERM").await;

    let app = rig.launch().await;
    // It is prepared once the shortcut has been taken.
    app.window("/quick.html", TITLE).await;
    rig.desk.screen.press("ctrl+alt+k");
    opened(&rig, &app).await.press("Escape").await;
    rig.wait_until_hidden(TITLE).await;

    let settings = app.settings_at("desktop").await;
    settings.click("button", "Remove the shortcut").await;
    settings.click("#shortcut", "Set a shortcut").await;
    settings.wait_for_text("#shortcut", "Press the keys").await;
    // Only keys that were given back reach a window.
    settings.press("ctrl+alt+k").await;
    settings.wait_for_text("#shortcut kbd", "K").await;
}

#[tokio::test]
async fn started_for_quick_ask_on_a_desktop_with_no_tray_escape_quits() {
    let rig = Rig::granting(&[]).await;
    let app = rig.launch_with("--quick", Some("quick ready")).await;
    let quick = opened(&rig, &app).await;
    assert_eq!(rig.desk.screen.windows("Skerry"), [""; 0]);

    quick.press("Escape").await;

    assert!(app.exit_status().await.success());
}

#[tokio::test]
async fn with_no_tray_escape_does_not_quit_while_settings_is_open() {
    let rig = Rig::granting(&[]).await;
    let app = rig.launch_with("--quick", Some("quick ready")).await;
    opened(&rig, &app).await.invoke("open_settings", json!({ "page": "general" })).await.unwrap();
    rig.wait_for_focus("Skerry: settings").await;
    ask_for_it(&rig);

    opened(&rig, &app).await.press("Escape").await;

    rig.wait_for_focus("Skerry").await;
    assert_eq!(rig.desk.screen.windows("Skerry: settings").len(), 1);
}
