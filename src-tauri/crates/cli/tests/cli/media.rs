use std::fs;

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
