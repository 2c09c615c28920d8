//! A skill's run and its snapshots go with what they quote.

use serde_json::json;
use skerry_protocol::*;
use skerry_testkit::MARKER;

use crate::rig::{NODE, Rig};

#[tokio::test]
async fn an_erased_note_takes_its_snapshots_its_runs_and_what_they_sent() {
    let rig = Rig::granting(&[]).await;
    rig.set(&[Category::Notes], Access::Cloud).await;
    let cloud = rig.add_cloud(Provider::Claude).await;
    rig.settings.choose_model(Some(Provider::Claude.name().into())).await.unwrap();
    let draft = NoteDraft { id: None, title: "Fan".into(), text: MARKER.into(), redact: false };
    let note = rig.chat.save_note(None, draft).await.unwrap().id;
    let run = async || {
        cloud.will_say(r#"{"title": "Fan", "text": "The fan is loud."}"#);
        let (node, category) = (Some(NODE.into()), Some(Category::Notes));
        let origin = SkillOrigin { node, category, note: Some(note), ..Default::default() };
        rig.run_from(Some("write-note"), origin, json!({ "title": "Fan", "text": MARKER })).await
    };
    rig.apply(&run().await).await.unwrap();
    run().await;
    let sent = rig.settings.departures(100).await.unwrap().departures;
    assert_eq!(sent.iter().filter(|departure| departure.bytes > 0).count(), 2);
    assert!(rig.traces().iter().any(|file| file.parent().unwrap().ends_with("snapshots")));

    rig.settings.erase(Erasable::Note(note)).await.unwrap();

    rig.assert_no_trace();
}

#[tokio::test]
async fn a_note_that_leaves_the_bin_takes_its_runs_and_an_edited_one_does_not() {
    let rig = Rig::granting(&[Category::Notes]).await;
    let draft = |id| NoteDraft { id, title: "Fan".into(), text: format!("{id:?}"), redact: false };
    let note = rig.chat.save_note(None, draft(None)).await.unwrap().id;
    rig.model.will_say(r#"{"title": "Fan", "text": "The fan is loud."}"#);
    let (node, category) = (Some(NODE.into()), Some(Category::Notes));
    let origin = SkillOrigin { node, category, note: Some(note), ..Default::default() };
    rig.run_from(Some("write-note"), origin, json!({ "title": "Fan", "text": MARKER })).await;

    rig.chat.save_note(None, draft(Some(note))).await.unwrap();
    rig.settings.empty_bin(Millis::MAX).await.unwrap();
    assert!(!rig.traces().is_empty());

    rig.chat.delete_note(None, note).await.unwrap();
    rig.settings.empty_bin(Millis::MAX).await.unwrap();
    rig.assert_no_trace();
}

#[tokio::test]
async fn an_erased_playlist_takes_the_entry_and_the_snapshot_that_name_it() {
    let rig = Rig::granting(&[Category::Media]).await;
    rig.model.will_call("media_search", json!({ "kind": "song" }));
    rig.model.will_say(&json!({ "name": MARKER, "songs": ["Low tide"] }).to_string());
    rig.apply(&rig.run_skill("make-playlist", "Something calm").await).await.unwrap();
    let made = rig.chat.playlists().await.unwrap()[0].id;
    rig.chat.edit_playlist(made, PlaylistEdit::Rename { name: "Shore".into() }).await.unwrap();
    assert!(rig.traces().iter().any(|file| file.parent().unwrap().ends_with("snapshots")));

    rig.settings.erase(Erasable::Playlist(made)).await.unwrap();

    rig.assert_no_trace();
}

#[tokio::test]
async fn an_erased_chat_takes_the_runs_that_could_read_it() {
    let rig = Rig::granting(&[]).await;
    rig.model.will_say("Noted.");
    let chat = rig.say(&format!("Remember {MARKER}")).await.chat();
    rig.model.will_say(&format!("You said {MARKER}."));
    rig.run_from(None, SkillOrigin { chat: Some(chat.clone()), ..Default::default() }, json!({})).await;

    rig.settings.erase(Erasable::Chat(chat)).await.unwrap();

    rig.assert_no_trace();
}
