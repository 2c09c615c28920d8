use std::time::Duration;

use parking_lot::Mutex;
use serde_json::json;
use skerry_nodes::{
    AppAction::{self, Restart, Start, Stop},
    AppControl, Node, Patience,
};
use skerry_testkit::{Failure, Fault, SimApp, Write};

use crate::rig::{AMPLE, BRIEF, Follower, Rig, apply, assert_starts, describe, impatient, quick};

/// Applies `action` to LND, which must reach the node exactly once.
async fn outcome(rig: &Rig, action: AppAction, on_step: impl Fn(&str) + Send + Sync) -> String {
    rig.sim.forget_requests();
    let outcome = apply(&rig.node, action, "lnd", on_step).await;
    assert_eq!(rig.sim.writes(), [Write::package(&format!("{action:?}").to_lowercase(), "lnd")]);
    outcome
}

async fn check(action: AppAction, prepare: impl FnOnce(&mut SimApp), expected: &str) {
    let rig = Rig::new().await;
    rig.sim.edit_app("lnd", prepare);
    assert_starts(&outcome(&rig, action, |_| {}).await, expected);
}

#[tokio::test]
async fn each_action_is_done_once_the_container_shows_it() {
    for quadlet in [false, true] {
        let rig = Rig::new().await;
        rig.sim.edit_app("lnd", |app| app.quadlet = quadlet);
        for (action, running) in
            [(Restart, true), (Stop, false), (Start, true), (Stop, false), (Restart, true)]
        {
            assert_eq!(outcome(&rig, action, |_| {}).await, "done", "{action:?}, Quadlet: {quadlet}");
            assert_eq!(rig.sim.app("lnd").running, running);
        }
    }
}

#[tokio::test]
async fn progress_follows_the_node() {
    let rig = Rig::new().await;
    rig.sim.hold_operations();
    let steps = Mutex::new(Vec::new());
    let on_step = |step: &str| {
        steps.lock().push(step.to_owned());
        rig.sim.release_operations();
    };
    assert_eq!(outcome(&rig, Restart, on_step).await, "done");
    assert_eq!(steps.into_inner(), ["LND is restarting.", "LND is up; checking that it stays up."]);
}

#[tokio::test]
async fn a_silent_failure_is_never_done() {
    let failing = |failure, running: bool, quadlet| {
        move |app: &mut SimApp| {
            (app.failure, app.quadlet) = (Some(failure), quadlet);
            if !running {
                app.stop();
            }
        }
    };
    for quadlet in [false, true] {
        tokio::join!(
            check(Restart, failing(Failure::NothingHappens, true, quadlet), "failed: LND was not restarted"),
            check(Restart, failing(Failure::LeftDown, true, quadlet), "failed: LND did not come up"),
            check(Stop, failing(Failure::NothingHappens, true, quadlet), "failed: LND did not stop"),
            check(Start, failing(Failure::NothingHappens, false, quadlet), "failed: LND did not start"),
            check(Start, failing(Failure::LeftDown, false, quadlet), "failed: LND did not come up"),
            check(Start, failing(Failure::EndsInstalled, false, quadlet), "failed: LND did not"),
        );
    }
}

#[tokio::test]
async fn without_a_start_time_only_a_restart_is_unverified() {
    let (second_shape, older_build) = (Rig::new().await, Rig::new().await);
    second_shape.sim.edit_app("lnd", |app| app.has_manifest = false);
    older_build.sim.remove_method("container-status");
    for rig in [second_shape, older_build] {
        assert_starts(&outcome(&rig, Restart, |_| {}).await, "unverified: LND is running, but");
        assert_eq!(outcome(&rig, Stop, |_| {}).await, "done");
        assert_eq!(outcome(&rig, Start, |_| {}).await, "done");
    }
}

#[tokio::test]
async fn a_start_time_that_was_unreadable_or_only_respelled_proves_no_restart() {
    let rig = Rig::new().await;
    rig.sim.fail_silently("lnd", Failure::NothingHappens);
    rig.sim.fail_once("container-status", Fault::Error("podman is busy".to_owned()));
    assert_starts(&outcome(&rig, Restart, |_| {}).await, "unverified:");

    rig.sim.edit_app("lnd", |app| app.started_at = "2026-09-01T10:15:02Z".parse().unwrap());
    let status = json!({ "state": "Running", "started_at": "2026-09-01T12:15:02+02:00" });
    rig.sim.fail_once("container-status", Fault::Result(status));
    assert_starts(&outcome(&rig, Restart, |_| {}).await, "failed: LND was not restarted");
}

#[tokio::test]
async fn an_app_that_does_not_stay_up_has_failed() {
    let rig = Rig::with(Patience { steady: AMPLE, ..quick() }).await;
    let crash: fn(&mut SimApp) = |app| app.crash(2);
    for (mishap, ending) in [(crash, " (exit code 2)."), (SimApp::start, ".")] {
        let on_step = |step: &str| {
            if step.contains("is up") {
                rig.sim.edit_app("lnd", mishap);
            }
        };
        let expected = format!("failed: LND started, but went down again at once{ending}");
        assert_starts(&outcome(&rig, Restart, on_step).await, &expected);
    }
}

#[tokio::test]
async fn a_write_whose_reply_is_lost_is_watched_and_never_sent_again() {
    let rig = Rig::with(impatient()).await;
    rig.sim.fail_once("package.restart", Fault::ReplyLost);
    assert_eq!(outcome(&rig, Restart, |_| {}).await, "done");

    let unanswered = async |fault| {
        let rig = Rig::with(impatient()).await;
        rig.sim.fail_once("package.restart", fault);
        assert_starts(&outcome(&rig, Restart, |_| {}).await, "unverified: The request was not acknowledged");
    };
    tokio::join!(
        unanswered(Fault::BackendTimeout),
        unanswered(Fault::BackendUnavailable),
        unanswered(Fault::Hang)
    );
}

#[tokio::test]
async fn a_refused_write_has_failed_and_its_reason_is_scrubbed() {
    let rig = Rig::new().await;
    for fault in [Fault::leaky_error(), Fault::ProxyRateLimit] {
        rig.sim.fail_once("package.stop", fault);
        let outcome = outcome(&rig, Stop, |_| {}).await;
        assert_starts(&outcome, "failed: Nothing was changed.");
        assert_eq!(rig.sim.secrets_in(outcome), [""; 0]);
    }
}

#[tokio::test]
async fn a_write_that_meets_a_csrf_refusal_runs_once() {
    let rig = Rig::new().await;
    // Lets the first look pass without refreshing the token.
    rig.sim.fail_once("container-status", Fault::Result(json!({ "state": "Running" })));
    rig.sim.rotate_csrf();
    assert_eq!(apply(&rig.node, Stop, "lnd", |_| {}).await, "done");
    assert_eq!((rig.sim.writes().len(), rig.sim.writes_run()), (2, vec![Write::package("stop", "lnd")]));
}

#[tokio::test]
async fn nothing_is_sent_for_an_app_that_is_gone_or_a_node_that_is_down() {
    let rig = Rig::new().await;
    let lnd = rig.app("lnd").await;
    let start = async || describe(rig.node.apply(Start, &lnd, &|_| {}).await);

    rig.sim.remove_app("lnd");
    assert_starts(&start().await, "failed: Nothing was changed. LND is no longer installed");
    rig.sim.go_down();
    assert_starts(&start().await, "failed: Nothing was changed. Could not reach the node");
    assert_eq!(rig.sim.writes(), []);
}

#[tokio::test]
async fn a_node_that_goes_away_is_waited_for_and_then_given_up_on() {
    for (outage, returns, expected) in
        [(AMPLE, true, "done"), (BRIEF, false, "unverified: Skerry lost sight of LND")]
    {
        let rig = Rig::with(Patience { outage, ..quick() }).await;
        rig.sim.hold_operations();
        let gone = Mutex::new(false);
        let on_step = |step: &str| {
            if !std::mem::replace(&mut *gone.lock(), true) {
                rig.sim.go_down();
            } else if step.contains("not answering") && returns {
                rig.sim.release_operations();
                rig.sim.come_up();
            }
        };
        assert_starts(&outcome(&rig, Restart, on_step).await, expected);
    }
}

#[tokio::test]
async fn a_feed_frame_from_before_the_write_does_not_end_the_watch() {
    let rig = Rig::new().await;
    let lnd = rig.app("lnd").await;
    let node = rig.next_run().with_patience(Patience { steady: Duration::ZERO, ..quick() });
    let follower = Follower::start(Node::Archipelago(node));
    rig.sim.wait_for_followers(1).await;
    rig.sim.hold_operations();

    let stale = json!({ "rev": 41, "data": { "package-data": { "lnd": { "state": "running" } } } });
    let node_side = async {
        rig.sim.wait_for_state("lnd", "restarting").await;
        rig.sim.send_feed_frame(&stale.to_string());
        rig.sim.wait_for("server.get-state", rig.sim.count("server.get-state") + 2).await;
        rig.sim.release_operations();
    };
    let (outcome, ()) = tokio::join!(follower.node.app_control().apply(Restart, &lnd, &|_| {}), node_side);
    assert_eq!(describe(outcome), "done");
}
