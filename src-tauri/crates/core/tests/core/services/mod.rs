//! The tools that read what runs on a node.

mod bitcoin;
mod network;
mod relays;
mod wallet;

use serde_json::{Value, json};
use skerry_protocol::{Category::*, *};
use skerry_testkit::{Fault, SimApp, SimNode};

use crate::rig::*;

/// Each tool with its category and every method or path that it reads from.
const TOOLS: [(&str, Category, &[&str]); 10] = [
    ("network_status", Network, &["network.diagnostics", "network.list-interfaces", "tor.list-services"]),
    ("mesh_status", Network, &["mesh.status", "mesh.peers"]),
    ("mesh_messages", Network, &["mesh.status", "mesh.messages"]),
    ("peers_list", Network, &["federation.list-nodes"]),
    ("bitcoin_status", Bitcoin, &["/bitcoin-status", "/electrs-status", "bitcoin.getinfo"]),
    ("wallet_balance", Wallet, &["lnd.getinfo", "wallet.ecash-balance"]),
    ("wallet_history", Wallet, &["lnd.gettransactions", "lnd.lightning-history", "wallet.ecash-history"]),
    ("lightning_channels", Wallet, &["lnd.listchannels"]),
    ("web_search", Search, &["/aiui/api/web-search"]),
    ("models_list", AiLocal, &["/aiui/api/ollama/api/tags"]),
];

/// With every service running.
async fn serving(categories: &[Category]) -> Rig {
    let rig = Rig::granting(categories).await;
    for id in ["searxng", "ollama"] {
        rig.node.edit_app(id, SimApp::start);
    }
    rig
}

fn args_for(tool: &str) -> Value {
    if tool == "web_search" { json!({ "query": "tides" }) } else { json!({}) }
}

async fn read(rig: &Rig, tool: &str) -> Heard {
    rig.call(tool, args_for(tool)).await
}

/// What a call that failed says.
fn message(heard: &Heard) -> &str {
    assert_eq!(heard.outcomes(), [Outcome::Failed], "{heard:#?}");
    heard.text()
}

/// The card's rows, or its status, gauges and facts, one a line.
fn shown(heard: &Heard) -> Vec<String> {
    let percent =
        |percent: Option<f64>| percent.map(|percent| format!("{}%", (percent * 100.0).round() / 100.0));
    let line = |parts: Vec<Option<String>>| parts.into_iter().flatten().collect::<Vec<_>>().join(" | ");
    let row = |item: Item| {
        let badge = item.badge.map(|badge| badge.text);
        line(vec![Some(item.title), item.detail, item.value, percent(item.percent), badge, item.link])
    };
    match heard.card().body {
        CardBody::List { items, .. } => items.into_iter().map(row).collect(),
        CardBody::Figures { status, gauges, facts } => {
            let gauges =
                gauges.into_iter().map(|it| line(vec![Some(it.label), percent(it.percent), Some(it.detail)]));
            let facts = facts.into_iter().map(|fact| format!("{}: {}", fact.label, fact.value));
            status.map(|badge| badge.text).into_iter().chain(gauges).chain(facts).collect()
        }
        other => panic!("an unexpected card: {other:?}"),
    }
}

#[tokio::test]
async fn no_planted_secret_reaches_a_window_or_a_model() {
    for (tool, category, _) in TOOLS {
        let rig = serving(&[category]).await;
        rig.model.will_call(tool, args_for(tool));
        rig.model.will_say("Seen.");

        let heard = rig.say("have a look").await;

        assert_eq!(heard.outcomes(), [Outcome::Ok], "{tool}");
        assert!(!shown(&heard).is_empty(), "{tool}");
        let results = rig.model.tool_results().concat();
        assert!(results.contains(NODE), "{tool}: {results}");
        assert_eq!(
            rig.node.secrets_in(format!("{heard:?}{}", rig.model.everything_sent())),
            [""; 0],
            "{tool}"
        );
        assert!(
            !(results + &shown(&heard).concat()).replace(',', "").contains(&SimNode::TX_HEIGHT.to_string())
        );
        assert_eq!(rig.node.writes(), [], "{tool}");
    }
}

#[tokio::test]
async fn no_secret_in_a_nodes_error_gets_through() {
    let rig = serving(&[Network, Bitcoin, Wallet, Search, AiLocal]).await;
    rig.node.fail_everything(Fault::leaky_error());
    for (tool, ..) in TOOLS {
        assert_eq!(rig.node.secrets_in(format!("{:?}", read(&rig, tool).await)), [""; 0], "{tool}");
    }
}

#[tokio::test]
async fn a_node_that_lacks_every_source_of_a_tool_says_so() {
    let rig = serving(&[Network, Bitcoin, Wallet, Search, AiLocal]).await;
    for (tool, _, sources) in TOOLS {
        for source in sources {
            match source.starts_with('/') {
                true => rig.node.fail_always(source, Fault::Dashboard),
                false => rig.node.remove_method(source),
            }
        }
        let heard = read(&rig, tool).await;
        assert!(message(&heard).contains("does not offer that"), "{tool}: {heard:#?}");
    }
}

#[tokio::test]
async fn a_node_whose_own_service_is_down_is_not_taken_for_a_stopped_app() {
    let rig = serving(&[Network, Bitcoin, Wallet, Search, AiLocal]).await;
    rig.node.fail_everything(Fault::BackendUnavailable);
    for (tool, ..) in TOOLS {
        assert!(message(&read(&rig, tool).await).contains("Archipelago service is not answering"), "{tool}");
    }
}

#[tokio::test]
async fn a_closed_category_asks_the_node_nothing() {
    let rig = serving(&[Apps, System]).await;
    rig.node.forget_requests();
    for (tool, ..) in TOOLS {
        assert_eq!(read(&rig, tool).await.outcomes(), [Outcome::Closed], "{tool}");
    }
    assert_eq!(rig.node.targets(), [""; 0]);
}
