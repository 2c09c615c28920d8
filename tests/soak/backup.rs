//! The desktop app's own backups, which wait a real minute.

use std::{fs, time::Duration};

use skerry_store::{Home, Preference, Store};
use skerry_testkit::Panel;

use crate::harness::{Rig, until};

#[tokio::test]
async fn a_backup_that_was_missed_is_tried_after_the_start_and_its_failure_notified() {
    let (rig, drive) = (Rig::fresh().await, tempfile::TempDir::new().unwrap());
    rig.desk.skerry(&["backup", "schedule", drive.path().to_str().unwrap()]);
    let store = Store::open(&Home::at(rig.desk.data_folder()).unwrap()).unwrap();
    store.edit_preference(Preference::BACKUPS, |record| record.made[0].made_at = 0).unwrap();
    fs::remove_dir_all(&drive).unwrap();

    let panel = Panel::start(&rig.desk.keyring);
    let _app = rig.launch().await;
    tokio::time::sleep(Duration::from_secs(60)).await;
    let is_failure = |shown: &skerry_testkit::Notification| shown.summary == "The backup failed";
    until("the notification", async || panel.notifications().into_iter().find(is_failure)).await;
}
