use futures::future::join_all;
use skerry_nodes::{NodeError, System};
use skerry_protocol::ErrorCode;
use skerry_testkit::{Fault, SimNode};

use crate::rig::{Rig, assert_says};

const DISK: &str = "system.disk-status";

/// The requests that a new process needs for one read.
async fn next_run_sends(rig: &Rig) -> Vec<String> {
    rig.sim.forget_requests();
    rig.next_run().disks().await.unwrap();
    rig.sim.targets()
}

#[tokio::test]
async fn a_new_process_needs_one_request_and_leaves_the_keyring_alone() {
    let rig = Rig::new().await;
    // A rewrite would drop the space.
    let marked = format!("{} ", rig.entry().await.unwrap());
    rig.secrets.set(&rig.entry_name(), marked.clone().into()).await.unwrap();

    assert_eq!(next_run_sends(&rig).await, [DISK]);
    assert_eq!(rig.entry().await, Some(marked));
}

#[tokio::test]
async fn a_session_that_the_remember_cookie_revives_is_kept() {
    let rig = Rig::new().await;
    rig.sim.expire_sessions();
    assert_eq!(next_run_sends(&rig).await, [DISK]);
    assert_eq!(next_run_sends(&rig).await, [DISK]);
    assert_eq!(rig.sim.live_sessions(), 1);
}

#[tokio::test]
async fn an_expired_login_is_renewed_with_the_token_and_kept() {
    let rig = Rig::new().await;
    rig.sim.expire_logins();
    assert_eq!(next_run_sends(&rig).await, [DISK, "auth.login", DISK]);
    assert_eq!(next_run_sends(&rig).await, [DISK]);
}

#[tokio::test]
async fn a_csrf_refusal_is_retried_with_the_fresh_cookie_or_else_a_new_login() {
    let rig = Rig::new().await;
    rig.sim.rotate_csrf();
    assert_eq!(next_run_sends(&rig).await, [DISK, DISK]);
    assert_eq!(next_run_sends(&rig).await, [DISK]);

    rig.sim.refuse_csrf_without_cookie();
    rig.sim.rotate_csrf();
    assert_eq!(next_run_sends(&rig).await, [DISK, "auth.login", DISK]);
}

#[tokio::test]
async fn callers_share_one_renewal() {
    let rig = Rig::new().await;
    rig.sim.expire_logins();
    let results = join_all((0..8).map(|_| rig.node.disks())).await;
    assert!(results.iter().all(Result::is_ok));
    assert_eq!(rig.sim.count("auth.login"), 1);
}

#[tokio::test]
async fn a_revoked_token_is_tried_once_across_processes_and_a_new_sign_in_is_noticed() {
    let rig = Rig::new().await;
    let other = rig.next_run();
    other.disks().await.unwrap();
    rig.sim.revoke_device_tokens();
    rig.sim.expire_logins();

    for _ in 0..6 {
        for node in [&other, &rig.next_run()] {
            assert_says(node.disks().await.unwrap_err(), "`skerry node login NAME`");
        }
    }
    assert_eq!(rig.sim.count("auth.login"), 1);

    rig.sign_in().await.unwrap();
    other.disks().await.unwrap();
}

#[tokio::test]
async fn a_renewal_that_the_node_cannot_serve_does_not_sign_out() {
    let rig = Rig::new().await;
    rig.sim.expire_logins();
    rig.sim.fail_once("auth.login", Fault::RateLimit);
    assert!(matches!(rig.node.disks().await, Err(NodeError::TooManySignIns)));
    rig.node.disks().await.unwrap();
}

#[tokio::test]
async fn an_older_process_neither_overwrites_a_new_token_nor_revives_a_removed_entry() {
    let rig = Rig::new().await;
    let older = rig.next_run();
    older.disks().await.unwrap();

    rig.sign_in().await.unwrap();
    let newer = rig.entry().await;
    rig.sim.expire_sessions();
    older.disks().await.unwrap();
    assert_eq!(rig.entry().await, newer);

    rig.node.forget().await.unwrap();
    rig.sim.expire_sessions();
    older.disks().await.unwrap();
    assert_eq!(rig.entry().await, None);
}

#[tokio::test]
async fn a_damaged_keyring_entry_is_cured_by_signing_in() {
    let rig = Rig::new().await;
    rig.secrets.set(&rig.entry_name(), "{".into()).await.unwrap();
    assert!(matches!(rig.next_run().disks().await, Err(NodeError::SignedOut)));
    rig.sign_in().await.unwrap();
    assert_eq!(next_run_sends(&rig).await, [DISK]);
}

#[tokio::test]
async fn a_changed_certificate_stops_everything_until_it_is_pinned() {
    let mut rig = Rig::signed_in_to(SimNode::start_tls()).await;
    rig.sim.replace_certificate();

    let node = rig.next_run();
    assert_says(node.disks().await.unwrap_err(), "`skerry node trust NAME`");
    assert_eq!(node.sign_out().await.unwrap_err().code(), ErrorCode::CertificateChanged);
    assert_eq!(node.presented_fingerprint().await.unwrap(), rig.sim.fingerprint());
    assert_eq!(rig.sim.requests(), []);

    rig.remote.fingerprint = Some(rig.sim.fingerprint());
    assert_eq!(next_run_sends(&rig).await, [DISK]);
}

#[tokio::test]
async fn a_pinned_node_never_falls_back_to_plain_http() {
    let rig = Rig::signed_in_to(SimNode::start_tls()).await;
    rig.sim.serve_plain_http();
    assert_says(rig.next_run().disks().await.unwrap_err(), "TLS handshake failed");
    assert_eq!(rig.sim.requests(), []);
}
