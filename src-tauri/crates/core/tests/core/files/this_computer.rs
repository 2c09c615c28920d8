//! What a picked folder must keep out of reach.
#![cfg(unix)]

use std::{os::unix::fs::symlink, process::Command};

use skerry_core::{Caller, Config, Core, Home, Host, Secrets};
use skerry_testkit::RefusingAddress;

use super::*;

#[tokio::test]
async fn a_link_works_inside_its_folder_and_never_leads_out() {
    let shelf = Shelf::on_this_computer().await;
    shelf.put("real/kept.txt", "inside");
    shelf.put("../beside/kept.txt", "outside");
    let outside = shelf.on_disk("../beside").canonicalize().unwrap();
    for (target, link) in [
        ("real".into(), "folder"),
        ("real/kept.txt".into(), "file"),
        ("..".into(), "real/top"),
        ("../beside".into(), "out"),
        (outside.clone(), "out-absolute"),
        (outside.join("kept.txt"), "out-kept.txt"),
        ("out/kept.txt".into(), "out-in-two"),
        ("loop".into(), "loop"),
    ] {
        symlink::<PathBuf, _>(target, shelf.on_disk(link)).unwrap();
    }

    assert_eq!(titles(&shelf.list("Shelf").await), ["folder", "real", "file"]);
    for path in ["folder/kept.txt", "file", "real/top/file"] {
        assert_eq!(content(&shelf.read(&format!("Shelf/{path}")).await), "inside");
    }
    for path in ["out/kept.txt", "out-absolute/kept.txt", "out-kept.txt", "out-in-two", "loop"] {
        assert_says(&shelf.read(&format!("Shelf/{path}")).await, Outcome::Invalid, "There is no");
    }
    let absolute = outside.join("kept.txt").display().to_string();
    assert_says(&shelf.read(&absolute).await, Outcome::Invalid, "in the top folder");
    assert_eq!(titles(&shelf.search("kept").await), ["kept.txt"]);
}

#[tokio::test]
async fn a_picked_folder_that_is_gone_or_has_become_a_link_is_not_opened() {
    let shelf = Shelf::on_this_computer().await;
    shelf.put("../beside/kept.txt", "outside");
    let picked = shelf.on_disk("").canonicalize().unwrap();
    fs::remove_dir(&picked).unwrap();
    assert_says(&shelf.list("Shelf").await, Outcome::Failed, "has moved");
    symlink("beside", &picked).unwrap();
    assert_says(&shelf.read("Shelf/kept.txt").await, Outcome::Failed, "has moved");
    assert_says(&shelf.search("kept").await, Outcome::Ok, "nothing on this computer");
    assert_says(&shelf.search("kept").await, Outcome::Ok, "could not be read");
}

#[tokio::test]
async fn the_data_folder_and_keyrings_stay_hidden_inside_a_picked_folder() {
    let mut shelf = Shelf::on_this_computer().await;
    let nowhere = RefusingAddress::reserve();
    let core = Core::open(Config {
        home: Home::at(shelf.on_disk("share/data")).unwrap(),
        host: Host::CommandLine,
        secrets: Secrets::in_memory(),
        docker_host: Some(nowhere.docker_host()),
        ollama_host: Some(shelf.model.url()),
    })
    .unwrap();
    (shelf.rig.chat, shelf.rig.settings) = (core.door(Caller::ChatWindow), core.door(Caller::SettingsWindow));
    shelf.set(&[Category::Files], Access::Local).await;
    shelf.settings.add_folder(shelf.on_disk("").display().to_string()).await.unwrap();
    for path in ["share/data/private.txt", "share/keyrings/private.txt", "private.kwl", "share/open.txt"] {
        shelf.put(path, "text");
    }
    symlink("share/data", shelf.on_disk("to-data")).unwrap();
    symlink("share/data/private.txt", shelf.on_disk("private-link")).unwrap();
    symlink("share/keyrings/private.txt", shelf.on_disk("private-key")).unwrap();
    fs::hard_link(shelf.on_disk("share/data/private.txt"), shelf.on_disk("private-twin")).unwrap();

    assert_eq!(titles(&shelf.list("Shelf").await), ["share"]);
    assert_eq!(titles(&shelf.list("Shelf/share").await), ["open.txt"]);
    assert_eq!(
        shelf.search("private").await.text(),
        "Found nothing on this computer with \"private\" in the name or the text."
    );
    for path in [
        "share/data/private.txt",
        "share/DATA/skerry.db",
        "share/keyrings/private.txt",
        "to-data/private.txt",
        "private.kwl",
        "private-link",
        "private-key",
        "private-twin",
    ] {
        assert_says(&shelf.read(&format!("Shelf/{path}")).await, Outcome::Invalid, "There is no");
    }
    for path in ["share/data", "share/data/running", "to-data", "share/keyrings"] {
        let refusal = shelf.settings.add_folder(shelf.on_disk(path).display().to_string()).await.unwrap_err();
        assert!(refusal.message.contains("never shows"), "{refusal}");
    }
}

#[tokio::test]
async fn a_pipe_is_listed_but_never_opened() {
    let shelf = Shelf::on_this_computer().await;
    assert_says(&shelf.list("Shelf").await, Outcome::Ok, "is empty");
    assert!(Command::new("mkfifo").arg(shelf.on_disk("pipe")).status().unwrap().success());
    assert_eq!(shelf.list("Shelf").await.items()[0].actions, []);
    assert_says(&shelf.read("Shelf/pipe").await, Outcome::Invalid, "not an ordinary file");
}
