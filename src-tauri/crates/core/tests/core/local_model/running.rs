use std::{fs, time::Duration};

use skerry_core::Caller;

use super::*;
use crate::rig::{ask, hear, typed};

async fn with_own_file() -> Local {
    let local = Local::start().await;
    local.add_file("my model; $(id).gguf").await.unwrap();
    local
}

#[tokio::test]
async fn only_a_request_starts_the_server_on_loopback_with_a_fresh_key_that_is_kept_out_of_sight() {
    let local = with_own_file().await;
    local.rig.settings.unload_model().await.unwrap();
    assert!(local.rig.chat.model_status().await.unwrap().active.is_some());
    local.rig.settings.doctor().await.unwrap();
    assert_eq!((local.catalog().await.loaded, local.llama.starts().len()), (false, 1));

    for _ in 0..2 {
        assert_eq!(local.rig.say(QUESTION).await.text(), "I am my model; $(id).gguf.");
    }
    let [first, second] = &local.llama.starts()[..] else { panic!("{:?}", local.llama.starts()) };
    let arguments = second.arguments.join(" ");
    assert!(arguments.contains("--host 127.0.0.1") && !arguments.contains(&second.key), "{arguments}");
    assert!(second.key.len() >= 32 && second.key != first.key);
    assert!(local.catalog().await.loaded && !first.process.is_running());
}

#[tokio::test]
async fn it_is_unloaded_after_the_idle_minutes_since_the_last_request() {
    let local = with_own_file().await;
    local.set(|old| LocalModelSettings { idle_minutes: 30, ..old }).await.unwrap();
    let pass = async |minutes: u64| {
        tokio::time::pause();
        tokio::time::sleep(Duration::from_secs(minutes * 60)).await;
        tokio::time::resume();
    };
    for _ in 0..3 {
        local.rig.say(QUESTION).await.text();
        pass(20).await;
    }
    assert_eq!(local.llama.starts().len(), 1);

    pass(11).await;
    local.llama.latest().process.wait_until_gone().await;
}

#[tokio::test]
async fn it_is_restarted_after_a_crash_but_not_for_ever() {
    let local = with_own_file().await;
    local.llama.latest().process.kill();
    assert!(local.rig.say(QUESTION).await.text().starts_with("I am"));
    assert!(local.rig.say("Please crash once for me").await.text().starts_with("I am"));
    assert_eq!(local.llama.starts().len(), 3);

    assert_eq!(local.rig.say("Please crash always for me").await.error(), ErrorCode::Model);
    assert_eq!(local.llama.starts().len(), 5);
}

#[tokio::test]
async fn another_model_replaces_it_but_not_beneath_a_reply() {
    let local = with_own_file().await;
    let other = local.rig.another_core().door(Caller::CommandLine);
    let held = other.ask(ask(Place::NewChat, typed("Please hold on for me"))).await.unwrap();
    local.llama.wait_until_holding().await;

    let (added, heard) = tokio::join!(local.add_file("second.gguf"), async {
        assert_eq!(local.progress_reaches(0).await.stage, InstallStage::Loading);
        local.llama.release();
        hear(held).await
    });
    assert_eq!(heard.text(), "I am my model; $(id).gguf.");
    assert_eq!(added.unwrap().active.unwrap().model.id, "second");
    assert_eq!(local.rig.say(QUESTION).await.text(), "I am second.gguf.");
    assert_eq!(
        Vec::from_iter(local.llama.starts().iter().map(|start| start.process.is_running())),
        [false, true]
    );
}

#[tokio::test]
async fn a_file_that_is_no_working_model_is_not_added() {
    let local = Local::start().await;
    let text = local.llama.model_file("notes.gguf", "");
    fs::write(&text, "<html>").unwrap();
    for (path, code, words) in [
        (text.clone(), ErrorCode::Invalid, "not a GGUF"),
        (local.rig.core.home().path().display().to_string(), ErrorCode::Invalid, "not a GGUF"),
        ("model.gguf".to_owned(), ErrorCode::Invalid, "full path"),
        (text + ".gone", ErrorCode::NotFound, "cannot be read"),
        (local.llama.model_file("half.gguf", "damaged"), ErrorCode::Model, "not within the file bounds"),
    ] {
        assert_refused(local.rig.settings.add_model_file(path).await, code, words);
    }
    assert_eq!(local.rig.chat.model_status().await.unwrap().chain, []);
}

#[tokio::test]
async fn the_status_says_when_the_file_or_the_program_has_gone() {
    let local = Local::start().await;
    let file = local.add_file("mine.gguf").await.unwrap().active.unwrap().place;
    for (gone, words) in [(local.llama.program(), "not a program"), (file, "cannot be read")] {
        fs::remove_file(gone).unwrap();
        let status = local.rig.chat.model_status().await.unwrap();
        assert!(status.active.is_none() && status.problem.as_ref().unwrap().contains(words), "{status:?}");
    }
}
