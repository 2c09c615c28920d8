//! One node at several addresses, and over a bad link.

use std::time::Duration;

use skerry_nodes::{AppAction, Archipelago, Failover, Node, NodeError, Patience, System};
use skerry_protocol::{ErrorCode, Link};
use skerry_store::{Home, Store};
use skerry_testkit::{Cut, Failure, Fault, Passage, RefusingAddress, Relay, SimNode, Write};
use tempfile::TempDir;

use crate::rig::{AMPLE, BRIEF, Follower, Rig, apply, assert_says, assert_starts, impatient};

const DISK: &str = "system.disk-status";
const PROBE: &str = "auth.isSetup";
const RESTART: &str = "package.restart";

/// Only a failure moves the race on, and nothing lapses, however busy the machine is.
const STEADY: Failover = Failover { head_start: AMPLE, trusted_for: AMPLE, favoured_for: Duration::MAX };

/// A node behind two relays, which are its addresses.
async fn behind_relays(sim: SimNode) -> (Rig, [Relay; 2]) {
    let mut rig = Rig::signed_in_to(sim).await;
    let relays = [(); 2].map(|()| Relay::to(rig.sim.address()));
    rig.reach_at(relays.each_ref().map(Relay::address));
    (rig, relays)
}

fn steady(rig: &Rig) -> Archipelago {
    rig.next_run().with_failover(STEADY)
}

#[tokio::test]
async fn the_first_address_is_used_alone_while_it_works() {
    let (rig, [home, away]) = behind_relays(SimNode::start_tls()).await;
    let node = steady(&rig);
    for read in futures::future::join_all([node.disks(), node.disks()]).await {
        read.unwrap();
    }
    assert_eq!((rig.sim.targets(), away.connections()), ([PROBE, DISK, DISK].map(String::from).to_vec(), 0));
    assert!(!rig.sim.requests()[0].headers.contains_key("cookie"));

    home.set(Passage::Closed);
    node.disks().await.unwrap();
    assert_eq!(away.connections(), 1);
}

#[tokio::test]
async fn a_slow_address_is_overtaken_without_waiting_for_it_to_answer_or_fail() {
    let (rig, [home, away]) = behind_relays(SimNode::start()).await;
    home.set(Passage::Slow(Patience::default().reply / 3));
    rig.next_run().disks().await.unwrap();
    assert_eq!(rig.sim.requests().pop().unwrap().headers["host"], away.address().to_string());
}

#[tokio::test]
async fn a_black_hole_is_passed_and_later_runs_skip_it_until_its_turn_comes_again() {
    let (rig, [home, away]) = behind_relays(SimNode::start_tls()).await;
    let folder = TempDir::new().unwrap();
    let store = Store::open(&Home::at(folder.path()).unwrap()).unwrap();
    store.add_node(&rig.id, "attic", &rig.remote).unwrap();
    let records = store.nodes().unwrap();
    let run = async |failover| {
        let node = rig.next_run().with_failover(failover).remembering_in(store.clone(), rig.id.clone());
        node.disks().await.unwrap();
        (home.connections(), away.connections())
    };
    home.set(Passage::BlackHole);
    assert_eq!(run(Failover::default()).await, (1, 1));
    assert_eq!(run(STEADY).await, (1, 2));
    assert_eq!(store.nodes().unwrap(), records, "a failover must void no approval");

    home.set(Passage::Open);
    assert_eq!(run(Failover { favoured_for: Duration::ZERO, ..STEADY }).await, (2, 2));
    assert_eq!(run(STEADY).await, (3, 2));
}

#[tokio::test]
async fn the_feed_fails_over_and_goes_back_by_itself() {
    let (rig, [home, _away]) = behind_relays(SimNode::start_tls()).await;
    home.set(Passage::Closed);
    let node = rig.next_run().with_failover(Failover { favoured_for: BRIEF, ..STEADY });
    let mut follower = Follower::start(Node::Archipelago(node));
    follower.until(Link::Online).await;
    rig.sim.wait_for("/ws/db", 1).await;

    home.set(Passage::Open);
    rig.sim.wait_for("/ws/db", 2).await;
    let feed = rig.sim.requests().into_iter().rfind(|request| request.target() == "/ws/db").unwrap();
    assert_eq!(feed.headers["host"], home.address().to_string());
}

#[tokio::test]
async fn a_stranger_gets_nothing_and_counts_only_when_no_address_works() {
    let (mut rig, stranger) = (Rig::signed_in_to(SimNode::start_tls()).await, SimNode::start_tls());
    let nobody = RefusingAddress::reserve();
    rig.reach_at([nobody.address(), stranger.address(), rig.sim.address()]);
    let node = steady(&rig);
    node.disks().await.unwrap();
    assert_eq!(node.presented_fingerprint().await.unwrap(), rig.sim.fingerprint());

    rig.sim.replace_certificate();
    assert!(matches!(node.presented_fingerprint().await, Err(NodeError::CertificatesDiffer)));
    rig.sim.go_down();
    assert!(matches!(node.disks().await, Err(NodeError::CertificateChanged)));
    assert_eq!(stranger.requests(), []);
}

#[tokio::test]
async fn the_404_to_outsiders_moves_on_and_is_explained_when_nothing_else_works() {
    let (mut rig, outside) = (Rig::new().await, SimNode::start());
    outside.fail_everything(Fault::Outsider);
    rig.reach_at([outside.address(), rig.sim.address()]);
    let node = steady(&rig);
    node.disks().await.unwrap();
    assert_eq!(outside.targets(), [PROBE]);

    rig.sim.go_down();
    let error = node.disks().await.unwrap_err();
    assert_eq!(error.code(), ErrorCode::Offline);
    assert_says(error, "outside its private network");
}

#[tokio::test]
async fn a_404_to_a_get_moves_on_only_if_the_address_refuses_the_probe_too() {
    const MODELS: &str = "/aiui/api/ollama/api/tags";
    let (rig, [_home, away]) = behind_relays(SimNode::start()).await;
    let node = steady(&rig);
    rig.sim.fail_once(MODELS, Fault::Outsider);
    assert!(node.reads().models().await.is_err());
    assert_eq!((rig.sim.count(MODELS), away.connections()), (1, 0));

    rig.sim.fail_once(MODELS, Fault::Outsider);
    rig.sim.fail_once(PROBE, Fault::Outsider);
    rig.sim.fail_once(MODELS, Fault::Garbage);
    assert!(node.reads().models().await.is_err());
    assert_eq!(rig.sim.count(MODELS), 3);
    assert_ne!(away.connections(), 0);
}

#[tokio::test]
async fn a_write_moves_on_only_if_it_surely_did_not_run() {
    let (rig, [home, away]) = behind_relays(SimNode::start()).await;
    rig.sim.fail_once(RESTART, Fault::Outsider);
    assert_eq!(apply(&steady(&rig), AppAction::Restart, "lnd", |_| {}).await, "done");
    assert_eq!((rig.sim.count(RESTART), rig.sim.writes_run()), (2, vec![Write::package("restart", "lnd")]));
    assert_ne!(away.connections(), 0);

    rig.sim.forget_requests();
    home.cut_once(RESTART, Cut::MidReply);
    assert_eq!(apply(&steady(&rig), AppAction::Restart, "lnd", |_| {}).await, "done");
    assert_eq!(rig.sim.count(RESTART), 1);
}

#[tokio::test]
async fn a_read_that_is_cut_is_repeated_at_one_other_address() {
    let (rig, [home, away]) = behind_relays(SimNode::start()).await;
    home.cut_once(DISK, Cut::MidReply);
    steady(&rig).disks().await.unwrap();
    assert_eq!(rig.sim.count(DISK), 2);

    home.cut_once(DISK, Cut::MidReply);
    away.cut_once(DISK, Cut::MidReply);
    assert_says(steady(&rig).disks().await.unwrap_err(), "the connection broke");
}

/// A node at one address, behind a slow link.
async fn over_a_bad_link() -> (Rig, Relay) {
    let mut rig = Rig::new().await;
    let relay = Relay::to(rig.sim.address());
    rig.reach_at([relay.address()]);
    relay.set(Passage::Slow(Duration::from_millis(15)));
    (rig, relay)
}

#[tokio::test]
async fn over_a_slow_link_that_drops_a_read_is_sent_once_more_and_is_true_or_one_clear_error() {
    let (rig, relay) = over_a_bad_link().await;
    let (truth, node) = (rig.node.disks().await.unwrap(), rig.next_run());
    relay.cut_once(DISK, Cut::MidReply);
    assert_eq!(node.disks().await.unwrap(), truth);

    relay.drop_every(1);
    let error = node.disks().await.unwrap_err();
    assert_starts(&error.to_string(), "Could not reach the node: the connection broke. Check");
    assert_eq!(rig.sim.count(DISK), 1 + 2 + 2);
}

#[tokio::test]
async fn over_a_slow_link_that_drops_a_restart_is_sent_once_and_done_only_if_it_happened() {
    let restart = async |cut, failure: Option<Failure>| {
        let (rig, relay) = over_a_bad_link().await;
        relay.cut_once(RESTART, cut);
        failure.inspect(|&failure| rig.sim.fail_silently("lnd", failure));
        let node = rig.next_run().with_patience(impatient());
        let outcome = apply(&node, AppAction::Restart, "lnd", |_| relay.drop_every(5)).await;
        (outcome, rig.sim.count(RESTART))
    };
    let (ran, lost, failed) = tokio::join!(
        restart(Cut::MidReply, None),
        restart(Cut::MidRequest, None),
        restart(Cut::MidReply, Some(Failure::NothingHappens)),
    );
    assert_eq!((ran.0.as_str(), ran.1, lost.1, failed.1), ("done", 1, 0, 1));
    assert_starts(&lost.0, "unverified: The request was not acknowledged");
    assert_ne!(failed.0, "done");
}
