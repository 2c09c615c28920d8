use serde_json::json;
use skerry_protocol::{Category::*, *};
use skerry_testkit::{Fault, SimLock, SimNode};

use super::{EVERYTHING, buttons, rig_with};
use crate::rig::*;

/// The sentence, and each row as "title | badge | detail | buttons".
async fn check(rig: &Rig) -> (String, Vec<String>) {
    let heard = rig.call("health_check", json!({})).await;
    let items = heard.items();
    let row = |item: Item| {
        let (badge, detail) = (item.badge.unwrap().text, item.detail.unwrap_or_default());
        [item.title, badge, detail, buttons(&item.actions).join(", ")].join(" | ")
    };
    (heard.text().to_owned(), items.into_iter().map(row).collect())
}

#[tokio::test]
async fn all_is_well_only_when_everything_was_read() {
    let rig = Rig::granting(&EVERYTHING).await;
    assert_eq!(check(&rig).await.0, "All is well on attic.");

    type Breakage = fn(&SimNode);
    let breakages: [(&str, Breakage); 5] = [
        ("apps", SimNode::forget_scan),
        ("system", SimNode::fail_probes),
        ("system", |node| node.remove_method("system.disk-status")),
        ("network", |node| node.remove_method("network.diagnostics")),
        ("wallet", |node| node.remove_method("lnd.listchannels")),
    ];
    for (category, breakage) in breakages {
        let (sentence, _) = check(&rig_with(&EVERYTHING, breakage).await).await;
        assert_eq!(
            sentence,
            format!("The check of attic is incomplete. Could not be read in full: {category}.")
        );
    }
}

#[tokio::test]
async fn the_worst_comes_first_and_a_root_cause_is_named_once() {
    let rig = rig_with(&EVERYTHING, |node| {
        node.edit_services(|services| services.tor = false);
        node.edit_app("immich", |app| app.state = "updating");
        node.edit_app("bitcoin-knots", |app| {
            app.crash(1);
            app.stderr.push("Fatal LevelDB error: Corruption: block checksum mismatch".into());
        });
    })
    .await;
    let (sentence, rows) = check(&rig).await;
    assert_eq!(sentence, "Found 2 problems on attic: Bitcoin Knots (down) and Tor (down).");
    assert_eq!(
        rows,
        [
            "Bitcoin Knots | Down | Some of its stored data is damaged. This holds up BTCPay Server, ElectrumX, \
             LND and Mempool. | app_diagnose bitcoin-knots",
            "Tor | Down | Onion addresses cannot be reached. | network_status",
            "Immich | Busy | The node is in the middle of working on it. | app_diagnose immich",
        ]
    );
}

#[tokio::test]
async fn a_full_disk_or_a_stopped_app_stands_for_what_it_brought_down() {
    let rig = rig_with(&EVERYTHING, |node| {
        node.edit_system(|system| system.disk_used_bytes = system.disk_total_bytes);
        node.edit_app("nextcloud", |app| app.crash(1));
        node.edit_app("immich", |app| app.crash(1));
        node.edit_app("electrumx", |app| app.stop());
    })
    .await;
    assert_eq!(
        check(&rig).await.1,
        [
            "Disk | Nearly full | It is 100% full, with 0 B free. This holds up Immich and Nextcloud. | disk_status",
            "ElectrumX | Stopped | It is needed, but stopped. This holds up Mempool. | app_start electrumx",
        ]
    );
}

#[tokio::test]
async fn closed_categories_are_named_and_not_read() {
    let rig = rig_with(&[Wallet], |node| {
        node.edit_services(|services| (services.lock, services.internet) = (Some(SimLock::Errors), false));
        node.edit_app("immich", |app| app.crash(1));
    })
    .await;
    let (sentence, rows) = check(&rig).await;
    assert_eq!(
        sentence,
        "Found 1 problem on attic: Lightning wallet (not answering). Closed, so not checked: apps, system, \
         bitcoin and network."
    );
    assert_eq!((rows.len(), &*rows[1]), (5, "Apps | Not checked | This category is closed. | apps_list"));

    rig.set(&[Wallet], Access::Closed).await;
    assert_eq!(rig.call("health_check", json!({})).await.outcomes(), [Outcome::Closed]);
}

#[tokio::test]
async fn a_node_that_answers_nothing_is_a_failure_without_its_secrets() {
    let rig = Rig::granting(&[System, Network]).await;
    rig.node.fail_everything(Fault::leaky_error());
    let heard = rig.call("health_check", json!({})).await;
    assert_eq!(heard.outcomes(), [Outcome::Failed]);
    assert_eq!(rig.node.secrets_in(format!("{heard:?}")), [""; 0]);
}
