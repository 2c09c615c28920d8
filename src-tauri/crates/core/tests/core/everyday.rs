//! Each read, as the owner meets it.

use serde_json::json;
use skerry_core::Effect;
use skerry_protocol::{Category::*, *};
use skerry_testkit::{Fault, SimApp};

use crate::rig::*;

#[tokio::test]
async fn disk_space_is_one_request_and_no_model() {
    let rig = Rig::granting(&[System]).await;
    rig.node.forget_requests();

    let heard = rig.say("disk space").await;

    assert_eq!(heard.text(), "The disk on attic has 684 GB free of 1.8 TB (62% used).");
    let CardBody::Figures { gauges, .. } = heard.card().body else { panic!() };
    assert_eq!(gauges[0].percent.map(f64::round), Some(62.0));
    assert_eq!(rig.node.targets(), ["system.disk-status"]);
    assert_eq!(rig.model.requests().len(), 0);
}

#[tokio::test]
async fn a_figure_that_the_node_could_not_read_is_unknown_not_zero() {
    let rig = Rig::granting(&[System]).await;
    rig.node.fail_probes();

    for request in ["disk space", "system status"] {
        let heard = rig.say(request).await;
        assert!(heard.text().contains("unknown") && !heard.text().contains("disk 0"), "{}", heard.text());
        let CardBody::Figures { gauges, .. } = heard.card().body else { panic!() };
        assert_eq!(gauges.last().unwrap().percent, None);
    }
}

#[tokio::test]
async fn every_read_gives_a_card_that_names_its_node_and_whose_buttons_work() {
    let rig = Rig::granting(&[Apps, System]).await;
    for tool in
        rig.chat.tools(None).await.unwrap().iter().filter(|tool| !tool.write && tool.category.is_some())
    {
        let card = rig.say(&tool.example.replace("APP", "jellyfin")).await.card();
        assert_eq!(card.node.as_deref(), Some(NODE), "{}", tool.name);
        for action in card
            .actions
            .into_iter()
            .filter(|action| !["Restart", "Stop", "Update"].contains(&action.label.as_str()))
        {
            let heard = hear(rig.chat.ask(ask(Place::Nowhere, action.input)).await.unwrap()).await;
            assert_eq!(heard.outcomes(), [Outcome::Ok], "{} on {}", action.label, tool.name);
        }
    }
    assert_eq!(rig.node.writes(), []);
}

#[tokio::test]
async fn network_history_is_a_rate_with_one_value_per_time() {
    let rig = Rig::granting(&[System]).await;
    let CardBody::Chart { unit, times, series } = rig.say("network traffic graph").await.card().body else {
        panic!()
    };
    assert_eq!((unit, series.len()), (Unit::BytesPerSecond, 2));
    assert!(
        series
            .iter()
            .all(|one| one.values.len() == times.len() && one.values[0].is_none() && one.values[1].is_some())
    );
}

#[tokio::test]
async fn updates_name_apps_only_while_apps_is_open() {
    let rig = Rig::granting(&[System]).await;
    assert!(!format!("{:?}", rig.say("any updates?").await).contains("Immich"));
    rig.set(&[Apps], Access::Local).await;
    assert!(rig.say("any updates?").await.text().contains("Immich can be updated"));
}

#[tokio::test]
async fn a_name_that_fits_several_apps_is_asked_about_and_answered_by_click_or_by_typing() {
    let rig = Rig::granting(&[Apps]).await;
    rig.node.add_app(SimApp::new("bitcoin-core", "Bitcoin Core"));

    let asked = rig.say("bitcoin logs").await;
    let question = asked.question();
    assert_eq!(
        question.options.iter().map(|option| &option.label).collect::<Vec<_>>(),
        ["Bitcoin Core", "Bitcoin Knots"]
    );
    let clicked = hear(rig.begin_after(&asked, question.options[1].input.clone()).await).await;
    assert_eq!(clicked.card().title, "Bitcoin Knots log");

    let asked = rig.say("bitcoin logs").await;
    assert_eq!(rig.say_after(&asked, "bitcoin core").await.card().title, "Bitcoin Core log");
}

#[tokio::test]
async fn with_no_model_an_unknown_app_lists_the_real_ones_and_other_talk_gets_suggestions() {
    let rig = Rig::granting(&[Apps]).await;
    rig.model.go_down();

    let heard = rig.say("restart plex").await;
    assert!(
        heard.text().starts_with("No app on attic is called \"plex\". Choose from bitcoin-knots"),
        "{}",
        heard.text()
    );

    assert!(rig.say("reboot the node").await.text().contains("dashboard"));

    let options = rig.say("dont restart nextcloud, what do its logs say").await.question().options;
    assert_eq!(options[0].label, "show the nextcloud logs");
    assert!(options.iter().all(|option| !option.label.contains("restart")));
    assert_eq!((rig.pending(), rig.node.writes()), (0, vec![]));
}

#[tokio::test]
async fn a_node_that_lacks_the_method_or_the_app_says_so() {
    let rig = Rig::granting(&[Apps, System]).await;
    for tool in ["app_status", "app_logs", "app_open", "app_start", "app_stop", "app_restart"] {
        let heard = rig.call(tool, json!({ "app": "gitea" })).await;
        assert!(heard.text().starts_with("No app on attic is called"), "{tool}: {}", heard.text());
    }
    for (tool, args, method) in [
        ("app_start", json!({ "app": "ollama" }), "package.start"),
        ("app_stop", json!({ "app": "lnd" }), "package.stop"),
        ("app_restart", json!({ "app": "lnd" }), "package.restart"),
    ] {
        rig.node.remove_method(method);
        let (heard, _) = tokio::join!(rig.call(tool, args), rig.answer(true));
        assert!(
            heard.outcomes() == [Outcome::Failed] && heard.text().contains("does not offer"),
            "{}",
            heard.text()
        );
    }
    for (tool, args, method) in [
        ("app_logs", json!({ "app": "lnd" }), "container-logs"),
        ("system_status", json!({}), "system.stats"),
        ("disk_status", json!({}), "system.disk-status"),
        ("system_processes", json!({}), "system.processes"),
        ("system_history", json!({ "metric": "cpu" }), "monitoring.history"),
        ("updates_status", json!({}), "update.status"),
        ("apps_list", json!({}), "server.get-state"),
    ] {
        rig.node.remove_method(method);
        // A new process, which has no recent list of apps.
        let door = rig.another_core().door(skerry_core::Caller::CommandLine);
        let heard = hear(door.ask(ask(Place::Nowhere, clicked(tool, args))).await.unwrap()).await;
        assert!(heard.text().contains("does not offer"), "{tool}: {}", heard.text());
    }
}

#[tokio::test]
async fn a_node_that_has_just_started_is_not_said_to_lack_an_app() {
    let rig = Rig::granting(&[Apps]).await;
    rig.model.go_down();
    rig.node.forget_scan();
    assert!(rig.say("restart immich").await.text().contains("still finding its apps"));
}

#[tokio::test]
async fn a_node_that_is_down_or_garbled_gives_one_message_and_the_chat_carries_on() {
    let rig = Rig::granting(&[Apps, System]).await;
    rig.node.go_down();
    let down = rig.say("restart lnd").await;
    assert_eq!(down.outcomes(), [Outcome::Failed]);
    assert!(down.text().starts_with("Could not reach the node"), "{}", down.text());

    rig.node.come_up();
    rig.node.fail_once("system.disk-status", Fault::Dashboard);
    assert_eq!(rig.say_after(&down, "disk space").await.outcomes(), [Outcome::Failed]);
    assert_eq!(hear(rig.begin_after(&down, Input::Again).await).await.outcomes(), [Outcome::Ok]);
}

#[tokio::test]
async fn this_computer_answers_for_itself_and_is_not_offered_what_it_cannot_serve() {
    let rig = Rig::granting(&[]).await;
    rig.chat.use_node("this-computer".into()).await.unwrap();
    rig.set(&[System], Access::Local).await;
    rig.node.forget_requests();

    assert!(rig.say("how full is the disk?").await.text().starts_with("The disk on this computer has"));
    assert!(rig.chat.tools(None).await.unwrap().iter().all(|tool| tool.name != "updates_status"));
    assert_eq!(rig.call("updates_status", json!({})).await.outcomes(), [Outcome::Invalid]);
    assert_eq!(rig.node.targets(), [""; 0]);
}

#[tokio::test]
async fn the_owner_opens_an_app_but_a_model_only_offers_its_link() {
    let rig = Rig::desktop(&[Apps]).await;
    let mut effects = rig.core.effects();
    rig.model.will_call("app_open", json!({ "app": "jellyfin" }));
    rig.model.will_say("There.");
    let CardBody::Link { url } = rig.say("i fancy a film").await.card().body else { panic!() };
    assert!(url.starts_with("http://127.0.0.1:") && effects.is_empty(), "{url}");

    rig.say("open jellyfin").await;
    assert_eq!(effects.try_recv(), Ok(Effect::OpenLink(url.parse().unwrap())));
}

#[tokio::test]
async fn theme_and_views_need_no_grant() {
    let rig = Rig::desktop(&[]).await;
    let mut updates = rig.core.updates();
    rig.say("switch to light mode").await;
    assert_eq!(rig.chat.overview().await.unwrap().theme, Theme::Light);
    rig.say("go to apps").await;
    update_where(&mut updates, |update| *update == Update::Navigate { view: View::Apps }).await;
}

#[tokio::test]
async fn an_empty_or_oversized_message_is_refused_and_makes_no_chat() {
    let rig = Rig::granting(&[]).await;
    for (text, code) in
        [(" \n".to_owned(), ErrorCode::Invalid), ("a".repeat(MAX_MESSAGE_BYTES + 1), ErrorCode::Limit)]
    {
        assert_eq!(
            rig.chat.ask(ask(Place::NewChat, typed(&text))).await.err().map(|problem| problem.code),
            Some(code)
        );
    }
    assert_eq!(rig.chat.chats(0, 10).await.unwrap(), []);
}

#[test]
fn the_reference_page_is_current() {
    let committed = include_str!("../../../../../docs/tools.md");
    assert!(committed == skerry_assistant::reference(), "docs/tools.md is stale: run `make types`");
}
