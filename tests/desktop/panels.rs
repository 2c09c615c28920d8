//! The panel's tabs: all nodes, notes and the activity log.

use serde_json::{Value, json};
use skerry_testkit::SimNode;

use crate::{confirming::DONE, harness::Rig};

const NOTE_TEXT: &str = "textarea[aria-label=Text]";

#[tokio::test]
async fn a_changed_setting_is_undone_from_the_activity_log_with_a_question_of_its_own() {
    let rig = Rig::granting(&["network"]).await;
    let app = rig.launch().await;
    let chat = app.chat().await;

    chat.say("set dns to quad9").await;
    let confirm = app.confirmation("Change the DNS provider?").await;
    let change = confirm.wait_for_text("dd", "quad9").await;
    assert!(change.starts_with("system"), "{change}");
    confirm.approve().await;
    chat.wait_for_text(DONE, "Undo").await;
    app.wait_until_only_chat_is_open().await;

    chat.say("open the activity log").await;
    let entry = chat.wait_for("aside article[data-state=done]").await;
    assert!(entry.contains("The chat window") && entry.contains("system → quad9"), "{entry}");
    chat.click("aside article button", "Undo").await;
    let confirm = app.confirmation("Change the DNS provider?").await;
    assert_eq!(rig.node.settings().dns, "quad9");
    confirm.approve().await;

    chat.wait_for_text("aside article[data-state=done]", "quad9 → system").await;
    chat.screenshot("activity").await;
    // Only the latest change can be undone, in the log and among the chat's receipts alike.
    let offers = "const offers = (where) => [...document.querySelectorAll(where)].map((one) => one.innerText.includes('Undo'));
        return `${offers('aside article')} ${offers('[data-card=receipt]')}` === args";
    chat.wait_until(offers, json!("true,false false,true")).await;
    assert_eq!((rig.node.settings().dns, rig.node.writes().len()), ("system", 2));

    rig.desk.skerry(&["revoke", "network"]);
    chat.wait_for_text("aside article", "closed now").await;
    assert!(!chat.wait_for("aside").await.contains("quad9"));
}

#[tokio::test]
async fn a_note_is_edited_restored_deleted_and_brought_back() {
    let rig = Rig::granting(&["notes"]).await;
    let app = rig.launch().await;
    let chat = app.chat().await;
    chat.press("ctrl+3").await;

    chat.click("aside button", "New note").await;
    chat.fill("input[aria-label=Title]", "Fan").await;
    for text in ["It is 80 mm wide.", "Replaced."] {
        chat.fill(NOTE_TEXT, text).await;
        chat.press("ctrl+s").await;
        chat.wait_for_text("aside header", "Saved").await;
    }
    chat.click("aside button", "Earlier versions").await;
    chat.wait_for_text("[aria-label=Versions] li:first-child", "It is 80 mm wide.").await;
    chat.screenshot("note-versions").await;
    chat.click("[aria-label=Versions] li:first-child button", "Restore").await;
    chat.wait_until("return find(args, '')?.value === 'It is 80 mm wide.'", json!(NOTE_TEXT)).await;

    chat.click("aside button", "Delete the note").await;
    chat.wait_for_text("aside", "No notes yet").await;
    chat.click(".toast button", "Undo").await;
    chat.wait_for_text("[aria-label=Notes] button", "It is 80 mm wide.").await;
}

#[tokio::test]
async fn an_edit_that_holds_a_secret_outlives_the_panel_and_is_saved_only_without_it() {
    let rig = Rig::granting(&["notes"]).await;
    let app = rig.launch().await;
    let chat = app.chat().await;
    let request = json!({ "request": { "type": "notes", "node": null, "query": "" } });
    let stored = async || chat.invoke("everyday", request.clone()).await.unwrap();
    chat.press("ctrl+3").await;
    chat.click("aside button", "New note").await;
    chat.fill("input[aria-label=Title]", "Router").await;
    chat.fill(NOTE_TEXT, "Behind the desk, password=Xk29fLq0Zr7w").await;

    chat.click("button", "Close the panel").await;
    chat.wait_until("return !document.querySelector('aside[aria-label=\"Content panel\"]')", Value::Null)
        .await;
    chat.press("ctrl+3").await;
    chat.click("[aria-label=Notes] button", "Not saved").await;
    chat.click("aside button", "Save").await;
    chat.wait_for_text("aside [role=alert]", "looks like a secret").await;
    chat.screenshot("note-secret").await;
    assert!(!stored().await.to_string().contains("Xk29"));

    chat.click("aside button", "Save without the secret").await;
    chat.wait_for_text("aside header", "Saved").await;
    let notes = stored().await.to_string();
    assert!(notes.contains("Behind the desk") && !notes.contains("Xk29"), "{notes}");
}

#[tokio::test]
async fn closing_the_window_saves_the_edit_in_hand_and_keeps_its_secret_out() {
    let rig = Rig::granting(&["notes"]).await;
    let app = rig.launch().await;
    let chat = app.chat().await;
    chat.press("ctrl+3").await;
    chat.click("aside button", "New note").await;
    // Autosave refuses a secret, so only the save at the exit can have kept this.
    chat.fill(NOTE_TEXT, "It is behind the desk, password=Xk29fLq0Zr7w").await;

    chat.press("alt+F4").await;

    assert!(app.exit_status().await.success());
    let note = rig.desk.skerry(&["call", "note_read", r#"{"id": 1}"#]);
    assert!(note.contains("is behind the desk") && !note.contains("Xk29"), "{note}");
}

#[tokio::test]
async fn a_dead_node_costs_only_its_own_tile_and_shows_what_was_last_known() {
    let rig = Rig::granting(&["apps", "system"]).await;
    let shed = SimNode::start_tls();
    rig.desk.add_node("shed", &shed);
    rig.desk.skerry(&["grant", "system"]);
    rig.desk.skerry(&["ask", "system status"]);
    shed.go_down();
    let app = rig.launch().await;
    let chat = app.chat().await;

    chat.say("show all nodes").await;
    let alive = chat.wait_for_text("[data-node=attic][data-link=online][aria-busy=false]", "running").await;
    let dead = chat.wait_for_text("[data-node=shed][data-link=offline]", "Last known").await;
    chat.screenshot("nodes").await;
    assert!(alive.contains("62%") && !alive.contains("Last known"), "{alive}");
    assert!(dead.contains("62%") && dead.contains("Open Apps"), "{dead}");

    shed.come_up();
    let revived = chat.wait_for("[data-node=shed][data-link=online]").await;
    assert!(!revived.contains("Last known"), "{revived}");
}
