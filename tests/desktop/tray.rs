//! Living in the tray: the icon, notifications, starting at login, and looking back.

use std::fs;

use serde_json::Value;
use skerry_store::{Home, Preference, Store};
use skerry_testkit::{Notification, Panel};

use crate::{
    harness::{Rig, until},
    quick_ask,
};

const GREEN: [u8; 4] = [0xff, 0x10, 0xb9, 0x81];
const RED: [u8; 4] = [0xff, 0xef, 0x44, 0x44];

async fn choose(panel: &Panel, label: &str) {
    until(label, async || panel.entry(label)?().then_some(())).await;
}

async fn wait_for_entry(panel: &Panel, label: &str) {
    until(label, async || panel.entry(label).map(drop)).await;
}

async fn wait_for_mark(panel: &Panel, colour: [u8; 4]) {
    until("the icon's mark", async || panel.icon()?.1.as_chunks().0.contains(&colour).then_some(())).await;
}

async fn notification(panel: &Panel, words: &str) -> Notification {
    until(words, async || panel.notifications().into_iter().find(|shown| shown.summary.contains(words))).await
}

#[tokio::test]
async fn with_a_tray_closing_hides_and_only_quit_quits() {
    let rig = Rig::granting(&["system"]).await;
    let panel = Panel::start(&rig.desk.keyring);
    let app = rig.launch().await;
    let chat = app.chat().await;
    wait_for_entry(&panel, "attic: No problem seen").await;

    chat.press("alt+F4").await;
    rig.wait_until_hidden("Skerry").await;
    choose(&panel, "Quick ask").await;
    quick_ask::opened(&rig, &app).await.press("Escape").await;
    rig.wait_until_hidden(quick_ask::TITLE).await;
    panel.click_icon();
    rig.wait_for_focus("Skerry").await;

    // A window comes back when the tray goes, and the icon when the tray does.
    chat.press("alt+F4").await;
    rig.wait_until_hidden("Skerry").await;
    drop(panel);
    rig.wait_for_focus("Skerry").await;
    let panel = Panel::start(&rig.desk.keyring);
    let quit = until("the icon", async || panel.entry("Quit")).await;
    quit();
    assert!(app.exit_status().await.success());
}

#[tokio::test]
async fn a_crash_is_notified_once_and_both_the_notification_and_the_menu_lead_to_its_diagnosis() {
    let rig = Rig::granting(&["apps", "system"]).await;
    let panel = Panel::start(&rig.desk.keyring);
    let app = rig.launch_with("--hidden", None).await;
    wait_for_mark(&panel, GREEN).await;
    assert_eq!(rig.desk.screen.windows("Skerry.*"), [""; 0]);

    rig.node.edit_app("immich", |immich| {
        immich.title = "Photos & Films".to_owned();
        immich.crash(2);
    });
    let crash = notification(&panel, "Photos & Films crashed on attic").await;
    wait_for_mark(&panel, RED).await;
    panel.press(&crash, "diagnose");
    rig.wait_for_focus("Skerry").await;
    let chat = app.chat().await;
    chat.wait_for_text("[data-card=diagnosis]", "Photos & Films").await;
    chat.press("ctrl+n").await;
    chat.wait_for(".welcome").await;
    choose(&panel, "Photos & Films crashed on attic").await;
    chat.wait_for("[data-card=diagnosis]").await;

    panel.press(&crash, "snooze");
    wait_for_entry(&panel, "End the snooze").await;
    choose(&panel, "Settings").await;
    let settings = app.settings().await;
    settings.fill("#threshold", "55").await;
    settings.press("Return").await;
    wait_for_entry(&panel, "attic: 2 problems").await;
    settings.wait_for_text("li", "2 problems").await;
    settings.screenshot("settings-desktop").await;
    assert_eq!(panel.notifications().len(), 1);
    settings.click("button", "End the snooze").await;
    notification(&panel, "is filling up").await;
    rig.desk.skerry(&["watch", "set", "--disk", "90"]);
    notification(&panel, "has room again").await;

    assert_eq!(panel.notifications().len(), 3);
    assert!(rig.desk.skerry(&["watch"]).contains("attic: 1 problem"));
}

#[tokio::test]
async fn a_nodes_words_are_not_markup_in_a_notification() {
    let rig = Rig::granting(&["apps"]).await;
    rig.node.edit_apps(|apps| {
        for app in apps.iter_mut().take(4) {
            app.title = "<b>Tom & Co</b>".to_owned();
            app.crash(1);
        }
    });
    let panel = Panel::start(&rig.desk.keyring);
    let _app = rig.launch_with("--hidden", None).await;

    let body = notification(&panel, "4 new problems").await.body;

    assert!(body.starts_with("&lt;b&gt;Tom &amp; Co&lt;/b&gt; crashed") && !body.contains('<'), "{body}");
}

#[tokio::test]
async fn the_login_entry_starts_this_skerry_and_with_no_tray_its_window_shows() {
    let rig = Rig::granting(&[]).await;
    let entry = rig.desk.keyring.home().join(".config/autostart/Skerry.desktop");
    let app = rig.launch().await;
    let settings = app.settings_at("desktop").await;
    assert!(!entry.exists());

    settings.click("[aria-label='Start at login'] button", "On").await;
    settings.wait_for_text("[aria-label='Start at login'] [aria-pressed=true]", "On").await;
    let written = fs::read_to_string(&entry).unwrap();
    settings.click("[aria-label='Start at login'] button", "Off").await;
    until("the entry to go", async || (!entry.exists()).then_some(())).await;
    app.end_with("TERM").await;

    let (home, program) = (rig.desk.data_folder(), env!("CARGO_BIN_EXE_skerry-desktop"));
    let command = format!("Exec=env \"SKERRY_HOME={}\" \"{program}\" --hidden\n", home.display());
    assert!(written.contains(&command), "{written}");
    let _app = rig.launch_with("--hidden", None).await;
    rig.wait_for_focus("Skerry").await;
}

#[tokio::test]
async fn a_start_after_a_night_shows_what_the_node_recorded() {
    let rig = Rig::granting(&["apps", "system"]).await;
    rig.node.edit_system(|system| {
        system.alerts.push(("container_crash", "Container <i>lnd</i> exited with code 137".to_owned(), 95));
        system.alerts.push(("ram_usage", "Memory usage is 96%".to_owned(), 97));
    });
    let store = Store::open(&Home::at(rig.desk.data_folder()).unwrap()).unwrap();
    store.set_preference(Preference::PRESENT_AT, Some(skerry_store::now() - 8 * 3_600_000)).unwrap();

    let app = rig.launch().await;
    let chat = app.chat().await;
    chat.wait_for_text("[data-card=away]", "Container <i>lnd</i> exited").await;
    chat.screenshot("away").await;
    assert_eq!(chat.accessibility_faults().await, [""; 0]);
    assert!(rig.desk.skerry(&["watch", "away"]).contains("Memory usage is 96%"));

    chat.click("[data-card=away] button", "Check: Memory").await;
    chat.wait_for("[data-card=table]").await;
    chat.click("[data-card=away] button", "Dismiss").await;
    chat.wait_until("return !document.querySelector('[data-card=away]')", Value::Null).await;
}
