use std::fs;

use skerry_testkit::{BOATHOUSE, SimItem};
use tempfile::TempDir;

use crate::rig::Rig;

#[tokio::test]
async fn a_folders_films_are_listed_searched_and_sorted() {
    let (rig, folder) = (Rig::without_keyring(), TempDir::new().unwrap());
    for name in ["Salt.Road.2024.1080p.mkv", "Été (2019).mp4", "harbour.jpg"] {
        fs::write(folder.path().join(name), name).unwrap();
    }
    rig.run(&["folder", "add", folder.path().to_str().unwrap()]).await.exits(0);
    assert_eq!(rig.listing(&["media", "--offline"], "title").await, [""; 0]);
    assert_eq!(rig.listing(&["media"], "title").await, ["Été", "harbour", "Salt Road"]);
    assert_eq!(
        rig.listing(&["media", "--kind", "film", "--sort", "year"], "title").await,
        ["Salt Road", "Été"]
    );
    assert_eq!(rig.listing(&["media", "ete", "--offline"], "title").await, ["Été"]);
    assert_eq!(rig.listing(&["media", "--from", "peers"], "title").await, [""; 0]);
}

#[tokio::test]
async fn one_found_item_is_saved_but_bought_only_in_the_desktop() {
    let ((rig, node), folder) = (Rig::with_node().await, TempDir::new().unwrap());
    let into = folder.path().to_str().unwrap();
    node.peer_shares(BOATHOUSE, SimItem::new("Low tide.flac", "ebb"));
    node.peer_shares(BOATHOUSE, SimItem::new("High tide.flac", "flood").priced(500));
    rig.run(&["grant", "media"]).await.exits(0);

    for (words, problem) in [
        (["media", "tide", "--save", into], "2 items were found"),
        (["media", "high", "--save", into], "Buy it first"),
        (["media", "high", "tide", "--buy"], "needs the desktop app"),
    ] {
        let failed = rig.run(&words).await;
        assert!(failed.stderr.contains(problem), "{}", failed.stderr);
    }
    rig.run(&["media", "low", "tide", "--save", into]).await.exits(0);

    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    assert_eq!(fs::read(folder.path().join("Low tide.flac")).unwrap(), b"ebb");
}
