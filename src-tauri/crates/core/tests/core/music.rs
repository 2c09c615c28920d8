use std::{fs, path::Path};

use serde_json::json;
use skerry_core::Door;
use skerry_protocol::*;
use skerry_testkit::{Audio, SimApp, TINY_PNG};
use tempfile::TempDir;

use crate::rig::{NODE, Rig, soon, update_where};

const SAMPLE: &str = "Music/Field recordings/01 Low tide.mp3";

fn query(text: &str) -> MusicQuery {
    MusicQuery { node: None, text: text.into(), order: None, offset: 0, limit: 100 }
}

async fn tracks(door: &Door) -> Vec<Track> {
    door.music_tracks(query(""), None).await.unwrap().items
}

async fn titles(door: &Door) -> Vec<String> {
    tracks(door).await.into_iter().map(|track| track.title).collect()
}

fn put(folder: &Path, name: &str, tags: &str) {
    fs::create_dir_all(folder).unwrap();
    fs::write(folder.join(name), Audio::tagged(tags).named(name)).unwrap();
}

async fn add(rig: &Rig, folder: &Path) {
    rig.settings.add_folder(folder.to_str().unwrap().into()).await.unwrap();
}

/// The lengths of the ranges that were asked of File Browser.
fn ranges(rig: &Rig) -> Vec<usize> {
    let reads = rig.node.requests().into_iter().filter(|request| request.path.contains("/api/raw/"));
    let length = |range: &str| {
        let (first, last) = range.strip_prefix("bytes=").unwrap().split_once('-').unwrap();
        last.parse::<usize>().unwrap() + 1 - first.parse::<usize>().unwrap()
    };
    reads.map(|request| length(&request.headers["range"])).collect()
}

#[tokio::test]
async fn a_nodes_index_is_filled_in_by_small_ranges_and_only_once() {
    let rig = Rig::granting(&[Category::Media]).await;
    let mut picture = TINY_PNG.to_vec();
    picture.resize(500_000, 0);
    let file = Audio::tagged("title=Swell|genre=Ambient").with_picture(&picture).lasting(300).mp3();
    rig.node.remove_file(SAMPLE);
    rig.node.put_file("Music/Sea #1/a.mp3", &file);
    rig.node
        .index_track("Music/Sea #1/a.mp3", json!({ "artist": "Ines", "album": "Sea", "duration_secs": 300 }));
    rig.node.index_track("Music/deleted since.mp3", json!({}));

    assert_eq!(rig.settings.scan_music(None, false).await.unwrap().read, 1);
    let [track] = &tracks(&rig.chat).await[..] else { panic!("not one track") };
    assert_eq!((track.title.as_str(), track.album.as_str(), track.node.as_str()), ("Swell", "Sea", NODE));
    assert_eq!((&track.genres[..], track.duration_secs), (&["Ambient".to_owned()][..], Some(300.0)));
    assert!(ranges(&rig).iter().sum::<usize>() < 100_000, "{:?}", ranges(&rig));

    assert!(rig.settings.album_cover(track.album_id).await.unwrap().is_some());
    assert!(ranges(&rig).iter().sum::<usize>() < file.len() / 3, "{:?}", ranges(&rig));
    rig.node.forget_requests();
    assert_eq!(rig.settings.scan_music(None, false).await.unwrap().read, 0);
    assert!(rig.settings.album_cover(track.album_id).await.unwrap().is_some());
    assert_eq!(ranges(&rig), [0; 0]);
}

#[tokio::test]
async fn an_older_node_is_read_through_file_browser_and_one_without_it_from_its_index() {
    let old = Rig::granting(&[Category::Media]).await;
    ["music.list-tracks", "content.owned-list"].into_iter().for_each(|method| old.node.remove_method(method));
    old.settings.scan_music(None, false).await.unwrap();
    assert_eq!(titles(&old.chat).await, ["Low tide"]);

    let bare = Rig::granting(&[Category::Media]).await;
    bare.node.edit_app("filebrowser", SimApp::stop);
    bare.node.index_track(SAMPLE, json!({ "title": "From the index" }));
    bare.settings.scan_music(None, false).await.unwrap();
    assert_eq!(titles(&bare.chat).await, ["From the index"]);
}

#[tokio::test]
async fn an_offline_node_keeps_its_tracks_as_unavailable() {
    let rig = Rig::granting(&[Category::Media]).await;
    rig.settings.scan_music(None, false).await.unwrap();
    let before = tracks(&rig.chat).await;
    rig.node.go_down();
    let heard = rig.call("media_search", json!({ "kind": "song" })).await;
    assert!(heard.text().starts_with("Found 1 song on attic. Some music is out of reach."), "{heard:?}");
    assert_eq!(tracks(&rig.chat).await, [Track { available: false, ..before[0].clone() }]);
    rig.node.come_up();
    rig.settings.scan_music(None, false).await.unwrap();
    assert_eq!(tracks(&rig.chat).await, before);
}

#[tokio::test]
async fn purchased_audio_is_listed_once_and_without_its_seller() {
    let rig = Rig::granting(&[Category::Media]).await;
    let copied = Audio::tagged("title=Copied|artist=B").mp3();
    rig.node.put_purchase("Music/bought.flac", Audio::tagged("title=Bought|artist=A|album=Shop").flac());
    rig.node.put_purchase("copied.mp3", &copied);
    rig.node.put_file("Music/copied.mp3", &copied);
    rig.node.put_purchase("film.mp4", "a film");
    rig.settings.scan_music(None, false).await.unwrap();
    assert_eq!(titles(&rig.chat).await, ["Bought", "Copied", "Low tide"]);
    let source = tracks(&rig.settings).await.remove(0).sources.remove(0);
    assert_eq!((source.origin, source.path.as_str()), (MusicOrigin::Purchase, "Purchases/bought.flac"));
}

#[tokio::test]
async fn closed_media_is_neither_fetched_nor_shown() {
    let (rig, folder) = (Rig::granting(&[]).await, TempDir::new().unwrap());
    put(folder.path(), "a.mp3", "title=Mine");
    add(&rig, folder.path()).await;
    rig.node.forget_requests();
    rig.settings.scan_music(None, false).await.unwrap();
    assert_eq!(rig.call("media_search", json!({})).await.outcomes(), [Outcome::Closed]);
    assert_eq!(rig.node.targets(), [""; 0]);
    assert_eq!(rig.chat.music_tracks(query(""), None).await.unwrap_err().code, ErrorCode::Closed);

    rig.set(&[Category::Media], Access::Local).await;
    rig.settings.scan_music(None, false).await.unwrap();
    assert_eq!(titles(&rig.chat).await, ["Low tide"]);
    rig.set(&[Category::Media], Access::Closed).await;
    assert_eq!(titles(&rig.settings).await, ["Mine"]);
}

#[tokio::test]
async fn asking_for_music_gives_a_card_with_secrets_scrubbed() {
    let rig = Rig::granting(&[Category::Media]).await;
    rig.node.put_file("Music/x.mp3", Audio::tagged("title=password: Wt6rK9pXc2LmQ7|artist=Ines Varga").mp3());
    let heard = rig.say("find songs by varga").await;
    assert_eq!(heard.text(), "Found 2 songs matching \"varga\" on attic.");
    let items = heard.items();
    assert_eq!((items[0].title.as_str(), items[0].value.as_deref()), ("Low tide", Some("0:26")));
    assert_eq!(items[1].title, "password: [redacted]");
    assert!(titles(&rig.chat).await.contains(&items[1].title));
    assert_eq!(rig.say("show my albums").await.text(), "Found 2 albums on attic.");
    assert_eq!(rig.model.chats().len(), 0);
}

#[tokio::test]
async fn nested_and_removed_folders_list_each_track_once_or_not_at_all() {
    let (rig, outer) = (Rig::granting(&[]).await, TempDir::new().unwrap());
    let inner = outer.path().join("Jazz");
    put(&inner, "a.mp3", "title=Blue");
    add(&rig, outer.path()).await;
    rig.settings.scan_music(None, false).await.unwrap();
    let id = tracks(&rig.settings).await[0].id;
    add(&rig, &inner).await;
    rig.settings.scan_music(None, false).await.unwrap();
    assert_eq!(tracks(&rig.settings).await.iter().map(|track| track.id).collect::<Vec<_>>(), [id]);
    rig.settings.remove_folder("Jazz".into()).await.unwrap();
    assert_eq!(tracks(&rig.settings).await, []);
}

#[tokio::test]
async fn the_desktop_notices_new_folders_and_new_files_by_itself() {
    let (rig, folder) = (Rig::desktop(&[]).await, TempDir::new().unwrap());
    let mut updates = rig.core.updates();
    tokio::spawn(rig.core.clone().keep_music_fresh());
    rig.settings.scan_music(None, false).await.unwrap();
    assert!(!rig.core.home().path().join("library.db").exists());

    put(folder.path(), "a.mp3", "title=First");
    add(&rig, folder.path()).await;
    let mut until = async |wanted: &[&str]| {
        while titles(&rig.settings).await != wanted {
            update_where(&mut updates, |update| *update == Update::Music).await;
        }
    };
    until(&["First"]).await;
    put(folder.path(), "b.flac", "title=Second");
    until(&["First", "Second"]).await;
}

#[tokio::test]
async fn with_no_desktop_a_search_stops_rescanning_until_a_file_changes() {
    let (rig, folder) = (Rig::granting(&[]).await, TempDir::new().unwrap());
    put(folder.path(), "a.mp3", "title=First");
    add(&rig, folder.path()).await;
    rig.settings.use_node("This computer".into()).await.unwrap();
    rig.set(&[Category::Media], Access::Local).await;
    let search = async || rig.call("media_search", json!({ "kind": "song" })).await.text().to_owned();
    // The second starts the watcher.
    for _ in 0..2 {
        assert_eq!(search().await, "Found 1 song on this computer.");
    }

    let scanner = fs::File::open(rig.core.home().path().join("scanner.lock")).unwrap();
    scanner.lock().unwrap();
    assert_eq!(search().await, "Found 1 song on this computer.");
    scanner.unlock().unwrap();

    put(folder.path(), "b.mp3", "title=Second");
    soon(async { while search().await != "Found 2 songs on this computer." {} }).await;
}
