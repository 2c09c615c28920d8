//! Reading and changing the node's settings.

mod renames;

use serde_json::{Value, json};
use skerry_core::Turn;
use skerry_protocol::{Category::*, *};
use skerry_testkit::{Fault, Write, planted};

use crate::rig::*;

const ALL: &[Category] = &[System, Network, Bitcoin];

pub async fn begin_call(rig: &Rig, tool: &str, args: Value) -> Turn {
    rig.chat.ask(ask(Place::Nowhere, clicked(tool, args))).await.unwrap()
}

pub async fn approved(rig: &Rig, tool: &str, args: Value) -> (Wording, Heard) {
    let turn = begin_call(rig, tool, args).await;
    (rig.answer(true).await, hear(turn).await)
}

/// All that a model has been sent once it has called `tool`.
pub async fn told_to_a_model(rig: &Rig, tool: &str) -> String {
    rig.model.will_call(tool, json!({}));
    rig.model.will_say("There.");
    assert_eq!(rig.say(&format!("write a poem on what {tool} gives")).await.outcomes(), [Outcome::Ok]);
    rig.model.everything_sent()
}

fn to(setting: &str, value: impl Into<Value>) -> Value {
    json!({ "setting": setting, "value": value.into() })
}

async fn set(rig: &Rig, setting: &str, value: impl Into<Value>) -> (Wording, Heard) {
    approved(rig, "settings_set", to(setting, value)).await
}

async fn rows(rig: &Rig) -> Vec<Item> {
    rig.call("settings_get", json!({})).await.items()
}

#[tokio::test]
async fn each_setting_is_sent_as_its_one_key_read_back_and_then_not_sent_again() {
    let rig = Rig::granting(ALL).await;
    let (relay, transport) = ("bitcoin.relay-update-settings", "transport.set-preference");
    let service = |service| json!({ "service": service, "pref": "fips" });
    let cases = [
        ("name", "\"Attic\"", "Loft", "server.set-name", json!({ "name": "Loft" })),
        ("update_schedule", "daily_check", "manual", "update.set-schedule", json!({ "schedule": "manual" })),
        ("kiosk_preset", "auto", "large", "system.kiosk-display.set", json!({ "preset": "large" })),
        ("kiosk_graphics", "auto", "quality", "system.kiosk-display.set", json!({ "graphics": "quality" })),
        ("visibility", "hidden", "public", "network.set-visibility", json!({ "visibility": "public" })),
        ("dns", "system", "quad9", "network.configure-dns", json!({ "provider": "quad9" })),
        ("mesh_only", "off", "on", "transport.set-mode", json!({ "mesh_only": true })),
        ("transport_federation", "auto", "fips", transport, service("federation")),
        ("transport_peers", "auto", "fips", transport, service("peers")),
        ("transport_peer_files", "tor", "fips", transport, service("peer_files")),
        ("transport_messaging", "auto", "fips", transport, service("messaging")),
        ("transport_mesh_file_sharing", "auto", "fips", transport, service("mesh_file_sharing")),
        ("bitcoin_relay", "off", "on", relay, json!({ "enabled_for_peers": true })),
        ("relay_peer_requests", "off", "on", relay, json!({ "allow_peer_requests": true })),
        ("relay_http", "off", "on", relay, json!({ "allow_http": true })),
        ("relay_https", "on", "off", relay, json!({ "allow_https": false })),
        ("relay_tor", "off", "on", relay, json!({ "allow_tor": true })),
    ];
    for (setting, old, new, method, params) in cases {
        rig.node.forget_requests();
        let (shown, heard) = set(&rig, setting, new).await;
        assert_eq!((shown.changes[0].from.as_str(), shown.changes[0].to.trim_matches('"')), (old, new));
        assert_eq!(heard.outcomes(), [Outcome::Ok], "{heard:?}");
        assert_eq!(rig.node.secrets_in(format!("{shown:?}{heard:?}")), [""; 0]);
        assert!(rig.call("settings_set", to(setting, new)).await.text().contains("is already"), "{setting}");
        assert_eq!(rig.node.writes(), [Write { method: method.into(), params }]);
    }
}

#[tokio::test]
async fn a_value_outside_the_list_never_reaches_the_node_and_harmless_slips_are_repaired() {
    let rig = Rig::granting(ALL).await;
    let too_long = "é".repeat(33);
    for (setting, value, told) in [
        ("visibility", "private", "one of hidden, discoverable, public"),
        ("dns", "custom", "one of system, cloudflare, google, quad9, mullvad."),
        ("wifi_radio", "maybe", "on or off"),
        ("name", &too_long, "1 to 64 bytes"),
        ("name", "  ", "1 to 64 bytes"),
        ("name", "two\nlines", "no control characters"),
        ("name", "password=Xk29fLq0Zr7w", "looks like a secret"),
        ("password", "x", "Choose from name, update_schedule"),
    ] {
        let heard = rig.call("settings_set", to(setting, value)).await;
        assert_eq!(heard.outcomes(), [Outcome::Invalid], "{value}");
        assert!(heard.text().contains(told), "{}", heard.text());
    }
    assert_eq!(rig.node.writes(), []);

    set(&rig, "Mesh_Only", true).await;
    set(&rig, "update schedule", "Auto Apply").await;
    let settings = rig.node.settings();
    assert_eq!((settings.mesh_only, settings.update_schedule), (true, "auto_apply"));
}

#[tokio::test]
async fn a_closed_categorys_settings_are_neither_read_nor_named() {
    let rig = Rig::granting(&[Bitcoin]).await;
    assert_eq!(rows(&rig).await.len(), 5);
    for (tool, args) in [("settings_get", json!({ "setting": "dns" })), ("settings_set", to("dns", "bad"))] {
        let card = rig.call(tool, args).await.card();
        assert!(matches!(card.body, CardBody::Closed { category: Network, .. }), "{card:?}");
    }
    let refusal = rig.call("settings_get", json!({ "setting": "colour" })).await;
    let sent = told_to_a_model(&rig, "settings_get").await;
    assert!(rig.model.chats()[0].to_string().contains(r#""enum":["bitcoin_relay","#));
    for text in [refusal.text(), &sent] {
        assert!(
            text.contains("relay_tor") && !text.contains("wifi_radio") && !text.contains("kiosk"),
            "{text}"
        );
    }
    assert_eq!(rig.node.count("network.dns-status"), 0);

    rig.set(&[Bitcoin], Access::Closed).await;
    assert_eq!(rig.call("settings_get", json!({})).await.outcomes(), [Outcome::Closed]);
}

#[tokio::test]
async fn a_setting_that_the_node_lacks_costs_only_its_row() {
    let rig = Rig::granting(ALL).await;
    rig.node.remove_method("network.dns-status");
    let rows = rows(&rig).await;
    let without_value: Vec<_> = rows.iter().filter(|row| row.value.is_none()).map(|row| &row.title).collect();
    assert_eq!(without_value, ["Wi-Fi radio", "DNS provider"]);
    assert_eq!((rows.len(), rig.node.count("bitcoin.relay-status")), (18, 1));
    assert!(rig.call("settings_set", to("dns", "google")).await.text().contains("does not offer that"));

    rig.node.edit_settings(|settings| settings.has_kiosk = false);
    assert!(rig.call("settings_set", to("kiosk_preset", "large")).await.text().contains("has no kiosk"));
    assert_eq!(rig.node.writes(), []);

    rig.node.remove_method("update.set-schedule");
    assert!(set(&rig, "update_schedule", "manual").await.1.text().contains("Nothing was changed."));
    rig.node.go_down();
    assert_eq!(rig.call("settings_get", json!({})).await.outcomes(), [Outcome::Failed]);
}

#[tokio::test]
async fn no_secret_beside_or_inside_a_setting_reaches_a_card_or_a_model() {
    let rig = Rig::granting(ALL).await;
    rig.node.edit_system(|system| system.name = Some(format!("Attic at {}", planted::LAN_IP)));
    rig.node.fail_always("update.get-schedule", Fault::leaky_error());
    let all = format!("{:?} {}", rows(&rig).await, told_to_a_model(&rig, "settings_get").await);
    assert_eq!(rig.node.secrets_in(&all), [""; 0]);
    assert!(all.contains("Attic at") && all.contains("dns: system; takes one of"), "{all}");
}

#[tokio::test]
async fn only_the_value_read_back_decides_and_nothing_is_sent_twice() {
    let rig = Rig::granting(ALL).await;
    for (fault, value, outcome) in [
        (Fault::ReplyLost, "google", Outcome::Ok),
        (Fault::BackendTimeout, "quad9", Outcome::Unverified),
        (Fault::Error("resolver busy".into()), "quad9", Outcome::Failed),
    ] {
        rig.node.fail_once("network.configure-dns", fault);
        assert_eq!(set(&rig, "dns", value).await.1.outcomes(), [outcome]);
    }
    rig.node.edit_settings(|settings| settings.ignores_writes = true);
    let (_, ignored) = set(&rig, "dns", "quad9").await;
    assert_eq!(ignored.outcomes(), [Outcome::Failed]);
    assert!(ignored.text().contains("accepted the request, but reports \"google\""), "{}", ignored.text());
    assert_eq!(rig.node.writes().len(), 4);
}

#[tokio::test]
async fn the_wifi_radio_is_known_only_by_the_nodes_acknowledgement() {
    let rig = Rig::granting(&[Network]).await;
    let (shown, heard) = set(&rig, "wifi_radio", "OFF").await;
    assert!(shown.changes[0].from.starts_with("unknown"));
    assert!(shown.consequences[0].contains("cuts Skerry's own connection"));
    assert!(heard.text().starts_with("The node acknowledged turning the Wi-Fi radio on attic off."));
    assert_eq!((rig.node.settings().wifi_radio, heard.card().actions), (false, vec![]));

    rig.node.fail_once("network.set-wifi-radio", Fault::ReplyLost);
    assert_eq!(set(&rig, "wifi_radio", false).await.1.outcomes(), [Outcome::Unverified]);
    assert_eq!(rig.node.writes().len(), 2);
}

#[tokio::test]
async fn the_relay_warns_of_the_restart_that_it_causes() {
    let rig = Rig::granting(&[Bitcoin]).await;
    rig.node.hold_operations();
    let (on, _) = set(&rig, "bitcoin_relay", "on").await;
    assert!(on.consequences[0].contains("restarts Bitcoin"));
    assert_eq!(rig.node.app("bitcoin-knots").state, "restarting");
    assert!(!set(&rig, "bitcoin_relay", "off").await.0.consequences.concat().contains("restarts"));
}

#[tokio::test]
async fn a_setting_is_undone_from_the_activity_log_with_a_confirmation_of_its_own() {
    let rig = Rig::granting(ALL).await;
    set(&rig, "visibility", "public").await;
    let undo = rig.chat.activity(None, 1).await.unwrap().remove(0).undo.unwrap();
    let turn = rig.chat.ask(ask(Place::Nowhere, undo.input)).await.unwrap();
    rig.next_confirmation().await;
    assert_eq!(rig.node.settings().visibility, "public");
    let shown = rig.answer(true).await;
    assert_eq!(
        shown.changes,
        [Change { what: "Visibility".into(), from: "public".into(), to: "hidden".into() }]
    );
    assert_eq!((hear(turn).await.outcomes(), rig.node.settings().visibility), (vec![Outcome::Ok], "hidden"));

    rig.node.edit_settings(|settings| settings.dns = "custom");
    assert!(
        set(&rig, "dns", "quad9")
            .await
            .0
            .consequences
            .concat()
            .contains("cannot set the present value again")
    );
    assert_eq!(rig.chat.activity(None, 1).await.unwrap()[0].undo, None);
}

#[tokio::test]
async fn a_later_change_takes_the_undo_from_a_receipt_in_any_chat() {
    for place in [Place::NewChat, Place::NewTemporaryChat] {
        let rig = Rig::granting(ALL).await;
        let turn = rig.chat.ask(ask(place, clicked("settings_set", to("dns", "quad9")))).await.unwrap();
        let chat = tokio::join!(rig.answer(true), hear(turn)).1.chat();
        let buttons = async || -> usize {
            let count = |body: &MessageBody| match body {
                MessageBody::Tool { card: Some(card), .. } => card.actions.len(),
                _ => 0,
            };
            rig.messages(&chat).await.iter().map(count).sum()
        };
        assert_eq!(buttons().await, 1);
        set(&rig, "dns", "google").await;
        assert_eq!(buttons().await, 0);
    }
}

#[tokio::test]
async fn an_approval_is_void_if_the_old_value_has_changed() {
    let rig = Rig::granting(ALL).await;
    let turn = begin_call(&rig, "settings_set", to("dns", "quad9")).await;
    rig.next_confirmation().await;
    rig.node.edit_settings(|settings| settings.dns = "google");
    rig.answer(true).await;
    assert_eq!((hear(turn).await.outcomes(), rig.node.writes()), (vec![Outcome::Declined], vec![]));
}
