//! A node that floods, crawls or flaps.

use std::time::{Duration, Instant};

use skerry_testkit::{Fault, Panel, SimApp};
use tokio::time::sleep;

use super::{QUICKLY, capped_desktop, run};
use crate::harness::{Rig, until};

#[tokio::test]
async fn a_reply_that_floods_or_crawls_is_refused_at_its_limit() {
    flood(&Rig::granting(&["system", "bitcoin", "files"]).await).await;
}

#[tokio::test]
async fn the_desktop_refuses_the_same_replies() {
    let rig = Rig::granting(&["system", "bitcoin", "files"]).await;
    let app = capped_desktop(&rig).await;
    flood(&rig).await;
    assert!(app.end_with("TERM").await.success());
}

async fn flood(rig: &Rig) {
    for (fault, tool, limit) in [
        (Fault::Endless, "disk_status", "larger than 64 MiB"),
        (Fault::Endless, "bitcoin_status", "larger than 8 MiB"),
        // 60 MB on the wire, and over 2 GB if parsed.
        (Fault::Zeros(30_000_000), "disk_status", "over 2 million values"),
        (Fault::Zeros(4_000_000), "bitcoin_status", "over 2 million values"),
        (Fault::Garbage, "files_list", "made no sense"),
    ] {
        rig.node.fail_everything(fault);
        run(rig, &["call", tool]).await.says(1, limit).within(QUICKLY);
    }
    rig.node.fail_everything(Fault::Crawl);
    run(rig, &["call", "disk_status"]).await.says(1, "no answer came within 10 s").within(2 * QUICKLY);

    rig.node.clear_faults();
    run(rig, &["call", "disk_status"]).await.says(0, "free");
}

#[tokio::test]
async fn a_node_that_flaps_is_neither_hammered_nor_reported_and_is_followed_again() {
    let rig = Rig::granting(&["apps"]).await;
    let panel = Panel::start(&rig.desk.keyring);
    let _app = rig.launch_with("--hidden", None).await;
    let (mut random, started) = (fastrand::Rng::with_seed(3), Instant::now());
    rig.node.forget_requests();

    const ROUNDS: usize = 40;
    let mut codes = Vec::new();
    for _ in 0..ROUNDS {
        let flap = async {
            sleep(Duration::from_millis(random.u64(..300))).await;
            match random.u8(..5) {
                0 => rig.node.go_down(),
                1 => rig.node.fail_everything(Fault::BackendUnavailable),
                2 => rig.node.fail_everything(Fault::Garbage),
                3 => rig.node.expire_logins(),
                _ => rig.node.restart_daemon(),
            }
            sleep(Duration::from_millis(random.u64(..400))).await;
        };
        let (ran, ()) = tokio::join!(run(&rig, &["call", "app_logs", r#"{"app": "lnd"}"#]), flap);
        codes.push(ran.within(QUICKLY).code);
        if random.bool() {
            rig.node.clear_faults();
            rig.node.come_up();
        }
    }
    codes.sort();
    codes.dedup();
    assert_eq!(codes, [Some(0), Some(1)]);
    assert!(rig.node.requests().len() < 4 * ROUNDS + 4 * started.elapsed().as_secs() as usize);
    assert!(rig.node.count("auth.login") <= ROUNDS / 2);

    rig.node.clear_faults();
    rig.node.come_up();
    rig.node.wait_for_followers(1).await;
    assert!(panel.notifications().is_empty());
    rig.node.edit_app("immich", |immich: &mut SimApp| immich.crash(2));
    let told = until("a notification", async || panel.notifications().pop()).await;
    assert_eq!((told.summary.as_str(), rig.node.writes()), ("Immich crashed on attic", vec![]));
}

#[tokio::test]
async fn a_frame_past_the_limits_ends_the_feed_and_the_next_feed_works() {
    let rig = Rig::granting(&["apps"]).await;
    let _panel = Panel::start(&rig.desk.keyring);
    let _app = capped_desktop(&rig).await;
    rig.node.wait_for_followers(1).await;
    for frame in [" ".repeat((64 << 20) + 1), format!("[{}0]", "0,".repeat(2_000_000))] {
        rig.node.forget_requests();
        rig.node.send_feed_frame(&frame);
        rig.node.wait_for("/ws/db", 1).await;
        until("the feed", async || run(&rig, &["watch"]).await.printed.contains("No problem").then_some(()))
            .await;
        rig.node.wait_for_followers(1).await;
    }
}
