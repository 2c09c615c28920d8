use serde_json::json;
use skerry_nodes::{App, Node, Patience, Signal};
use skerry_protocol::{AppState, Link};
use skerry_testkit::{Fault, Passage, Relay, SimApp, SimNode};

use crate::rig::{BRIEF, Follower, Rig, impatient};

async fn online(rig: &Rig, patience: Patience) -> Follower {
    let mut follower = Follower::start(Node::Archipelago(rig.next_run().with_patience(patience)));
    let first = [follower.next().await, follower.next().await, follower.next().await];
    assert_eq!(first, [Signal::Link(Link::Connecting), Signal::AppsChanged, Signal::Link(Link::Online)]);
    rig.sim.wait_for_followers(1).await;
    follower
}

async fn sees_lnd_stop(rig: &Rig, follower: &mut Follower) {
    rig.sim.edit_app("lnd", SimApp::stop);
    follower.until_apps(lnd_is_stopped).await;
}

fn lnd_is_stopped(apps: &[App]) -> bool {
    apps.iter().any(|app| app.id == "lnd" && app.state == AppState::Stopped)
}

#[tokio::test]
async fn only_real_changes_are_signalled_and_the_list_costs_no_request() {
    let rig = Rig::signed_in_to(SimNode::start_tls()).await;
    let mut follower = online(&rig, Patience::default()).await;
    rig.sim.forget_requests();

    rig.sim.republish();
    rig.sim.send_feed_frame("not JSON");
    rig.sim.edit_app("lnd", SimApp::stop);
    assert_eq!(follower.next().await, Signal::AppsChanged);
    assert!(lnd_is_stopped(&follower.node.apps().list().await.unwrap().apps));
    assert_eq!(rig.sim.requests(), []);

    rig.sim.go_down();
    assert_eq!(follower.next().await, Signal::Link(Link::Connecting));
}

#[tokio::test]
async fn it_reconnects_through_an_outage_an_expired_login_and_a_reset_revision() {
    let rig = Rig::new().await;
    let mut follower = online(&rig, Patience::default()).await;
    rig.sim.go_down();
    follower.until(Link::Offline).await;

    rig.sim.expire_logins();
    rig.sim.restart_daemon();
    follower.until(Link::Online).await;
    rig.sim.wait_for_followers(1).await;
    sees_lnd_stop(&rig, &mut follower).await;
}

#[tokio::test]
async fn a_link_that_falls_silent_is_replaced() {
    let mut rig = Rig::new().await;
    let relay = Relay::to(rig.sim.address());
    rig.reach_at([relay.address()]);
    let mut follower = online(&rig, Patience { keep_alive: BRIEF, ..impatient() }).await;
    sees_lnd_stop(&rig, &mut follower).await;

    relay.set(Passage::BlackHole);
    follower.until(Link::Connecting).await;
    relay.set(Passage::Open);
    follower.until(Link::Online).await;
    rig.sim.wait_for("/ws/db", 2).await;
}

#[tokio::test]
async fn a_patch_frame_is_answered_by_asking_for_the_state() {
    let rig = Rig::new().await;
    let mut follower = online(&rig, Patience::default()).await;
    let state = json!({ "data": { "package-data": { "lnd": { "state": "stopped" } } } });
    rig.sim.fail_once("server.get-state", Fault::Result(state));
    rig.sim.send_feed_frame(r#"{"rev":50,"patch":[{"op":"replace","path":"/package-data/lnd/state"}]}"#);
    follower.until_apps(lnd_is_stopped).await;
}

#[tokio::test]
async fn a_revoked_token_shows_as_signed_out_until_another_process_signs_in() {
    let rig = Rig::new().await;
    let mut follower = online(&rig, Patience::default()).await;
    rig.sim.revoke_device_tokens();
    rig.sim.expire_logins();
    rig.sim.restart_daemon();
    follower.until(Link::SignedOut).await;

    rig.sign_in().await.unwrap();
    assert_eq!(follower.next().await, Signal::Link(Link::Online));
    assert_eq!(rig.sim.count("auth.login"), 2);
}

#[tokio::test]
async fn a_changed_certificate_shows_on_the_link() {
    let rig = Rig::signed_in_to(SimNode::start_tls()).await;
    let mut follower = online(&rig, Patience::default()).await;
    rig.sim.forget_requests();
    rig.sim.replace_certificate();
    follower.until(Link::CertificateChanged).await;
    assert_eq!(rig.sim.requests(), []);
}

#[tokio::test]
async fn dropping_the_future_closes_the_feed() {
    let rig = Rig::new().await;
    let mut follower = online(&rig, Patience::default()).await;
    sees_lnd_stop(&rig, &mut follower).await;
    let node = follower.stop().await;
    rig.sim.wait_for_followers(0).await;

    rig.sim.remove_app("lnd");
    node.apps().list_fresh().await.unwrap();
    assert!(node.apps().list().await.unwrap().apps.iter().all(|app| app.id != "lnd"));
}
