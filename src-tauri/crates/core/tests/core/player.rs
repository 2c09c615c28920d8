//! Playlists, the kept queue, and asking for something to be played.

use std::fs;

use serde_json::json;
use skerry_core::Caller;
use skerry_protocol::*;
use skerry_testkit::{Audio, SimItem};
use tempfile::TempDir;

use crate::rig::{NODE, Rig};

const HERE: &str = "This computer";

/// The node is the current one, and the music is on this computer.
async fn with_music() -> (Rig, TempDir) {
    let (rig, folder) = (Rig::desktop(&[Category::Media]).await, TempDir::new().unwrap());
    let tracks = [
        "title=Blue Train|album=Blue Train|artist=John Coltrane|tracknumber=1|genre=Jazz|replaygain_track_gain=-6.5 dB",
        "title=Locomotion|album=Blue Train|artist=John Coltrane|tracknumber=2|genre=Jazz",
        "title=Stand by Me|album=Singles|artist=The Herons|genre=Soul",
        "title=Ode to John Coltrane|album=Odes|artist=Ines|genre=Jazz",
    ];
    for (index, tags) in tracks.iter().enumerate() {
        fs::write(folder.path().join(format!("{index}.mp3")), Audio::tagged(tags).mp3()).unwrap();
    }
    rig.settings.add_folder(folder.path().to_str().unwrap().into()).await.unwrap();
    set_here(&rig, Access::Local).await;
    rig.settings.scan_music(None, false).await.unwrap();
    (rig, folder)
}

async fn set_here(rig: &Rig, access: Access) {
    rig.settings.set_access(Some(HERE.into()), vec![Category::Media], access).await.unwrap();
}

/// Says it, and returns what the window was told to play.
pub async fn played(rig: &Rig, text: &str) -> Vec<Playable> {
    let mut updates = rig.core.updates();
    let heard = rig.say(text).await;
    assert!(heard.text().starts_with("Playing "), "{text}: {}", heard.text());
    let items = std::iter::from_fn(|| updates.try_recv().ok()).find_map(|update| match update {
        Update::Play { items, .. } => Some(items),
        _ => None,
    });
    items.unwrap()
}

fn titles(items: &[Playable]) -> String {
    items.iter().map(|item| item.title.as_str()).collect::<Vec<_>>().join(", ")
}

fn shared(title: &str) -> Playable {
    Playable {
        media: MediaRef::Shared { node: NODE.into(), id: title.into() },
        kind: MediaKind::Song,
        title: title.into(),
        artist: None,
        album: None,
        file_name: format!("{title}.mp3"),
    }
}

async fn listed(rig: &Rig, id: PlaylistId) -> String {
    let items = rig.chat.playlist_items(id).await.unwrap();
    items.iter().map(|item| item.as_ref().map_or("?", |item| &item.title)).collect::<Vec<_>>().join(", ")
}

#[tokio::test]
async fn a_whole_name_plays_that_thing_and_other_words_play_what_matches() {
    let (rig, _folder) = with_music().await;
    rig.chat.create_playlist("Road trip".into(), vec![shared("a"), shared("b")]).await.unwrap();
    for (text, expected) in [
        ("play Blue Train", "Blue Train, Locomotion"),
        ("could you put on blue train by coltrane please", "Blue Train, Locomotion"),
        ("play the song Blue Train", "Blue Train"),
        ("play something by John Coltrane", "Blue Train, Locomotion"),
        ("play Stand by Me", "Stand by Me"),
        ("play The Herons", "Stand by Me"),
        ("play some jazz", "Blue Train, Locomotion, Ode to John Coltrane"),
        ("play my road trip playlist", "a, b"),
    ] {
        assert_eq!(titles(&played(&rig, text).await), expected, "{text}");
    }
    assert_eq!(rig.say("play Giant Steps").await.text(), "Found nothing matching \"Giant Steps\" to play.");

    set_here(&rig, Access::Closed).await;
    assert_eq!(rig.say("play Blue Train").await.text(), "Found nothing matching \"Blue Train\" to play.");
    rig.set(&[Category::Media], Access::Closed).await;
    assert_eq!(rig.say("play Blue Train").await.outcomes(), [Outcome::Closed]);
}

#[tokio::test]
async fn a_podcast_is_played_as_one_and_what_is_locked_is_only_shown() {
    let rig = Rig::desktop(&[Category::Media]).await;
    rig.node.put_file("Music/1.mp3", Audio::tagged("title=Solar nodes|genre=Podcast").mp3());
    rig.node.peer_shares(0, SimItem::new("Winter.Ferry.2022.mp4", "film").priced(2100));
    assert_eq!(played(&rig, "play Solar nodes").await[0].kind, MediaKind::Podcast);

    let mut updates = rig.core.updates();
    let heard = rig.say("play Winter Ferry").await;
    assert_eq!(heard.text(), "\"Winter Ferry\" costs 2,100 sats. Open it in the panel to preview or buy it.");
    let sent = std::iter::from_fn(|| updates.try_recv().ok());
    let shown: Vec<_> =
        sent.filter(|update| matches!(update, Update::Play { .. } | Update::ShowGrid { .. })).collect();
    assert_eq!(shown, [Update::ShowGrid { grid: Grid::Films, text: "Winter Ferry".into(), origin: None }]);
}

#[tokio::test]
async fn pause_and_next_need_no_grant_and_say_when_there_is_nothing_to_do() {
    let rig = Rig::desktop(&[]).await;
    assert_eq!(rig.say("pause").await.text(), "Nothing is playing.");

    rig.chat.report_player(vec![PlayerOrder::Pause]).await.unwrap();
    let mut updates = rig.core.updates();
    assert_eq!(rig.say("next").await.text(), "Nothing comes next in the queue.");
    assert_eq!(rig.say("pause the music please").await.text(), "Paused.");
    let sent = std::iter::from_fn(|| updates.try_recv().ok());
    let orders: Vec<_> = sent.filter(|update| matches!(update, Update::Player { .. })).collect();
    assert_eq!(orders, [Update::Player { order: PlayerOrder::Pause }]);
}

#[tokio::test]
async fn only_a_plain_order_reaches_the_player() {
    let rig = Rig::granting(&[Category::Media]).await;
    let order = |order| Some(ToolCall::new("player_control", json!({ "order": order })));
    for (text, expected) in [
        ("resume", order("resume")),
        ("skip this song", order("next")),
        ("play the next track", order("next")),
        ("previous track", order("previous")),
        ("stop the music", order("pause")),
        ("don't pause", None),
        ("pause in ten minutes", None),
        ("what's next", None),
        ("don't play Blue Train", None),
        ("play that one", None),
        ("play Blue Train and then restart lnd", None),
    ] {
        assert_eq!(rig.chat.match_request(None, text.into()).await.unwrap().call, expected, "{text}");
    }
    let without_windows = rig.call("media_play", json!({ "query": "Low tide" })).await;
    assert_eq!(without_windows.outcomes(), [Outcome::Failed]);
}

#[tokio::test]
async fn every_change_to_a_playlist_can_be_undone() {
    let rig = Rig::granting(&[Category::Media]).await;
    let id =
        rig.chat.create_playlist(" Road  trip ".into(), vec![shared("a"), shared("b")]).await.unwrap().id;
    let edit = async |edit| rig.chat.edit_playlist(id, edit).await;
    let first = edit(PlaylistEdit::Add { items: vec![shared("c")] }).await.unwrap();
    edit(PlaylistEdit::Move { from: 0, to: 2 }).await.unwrap();
    edit(PlaylistEdit::Remove { at: 1 }).await.unwrap();
    assert_eq!(listed(&rig, id).await, "b, a");

    let refusals = [
        (PlaylistEdit::Remove { at: 2 }, ErrorCode::NotFound),
        (PlaylistEdit::Move { from: 0, to: 2 }, ErrorCode::NotFound),
        (PlaylistEdit::Rename { name: " ".into() }, ErrorCode::Invalid),
        (PlaylistEdit::Add { items: vec![shared("x"); MAX_LIST_ITEMS - 1] }, ErrorCode::Limit),
        (PlaylistEdit::Add { items: vec![shared(&"x".repeat(9000))] }, ErrorCode::Limit),
    ];
    for (refused, code) in refusals {
        assert_eq!(edit(refused).await.unwrap_err().code, code);
    }
    assert_eq!(
        rig.chat.create_playlist("road trip".into(), vec![]).await.unwrap_err().code,
        ErrorCode::Invalid
    );
    assert_eq!(listed(&rig, id).await, "b, a");

    let last = edit(PlaylistEdit::Delete).await.unwrap();
    assert_eq!(rig.chat.playlists().await.unwrap(), []);
    let versions = rig.chat.playlist_versions().await.unwrap();
    assert_eq!((versions.len(), versions[0].version, versions[0].deleted), (4, last, true));
    assert_eq!(rig.chat.restore_playlist(first).await.unwrap().name, "Road trip");
    assert_eq!(listed(&rig, id).await, "a, b");
    rig.chat.restore_playlist(last).await.unwrap();
    assert_eq!((listed(&rig, id).await, rig.chat.playlists().await.unwrap().len()), ("b, a".into(), 1));
}

#[tokio::test]
async fn what_the_player_keeps_outlasts_a_restart_and_is_withheld_while_its_category_is_closed() {
    let (rig, _folder) = with_music().await;
    let items = [played(&rig, "play the song Blue Train").await, vec![shared("a")]].concat();
    let (track, MediaRef::Track { id }) = (items[0].media.clone(), items[0].media.clone()) else { panic!() };
    assert_eq!(rig.chat.replay_gain(id).await.unwrap().track_gain, Some(-6.5));
    let queue: Vec<_> =
        (0..).zip(items.clone()).map(|(place, item)| Queued { place, item, preview: false }).collect();
    let playback = Playback { current: Some(1), position_secs: 12.5, volume: 0.4, ..Playback::default() };
    let left = Some(ResumePoint { position_secs: 61.0, duration_secs: 900.0 });
    rig.chat.save_queue(queue.clone()).await.unwrap();
    rig.chat.save_playback(playback.clone()).await.unwrap();
    rig.chat.set_resume_point(track.clone(), left).await.unwrap();
    let playlist = rig.chat.create_playlist("Mix".into(), items).await.unwrap().id;

    let later = rig.another_core().door(Caller::ChatWindow);
    assert_eq!(later.player_state().await.unwrap(), PlayerState { queue: queue.clone(), playback });
    assert_eq!(later.resume_points(vec![track.clone(), shared("a").media]).await.unwrap(), [left, None]);

    set_here(&rig, Access::Closed).await;
    assert_eq!(later.player_state().await.unwrap().queue, queue[1..]);
    assert_eq!(later.resume_points(vec![track]).await.unwrap(), [None]);
    assert_eq!(listed(&rig, playlist).await, "?, a");
    assert_eq!(titles(&played(&rig, "play Mix").await), "a");
    rig.set(&[Category::Media], Access::Closed).await;
    assert_eq!(later.player_state().await.unwrap().queue, []);
    assert_eq!(later.playlists().await.unwrap_err().code, ErrorCode::Closed);

    set_here(&rig, Access::Local).await;
    assert_eq!(listed(&rig, playlist).await, "Blue Train, ?");
}
