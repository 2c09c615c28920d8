//! Starting, starting twice, quitting and being killed.

use std::{fs, process::Stdio};

use serde_json::{Value, json};
use skerry_testkit::Write;
use tokio::process::Command;

use crate::{
    confirming::{DONE, view},
    harness::{Rig, until},
};

#[tokio::test]
async fn being_killed_with_a_question_open_keeps_the_message_and_no_approval() {
    let rig = Rig::granting(&["apps"]).await;
    let app = rig.launch().await;
    app.chat().await.say("restart lnd").await;
    let confirm = app.confirmation("Restart LND?").await;
    confirm.wait_for("#approve:enabled").await;
    let old_id = view(&confirm).await["question"]["id"].clone();

    assert!(!app.end_with("KILL").await.success());
    let app = rig.launch().await;
    let chat = app.chat().await;
    chat.click("button.nav-item", "lnd").await;
    assert_eq!(chat.wait_for("[data-role=user]").await.trim(), "restart lnd");
    chat.screenshot("after-a-kill").await;
    assert_eq!(app.window_count().await, 1);

    chat.say("restart immich").await;
    let confirm = app.confirmation("Restart Immich?").await;
    confirm.wait_for("#approve:enabled").await;
    assert_eq!(view(&confirm).await["waiting"], 0);
    let old_approval = json!({ "request": { "type": "answer", "id": old_id, "approve": true } });
    assert!(confirm.invoke("confirm", old_approval).await.unwrap_err()["code"].is_string());
    confirm.approve().await;
    chat.wait_for(DONE).await;
    assert_eq!(rig.node.writes(), [Write::package("restart", "immich")]);
}

#[tokio::test]
async fn every_way_of_quitting_ends_the_turn_and_sends_nothing() {
    let rig = Rig::granting(&["apps"]).await;
    // No signal means closing the chat window.
    for signal in [Some("TERM"), Some("INT"), None] {
        let app = rig.launch().await;
        let chat = app.chat().await;
        chat.say("restart lnd").await;
        app.confirmation("Restart LND?").await;

        let status = match signal {
            Some(signal) => app.end_with(signal).await,
            None => {
                chat.press("alt+F4").await;
                app.exit_status().await
            }
        };
        assert!(status.success(), "{signal:?}: {status}");
    }

    let chats: Vec<Value> = serde_json::from_str(&rig.desk.skerry(&["chats", "list", "--json"])).unwrap();
    assert_eq!(chats.iter().map(|chat| &chat["turn_status"]).collect::<Vec<_>>(), ["idle"; 3]);
    assert_eq!(rig.node.writes(), []);
}

#[tokio::test]
async fn a_second_start_raises_the_first_and_leaves_it_working() {
    let rig = Rig::granting(&["system"]).await;
    let app = rig.launch().await;
    let chat = app.chat().await;
    let id = chat.id().await;
    let place = || rig.desk.screen.xdotool(&["getwindowgeometry", &id]);
    let place_before = place();
    rig.desk.screen.xdotool(&["windowminimize", &id]);
    rig.wait_until_hidden("Skerry").await;

    let mut second = Command::from(rig.desk.built("skerry-desktop")).kill_on_drop(true).spawn().unwrap();
    assert!(until("the second to exit", async || second.try_wait().unwrap()).await.success());

    rig.wait_for_focus("Skerry").await;
    assert_eq!(rig.desk.screen.windows("Skerry").len(), 1);
    // The window manager flies it back in, and a click on the way would miss.
    until("the window to land", async || (place() == place_before).then_some(())).await;
    chat.say("disk space").await;
    chat.wait_for("[data-card=figures]").await;
}

#[tokio::test]
async fn the_size_and_the_maximised_state_are_remembered() {
    let has_size = "return `${[innerWidth, innerHeight]}` === `${args}`";
    let rig = Rig::granting(&[]).await;
    let app = rig.launch().await;
    let chat = app.chat().await;
    rig.desk.screen.xdotool(&["windowsize", &chat.id().await, "300", "200"]);
    chat.wait_until(has_size, json!([800, 600])).await;
    chat.screenshot("smallest").await;
    rig.desk.screen.xdotool(&["windowsize", &chat.id().await, "930", "710"]);
    chat.wait_until(has_size, json!([930, 710])).await;
    app.end_with("TERM").await;

    let app = rig.launch().await;
    let chat = app.chat().await;
    assert_eq!(chat.size().await, json!([930, 710]));
    chat.toggle_maximised().await;
    chat.wait_until("return innerWidth === screen.width", Value::Null).await;
    chat.press("alt+F4").await;
    app.exit_status().await;

    let app = rig.launch().await;
    let chat = app.chat().await;
    chat.wait_until("return innerWidth === screen.width", Value::Null).await;
    chat.toggle_maximised().await;
    chat.wait_until(has_size, json!([930, 710])).await;
}

#[tokio::test]
async fn a_damaged_database_is_explained_and_left_as_it_is() {
    let rig = Rig::fresh().await;
    let (database, damage) = (rig.desk.data_folder().join("skerry.db"), "not a database\n".repeat(500));
    fs::create_dir(rig.desk.data_folder()).unwrap();
    fs::write(&database, &damage).unwrap();

    let mut app = Command::from(rig.desk.built("skerry-desktop"));
    let app = app.stderr(Stdio::piped()).kill_on_drop(true).spawn().unwrap();
    rig.wait_for_focus("Skerry cannot start").await;
    rig.screenshot("cannot-start");
    rig.desk.screen.press("Escape");

    let ended = app.wait_with_output().await.unwrap();
    let said = String::from_utf8_lossy(&ended.stderr);
    assert_eq!(ended.status.code(), Some(1));
    assert!(said.contains("skerry.db"), "{said}");
    assert_eq!(fs::read_to_string(database).unwrap(), damage);
}
