//! From "restart lnd" to the true outcome.

use serde_json::json;
use skerry_protocol::{Category::*, *};
use skerry_store::Store;
use skerry_testkit::{Failure, Fault, Write};

use crate::rig::*;

fn is_watching(event: &Event) -> bool {
    matches!(event, Event::Status { phase: Phase::Watching, .. })
}

#[tokio::test]
async fn an_approved_restart_is_recorded_sent_once_and_verified() {
    let rig = Rig::granting(&[Apps]).await;
    rig.node.hold_operations();
    let turn = rig.begin("restart lnd").await;
    rig.next_confirmation().await;
    assert_eq!(rig.node.writes(), []);

    let shown = rig.answer(true).await;
    rig.node.wait_for_state("lnd", "restarting").await;
    let store = Store::open(rig.core.home()).unwrap();
    assert_eq!(
        store.writes(None, 9).unwrap().iter().map(|write| (&write.wording, write.state)).collect::<Vec<_>>(),
        [(&shown, Some(WriteState::Working))]
    );
    rig.node.release_operations();
    let heard = hear(turn).await;

    assert_eq!(
        (shown.title.as_str(), shown.asker.as_str(), shown.node.as_deref()),
        ("Restart LND?", "The chat window", Some(NODE))
    );
    assert_eq!(
        shown.changes,
        [Change { what: "LND (lnd)".into(), from: "Running".into(), to: "Stopped, then running".into() }]
    );
    assert!(shown.consequences.concat().contains("BTCPay"), "{shown:?}");
    assert_eq!(heard.outcomes(), [Outcome::Ok]);
    assert!(matches!(heard.card().body, CardBody::Receipt { state: WriteState::Done, .. }));
    assert_eq!(rig.node.writes(), [Write::package("restart", "lnd")]);
    assert_eq!(store.writes(None, 9).unwrap()[0].state, Some(WriteState::Done));
}

#[tokio::test]
async fn a_declined_or_cancelled_restart_leaves_the_node_alone() {
    let rig = Rig::granting(&[Apps]).await;
    let turn = rig.begin("restart lnd").await;
    rig.answer(false).await;
    assert_eq!(hear(turn).await.outcomes(), [Outcome::Declined]);

    let turn = rig.begin("restart lnd").await;
    let question = rig.next_confirmation().await;
    rig.chat.stop(turn.chat().unwrap().clone()).await.unwrap();
    let heard = hear(turn).await;
    assert_eq!(
        (heard.outcomes(), heard.error(), rig.pending()),
        (vec![Outcome::Declined], ErrorCode::Cancelled, 0)
    );
    assert!(rig.core.answer_on_terminal(&question.id, true).is_err());
    assert_eq!(rig.node.writes(), []);
}

#[tokio::test]
async fn a_silent_failure_is_never_called_done() {
    let rig = Rig::granting(&[Apps]).await;
    for (app, failure) in [("lnd", Failure::NothingHappens), ("jellyfin", Failure::LeftDown)] {
        rig.node.fail_silently(app, failure);
        let turn = rig.begin(&format!("restart {app}")).await;
        rig.answer(true).await;
        let heard = hear(turn).await;
        assert_eq!(heard.outcomes(), [Outcome::Failed], "{app}");
        assert!(heard.text().contains("on attic failed."), "{}", heard.text());
        let diagnosis = rig.call("app_diagnose", json!({ "app": app })).await.card();
        assert!(format!("{diagnosis:?}").contains("Restart failed"), "{diagnosis:?}");
    }
}

#[tokio::test]
async fn restarting_bitcoin_says_whether_lnd_came_back_too() {
    let rig = Rig::granting(&[Apps]).await;
    let restart = async || tokio::join!(rig.say("restart bitcoin"), rig.answer(true)).0;
    assert!(restart().await.text().ends_with("LND is running too."));
    rig.node.fail_silently("lnd", Failure::LeftDown);
    assert!(restart().await.text().contains("LND did not come back"));
}

#[tokio::test]
async fn a_write_whose_reply_is_lost_is_not_sent_again() {
    let rig = Rig::granting(&[Apps]).await;
    rig.node.edit_app("lnd", |app| app.has_manifest = false);
    rig.node.fail_once("package.restart", Fault::ReplyLost);
    let turn = rig.begin("restart lnd").await;
    rig.answer(true).await;
    assert_eq!(hear(turn).await.outcomes(), [Outcome::Unverified]);
    assert_eq!(rig.node.writes(), [Write::package("restart", "lnd")]);
}

#[tokio::test]
async fn an_approval_is_void_once_the_grants_or_the_facts_have_changed() {
    let rig = Rig::granting(&[Apps]).await;
    for change in 0..4 {
        let turn = rig.begin("restart lnd").await;
        rig.next_confirmation().await;
        match change {
            0 => {
                rig.set(&[Apps], Access::Closed).await;
                rig.set(&[Apps], Access::Local).await;
            }
            1 => rig.node.remove_app("btcpay-server"),
            2 => rig.node.edit_app("lnd", |app| app.crash(1)),
            _ => rig.set(&[Apps], Access::Closed).await,
        }
        rig.answer(true).await;
        let heard = hear(turn).await;
        assert_eq!(heard.outcomes(), [Outcome::Declined], "change {change}");
        assert!(heard.text().contains("changed while you were deciding"));
    }
    assert_eq!(rig.node.writes(), []);
}

#[tokio::test]
async fn nothing_is_sent_for_an_app_already_in_that_state_and_a_stopped_app_is_started_not_restarted() {
    let rig = Rig::granting(&[Apps]).await;
    assert!(rig.say("start bitcoin").await.text().contains("already running"));
    assert!(rig.say("stop searxng").await.text().contains("already stopped"));

    let turn = rig.begin("restart searxng").await;
    assert_eq!(rig.answer(true).await.title, "Start SearXNG?");
    assert_eq!(hear(turn).await.outcomes(), [Outcome::Ok]);
    assert_eq!(rig.node.writes(), [Write::package("start", "searxng")]);
}

#[tokio::test]
async fn the_chat_carries_on_while_a_write_is_watched_and_its_receipt_still_arrives() {
    let rig = Rig::desktop(&[Apps, System]).await;
    let mut updates = rig.core.updates();
    rig.node.hold_operations();
    let mut turn = rig.begin("stop jellyfin").await;
    rig.answer(true).await;
    hear_until(&mut turn, is_watching).await;
    let chat = turn.chat().unwrap().clone();

    let next = rig.chat.ask(ask(Place::Chat { chat: chat.clone() }, typed("disk space"))).await.unwrap();
    assert_eq!(hear(next).await.outcomes(), [Outcome::Ok]);
    rig.node.release_operations();

    let is_receipt = |body: &MessageBody| matches!(body, MessageBody::Tool { call, outcome: Some(Outcome::Ok), .. } if call.tool == "app_stop");
    update_where(
        &mut updates,
        |update| matches!(update, Update::Message { message, .. } if is_receipt(&message.body)),
    )
    .await;
    assert!(is_receipt(&rig.messages(&chat).await[1]));
}

#[tokio::test]
async fn two_processes_never_write_to_one_app_at_once() {
    let rig = Rig::granting(&[Apps]).await;
    let other = rig.another_core();
    rig.node.fail_always("package.restart", Fault::Hang);
    let second = other
        .door(skerry_core::Caller::CommandLine)
        .ask(ask(Place::Nowhere, typed("restart lnd")))
        .await
        .unwrap();
    let question = soon(other.confirmations().wait_for(|queue| !queue.is_empty())).await.unwrap()[0].clone();

    let _first = rig.begin("restart lnd").await;
    rig.answer(true).await;
    rig.node.wait_for("package.restart", 1).await;
    other.answer_on_terminal(&question.id, true).unwrap();

    assert!(hear(second).await.text().contains("still under way"));
    assert_eq!(rig.node.writes().len(), 1);
}

#[tokio::test]
async fn a_panel_cannot_write() {
    let rig = Rig::granting(&[Apps]).await;
    let refused = rig.chat.peek(ToolCall::new("app_stop", json!({ "app": "lnd" }))).await;
    assert_eq!(
        (refused.unwrap_err().code, rig.pending(), rig.node.writes()),
        (ErrorCode::Invalid, 0, vec![])
    );
}
