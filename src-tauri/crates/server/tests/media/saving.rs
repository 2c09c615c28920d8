use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use skerry_core::Effect;
use skerry_protocol::*;
use skerry_testkit::{BOATHOUSE, SimItem};

use crate::rig::{Rig, recording, until};

fn folder(rig: &Rig) -> PathBuf {
    let folder = rig.scratch.path().join("outer/chosen");
    fs::create_dir_all(&folder).unwrap();
    folder
}

fn files_in(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let read =
        |entry: fs::DirEntry| (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap());
    fs::read_dir(folder).unwrap().flatten().map(read).collect()
}

async fn save_where(rig: &Rig, id: SaveId, holds: impl Fn(&SaveState) -> bool) -> Save {
    let look =
        async || rig.chat.saves().await.unwrap().into_iter().find(|save| save.id == id && holds(&save.state));
    until(&rig.core, look).await
}

async fn ended(rig: &Rig, id: SaveId) -> Save {
    save_where(rig, id, |state| !matches!(state, SaveState::Running { .. })).await
}

async fn under_way(rig: &Rig, media: &MediaRef) -> SaveId {
    rig.node.limit_speed(200_000.0);
    let id = rig.core.save_into(media.clone(), folder(rig)).await.unwrap();
    save_where(rig, id, |state| matches!(state, SaveState::Running { progress } if progress.bytes > 0)).await;
    id
}

#[tokio::test]
async fn a_peers_name_neither_leaves_the_folder_nor_replaces_a_file() {
    let rig = Rig::start().await;
    rig.node.peer_shares(BOATHOUSE, SimItem::new("../../.notes.pdf", "theirs"));
    let media = rig.listed(".notes.pdf").await.media.unwrap();
    let (folder, mut effects) = (folder(&rig), rig.core.effects());
    fs::write(folder.join("notes.pdf"), "mine").unwrap();

    rig.chat.save_media(media.clone()).await.unwrap();
    let asked = Effect::ChooseSaveFolder { media: media.clone(), file_name: "notes.pdf".into() };
    assert_eq!((effects.try_recv().unwrap(), rig.chat.saves().await.unwrap()), (asked, Vec::new()));
    let saved = ended(&rig, rig.core.save_into(media, folder.clone()).await.unwrap()).await;
    rig.chat.dismiss_save(saved.id).await.unwrap();

    assert_eq!((saved.file_name.as_str(), saved.state), ("notes (2).pdf", SaveState::Saved));
    let expected = [("notes.pdf".into(), b"mine".into()), ("notes (2).pdf".into(), b"theirs".into())];
    assert_eq!(files_in(&folder), expected.into());
    assert_eq!(fs::read_dir(folder.parent().unwrap()).unwrap().count(), 1);
}

#[tokio::test]
async fn a_save_that_the_node_breaks_off_resumes_where_it_stopped() {
    let (rig, film) = (Rig::start().await, recording(3_000_000));
    let media = rig.node_file("Photos/film.mkv", &film);
    let id = under_way(&rig, &media).await;

    rig.node.go_down();
    assert!(
        matches!(ended(&rig, id).await.state, SaveState::Stopped { problem } if problem.code == ErrorCode::Offline)
    );
    let (name, start) = files_in(&folder(&rig)).pop_first().unwrap();
    assert!(name.ends_with(".part") && !start.is_empty());
    rig.node.come_up();
    rig.node.limit_speed(1e9);
    rig.chat.resume_save(id).await.unwrap();

    assert_eq!(ended(&rig, id).await.state, SaveState::Saved);
    assert!(files_in(&folder(&rig)) == [("film.mkv".into(), film)].into());
    assert_eq!(
        rig.node.requests().last().unwrap().headers["range"],
        format!("bytes={}-2999999", start.len())
    );
}

#[tokio::test]
async fn closing_media_hides_a_save_and_cancelling_leaves_nothing() {
    let rig = Rig::start().await;
    let id = under_way(&rig, &rig.node_file("Photos/film.mkv", &recording(9_000_000))).await;

    rig.set(Category::Media, Access::Closed).await;
    assert_eq!(rig.chat.saves().await.unwrap(), []);
    rig.chat.dismiss_save(id).await.unwrap();

    assert_eq!(files_in(&folder(&rig)), [].into());
}
