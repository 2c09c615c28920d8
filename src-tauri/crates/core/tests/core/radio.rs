//! The controls of the node's own radio assistant.

use serde_json::{Value, json};
use skerry_protocol::*;
use skerry_testkit::{Fault, Write};

use crate::rig::{NODE, Rig};

const CONFIGURE: &str = "mesh.assistant-configure";
const RIDGE: &str = "5e1f0c7a9b3d48e2a6f10c9d7b3e5a8412f6c0d9e7b3a5148c2f6e0d9b7a3c51";
const OTHER: &str = "9c2f6e0d9b7a3c515e1f0c7a9b3d48e2a6f10c9d7b3e5a8412f6c0d9e7b3a514";
const TURN_ON: RadioChange = RadioChange::Enabled { on: true };

fn sent(params: Value) -> Write {
    Write { method: CONFIGURE.into(), params }
}

async fn answered(rig: &Rig, change: RadioChange, approve: bool) -> (Reply<RadioReceipt>, Wording) {
    tokio::join!(rig.settings.change_radio_assistant(None, change), rig.answer(approve))
}

#[tokio::test]
async fn a_refused_peer_is_allowed_by_its_key_and_then_answered_until_it_is_removed() {
    let rig = Rig::granting(&[Category::Network]).await;
    rig.node.edit_radio(|radio| {
        (radio.enabled, radio.allowed) = (true, vec!["of another shape".into()]);
        radio.granted = vec!["wallet", "a later category", "apps"];
    });
    assert!(!rig.node.ask_over_radio("Ridge\u{202e}", Some(RIDGE)));
    let radio = rig.settings.radio_assistant(None).await.unwrap();
    assert_eq!(radio.categories, Some(vec![Category::Apps, Category::Wallet]));
    assert_eq!(radio.refused[0].key.as_deref(), Some(RIDGE));

    let (receipt, wording) = answered(&rig, RadioChange::Allow { key: RIDGE.to_uppercase() }, true).await;
    assert_eq!(receipt.unwrap().state, WriteState::Done);
    let change =
        Change { what: "Allowed contacts".into(), from: "1 contact".into(), to: "2 contacts".into() };
    assert_eq!((wording.node.as_deref(), &wording.changes[..]), (Some(NODE), &[change][..]));
    let shown =
        [Fact::new("Key added", "\"5e1f0c7a…9b7a3c51\""), Fact::new("Calls itself", r#""Ridge\u{202e}""#)];
    assert_eq!(wording.values, shown);
    assert!(wording.consequences.join(" ").contains("Apps and Wallet"), "{wording:?}");
    assert!(rig.node.ask_over_radio("Ridge", Some(RIDGE)));

    answered(&rig, RadioChange::Disallow { key: RIDGE.into() }, true).await.0.unwrap();
    assert!(!rig.node.ask_over_radio("Ridge", Some(RIDGE)));
    let lists = [json!(["of another shape", RIDGE]), json!(["of another shape"])];
    assert_eq!(rig.node.writes(), lists.map(|list| sent(json!({ "allowed_contacts": list }))));

    let log = rig.chat.activity(None, 10).await.unwrap();
    assert_eq!((log[1].state, log[1].wording.as_ref()), (Some(WriteState::Done), Some(&wording)));
    assert!(!format!("{log:?}").contains(RIDGE));
}

#[tokio::test]
async fn a_switch_sends_only_its_own_field_and_only_after_a_yes() {
    let rig = Rig::granting(&[Category::Network]).await;
    let to_anyone = RadioChange::TrustedOnly { on: false };

    let (declined, wording) = answered(&rig, to_anyone.clone(), false).await;
    assert_eq!(declined.unwrap_err().code, ErrorCode::Declined);
    assert_eq!((&*wording.changes[0].from, &*wording.changes[0].to), ("On", "Off"));
    assert_eq!(rig.chat.activity(None, 1).await.unwrap()[0].answer, Answer::Declined);

    answered(&rig, to_anyone, true).await.0.unwrap();
    let (_, wording) = answered(&rig, TURN_ON, true).await;
    assert!(wording.consequences[0].starts_with("Anyone in radio range"), "{wording:?}");
    assert!(rig.settings.change_radio_assistant(None, TURN_ON).await.unwrap().detail.contains("already"));
    assert_eq!(rig.node.writes(), [sent(json!({ "trusted_only": false })), sent(json!({ "enabled": true }))]);
}

#[tokio::test]
async fn an_approval_is_void_if_the_list_changed_meanwhile() {
    let rig = Rig::granting(&[Category::Network]).await;
    let meddling = async {
        rig.next_confirmation().await;
        rig.node.edit_radio(|radio| radio.allowed.push(OTHER.into()));
        rig.answer(true).await
    };
    let allowing = rig.settings.change_radio_assistant(None, RadioChange::Allow { key: RIDGE.into() });

    assert_eq!(tokio::join!(allowing, meddling).0.unwrap_err().code, ErrorCode::Declined);
    assert_eq!(rig.chat.activity(None, 1).await.unwrap()[0].answer, Answer::Void);
    assert_eq!(rig.node.writes(), []);
}

#[tokio::test]
async fn the_receipt_goes_by_what_is_read_back_and_nothing_is_sent_twice() {
    let cases = [
        (true, None, WriteState::Failed),
        (false, Some(Fault::ReplyLost), WriteState::Done),
        (true, Some(Fault::ReplyLost), WriteState::Unverified),
    ];
    let stories = cases.map(async |(ignores_writes, fault, state)| {
        let rig = Rig::granting(&[Category::Network]).await;
        rig.node.edit_settings(|settings| settings.ignores_writes = ignores_writes);
        fault.into_iter().for_each(|fault| rig.node.fail_once(CONFIGURE, fault));
        assert_eq!(answered(&rig, TURN_ON, true).await.0.unwrap().state, state);
        assert_eq!(rig.node.count(CONFIGURE), 1);
    });
    futures::future::join_all(stories).await;
}

#[tokio::test]
async fn what_cannot_be_read_or_meant_is_refused_before_any_question() {
    let rig = Rig::granting(&[]).await;
    let refusal = async |change| rig.settings.change_radio_assistant(None, change).await.unwrap_err();
    assert_eq!(refusal(TURN_ON).await.code, ErrorCode::Closed);
    assert_eq!(rig.node.count("mesh.assistant-status"), 0);

    rig.set(&[Category::Network], Access::Local).await;
    for key in ["", "Ridge", &RIDGE[1..], &RIDGE.replace('5', "g")] {
        assert_eq!(refusal(RadioChange::Allow { key: key.into() }).await.code, ErrorCode::Invalid);
    }
    let odd = json!({ "enabled": true, "trusted_only": true, "allowed_contacts": [OTHER, 7] });
    rig.node.fail_once("mesh.assistant-status", Fault::Result(odd));
    assert!(refusal(RadioChange::Allow { key: RIDGE.into() }).await.message.contains("unexpected shape"));

    rig.node.remove_method("ai.permissions.get");
    assert_eq!(rig.settings.radio_assistant(None).await.unwrap().categories, None);
    rig.node.edit_services(|services| services.mesh = false);
    assert!(refusal(TURN_ON).await.message.contains("mesh service is not running"));
    assert_eq!(rig.call("radio_assistant", json!({})).await.outcomes(), [Outcome::Invalid]);
    assert_eq!((rig.node.writes(), rig.pending()), (vec![], 0));
}
