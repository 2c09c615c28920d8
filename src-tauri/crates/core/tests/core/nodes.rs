//! Adding, following and removing nodes.

use serde_json::json;
use skerry_core::{Caller, Host};
use skerry_protocol::{Category::*, *};
use skerry_testkit::SimNode;

use crate::rig::*;

#[tokio::test]
async fn a_taken_or_unreadable_name_is_refused_before_signing_in() {
    let rig = Rig::granting(&[]).await;
    for name in ["ATTIC", "All", "this computer", " ", "a\u{202e}b", &"n".repeat(41)] {
        assert_eq!(rig.add_node(name, &rig.node).await.unwrap_err().code, ErrorCode::Invalid, "{name}");
    }
    assert_eq!(rig.node.device_tokens().len(), 1);
}

#[tokio::test]
async fn removing_revokes_the_token_and_a_namesake_inherits_nothing() {
    let rig = Rig::granting(&[System]).await;
    let old = rig.say("disk space").await;
    rig.node.go_down();
    assert_eq!(rig.settings.remove_node(NODE.into(), false).await.unwrap_err().code, ErrorCode::Offline);
    rig.node.come_up();
    rig.settings.remove_node(NODE.into(), false).await.unwrap();
    assert_eq!(rig.node.device_tokens().len(), 0);

    rig.add_node(NODE, &rig.node).await.unwrap();
    assert_eq!(rig.say("disk space").await.outcomes(), [Outcome::Closed]);
    let orphan = rig.chat.ask(ask(Place::Chat { chat: old.chat() }, typed("restart lnd"))).await;
    assert_eq!(orphan.err().map(|problem| problem.code), Some(ErrorCode::NotFound));
    assert!(
        format!("{:?}", rig.messages(&old.chat()).await).contains("684 GB"),
        "its history can still be read"
    );
}

#[tokio::test]
async fn a_changed_certificate_stops_everything_until_that_very_one_is_accepted() {
    let rig = Rig::start(Host::Desktop, SimNode::start_tls(), &[System]).await;
    rig.node.replace_certificate();
    rig.node.forget_requests();
    assert!(rig.say("disk space").await.text().contains("certificate has changed"));

    let Certificates { pinned, presented } = rig.settings.certificates(NODE.into()).await.unwrap();
    assert!(rig.settings.trust_certificate(NODE.into(), pinned).await.is_err());
    let cli = rig.core.door(Caller::CommandLine);
    assert!(
        tokio::join!(cli.trust_certificate(NODE.into(), presented.clone()), rig.answer(false)).0.is_err()
    );
    assert_eq!((rig.say("disk space").await.outcomes(), rig.node.targets()), (vec![Outcome::Failed], vec![]));

    rig.settings.trust_certificate(NODE.into(), presented).await.unwrap();
    assert_eq!(rig.say("disk space").await.outcomes(), [Outcome::Ok]);
}

#[tokio::test]
async fn the_desktop_follows_the_node_through_an_outage_and_a_revoked_token() {
    let rig = Rig::desktop(&[Apps]).await;
    let mut updates = rig.core.updates();
    tokio::spawn(rig.core.clone().run_background());
    let mut reach = async |link: Link| {
        while rig.chat.overview().await.unwrap().nodes[1].link != link {
            update_where(&mut updates, |update| *update == Update::Overview).await;
        }
    };
    reach(Link::Online).await;
    rig.node.go_down();
    reach(Link::Offline).await;
    rig.node.revoke_device_tokens();
    rig.node.expire_logins();
    rig.node.come_up();
    reach(Link::SignedOut).await;
    rig.settings
        .sign_in(NODE.into(), Login { password: Entered::new(rig.node.password()), code: None })
        .await
        .unwrap();
    reach(Link::Online).await;

    rig.node.edit_app("lnd", |app| app.crash(137));
    loop {
        update_where(&mut updates, |update| *update == Update::Apps { node: NODE.into() }).await;
        let CardBody::Apps { apps } =
            rig.chat.peek(ToolCall::new("apps_list", json!({}))).await.unwrap().body
        else {
            panic!()
        };
        if apps.iter().any(|app| app.id == "lnd" && app.state == AppState::Exited) {
            break;
        }
    }
}

#[tokio::test]
async fn doctor_names_what_is_wrong() {
    let rig = Rig::granting(&[]).await;
    let failed = async || {
        let checks = rig.settings.doctor().await.unwrap();
        checks
            .into_iter()
            .filter(|check| check.state == CheckState::Failed)
            .map(|check| check.name)
            .collect::<Vec<_>>()
    };
    assert_eq!(failed().await, [""; 0]);
    rig.node.go_down();
    assert_eq!(failed().await, ["Node attic"]);
}
