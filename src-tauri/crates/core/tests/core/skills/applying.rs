//! Each action, with its confirmation, snapshot and restore.

use super::*;
use crate::rig::NODE;

#[tokio::test]
async fn each_edited_call_is_confirmed_and_what_was_sent_is_not_offered_again() {
    let rig = Rig::granting(&[Category::Network]).await;
    rig.model.will_say(TWO_SETTINGS);
    let mut view = rig.run_skill("node-settings", "Use Quad9 and be public").await;
    view.rows[0].insert("value".into(), "elsewhere".into());
    assert_eq!(rig.apply(&view).await.unwrap_err().code, ErrorCode::Invalid);

    view.rows[0].insert("value".into(), "mullvad".into());
    let answers = async { [rig.answer(true).await, rig.answer(false).await] };
    let (applied, asked) = tokio::join!(rig.apply(&view), answers);
    assert_eq!(asked.map(|wording| wording.changes[0].to.clone()), ["mullvad", "public"]);
    assert_eq!((applied.unwrap().outcome, rig.node.writes().len()), (Outcome::Declined, 1));

    let left = settled(&rig.chat, &view.run.id).await;
    assert_eq!(left.rows, view.rows[1..]);
    assert_eq!(tokio::join!(rig.apply(&left), rig.answer(true)).0.unwrap().outcome, Outcome::Ok);
    assert_eq!((rig.node.writes().len(), rig.chat.skill_runs().await.unwrap()), (2, vec![]));
}

#[tokio::test]
async fn preferences_are_confirmed_and_can_be_restored() {
    let rig = Rig::granting(&[]).await;
    let now = async || {
        let (theme, watch) =
            (rig.chat.overview().await.unwrap().theme, rig.settings.watching().await.unwrap());
        (theme, watch.settings.notify, rig.settings.limits().await.unwrap().rounds)
    };
    rig.model.will_say(r#"{"theme": "dark", "notify": false, "rounds": "4"}"#);
    let view = rig.run_skill("preferences", "Dark, quiet and quick").await;
    assert!(rig.last_prompt().contains(r#"\"disk_percent\":90"#));

    let (declined, asked) = tokio::join!(rig.apply(&view), rig.answer(false));
    assert_eq!((declined.unwrap_err().code, asked.changes.len()), (ErrorCode::Declined, 3));
    assert_eq!(now().await, (Theme::System, true, 8));

    tokio::join!(rig.apply(&view), rig.answer(true)).0.unwrap();
    assert_eq!(now().await, (Theme::Dark, false, 4));
    let entry = rig.settings.activity(None, 1).await.unwrap().remove(0);
    let (restored, asked) = tokio::join!(rig.chat.restore_snapshot(entry.id), rig.answer(true));
    restored.unwrap();
    let shown: Vec<_> = asked.changes.iter().map(|it| format!("{} {} {}", it.what, it.from, it.to)).collect();
    assert_eq!(shown, ["Theme dark system", "Notify false true", "Rounds 4 8"]);
    assert_eq!(now().await, (Theme::System, true, 8));
}

#[tokio::test]
async fn a_playlist_holds_only_songs_of_the_library_and_can_be_restored() {
    let rig = Rig::granting(&[Category::Media]).await;
    rig.model.will_call("media_search", json!({ "kind": "song" }));
    rig.model.will_say(r#"{"name": "Shore", "songs": ["Low tide", "Made up · Nobody"]}"#);
    rig.model.will_say(r#"{"name": "Shore", "songs": ["song: Low tide"]}"#);
    let view = rig.run_skill("make-playlist", "Something calm").await;
    assert!(rig.last_prompt().contains("No song in the library fits \\\"Made up"));

    rig.apply(&view).await.unwrap();
    let made = rig.chat.playlists().await.unwrap().remove(0);
    let songs = rig.chat.playlist_items(made.id).await.unwrap().into_iter().flatten();
    assert_eq!(made.name, "Shore");
    assert!(matches!(&songs.collect::<Vec<_>>()[..], [song] if song.title.contains("Low tide")));
    rig.restore_latest().await;
    assert_eq!(rig.chat.playlists().await.unwrap(), []);
}

#[tokio::test]
async fn a_note_is_kept_before_its_form_is_filled() {
    let rig = Rig::granting(&[Category::Notes]).await;
    let save = |id, text: &str| {
        rig.chat.save_note(None, NoteDraft { id, title: "Fan".into(), text: text.into(), redact: false })
    };
    let note = Some(save(None, "loud").await.unwrap().id);
    let origin =
        SkillOrigin { node: Some(NODE.into()), category: Some(Category::Notes), note, ..Default::default() };
    rig.model.will_say(r#"{"title": "Fan", "text": "The fan is loud."}"#);
    let view = rig.run_from(Some("write-note"), origin, json!({ "title": "Fan", "text": "loud" })).await;

    assert_eq!(rig.apply(&view).await.unwrap().filled, view.rows[0]);
    save(note, "The fan is loud.").await.unwrap();
    rig.restore_latest().await;
    assert_eq!(rig.chat.notes(None, String::new()).await.unwrap()[0].text, "loud");
}

#[tokio::test]
async fn a_written_skill_is_checked_and_shown_whole_before_it_is_saved() {
    let rig = Rig::granting(&[]).await;
    rig.put_skill("report", file("report", ""));
    let changed = file("report", "tools: [disk_status]\n");
    rig.model.will_say(&json!({ "text": file("report", "tools: [app_stop]\n") }).to_string());
    rig.model.will_say(&json!({ "text": changed }).to_string());
    let view = rig.run_skill("write-skill", "Let report see the disk").await;
    assert!(
        ["The manual of report", "Line 4: A skill cannot use"]
            .iter()
            .all(|part| rig.last_prompt().contains(part))
    );

    let from_settings = rig.settings.apply_skill_run(view.run.id.clone(), view.rows.clone());
    let (_, asked) = tokio::join!(from_settings, rig.answer(false));
    assert_eq!(asked.values[1].value, json!(changed).to_string());
    assert_eq!(rig.settings.skill_text("report".into()).await.unwrap(), file("report", ""));
    tokio::join!(rig.apply(&view), rig.answer(true)).0.unwrap();
    assert_eq!(rig.settings.skill_text("report".into()).await.unwrap(), changed);
}
