use std::fs;

use skerry_core::Caller;
use skerry_testkit::Delivery;

use super::*;

#[tokio::test]
async fn the_recommended_model_is_downloaded_answers_and_can_be_deleted() {
    let local = Local::start().await;
    let status = local.rig.settings.install_model(None).await.unwrap();
    let active = status.active.unwrap();
    assert_eq!((active.provider, active.model.id.as_str()), (Provider::LlamaServer, "wren"));
    assert_eq!(fs::read(&active.place).unwrap(), weights());
    assert_eq!(local.rig.say(QUESTION).await.text(), "I am model.gguf.");

    assert_eq!(local.install().await.unwrap().chain.len(), 1);
    assert_eq!(local.host.starts(), [0]);

    assert_eq!(local.rig.settings.delete_model("wren".into()).await.unwrap().chain, []);
    assert_eq!(local.held().await, (false, 0));
    local.llama.latest().process.wait_until_gone().await;
    assert_refused(local.rig.settings.delete_model("..".into()).await, ErrorCode::NotFound, "nothing");
}

#[tokio::test]
async fn a_cancelled_download_goes_on_where_it_stopped_and_only_one_runs_at_a_time() {
    let local = Local::start().await;
    local.host.will(Delivery::StallsAfter(100_000));
    let (cancelled, ()) = tokio::join!(local.install(), async {
        let shown = local.progress_reaches(100_000).await;
        assert_eq!((shown.stage, shown.total_bytes), (InstallStage::Downloading, WEIGHTS_BYTES as u64));
        for door in [local.rig.settings.clone(), local.rig.another_core().door(Caller::CommandLine)] {
            assert_refused(door.install_model(None).await, ErrorCode::Busy, "being set up");
        }
        local.rig.settings.cancel_installation().await.unwrap();
    });
    assert_eq!(cancelled.unwrap_err().code, ErrorCode::Cancelled);
    assert_eq!(
        (local.rig.settings.installation().await.unwrap(), local.held().await),
        (None, (false, 100_000))
    );

    local.install().await.unwrap();
    assert_eq!((local.host.starts(), local.held().await), (vec![0, 100_000], (true, WEIGHTS_BYTES)));
}

#[tokio::test]
async fn a_broken_download_goes_on_by_itself_even_if_the_host_starts_over() {
    let local = Local::start().await;
    for delivery in [Delivery::EndsAfter(1000), Delivery::EndsAfter(500), Delivery::IgnoresRange] {
        local.host.will(delivery);
    }
    local.install().await.unwrap();
    assert_eq!((local.host.starts(), local.held().await), (vec![0, 1000, 1500], (true, WEIGHTS_BYTES)));
}

#[tokio::test]
async fn a_host_that_gets_no_further_is_given_up_on() {
    let local = Local::start().await;
    local.host.will(Delivery::EndsAfter(1000));
    local.host.will(Delivery::EndsAfter(0));
    assert_refused(local.install().await, ErrorCode::Model, "the connection broke");
    local.host.will(Delivery::RedirectsForEver);
    assert_refused(local.install().await, ErrorCode::Model, "kept redirecting");
    assert_eq!(local.held().await, (false, 1000));
}

#[tokio::test]
async fn a_corrupt_or_overlong_download_is_deleted_and_never_run() {
    let local = Local::start().await;
    let mut flipped = weights();
    flipped[200_000] ^= 1;
    for served in [flipped, weights().repeat(2)] {
        local.host.put("wren.gguf", served);
        assert_refused(local.install().await, ErrorCode::Model, "not the file that the catalog names");
        assert_eq!((local.held().await, local.llama.starts().len()), ((false, 0), 0));
    }
    assert!(local.rig.settings.installation().await.unwrap().unwrap().problem.is_some());
}

#[tokio::test]
async fn a_file_that_went_bad_is_fetched_again() {
    let local = Local::start().await;
    let file = local.install().await.unwrap().active.unwrap().place;
    fs::write(&file, vec![0; WEIGHTS_BYTES]).unwrap();
    assert!(!local.held().await.0);

    local.install().await.unwrap();
    assert_eq!(fs::read(file).unwrap(), weights());
}

#[tokio::test]
async fn nothing_is_fetched_without_room_for_it() {
    let local = Local::start().await;
    let mut huge = local.wren.clone();
    huge["size_bytes"] = (1u64 << 52).into();
    local.publish(&[huge]).await;

    assert_refused(local.install().await, ErrorCode::Storage, "Make room");
    assert_eq!(local.host.starts().len(), 0);
}

#[tokio::test]
async fn a_disk_that_fills_up_midway_is_named_as_the_cause() {
    let local = Local::start().await;
    let folder = local.rig.core.home().path().join("models/wren");
    let part = folder.join(format!("{}.part", local.wren["sha256"].as_str().unwrap()));
    fs::create_dir_all(folder).and_then(|()| std::os::unix::fs::symlink("/dev/full", part)).unwrap();

    assert_refused(local.install().await, ErrorCode::Storage, "The disk is full");
    assert_eq!(local.held().await, (false, 0));
}
