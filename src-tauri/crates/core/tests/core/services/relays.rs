use skerry_testkit::{SimModel, planted};

use super::*;

const SEARCH: &str = "/aiui/api/web-search";
const HERE: &str = "This computer";

async fn search(rig: &Rig, query: &str) -> Heard {
    rig.call("web_search", json!({ "query": query })).await
}

#[tokio::test]
async fn a_query_arrives_whole_and_only_plain_web_links_come_back() {
    let rig = serving(&[Search]).await;

    let heard = search(&rig, "c++ & 100% ø#?q=x").await;

    assert_eq!(heard.text(), "A web search through attic found 4 results for \"c++ & 100% ø#?q=x\".");
    let card = [
        "c++ & 100% ø#?q=x: an overview | What it is, and how it works. | https://wiki.example/overview",
        "Questions about c++ & 100% ø#?q=x | Answers from node runners. | http://forum.example/t/4182",
        "A pasted configuration | My bitcoin.conf has rpcpassword=[redacted]",
        "A bookmarklet",
    ];
    assert_eq!(shown(&heard), card);
}

#[tokio::test]
async fn an_empty_long_or_secret_query_is_never_sent() {
    let rig = serving(&[Search]).await;
    let refusals = [
        (" ", "Say what to search"),
        (&"skerry ".repeat(44), "at most 300 characters"),
        (planted::SEED_PHRASE, "was not sent to any search engine"),
    ];
    for (query, refusal) in refusals {
        let heard = search(&rig, query).await;
        assert!(heard.text().contains(refusal), "{heard:#?}");
    }
    assert_eq!(rig.node.count(SEARCH), 0);
}

#[tokio::test]
async fn a_query_that_only_the_node_takes_for_a_secret_is_explained() {
    let rig = serving(&[Search]).await;
    let heard = search(&rig, "what does nsec1 mean").await;
    assert!(message(&heard).starts_with("That looks like a password"), "{heard:#?}");
    assert_eq!(rig.node.count(SEARCH), 1);
}

#[tokio::test]
async fn a_model_that_has_read_the_wallet_searches_only_after_a_yes() {
    for approve in [false, true] {
        let rig = serving(&[Wallet, Search]).await;
        rig.model.will_call("wallet_balance", json!({}));
        rig.model.will_call("web_search", json!({ "query": "value of 1172600 sats" }));
        rig.model.will_say("Done.");

        let turn = rig.begin("have a look").await;
        rig.next_confirmation().await;
        assert_eq!(rig.node.count(SEARCH), 0);
        rig.answer(approve).await;
        hear(turn).await;

        assert_eq!(rig.node.count(SEARCH), usize::from(approve));
    }
}

#[tokio::test]
async fn engines_that_did_not_answer_are_not_a_search_that_found_nothing() {
    let rig = serving(&[Search]).await;
    rig.node.edit_services(|services| services.internet = false);
    assert!(search(&rig, "tides").await.text().starts_with("The search engines did not answer attic."));
}

#[tokio::test]
async fn a_relay_whose_app_is_stopped_or_absent_says_which() {
    let (stopped, absent) =
        (Rig::granting(&[Search, AiLocal]).await, Rig::granting(&[Search, AiLocal]).await);
    absent.node.edit_apps(|apps| apps.retain(|app| app.running));

    assert!(message(&search(&stopped, "tides").await).ends_with("Say \"start searxng\" to start it."));
    assert!(message(&search(&absent, "tides").await).contains("SearXNG is not installed on attic."));
    assert!(read(&stopped, "models_list").await.text().starts_with("Ollama on attic is not running."));
    assert!(read(&absent, "models_list").await.text().starts_with("Ollama is not installed on attic."));
}

#[tokio::test]
async fn a_nodes_models_are_listed_with_the_forwarded_one_marked() {
    let heard = read(&serving(&[AiLocal]).await, "models_list").await;
    assert_eq!(heard.text(), "Ollama on attic has 3 models, 1 of which it passes on to its cloud.");
    let card = [
        "qwen2.5-coder:7b | 7.6B parameters, Q4_K_M | 4.7 GB",
        "llama3.2:3b | 3.2B parameters, Q4_K_M | 2 GB",
        "gpt-oss:120b-cloud | Runs in the cloud",
    ];
    assert_eq!(shown(&heard), card);
}

#[tokio::test]
async fn this_computer_lists_its_own_ollama_once_that_is_open() {
    let rig = Rig::granting(&[AiLocal]).await;
    let local = SimModel { size_bytes: 5_200_000_000, ..SimModel::chat("owl:8b") };
    rig.model.set_models([local, SimModel::cloud_stub("heron:70b")]);
    let list = || rig.call("models_list", json!({ "node": HERE }));
    assert_eq!(list().await.outcomes(), [Outcome::Closed]);
    rig.settings.set_access(Some(HERE.into()), vec![AiLocal], Access::Local).await.unwrap();

    let card = ["owl:8b | Can call tools | 5.2 GB", "heron:70b | Can call tools | Runs in the cloud"];
    assert_eq!(shown(&list().await), card);
    assert_eq!(rig.model.forwarded().len(), 0);

    rig.model.go_down();
    assert!(message(&list().await).contains("ollama serve"));
}
