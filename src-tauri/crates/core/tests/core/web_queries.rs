//! A model cannot carry node data out in a search.

use serde_json::json;
use skerry_protocol::{Category::*, *};

use crate::rig::*;

const SEARCH: &str = "/aiui/api/web-search";

#[tokio::test]
async fn a_models_query_is_confirmed_once_it_has_read_node_data_and_the_owners_never_is() {
    let rig = Rig::granting(&[Search, System]).await;
    rig.node.edit_app("searxng", skerry_testkit::SimApp::start);
    let will_search = |queries: &[&str]| {
        queries.iter().for_each(|query| rig.model.will_call("web_search", json!({ "query": query })));
        rig.model.will_say("There.");
    };
    will_search(&["fees"]);
    let first = rig.say("use your judgement").await;
    rig.say_after(&first, "disk space").await;
    hear(rig.begin_after(&first, clicked("web_search", json!({ "query": "drives" }))).await).await;
    assert_eq!(rig.node.count(SEARCH), 2);

    will_search(&["684 GB free", "684 again", "and again"]);
    let turn = rig.begin_after(&first, typed("use your judgement")).await;
    assert_eq!(rig.answer(true).await.values, [Fact::new("Search", "\"684 GB free\"")]);
    rig.answer(false).await;

    assert_eq!(hear(turn).await.outcomes(), [Outcome::Ok, Outcome::Declined, Outcome::Declined]);
    assert_eq!(rig.node.count(SEARCH), 3);
}
