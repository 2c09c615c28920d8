//! What is deleted for good, and a temporary chat, leave no byte in the data folder.

use std::path::PathBuf;

use serde_json::json;
use skerry_core::Caller;
use skerry_protocol::{Category::*, *};
use skerry_testkit::{MARKER, ScriptedModel, SimApp, traces_in};

use crate::rig::*;

impl Rig {
    pub fn traces(&self) -> Vec<PathBuf> {
        traces_in(self.core.home().path())
    }

    #[track_caller]
    pub fn assert_no_trace(&self) {
        assert_eq!(self.traces(), [] as [PathBuf; 0]);
    }
}

fn marked(text: &str) -> String {
    format!("{text} {MARKER}")
}

async fn in_the_cloud() -> (Rig, ScriptedModel) {
    let rig = Rig::granting(&[]).await;
    rig.set(&[Search, Notes, Apps], Access::Cloud).await;
    rig.node.edit_app("searxng", SimApp::start);
    let cloud = rig.add_cloud(Provider::Claude).await;
    rig.settings.choose_model(Some(Provider::Claude.name().into())).await.unwrap();
    (rig, cloud)
}

/// Its words go to a cloud model, to a search engine, and into a write that is refused.
async fn talk_widely(rig: &Rig, cloud: &ScriptedModel, place: Place) -> Heard {
    cloud.will_call("web_search", json!({ "query": marked("fees") }));
    cloud.will_call("note_save", json!({ "title": marked("Fees"), "text": marked("high") }));
    cloud.will_say(&marked("So much for"));
    let turn = rig.chat.ask(ask(place, typed(&marked("use your judgement on")))).await.unwrap();
    rig.answer(false).await;
    let heard = hear(turn).await;
    assert_eq!(heard.outcomes(), [Outcome::Ok, Outcome::Declined]);
    heard
}

async fn sent_bodies(rig: &Rig) -> Vec<String> {
    let mut bodies = Vec::new();
    for departure in rig.settings.departures(100).await.unwrap().departures {
        bodies.push(rig.settings.departure_body(departure.id).await.unwrap());
    }
    bodies
}

async fn bin(rig: &Rig) -> Vec<Option<String>> {
    rig.settings.history(100).await.unwrap().bin.into_iter().map(|binned| binned.title).collect()
}

async fn save_note(rig: &Rig, id: Option<NoteId>, title: &str, text: &str) -> NoteId {
    let draft = NoteDraft { id, title: title.into(), text: text.into(), redact: false };
    rig.chat.save_note(None, draft).await.unwrap().id
}

#[tokio::test]
async fn an_erased_chat_leaves_the_index_the_privacy_record_and_the_activity_log_and_others_stay() {
    let (rig, cloud) = in_the_cloud().await;
    cloud.will_say("Kept.");
    let kept = rig.say("use your judgement on herons").await.chat();
    let before = sent_bodies(&rig).await;
    let chat = talk_widely(&rig, &cloud, Place::NewChat).await.chat();
    rig.chat.rename_chat(chat.clone(), "Renamed".into()).await.unwrap();
    // An idle process on the same folder must not keep the log from being cut.
    let _other = rig.another_core();
    assert!(!rig.traces().is_empty() && rig.chat.activity(None, 10).await.unwrap().len() == 1);

    rig.settings.erase(Erasable::Chat(chat.clone())).await.unwrap();

    rig.assert_no_trace();
    assert_eq!((sent_bodies(&rig).await, rig.chat.activity(None, 10).await.unwrap()), (before, vec![]));
    assert_eq!(rig.chat.search_chats("herons".into()).await.unwrap()[0].chat.id, kept);
    assert_eq!(rig.settings.erase(Erasable::Chat(chat)).await.unwrap_err().code, ErrorCode::NotFound);
}

#[tokio::test]
async fn an_erased_note_takes_its_versions_and_its_entry_and_a_write_at_a_node_outlasts_its_chat() {
    let rig = Rig::granting(&[Notes, Apps]).await;
    let call = clicked("note_save", json!({ "title": marked("Fan"), "text": marked("loud") }));
    let (_, saved) =
        tokio::join!(rig.answer(true), hear(rig.chat.ask(ask(Place::NewChat, call)).await.unwrap()));
    tokio::join!(rig.answer(true), rig.say_after(&saved, "restart lnd"));
    let note = rig.chat.notes(None, String::new()).await.unwrap()[0].id;
    save_note(&rig, Some(note), "Fan", "quiet").await;
    let other = save_note(&rig, None, "Fan", "another").await;

    rig.settings.erase(Erasable::Chat(saved.chat())).await.unwrap();
    assert!(!rig.traces().is_empty() && rig.chat.activity(None, 10).await.unwrap().len() == 2);
    rig.settings.erase(Erasable::Note(note)).await.unwrap();

    rig.assert_no_trace();
    let left = rig.chat.activity(None, 10).await.unwrap();
    assert!(matches!(&left[..], [entry] if entry.wording.as_ref().unwrap().title.starts_with("Restart")));
    assert!(matches!(&rig.chat.notes(None, String::new()).await.unwrap()[..], [note] if note.id == other));
}

#[tokio::test]
async fn emptying_the_bin_takes_what_was_listed_and_hides_titles_that_are_closed() {
    let rig = Rig::granting(&[Notes, Media, System]).await;
    rig.model.will_say("Noted.");
    let (chat, later) = (rig.say(&marked("Chat")).await.chat(), rig.say("disk space").await.chat());
    let note = save_note(&rig, None, &marked("Note"), "").await;
    let edited = save_note(&rig, None, "Edited", &marked("at first")).await;
    save_note(&rig, Some(edited), "Edited", "now").await;
    let playlist = rig.chat.create_playlist("Old name".into(), vec![]).await.unwrap().id;
    rig.chat.edit_playlist(playlist, PlaylistEdit::Rename { name: marked("Playlist") }).await.unwrap();
    rig.chat.delete_chat(chat).await.unwrap();
    rig.chat.delete_note(None, note).await.unwrap();
    rig.chat.edit_playlist(playlist, PlaylistEdit::Delete).await.unwrap();
    let mut titles = bin(&rig).await;
    titles.sort();
    assert_eq!(titles, ["Chat", "Note", "Playlist"].map(|title| Some(marked(title))));
    rig.set(&[Notes, Media], Access::Closed).await;
    assert_eq!(Vec::from_iter(bin(&rig).await.into_iter().flatten()), [marked("Chat")]);

    let as_of = rig.settings.history(0).await.unwrap().as_of;
    while skerry_store::now() <= as_of {}
    rig.chat.delete_chat(later).await.unwrap();
    rig.settings.empty_bin(as_of).await.unwrap();

    rig.assert_no_trace();
    assert_eq!(bin(&rig).await, [Some("disk space".into())]);
    rig.set(&[Notes], Access::Local).await;
    assert_eq!(rig.chat.notes(None, String::new()).await.unwrap()[0].text, "now");
}

#[tokio::test]
async fn clearing_the_privacy_record_leaves_no_trace() {
    let (rig, _cloud) = in_the_cloud().await;
    rig.call("web_search", json!({ "query": marked("fees") })).await;
    assert!(!rig.traces().is_empty());
    rig.settings.clear_departures().await.unwrap();
    rig.assert_no_trace();
}

#[tokio::test]
async fn under_the_desktop_a_command_asks_before_anything_goes_and_a_no_keeps_it() {
    let rig = Rig::desktop(&[System]).await;
    let (command, chat) = (rig.core.door(Caller::CommandLine), rig.say("disk space").await.chat());
    rig.chat.delete_chat(chat.clone()).await.unwrap();

    let (erased, asked) = tokio::join!(command.erase(Erasable::Chat(chat)), rig.answer(false));
    let (emptied, _) = tokio::join!(command.empty_bin(Millis::MAX), rig.answer(false));
    let (shortened, _) = tokio::join!(command.set_retention(Some(1)), rig.answer(false));

    assert_eq!(asked.values, [Fact::new("Title", "\"disk space\"")]);
    assert_eq!([erased, emptied, shortened].map(|it| it.unwrap_err().code), [ErrorCode::Declined; 3]);
    let history = rig.settings.history(10).await.unwrap();
    assert_eq!((history.in_bin, history.keep_days), (1, None));
    assert_eq!(rig.settings.set_retention(Some(0)).await.unwrap_err().code, ErrorCode::Invalid);
}

#[tokio::test]
async fn a_temporary_chat_remembers_and_writes_but_is_never_on_disk_or_listed() {
    let (rig, cloud) = in_the_cloud().await;
    let first = talk_widely(&rig, &cloud, Place::NewTemporaryChat).await;
    let (_, restarted) = tokio::join!(rig.answer(true), rig.say_after(&first, "restart lnd"));
    cloud.will_say("As I said.");
    rig.say_after(&first, "use your judgement again").await.text();

    assert!(cloud.chats().last().unwrap().to_string().contains(&marked("So much for")));
    let page = rig.chat.chat(first.chat(), None, 100).await.unwrap();
    let is_receipt = |message: &Message| matches!(&message.body, MessageBody::Tool { call, outcome: Some(Outcome::Ok), .. } if call.tool == "app_restart");
    assert!(page.messages.iter().any(is_receipt) && page.chat.node.as_deref() == Some(NODE), "{page:#?}");
    rig.assert_no_trace();
    assert_eq!(rig.chat.chats(0, 10).await.unwrap(), []);
    assert_eq!(rig.chat.search_chats("judgement".into()).await.unwrap(), []);
    // That something left, and that the node was changed, is still on record.
    let latest = rig.settings.departures(1).await.unwrap().departures.remove(0);
    assert_eq!((latest.url, latest.bytes > 1000), (cloud.url(), true));
    assert_eq!(
        (restarted.outcomes(), rig.chat.activity(None, 10).await.unwrap().len()),
        (vec![Outcome::Ok], 1)
    );

    let origin = SkillOrigin { chat: Some(first.chat()), ..SkillOrigin::default() };
    let run = rig.chat.start_skill_run(None, origin, FieldValues::new(), marked("Explain")).await;
    assert_eq!(run.unwrap_err().code, ErrorCode::Invalid);

    rig.chat.delete_chat(first.chat()).await.unwrap();
    assert_eq!(rig.chat.chat(first.chat(), None, 1).await.unwrap_err().code, ErrorCode::NotFound);
    assert_eq!(bin(&rig).await, []);
    rig.assert_no_trace();
}

#[tokio::test]
async fn a_commands_temporary_chat_ends_with_its_turn_and_forgotten_ones_make_way() {
    let rig = Rig::granting(&[System]).await;
    let begin = async |caller| {
        let turn = rig.core.door(caller).ask(ask(Place::NewTemporaryChat, typed("disk space"))).await;
        hear(turn.unwrap()).await.chat()
    };
    let is_there = async |chat: &ChatId| rig.chat.chat(chat.clone(), None, 1).await.is_ok();
    assert!(!is_there(&begin(Caller::CommandLine).await).await);

    let mut chats = Vec::new();
    for _ in 0..21 {
        chats.push(begin(Caller::ChatWindow).await);
    }
    assert_eq!([is_there(&chats[0]).await, is_there(&chats[1]).await], [false, true]);
}
