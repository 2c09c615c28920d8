//! Notes, by tool and by hand.

use serde_json::json;
use skerry_protocol::{Category::*, *};
use skerry_testkit::{SimNode, planted};

use crate::rig::*;

fn draft(id: Option<NoteId>, text: &str) -> NoteDraft {
    NoteDraft { id, title: "Fan".into(), text: text.into(), redact: false }
}

#[tokio::test]
async fn a_note_is_saved_only_after_its_whole_text_is_confirmed_and_belongs_to_its_node() {
    let rig = Rig::granting(&[Notes]).await;
    let save = || rig.call("note_save", json!({ "title": "Fan", "text": "Replace it\nin März" }));
    assert_eq!(tokio::join!(save(), rig.answer(false)).0.outcomes(), [Outcome::Declined]);
    assert_eq!(rig.chat.notes(None, String::new()).await.unwrap(), []);

    let (saved, shown) = tokio::join!(save(), rig.answer(true));
    assert_eq!(
        (saved.outcomes(), shown.values[1].value.as_str()),
        (vec![Outcome::Ok], r#""Replace it\nin März""#)
    );
    let items = rig.call("notes_search", json!({ "query": "MÄRZ fan" })).await.items();
    let read =
        hear(rig.chat.ask(ask(Place::Nowhere, items[0].actions[0].input.clone())).await.unwrap()).await;
    assert_eq!(read.card().body, CardBody::Text { text: "Replace it\nin März".into() });

    let cellar = SimNode::start();
    rig.add_node("cellar", &cellar).await.unwrap();
    assert_eq!(rig.chat.notes(None, String::new()).await.unwrap_err().code, ErrorCode::Closed);
    rig.set(&[Notes], Access::Local).await;
    assert_eq!(rig.call("note_read", json!({ "id": 1 })).await.outcomes(), [Outcome::Failed]);
    assert_eq!(rig.chat.delete_note(None, 1).await.unwrap_err().code, ErrorCode::NotFound);
}

#[tokio::test]
async fn notes_come_back_with_their_node_and_give_a_model_no_address() {
    let rig = Rig::granting(&[Notes]).await;
    let note = rig.chat.save_note(None, draft(None, &format!("It is at {}", planted::LAN_IP))).await.unwrap();
    rig.settings.remove_node(NODE.into(), false).await.unwrap();
    rig.add_node("Attic", &rig.node).await.unwrap();
    rig.set(&[Notes], Access::Local).await;
    assert_eq!(rig.chat.notes(None, String::new()).await.unwrap(), [note]);

    rig.model.will_call("notes_search", json!({}));
    rig.model.will_call("note_read", json!({ "id": 1 }));
    rig.model.will_say("Seen.");
    rig.say("use your judgement").await;
    let masked = rig.model.tool_results().iter().filter(|result| result.contains("It is at [ip-1]")).count();
    assert_eq!(masked, 2, "{}", rig.last_prompt());
    assert_eq!(rig.node.secrets_in(rig.last_prompt()), [""; 0]);
}

#[tokio::test]
async fn every_edit_and_deletion_can_be_restored() {
    let rig = Rig::granting(&[Notes]).await;
    let id = rig.chat.save_note(None, draft(None, "first")).await.unwrap().id;
    rig.chat.save_note(None, draft(Some(id), "second")).await.unwrap();
    rig.chat.delete_note(None, id).await.unwrap();

    let versions = rig.chat.note_versions(None).await.unwrap();
    assert_eq!(
        versions.iter().map(|old| (old.note.text.as_str(), old.deleted)).collect::<Vec<_>>(),
        [("second", true), ("first", true)]
    );
    let restored = rig.chat.restore_note(None, versions[1].version).await.unwrap();
    assert_eq!((restored.id, restored.text.as_str()), (id, "first"));
    assert_eq!(rig.chat.notes(None, String::new()).await.unwrap(), [restored]);
}

#[tokio::test]
async fn a_secret_never_enters_a_note_and_is_never_dropped_unasked() {
    let rig = Rig::granting(&[Notes]).await;
    let text = format!("my words\n{}", planted::SEED_PHRASE);
    let refused = rig.chat.save_note(None, draft(None, &text)).await.unwrap_err();
    assert!(refused.code == ErrorCode::HoldsSecret && refused.message.starts_with("Line 2"), "{refused:?}");

    rig.chat.save_note(None, NoteDraft { redact: true, ..draft(None, &text) }).await.unwrap();
    let (_, shown) =
        tokio::join!(rig.call("note_save", json!({ "title": "Seed", "text": text })), rig.answer(true));
    assert!(shown.consequences[0].contains("left out"));

    let notes = rig.chat.notes(None, "words".into()).await.unwrap();
    assert_eq!(
        (notes.len(), rig.node.secrets_in(format!("{notes:?}{:?}", rig.chat.activity(None, 9).await))),
        (2, vec![])
    );
}
