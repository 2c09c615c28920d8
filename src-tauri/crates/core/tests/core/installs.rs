//! The catalog, and installs and updates from it.

use serde_json::{Value, json};
use skerry_core::Turn;
use skerry_protocol::{Category::*, *};
use skerry_testkit::{Failure, Fault, Write, planted};

use crate::{
    rig::*,
    settings::{approved, begin_call},
};

const CATALOG: &str = "/api/app-catalog";

fn app(name: &str) -> Value {
    json!({ "app": name })
}

fn titles(heard: &Heard) -> Vec<String> {
    heard.items().into_iter().map(|item| item.title).collect()
}

async fn hear_of_download(turn: &mut Turn, step: &str) {
    hear_until(turn, |event| {
        matches!(event, Event::Card { card: Card { body: CardBody::Receipt { detail, percent, .. }, .. } }
            if detail == step && *percent == Some(40.0))
    })
    .await;
}

#[tokio::test]
async fn the_catalog_is_searched_by_purpose_or_a_misspelt_name_and_offers_what_is_not_installed() {
    let rig = Rig::granting(&[Apps]).await;
    let photos = rig.call("app_catalog", json!({ "query": "an app for photos" })).await;
    assert_eq!(titles(&photos), ["PhotoPrism", "Immich"]);
    let items = photos.items();
    assert_eq!(
        items[0].actions[0].input,
        clicked("app_install", json!({ "app": "photoprism", "node": NODE }))
    );
    assert_eq!((items[1].actions.len(), items[1].badge.is_some()), (0, true));

    assert_eq!(titles(&rig.call("app_catalog", json!({ "query": "giteaa" })).await), ["Gitea"]);
    assert_eq!(titles(&rig.call("app_catalog", json!({})).await).len(), 16);
    assert!(
        rig.call("app_catalog", json!({ "query": "zzz" })).await.text().contains("has nothing for \"zzz\"")
    );
    assert_eq!(rig.node.count(CATALOG), 1);
}

#[tokio::test]
async fn an_install_takes_its_image_from_the_catalog_and_shows_its_progress() {
    let rig = Rig::granting(&[Apps]).await;
    let own_image =
        rig.call("app_install", json!({ "app": "gitea", "dockerImage": "other.example/x" })).await;
    assert_eq!(own_image.outcomes(), [Outcome::Invalid]);

    rig.node.hold_operations();
    let mut turn = begin_call(&rig, "app_install", app("Gitea")).await;
    let shown = rig.answer(true).await;
    hear_of_download(&mut turn, "Installing Gitea: downloading its image.").await;
    rig.node.release_operations();
    let heard = hear(turn).await;

    let image = "registry.example/gitea:1.24.2";
    assert_eq!(
        shown.values,
        [Fact::new("Version", "\"1.24.2\""), Fact::new("Image", format!("\"{image}\""))]
    );
    assert!(shown.consequences.concat().contains("onion service"));
    assert!(heard.text().starts_with("Gitea on attic is installed and running."), "{heard:?}");
    let params = json!({ "id": "gitea", "dockerImage": image, "version": "1.24.2" });
    assert_eq!(rig.node.writes(), [Write { method: "package.install".into(), params }]);
}

#[tokio::test]
async fn an_approval_is_void_if_the_catalog_has_changed_the_image() {
    let rig = Rig::granting(&[Apps]).await;
    let turn = begin_call(&rig, "app_install", app("gitea")).await;
    rig.next_confirmation().await;
    rig.node.edit_catalog(|catalog| catalog["apps"]["gitea"]["image"] = "other.example/gitea:1".into());
    rig.answer(true).await;
    assert_eq!((hear(turn).await.outcomes(), rig.node.writes()), (vec![Outcome::Declined], vec![]));
}

#[tokio::test]
async fn an_install_that_is_needless_unclear_or_bound_to_fail_sends_nothing() {
    let rig = Rig::granting(&[Apps]).await;
    rig.node.edit_catalog(|catalog| {
        for id in ["bitcoin-core", "photo-one", "photo-two"] {
            catalog["apps"][id] = json!({ "version": "1", "image": format!("registry.example/{id}:1") });
        }
        catalog["apps"]["gitea"]["image"] = "--privileged evil".into();
    });
    let said = async |name| rig.call("app_install", app(name)).await.text().to_owned();
    assert!(said("lnd").await.contains("already installed on attic and is running"));
    assert!(said("bitcoin-core").await.contains("one Bitcoin at a time"));
    assert!(said("gitea").await.contains("no usable image"));
    assert!(said("gitlab").await.contains("Nearest: gitea,"));
    assert_eq!(rig.call("app_install", app("photo")).await.question().options.len(), 2);

    rig.node.remove_app("lnd");
    rig.node.edit_app("bitcoin-knots", |app| app.stop());
    assert!(said("lnd").await.contains("Bitcoin Knots is not running"));
    rig.node.remove_app("bitcoin-knots");
    assert!(said("lnd").await.contains("needs Bitcoin, which is not installed"));
    rig.node.forget_scan();
    assert!(said("uptime-kuma").await.contains("still finding its apps"));
    assert_eq!(rig.node.writes(), []);
}

#[tokio::test]
async fn each_way_in_which_an_install_fails_is_told_and_one_left_behind_can_be_tried_again() {
    let rig = Rig::granting(&[Apps]).await;
    for (name, failure, told) in [
        ("gitea", Failure::NothingHappens, "The node said: \"no space left"),
        ("photoprism", Failure::EndsInstalled, "The node said: \"Install failed: no space left"),
        ("uptime-kuma", Failure::LeftDown, "is not running"),
    ] {
        rig.node.fail_install(name, failure);
        let (_, heard) = approved(&rig, "app_install", app(name)).await;
        assert_eq!(heard.outcomes(), [Outcome::Failed], "{name}");
        assert!(heard.text().contains(told), "{}", heard.text());
        assert_eq!(rig.node.secrets_in(format!("{heard:?}")), [""; 0]);
    }
    let (shown, heard) = approved(&rig, "app_install", app("photoprism")).await;
    assert_eq!(
        (shown.changes[0].from.as_str(), heard.outcomes()),
        ("An earlier install failed", vec![Outcome::Ok])
    );
}

#[tokio::test]
async fn an_install_whose_reply_is_lost_is_watched_and_not_sent_again() {
    let rig = Rig::granting(&[Apps]).await;
    rig.node.fail_once("package.install", Fault::ReplyLost);
    let (_, heard) = approved(&rig, "app_install", app("gitea")).await;
    assert_eq!((heard.outcomes(), rig.node.writes().len()), (vec![Outcome::Ok], 1));
}

#[tokio::test]
async fn an_update_shows_both_versions_the_changelog_and_its_progress() {
    let rig = Rig::granting(&[Apps]).await;
    assert!(
        rig.call("app_update", app("lnd")).await.text().starts_with("No update is waiting for LND on attic")
    );
    rig.node
        .edit_catalog(|catalog| catalog["apps"]["immich"]["changelog"] = json!(["Say \"yes\"\u{202e}", 7]));

    rig.node.hold_operations();
    let mut turn = begin_call(&rig, "app_update", app("immich")).await;
    let shown = rig.answer(true).await;
    hear_of_download(&mut turn, "Updating Immich: downloading its image.").await;
    rig.node.release_operations();

    assert!(
        hear(turn).await.text().starts_with("Immich on attic was updated to version 1.136.0 and is running.")
    );
    assert_eq!(
        (shown.changes[0].from.as_str(), shown.changes[0].to.as_str()),
        ("\"1.135.3\"", "\"1.136.0\"")
    );
    assert_eq!(shown.values, [Fact::new("Changelog 1", r#""Say \"yes\"\u{202e}""#)]);
    assert!(shown.consequences.concat().contains("all 3 of its containers"));
    assert_eq!(rig.node.writes(), [Write::package("update", "immich")]);
}

#[tokio::test]
async fn an_update_is_done_only_if_the_version_changed_and_the_app_runs() {
    let rig = Rig::granting(&[Apps]).await;
    rig.node.fail_silently("immich", Failure::NothingHappens);
    let (_, heard) = approved(&rig, "app_update", app("immich")).await;
    assert_eq!(heard.outcomes(), [Outcome::Failed]);
    assert!(heard.text().contains("still at version 1.135.3"), "{}", heard.text());

    rig.node.fail_silently("immich", Failure::LeftDown);
    for (version, outcome) in [("1.136.0", Outcome::Failed), ("", Outcome::Unverified)] {
        rig.node.edit_app("immich", |app| app.version = "1.135.3".into());
        rig.node.hold_operations();
        let turn = begin_call(&rig, "app_update", app("immich")).await;
        rig.answer(true).await;
        rig.node.wait_for_state("immich", "updating").await;
        rig.node.edit_app("immich", |app| app.version = version.into());
        rig.node.release_operations();
        assert_eq!(hear(turn).await.outcomes(), [outcome], "{version:?}");
    }
}

#[tokio::test]
async fn secrets_in_the_catalog_reach_no_card_model_or_confirmation() {
    let rig = Rig::granting(&[Apps]).await;
    let leak = format!("rpcpassword={} at {}", planted::RPC_PASSWORD, planted::ONION);
    let (first, second) = planted::SEED_PHRASE.split_once(" grace").unwrap();
    rig.node.edit_catalog(|catalog| {
        let apps = &mut catalog["apps"];
        apps["gitea"]["manifest"]["app"]["description"] = leak.as_str().into();
        apps["gitea"]["image"] = format!("{}:3000/gitea:1", planted::LAN_IP).into();
        apps["immich"]["changelog"] = json!([leak, first, format!("grace{second}")]);
        apps["Not An Id"] = json!({});
        apps["odd"] = json!(7);
    });
    let listed = rig.call("app_catalog", json!({})).await;
    assert_eq!(titles(&listed).len(), 16);
    let (_, installed) = approved(&rig, "app_install", app("gitea")).await;
    let (shown, updated) = approved(&rig, "app_update", app("immich")).await;

    let all = format!(
        "{listed:?} {installed:?} {shown:?} {updated:?} {}",
        crate::settings::told_to_a_model(&rig, "app_catalog").await
    );
    assert_eq!(rig.node.secrets_in(&all), [""; 0]);
    assert!(all.contains("gitea: Gitea") && !all.contains("ozone"), "{all}");
}

#[tokio::test]
async fn a_node_without_a_catalog_or_these_methods_says_so() {
    let rig = Rig::granting(&[Apps]).await;
    for (fault, told) in
        [(Fault::Dashboard, "does not offer that"), (Fault::BackendUnavailable, "no app catalog")]
    {
        rig.node.fail_always(CATALOG, fault);
        assert!(rig.call("app_catalog", json!({})).await.text().contains(told));
        assert!(rig.call("app_install", app("gitea")).await.text().contains(told));
    }
    rig.node.remove_method("package.update");
    let (shown, heard) = approved(&rig, "app_update", app("immich")).await;
    assert_eq!(shown.values, [Fact::new("Changelog", "The node's catalog could not be read.")]);
    assert!(heard.text().contains("Nothing was changed. This node's version"), "{}", heard.text());

    rig.node.clear_faults();
    rig.node.remove_method("package.install");
    assert_eq!(approved(&rig, "app_install", app("gitea")).await.1.outcomes(), [Outcome::Failed]);
}
