//! Several nodes, and nodes that are away.

use serde_json::json;
use skerry_protocol::{Category::*, *};
use skerry_testkit::{Fault, SimNode};

use crate::rig::*;

fn rows(card: &Card) -> Vec<(&str, &str)> {
    let CardBody::List { items, .. } = &card.body else { panic!("{card:?}") };
    items
        .iter()
        .map(|item| (item.title.as_str(), item.badge.as_ref().map_or("", |badge| &badge.text)))
        .collect()
}

#[tokio::test]
async fn a_slow_dead_or_closed_node_costs_only_its_own_row() {
    let rig = Rig::granting(&[System]).await;
    let others = [("slow", SimNode::start()), ("dead", SimNode::start()), ("shut", SimNode::start())];
    for (name, node) in &others {
        rig.add_node(name, node).await.unwrap();
        rig.set(&[System], if *name == "shut" { Access::Closed } else { Access::Local }).await;
        node.forget_requests();
    }
    others[0].1.fail_everything(Fault::Hang);
    others[1].1.go_down();

    let mut turn =
        rig.chat.ask(ask(Place::NewChat, clicked("disk_status", json!({ "node": "all" })))).await.unwrap();
    let early =
        [("attic", "Enough room"), ("slow", "No answer yet"), ("dead", "Offline"), ("shut", "Closed")];
    hear_until(&mut turn, |event| matches!(event, Event::Card { card } if rows(card) == early)).await;
    others[0].1.go_down();
    let heard = hear(turn).await;

    assert_eq!(rows(&heard.card())[1], ("slow", "Offline"));
    assert_eq!(
        heard.text(),
        "The disk on attic has 684 GB free of 1.8 TB (62% used). No result from slow, dead and shut."
    );
    let kept = rig.messages(&heard.chat()).await;
    assert!(
        matches!(&kept[..], [_, MessageBody::Tool { card: Some(card), .. }, _] if *card == heard.card()),
        "{kept:#?}"
    );
    assert_eq!(others[2].1.targets(), [""; 0]);
}

#[tokio::test]
async fn a_model_asking_all_nodes_learns_nothing_of_a_closed_one_and_cannot_write_to_all() {
    let rig = Rig::granting(&[Apps, System]).await;
    let cellar = SimNode::start();
    rig.add_node("cellar", &cellar).await.unwrap();
    rig.chat.use_node(NODE.into()).await.unwrap();
    rig.model.will_call("disk_status", json!({ "node": "all" }));
    rig.model.will_call("app_restart", json!({ "app": "lnd", "node": "all" }));
    rig.model.will_say("Fine.");

    let heard = rig.say("use your judgement").await;

    assert_eq!(heard.outcomes(), [Outcome::Ok, Outcome::Invalid]);
    assert!(rig.last_prompt().contains("684 GB") && !rig.model.everything_sent().contains("cellar"));
    assert_eq!((rig.node.writes(), cellar.writes()), (vec![], vec![]));
}

#[tokio::test]
async fn an_offline_node_shows_its_last_known_state_with_its_age_while_that_is_open() {
    let rig = Rig::granting(&[Apps, System]).await;
    let fresh = rig.say("disk space").await.card();
    rig.say("show my apps").await;
    rig.node.go_down();
    let later = rig.another_core().door(skerry_core::Caller::CommandLine);
    let say = async |text| hear(later.ask(ask(Place::NewChat, typed(text))).await.unwrap()).await;

    let heard = say("disk space").await;
    assert_eq!(heard.outcomes(), [Outcome::Failed]);
    assert!(
        heard.text().starts_with("Could not reach") && heard.text().contains(" ago: The disk on attic has"),
        "{}",
        heard.text()
    );
    assert!(fresh.as_of.is_none() && heard.card().as_of.is_some() && heard.card().body == fresh.body);

    let CardBody::Apps { apps } = say("is lnd running?").await.card().body else { panic!() };
    assert!(apps.len() == 13 && apps.iter().all(|app| app.actions.is_empty()));
    assert!(later.peek(ToolCall::new("apps_list", json!({}))).await.unwrap().as_of.is_some());

    rig.set(&[System], Access::Closed).await;
    assert!(!format!("{:?}", say("disk space").await).contains("684"));
}
