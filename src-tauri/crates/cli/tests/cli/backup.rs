//! Moving to another computer, and the schedule.

use std::{fs, os::unix::fs::PermissionsExt};

use crate::rig::Rig;

#[tokio::test]
async fn a_backup_moves_chats_to_another_computer() {
    let ((old, _node), new) = (Rig::with_node().await, Rig::without_keyring());
    old.run(&["ask", "disk space"]).await.exits(0);
    let file = old.keyring.home().join("my backup.gz");
    let path = file.to_str().unwrap();
    old.run(&["backup", "export", path]).await.exits(0).says("Wrote 1 chat, 0 notes");
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o077, 0);
    old.run(&["backup", "export", path]).await.exits(2).says("is there already");

    new.run(&["backup", "import", path, "--dry-run"]).await.exits(0).says("attic waits for a node");
    assert_eq!(new.listing(&["chats", "list"], "id").await.len(), 0);
    new.run(&["backup", "import", path, "--map", "loft=attic"]).await.exits(2).says("Choose from \"attic\"");
    new.run(&["backup", "import", path]).await.exits(0).says("Added 1 chat").says("Add the node attic");
    assert_eq!(new.latest_chat().await, old.latest_chat().await);
    assert_eq!(new.run(&["backup", "import", path, "--json"]).await.exits(0).json()["added"]["chats"], 0);
}

#[tokio::test]
async fn a_failed_backup_shows_in_the_exit_code_until_one_succeeds() {
    let rig = Rig::without_keyring();
    let folder = rig.keyring.home().join("drive");
    fs::create_dir(&folder).unwrap();
    let schedule = ["backup", "schedule", folder.to_str().unwrap(), "--every", "week", "--keep", "2"];
    rig.run(&schedule).await.exits(0).says("Every week").says(".jsonl.gz");

    fs::remove_dir_all(&folder).unwrap();
    rig.run(&["backup", "now"]).await.exits(2).says("Connect its drive");
    rig.run(&["backup"]).await.exits(1).says("Failed at");
    fs::create_dir(&folder).unwrap();
    rig.run(&["backup", "now"]).await.exits(0);
    rig.run(&["backup"]).await.exits(0);
    rig.run(&["backup", "off"]).await.exits(0).says("No schedule");
}
