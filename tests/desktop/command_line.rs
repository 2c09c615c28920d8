//! `skerry` as a client of the running desktop.

use std::process::Stdio;

use serde_json::Value;
use skerry_testkit::Write;
use tokio::process::{Child, Command};

use crate::{
    confirming::{DONE, view},
    harness::{Rig, until},
};

fn start(rig: &Rig, args: &[&str]) -> Child {
    let mut skerry = Command::from(rig.desk.built("skerry"));
    skerry.args(args).stdout(Stdio::piped()).stderr(Stdio::piped()).kill_on_drop(true).spawn().unwrap()
}

/// The outcome of each tool that a run with `--json` called.
async fn outcomes(run: Child) -> Vec<Value> {
    let printed = run.wait_with_output().await.unwrap().stdout;
    let events = serde_json::Deserializer::from_slice(&printed).into_iter::<Value>().map(Result::unwrap);
    events.filter(|event| event["type"] == "tool_result").map(|event| event["outcome"].clone()).collect()
}

#[tokio::test]
async fn a_grant_and_a_write_from_the_command_line_are_confirmed_in_the_window() {
    let rig = Rig::granting(&[]).await;
    let app = rig.launch().await;

    let mut grant = start(&rig, &["grant", "apps"]);
    app.confirmation("The command line").await.approve().await;
    assert!(grant.wait().await.unwrap().success());

    let restart = start(&rig, &["ask", "restart lnd", "--json"]);
    let confirm = app.confirmation("Restart LND?").await;
    confirm.wait_for_text("[role=alertdialog]", "The command line").await;
    assert_eq!(rig.node.writes(), []);
    confirm.approve().await;

    assert_eq!(outcomes(restart).await, ["ok"]);
    assert_eq!(rig.node.writes(), [Write::package("restart", "lnd")]);
    let chat = app.chat().await;
    chat.click("button.nav-item", "lnd").await;
    chat.wait_for(DONE).await;
}

#[tokio::test]
async fn closing_the_window_declines_only_the_question_in_it() {
    let rig = Rig::granting(&["apps"]).await;
    let app = rig.launch().await;
    app.chat().await.say("stop lnd").await;
    let confirm = app.confirmation("Stop LND?").await;
    let restart = start(&rig, &["ask", "restart immich", "--json"]);
    until("a second question", async || (view(&confirm).await["waiting"] == 1).then_some(())).await;

    confirm.press("alt+F4").await;
    app.confirmation("Restart Immich?").await.approve().await;

    assert_eq!(outcomes(restart).await, ["ok"]);
    assert_eq!(rig.node.writes(), [Write::package("restart", "immich")]);
}

#[tokio::test]
async fn a_command_that_is_killed_takes_its_question_with_it() {
    let rig = Rig::granting(&["apps"]).await;
    let app = rig.launch().await;
    let mut restart = start(&rig, &["ask", "restart lnd"]);
    app.confirmation("Restart LND?").await;

    restart.kill().await.unwrap();

    app.wait_until_only_chat_is_open().await;
    assert_eq!(rig.node.writes(), []);
}
