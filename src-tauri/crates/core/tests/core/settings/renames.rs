//! Staying connected through a rename.

use std::time::Duration;

use skerry_core::{Host, Resolver};
use skerry_testkit::SimNode;

use super::*;

async fn over_https(host: Host) -> Rig {
    Rig::start(host, SimNode::start_tls(), ALL).await
}

/// Up to the approval of the rename itself.
async fn rename(rig: &Rig) -> Turn {
    let turn = begin_call(rig, "settings_set", to("name", "Boat House")).await;
    assert!(rig.answer(true).await.consequences.concat().contains("certificate"));
    turn
}

async fn name_as_read(rig: &Rig) -> String {
    rig.call("settings_get", json!({ "setting": "name" })).await.text().to_owned()
}

#[tokio::test]
async fn the_owner_accepts_the_new_certificate_whenever_the_node_swaps_it() {
    for (reply_is_lost, delay) in [(true, 0), (false, 0), (false, 2)] {
        let rig = over_https(Host::CommandLine).await;
        let old = rig.node.fingerprint();
        rig.node.edit_settings(|settings| settings.certificate_delay = Duration::from_secs(delay));
        if reply_is_lost {
            rig.node.fail_once("server.set-name", Fault::ReplyLost);
        }
        let turn = rename(&rig).await;
        let shown = rig.answer(true).await;

        assert_eq!((&shown.changes[0].from, &shown.changes[0].to), (&old, &rig.node.fingerprint()));
        assert_eq!(hear(turn).await.text(), "On attic, the name is now \"Boat House\".");
        assert_eq!(name_as_read(&rig).await, "On attic, the name is \"Boat House\".");
        assert_eq!(rig.node.writes().len(), 1);
    }
}

#[tokio::test]
async fn after_a_no_nothing_reaches_the_new_certificate_until_it_is_accepted_later() {
    let rig = over_https(Host::CommandLine).await;
    let turn = rename(&rig).await;
    rig.answer(false).await;
    let heard = hear(turn).await;

    assert_eq!(heard.outcomes(), [Outcome::Unverified]);
    assert!(heard.text().contains("`skerry node trust attic`"), "{}", heard.text());
    assert!(name_as_read(&rig).await.contains("certificate has changed"));
    assert_eq!(rig.node.targets().last().unwrap(), "server.set-name");

    rig.settings.trust_certificate(NODE.into(), rig.node.fingerprint()).await.unwrap();
    assert!(name_as_read(&rig).await.contains("Boat House"));
}

#[tokio::test]
async fn the_certificate_question_waits_for_the_callers_other_question() {
    let rig = over_https(Host::CommandLine).await;
    rig.node.edit_settings(|settings| settings.certificate_delay = Duration::from_secs(3600));
    let mut turn = rename(&rig).await;
    rig.node.wait_for("server.set-name", 1).await;
    let other = begin_call(&rig, "settings_set", to("dns", "quad9")).await;
    rig.next_confirmation().await;
    rig.node.replace_certificate();
    hear_until(&mut turn, |event| format!("{event:?}").contains("Waiting for you to accept")).await;

    assert_eq!(rig.answer(false).await.title, "Change the DNS provider?");
    assert_eq!(rig.answer(true).await.verb, "Trust");
    assert_eq!(hear(other).await.outcomes(), [Outcome::Declined]);
    assert_eq!(hear(turn).await.outcomes(), [Outcome::Ok]);
}

#[tokio::test]
async fn the_desktop_refreshes_and_follows_the_renamed_node() {
    let rig = over_https(Host::Desktop).await;
    let background = tokio::spawn(rig.core.clone().run_background());
    rig.node.wait_for_followers(1).await;
    let turn = rename(&rig).await;
    rig.next_confirmation().await;
    rig.node.wait_for_followers(0).await;

    let mut updates = rig.core.updates();
    rig.answer(true).await;
    assert_eq!(hear(turn).await.outcomes(), [Outcome::Ok]);
    update_where(&mut updates, |update| matches!(update, Update::Refresh)).await;
    rig.node.wait_for_followers(1).await;
    background.abort();
}

#[tokio::test]
async fn over_plain_http_a_name_is_shown_whole_needs_no_second_question_and_can_be_undone() {
    let rig = Rig::granting(ALL).await;
    let (shown, heard) = set(&rig, "name", "Boat \"2\"\u{202e}").await;
    assert_eq!(shown.changes[0].to, r#""Boat \"2\"\u{202e}""#);

    let turn = rig.chat.ask(ask(Place::Nowhere, heard.card().actions.remove(0).input)).await.unwrap();
    rig.answer(true).await;
    assert_eq!(hear(turn).await.outcomes(), [Outcome::Ok]);
    assert_eq!(rig.node.system().name.as_deref(), Some("Attic"));
}

/// Makes the node's `.local` name its only address, and returns that address for a host name.
async fn reach_by_name(rig: &Rig) -> impl Fn(&str) -> Vec<String> {
    let (url, ip) = (rig.node.url(), rig.node.address().ip());
    rig.core.use_resolver(Resolver::from_fn(move |_| vec![ip]));
    let at = move |hostname: &str| vec![url.replace(&ip.to_string(), &format!("{hostname}.local"))];
    rig.settings.set_addresses(NODE.into(), at(planted::HOSTNAME), None, true).await.unwrap();
    at
}

async fn addresses(rig: &Rig) -> Vec<String> {
    let stored = rig.settings.nodes().await.unwrap().remove(1).addresses;
    stored.iter().map(|address| address.trim_end_matches('/').to_owned()).collect()
}

#[tokio::test]
async fn a_local_address_moves_with_the_name_even_if_the_reply_is_lost() {
    for (node, reply_is_lost) in
        [(SimNode::start_tls(), false), (SimNode::start_tls(), true), (SimNode::start(), false)]
    {
        let rig = Rig::start(Host::CommandLine, node, ALL).await;
        let at = reach_by_name(&rig).await;
        if reply_is_lost {
            rig.node.fail_once("server.set-name", Fault::ReplyLost);
        }
        let turn = rename(&rig).await;
        if rig.node.url().starts_with("https") {
            rig.answer(true).await;
        }
        assert_eq!(hear(turn).await.outcomes(), [Outcome::Ok]);
        assert_eq!(addresses(&rig).await, at("boat-house"));
        assert!(rig.node.requests().last().unwrap().headers["host"].starts_with("boat-house.local:"));
    }
}

#[tokio::test]
async fn a_rename_that_did_not_happen_leaves_the_address_as_it_was() {
    let rig = Rig::granting(ALL).await;
    let at = reach_by_name(&rig).await;
    rig.node.fail_once("server.set-name", Fault::BackendTimeout);
    assert_eq!(hear(rename(&rig).await).await.outcomes(), [Outcome::Unverified]);
    assert_eq!(addresses(&rig).await, at(planted::HOSTNAME));

    rig.node.edit_settings(|settings| settings.ignores_writes = true);
    assert_eq!(hear(rename(&rig).await).await.outcomes(), [Outcome::Failed]);
    assert_eq!(addresses(&rig).await, at(planted::HOSTNAME));
}
