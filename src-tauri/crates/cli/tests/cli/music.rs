use std::fs;

use rustix::process::Signal;
use serde_json::json;
use skerry_testkit::{Audio, TINY_PNG, eventually};
use tempfile::TempDir;

use crate::rig::Rig;

#[tokio::test]
async fn a_scanned_folder_is_listed_and_searched() {
    let (rig, folder) = (Rig::without_keyring(), TempDir::new().unwrap());
    let music = folder.path().canonicalize().unwrap();
    let tags = "title=Jóga|artist=Björk|album=Homogenic|tracknumber=2/10|discnumber=1|date=1997";
    fs::write(music.join("a.flac"), Audio::tagged(tags).lasting(5).with_picture(TINY_PNG).flac()).unwrap();
    fs::write(music.join("empty.mp3"), "").unwrap();

    let report = rig.run(&["music", "scan", music.to_str().unwrap(), "--json"]).await.exits(0).json();
    assert_eq!(
        report["places"][0]["skipped"],
        json!([{ "path": music.join("empty.mp3"), "reason": "empty" }])
    );
    let tracks = rig.run(&["music", "tracks", "--json"]).await.exits(0).json();
    let expected = json!({
        "path": music.join("a.flac"), "title": "Jóga", "artists": ["Björk"], "album": "Homogenic",
        "album_artist": "Björk", "track": 2, "disc": 1, "year": 1997, "duration_secs": 5.0,
    });
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(&tracks[0][field], value, "{field}");
    }
    assert_eq!(rig.listing(&["music", "search", "bjork", "JO"], "title").await, ["Jóga"]);
    assert_eq!(rig.listing(&["music", "search", "nothing"], "title").await, [""; 0]);
    assert_eq!(rig.listing(&["music", "albums"], "title").await, ["Homogenic"]);
    assert_eq!(rig.listing(&["music", "artists"], "name").await, ["Björk"]);

    let cover =
        rig.run(&["music", "cover", &tracks[0]["album_id"].to_string(), "--json"]).await.exits(0).json();
    assert!(fs::read(cover.as_str().unwrap()).unwrap().starts_with(b"\xff\xd8"));
    assert_eq!(rig.run(&["music", "reindex", "--json"]).await.exits(0).json()["read"], 1);
    assert_eq!(rig.run(&["music", "tracks", "--json"]).await.exits(0).json(), tracks);
}

#[tokio::test]
async fn a_library_of_several_pages_is_listed_whole_and_in_order() {
    let (rig, folder, song) = (Rig::without_keyring(), TempDir::new().unwrap(), Audio::tagged("").mp3());
    let mut paths = Vec::new();
    // A page ends in the middle of an album.
    for album in 1000..1102 {
        let album = folder.path().canonicalize().unwrap().join(format!("Album {album}"));
        fs::create_dir(&album).unwrap();
        paths.extend((1..100).map(|track| album.join(format!("{track:02} Song {track}.mp3"))));
    }
    paths.iter().for_each(|path| fs::write(path, &song).unwrap());
    assert!(paths.len() > skerry_protocol::MAX_PAGE_ITEMS as usize);
    rig.run(&["music", "scan", folder.path().to_str().unwrap()]).await.exits(0);

    assert!(json!(rig.listing(&["music", "tracks"], "path").await) == json!(paths));
}

#[tokio::test]
async fn a_playlist_is_made_changed_deleted_and_restored() {
    let (rig, folder) = (Rig::without_keyring(), TempDir::new().unwrap());
    for title in ["Ebb", "Flood"] {
        let file = Audio::tagged(&format!("title={title}|album=Sea")).mp3();
        fs::write(folder.path().join(format!("{title}.mp3")), file).unwrap();
    }
    rig.run(&["music", "scan", folder.path().to_str().unwrap()]).await.exits(0);
    assert_eq!(rig.listing(&["playlist", "add", "Tides", "sea"], "name").await, ["Tides"]);
    rig.run(&["playlist", "add", "tides", "ebb"]).await.exits(0);
    rig.run(&["playlist", "remove", "tides", "1"]).await.exits(0);
    assert_eq!(rig.listing(&["playlist", "delete", "Tides"], "name").await, [""; 0]);
    rig.run(&["playlist", "restore", "Tides"]).await.exits(0);
    assert_eq!(rig.listing(&["playlist", "show", "Tides"], "title").await, ["Flood", "Ebb"]);
}

#[tokio::test]
async fn folder_add_returns_once_the_music_is_indexed() {
    let (rig, folder) = (Rig::without_keyring(), TempDir::new().unwrap());
    fs::write(folder.path().join("Tide.mp3"), Audio::tagged("").mp3()).unwrap();
    rig.run(&["folder", "add", folder.path().to_str().unwrap()]).await.exits(0);
    assert_eq!(rig.listing(&["music", "tracks"], "title").await, ["Tide"]);
}

#[tokio::test]
async fn a_killed_scan_leaves_a_usable_index_that_the_next_completes() {
    let (rig, folder) = (Rig::without_keyring(), TempDir::new().unwrap());
    for number in 0..3000 {
        let album = folder.path().join((number / 10).to_string());
        fs::create_dir_all(&album).unwrap();
        fs::write(album.join(format!("{number}.flac")), Audio::tagged(&format!("title={number}")).flac())
            .unwrap();
    }
    let scan = ["music", "scan", folder.path().to_str().unwrap(), "--json"];
    let scanning = rig.start(&scan);
    let written = || {
        ["library.db", "library.db-wal"]
            .map(|name| fs::metadata(rig.home.join(name)).map_or(0, |file| file.len()))
    };
    eventually("more than the schema to be written", || written().iter().sum::<u64>() > 200_000).await;
    scanning.signal(Signal::KILL);

    let kept = rig.listing(&["music", "tracks"], "id").await;
    let report = rig.run(&scan).await.exits(0).json();
    assert_eq!((&report["read"], &report["places"][0]["tracks"]), (&json!(3000 - kept.len()), &json!(3000)));
    let all = rig.listing(&["music", "tracks"], "id").await;
    assert!(kept.iter().all(|id| all.contains(id)));
}
