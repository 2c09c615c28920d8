//! A write, from the request through the confirmation window to its true outcome.

use serde_json::{Value, json};
use skerry_testkit::{Failure, Podman, Write};

use crate::harness::{Rig, Window};

pub const DONE: &str = "[data-card=receipt][data-state=done]";

/// What the core tells the confirmation window at this moment.
pub async fn view(confirm: &Window<'_>) -> Value {
    confirm.invoke("confirm", json!({ "request": { "type": "watch", "seen": null } })).await.unwrap()
}

#[tokio::test]
async fn an_approved_restart_is_sent_once_and_watched_to_its_end() {
    let rig = Rig::granting(&["apps"]).await;
    rig.node.hold_operations();
    let app = rig.launch().await;
    let chat = app.chat().await;

    chat.say("restart lnd").await;
    let confirm = app.confirmation("Restart LND?").await;
    let question = confirm.wait_for("[role=alertdialog]").await;
    assert!(question.contains("attic") && question.contains("The chat window"), "{question}");
    confirm.wait_for("#approve:enabled").await;
    confirm.screenshot("confirmation").await;
    assert_eq!(rig.node.writes(), []);

    confirm.approve().await;
    chat.wait_for("[data-card=receipt][data-state=working]").await;
    rig.node.wait_for_state("lnd", "restarting").await;
    app.wait_until_only_chat_is_open().await;
    assert_eq!(chat.count(DONE).await, 0);

    rig.node.release_operations();
    chat.wait_for_text(DONE, "LND").await;
    chat.screenshot("restart-done").await;
    assert_eq!(rig.node.writes(), [Write::package("restart", "lnd")]);
}

#[tokio::test]
async fn every_answer_but_approve_leaves_the_node_alone() {
    let rig = Rig::granting(&["apps"]).await;
    let app = rig.launch().await;
    let chat = app.chat().await;

    // No key means the Decline button. Alt+F4 closes the window.
    for (declined_before, key) in
        [None, Some("Escape"), Some("alt+F4"), Some("Return")].into_iter().enumerate()
    {
        chat.say("restart lnd").await;
        let confirm = app.confirmation("Restart LND?").await;
        confirm.wait_for("#approve:enabled").await;
        match key {
            Some(key) => confirm.press(key).await,
            None => confirm.click("#decline", "").await,
        }

        app.wait_until_only_chat_is_open().await;
        let declined = "const replies = [...document.querySelectorAll('[data-role=reply]')];
            return replies.filter((reply) => reply.innerText.includes('Not approved')).length > args";
        chat.wait_until(declined, json!(declined_before)).await;
        assert_eq!(rig.node.writes(), [], "after {key:?}");
    }
    chat.screenshot("restart-declined").await;
    assert_eq!(chat.count("[data-card=receipt]").await, 0);
}

#[tokio::test]
async fn an_approval_counts_only_while_the_window_is_armed() {
    let rig = Rig::granting(&["apps"]).await;
    let app = rig.launch().await;
    let chat = app.chat().await;
    chat.say("restart lnd").await;
    let confirm = app.confirmation("Restart LND?").await;
    confirm.wait_for("#approve:enabled").await;
    let id = view(&confirm).await["question"]["id"].clone();

    // Out of focus the window stays unarmed for as long as the test takes.
    chat.focus().await;
    confirm.wait_for("#approve:disabled").await;
    let approval = json!({ "request": { "type": "answer", "id": id, "approve": true } });
    assert_eq!(confirm.invoke("confirm", approval).await.unwrap_err()["code"], "busy");
    assert_eq!(view(&confirm).await["question"]["id"], id);
    assert_eq!(rig.node.writes(), []);

    confirm.approve().await;
    chat.wait_for(DONE).await;
    assert_eq!(rig.node.writes(), [Write::package("restart", "lnd")]);
}

#[tokio::test]
async fn a_question_hard_on_the_heels_of_another_gets_a_working_window() {
    let rig = Rig::granting(&["apps"]).await;
    let app = rig.launch().await;
    let chat = app.chat().await;
    let ask_five_times = "(async () => {
        for (const page of [1, 2, 3, 4, 5]) {
            const request = { type: 'open_link', url: `http://localhost/page-${page}` };
            await window.__TAURI_INTERNALS__.invoke('everyday', { request }).catch(() => {});
        }
    })()";
    chat.run(ask_five_times, Value::Null).await;

    for page in 1..=4 {
        app.confirmation(&format!("page-{page}")).await.press("Escape").await;
    }
    app.confirmation("page-5").await.approve().await;

    app.wait_until_only_chat_is_open().await;
    assert_eq!(rig.wait_for_browser().await, ["http://localhost/page-5"]);
}

#[tokio::test]
async fn a_restart_that_fails_silently_is_reported_as_failed() {
    let rig = Rig::granting(&["apps"]).await;
    rig.node.fail_silently("lnd", Failure::LeftDown);
    let app = rig.launch().await;
    let chat = app.chat().await;

    chat.say("restart lnd").await;
    app.confirmation("Restart LND?").await.approve().await;

    chat.wait_for_text("[data-card=receipt][data-state=failed]", "LND").await;
    chat.screenshot("restart-failed").await;
    assert_eq!(chat.count(DONE).await, 0);
    assert_eq!(rig.node.writes(), [Write::package("restart", "lnd")]);
}

#[tokio::test]
async fn a_real_container_is_restarted_through_the_window() {
    let mut rig = Rig::fresh().await;
    let podman = Podman::start();
    podman.run("lantern");
    let first_start = podman.started_at("lantern");
    rig.desk.docker_host = podman.docker_host();
    rig.desk.skerry(&["grant", "apps"]);
    let app = rig.launch().await;
    let chat = app.chat().await;

    chat.say("restart lantern").await;
    let confirm = app.confirmation("lantern").await;
    assert_eq!(podman.started_at("lantern"), first_start);
    confirm.approve().await;

    chat.wait_for(DONE).await;
    assert_ne!(podman.started_at("lantern"), first_start);
    assert!(podman.is_running("lantern"));
}
