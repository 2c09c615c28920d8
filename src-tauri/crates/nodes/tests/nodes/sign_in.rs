use skerry_nodes::NodeError;
use skerry_protocol::ErrorCode;
use skerry_testkit::{Fault, SimNode};

use crate::rig::{Rig, assert_says, login};

#[tokio::test]
async fn the_password_buys_a_device_token_and_is_not_kept() {
    let rig = Rig::signed_out(SimNode::start_tls()).await;
    assert!(matches!(rig.node.check().await, Err(NodeError::SignedOut)));

    rig.sign_in().await.unwrap();

    assert_eq!(rig.node.check().await.unwrap(), "1.8.0");
    let entry = rig.entry().await.unwrap();
    assert!(entry.contains(&rig.sim.device_tokens()[0]) && !entry.contains(rig.sim.password()));
    assert_eq!(rig.sim.requests().iter().filter(|sent| sent.body.contains(rig.sim.password())).count(), 1);
}

#[tokio::test]
async fn signing_in_again_replaces_the_token_and_another_computer_gets_its_own() {
    let first = Rig::new().await;
    let names = first.sim.device_tokens();
    first.sign_in().await.unwrap();
    assert_eq!(first.sim.device_tokens(), names);

    let second = Rig::signed_in_to(first.sim).await;
    assert_eq!(second.sim.device_tokens().len(), 2);
}

#[tokio::test]
async fn wrong_passwords_keep_nothing_and_end_in_the_limiter() {
    let rig = Rig::signed_out(SimNode::start()).await;
    assert!(matches!(rig.node.sign_in(&login("", None)).await, Err(NodeError::EmptyPassword)));
    for _ in 0..5 {
        assert!(matches!(rig.node.sign_in(&login("guess", None)).await, Err(NodeError::WrongPassword)));
    }
    assert!(matches!(rig.sign_in().await, Err(NodeError::TooManySignIns)));
    assert_eq!(rig.entry().await, None);
}

#[tokio::test]
async fn a_second_factor_is_asked_for_and_may_be_a_totp_or_a_backup_code() {
    let rig = Rig::signed_out(SimNode::start()).await;
    rig.sim.require_totp();
    let attempt = async |code: Option<&str>| {
        rig.node.sign_in(&login(rig.sim.password(), code)).await.map_err(|error| error.code())
    };
    assert_eq!(attempt(None).await, Err(ErrorCode::NeedsCode));
    assert_eq!(attempt(Some(" ")).await, Err(ErrorCode::NeedsCode));
    assert_eq!(attempt(Some("000000")).await, Err(ErrorCode::WrongCode));
    assert_eq!(attempt(Some("not-a-code")).await, Err(ErrorCode::WrongCode));
    assert_eq!(rig.entry().await, None);

    let totp = rig.sim.totp_code();
    assert_eq!(attempt(Some(&format!(" {} {} ", &totp[..3], &totp[3..]))).await, Ok(()));
    assert_eq!(attempt(Some(&totp)).await, Err(ErrorCode::WrongCode));
    assert_eq!(attempt(Some(&rig.sim.backup_code())).await, Ok(()));

    rig.sim.expire_logins();
    rig.next_run().check().await.expect("the token needs no code");
}

#[tokio::test]
async fn a_node_that_cannot_sign_in_says_why_without_echoing_the_password() {
    let rig = Rig::signed_out(SimNode::start()).await;
    rig.sim.fail_once("auth.login", Fault::SignInUnavailable);
    assert_says(rig.sign_in().await.unwrap_err(), "Sign-in temporarily unavailable");

    rig.sim.fail_once("auth.login", Fault::Error(format!("Invalid input {}", rig.sim.password())));
    assert_says(rig.sign_in().await.unwrap_err(), "\"Invalid input …\"");

    rig.sim.fill_device_tokens();
    assert!(matches!(rig.sign_in().await, Err(NodeError::NoDeviceToken)));
    assert_eq!(rig.entry().await, None);
}

#[tokio::test]
async fn signing_out_leaves_nothing_at_the_node_or_in_the_keyring() {
    let rig = Rig::new().await;
    rig.sim.expire_logins();
    rig.node.sign_out().await.unwrap();
    assert_eq!((rig.sim.device_tokens(), rig.sim.live_sessions(), rig.entry().await), (vec![], 0, None));
    assert!(matches!(rig.node.check().await, Err(NodeError::SignedOut)));
}

#[tokio::test]
async fn signing_out_with_a_dead_token_succeeds() {
    let rig = Rig::new().await;
    rig.sim.revoke_device_tokens();
    rig.sim.expire_logins();
    rig.node.sign_out().await.unwrap();
    assert_eq!(rig.entry().await, None);
}

#[tokio::test]
async fn signing_out_of_a_node_that_is_down_keeps_the_token_until_it_is_forgotten() {
    let rig = Rig::new().await;
    rig.sim.go_down();
    assert_eq!(rig.node.sign_out().await.unwrap_err().code(), ErrorCode::Offline);
    assert!(rig.entry().await.is_some());
    rig.node.forget().await.unwrap();
    assert_eq!(rig.entry().await, None);
}
