use std::time::Duration;

use skerry_core::Effect;
use skerry_store::{Preference, Store};

use super::*;
use crate::rig::soon;

const DAY: Millis = 24 * 3600 * 1000;

async fn schedule(rig: &Rig, folder: &Path, keep: u32) -> Reply<Backups> {
    let schedule = BackupSchedule { folder: named(folder), every: BackupPeriod::Day, keep };
    rig.settings.schedule_backups(Some(schedule)).await
}

/// As if the wall clock had moved on by this much and no timer had, as in sleep.
fn pass(rig: &Rig, time: Millis) {
    let store = Store::open(&rig.config.home).unwrap();
    let earlier = store.edit_preference(Preference::BACKUPS, |record| {
        record.made.iter_mut().for_each(|file| file.made_at -= time);
        record.failure.iter_mut().for_each(|failure| failure.at -= time);
    });
    earlier.unwrap();
}

/// Paused time stands still while a file is written, so whatever was due is done by the end.
async fn run_for_minutes(rig: &Rig) -> Backups {
    tokio::time::pause();
    let _ = tokio::time::timeout(Duration::from_secs(200), rig.core.clone().keep_backed_up()).await;
    tokio::time::resume();
    rig.settings.backups().await.unwrap()
}

#[tokio::test]
async fn only_the_schedules_own_older_files_are_deleted() {
    let (rig, folder) = (Rig::granting(&[]).await, TempDir::new().unwrap());
    let by_hand = rig.settings.export_backup(named(folder.path())).await.unwrap().path;
    assert_eq!(schedule(&rig, folder.path(), 0).await.unwrap_err().code, ErrorCode::Invalid);
    assert_eq!(schedule(&rig, folder.path(), 2).await.unwrap().made.len(), 1);
    let mut kept = vec![by_hand];
    for _ in 0..2 {
        kept.push(rig.settings.back_up_now().await.unwrap().path);
    }
    let mut there: Vec<_> = folder.path().read_dir().unwrap().map(|it| named(&it.unwrap().path())).collect();
    there.sort();
    kept.sort();
    assert_eq!(there, kept);

    rig.settings.schedule_backups(None).await.unwrap();
    pass(&rig, 9 * DAY);
    assert_eq!(run_for_minutes(&rig).await.next_at, None);
    assert_eq!(folder.path().read_dir().unwrap().count(), 3);
}

#[tokio::test]
async fn one_backup_catches_up_after_sleep_or_a_clock_set_back() {
    let (rig, folder) = (Rig::granting(&[]).await, TempDir::new().unwrap());
    schedule(&rig, folder.path(), 7).await.unwrap();
    for (time, files) in [(DAY / 2, 1), (9 * DAY, 2), (-400 * DAY, 3)] {
        pass(&rig, time);
        assert_eq!(run_for_minutes(&rig).await.made.len(), files);
    }
}

#[tokio::test]
async fn a_missing_drive_is_told_once_and_tried_again() {
    let (rig, drives) = (Rig::granting(&[]).await, TempDir::new().unwrap());
    let (folder, away) = (drives.path().join("drive"), drives.path().join("away"));
    assert_eq!(schedule(&rig, &folder, 1).await.unwrap_err().code, ErrorCode::NotFound);
    assert_eq!(rig.settings.backups().await.unwrap().schedule, None);
    fs::create_dir(&folder).unwrap();
    schedule(&rig, &folder, 1).await.unwrap();

    let mut effects = rig.core.effects();
    fs::rename(&folder, &away).unwrap();
    for _ in 0..2 {
        pass(&rig, DAY);
        assert!(run_for_minutes(&rig).await.failure.unwrap().problem.message.contains("Connect its drive"));
    }
    assert!(matches!(soon(effects.recv()).await, Ok(Effect::BackupFailed(_))) && effects.is_empty());
    let checks = rig.settings.doctor().await.unwrap();
    assert!(checks.iter().any(|check| check.name == "Backups" && check.state == CheckState::Failed));

    fs::rename(&away, &folder).unwrap();
    pass(&rig, DAY / 24);
    assert_eq!((run_for_minutes(&rig).await.failure, folder.read_dir().unwrap().count()), (None, 1));
}

#[tokio::test]
async fn an_unreadable_chat_costs_an_export_that_chat_and_the_schedule_no_file() {
    let (rig, folder) = (Rig::granting(&[Category::System]).await, TempDir::new().unwrap());
    let garbled = rig.say("disk space").await.chat();
    rig.say("system status").await;
    let whole = schedule(&rig, folder.path(), 1).await.unwrap().made;
    let db = rusqlite::Connection::open(rig.config.home.path().join("skerry.db")).unwrap();
    db.execute("UPDATE messages SET sources = 'garbled' WHERE chat = ?", [&garbled.0]).unwrap();

    let salvaged = Exported::from(&rig).await.file;
    assert_eq!(salvaged.holds, BackupCounts { chats: 1, ..NOTHING });
    assert!(salvaged.remarks.concat().contains("lacks 1 chat"), "{:?}", salvaged.remarks);

    assert_eq!(rig.settings.back_up_now().await.unwrap_err().code, ErrorCode::Storage);
    assert_eq!(rig.settings.backups().await.unwrap().made, whole);
}

#[tokio::test]
async fn unreadable_notes_playlists_and_settings_do_not_keep_the_chats_from_being_exported() {
    let rig = Rig::granting(&[Category::System]).await;
    rig.say("disk space").await;
    let db = rusqlite::Connection::open(rig.config.home.path().join("skerry.db")).unwrap();
    db.execute_batch(
        "ALTER TABLE notes RENAME COLUMN changed_at TO garbled;
         ALTER TABLE playlists RENAME COLUMN items TO garbled;
         ALTER TABLE preferences RENAME COLUMN value TO garbled;",
    )
    .unwrap();

    let salvaged = Exported::from(&rig).await.file;
    assert_eq!(salvaged.holds, BackupCounts { chats: 1, ..NOTHING });
    let remarks = salvaged.remarks.concat();
    assert!(
        ["lacks notes", "lacks playlists", "lacks settings"].iter().all(|it| remarks.contains(it)),
        "{remarks}"
    );
}

#[tokio::test]
async fn a_database_that_takes_no_writes_gets_one_backup_and_not_one_a_minute() {
    let (rig, folder) = (Rig::granting(&[]).await, TempDir::new().unwrap());
    schedule(&rig, folder.path(), 7).await.unwrap();
    pass(&rig, DAY);
    let db = rusqlite::Connection::open(rig.config.home.path().join("skerry.db")).unwrap();
    db.execute_batch(
        "CREATE TRIGGER refuse BEFORE INSERT ON preferences BEGIN SELECT raise(ABORT, 'full'); END",
    )
    .unwrap();

    let mut effects = rig.core.effects();
    run_for_minutes(&rig).await;

    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
    assert!(matches!(soon(effects.recv()).await, Ok(Effect::BackupFailed(_))) && effects.is_empty());
}
