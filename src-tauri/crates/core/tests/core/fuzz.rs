//! Damaged replies, requests and files. A panic in a turn fails `hear`, as that turn never ends.

use serde_json::json;
use skerry_assistant::Skill;
use skerry_core::Caller;
use skerry_protocol::*;
use skerry_testkit::{Fault, fuzz};

use crate::rig::{Rig, ask, clicked, hear};

async fn examples(rig: &Rig) -> Vec<String> {
    let tools = rig.chat.tools(None).await.unwrap();
    tools.iter().filter(|tool| !tool.write).map(|tool| tool.example.replace("APP", "lnd")).collect()
}

#[tokio::test]
async fn every_read_of_a_fuzzed_node_ends_in_an_outcome_and_writes_nothing() {
    let rig = Rig::granting(&Category::ALL).await;
    let mut calls = Vec::new();
    for example in examples(&rig).await.into_iter().filter(|example| !example.is_empty()) {
        calls.extend(rig.chat.match_request(None, example).await.unwrap().call);
    }
    let of_node: Vec<_> =
        rig.chat.tools(None).await.unwrap().into_iter().filter(|it| it.category.is_some()).collect();
    calls.retain(|call| call.tool == "health_check" || of_node.iter().any(|tool| tool.name == call.tool));
    // Reading documents needs the built command.
    calls.retain(|call| call.tool != "files_search");
    let mut outcomes = Vec::new();
    for mutator in fuzz(4) {
        rig.node.fail_everything(Fault::Mangled(mutator.seed));
        // A fresh client has kept no reply.
        let door = rig.another_core().door(Caller::ChatWindow);
        for call in &calls {
            let turn = door.ask(ask(Place::Nowhere, clicked(&call.tool, call.args.clone()))).await.unwrap();
            let heard = hear(turn).await;
            assert!(!heard.text().is_empty(), "{heard:?}");
            outcomes.extend(heard.outcomes());
        }
    }
    assert!(calls.len() > 25 && outcomes.contains(&Outcome::Ok) && outcomes.contains(&Outcome::Failed));
    assert_eq!(rig.node.writes(), []);
}

#[tokio::test]
async fn a_fuzzed_request_is_matched_to_no_write_and_is_a_valid_search() {
    let rig = Rig::granting(&Category::ALL).await;
    rig.say("disk space").await;
    let (requests, tools) = (examples(&rig).await, rig.chat.tools(None).await.unwrap());
    for mut mutator in fuzz(30) {
        let text = mutator.text(&requests);
        if text.trim().is_empty() {
            continue;
        }
        let call = rig.chat.match_request(None, text.clone()).await.unwrap().call;
        assert!(!call.is_some_and(|call| tools.iter().any(|tool| tool.write && tool.name == call.tool)));
        rig.chat.complete(None, Mode::default(), text.clone()).await.unwrap();
        rig.chat.search_chats(text.clone()).await.unwrap();
        let heard = rig.call("help_search", json!({ "query": text })).await;
        assert_ne!(heard.outcomes(), [Outcome::Failed], "{heard:?}");
    }
}

#[test]
fn a_fuzzed_skill_is_refused_in_a_sentence_or_reads_the_same_again() {
    let files = [
        include_str!("../../../assistant/skills/explain-logs/SKILL.md"),
        include_str!("../../../assistant/skills/make-playlist/SKILL.md"),
        include_str!("../../../assistant/skills/write-note/SKILL.md"),
        include_str!("../../../assistant/skills/write-skill/SKILL.md"),
    ];
    // Only the front matter is parsed.
    let heads = files.map(|file| format!("{}\n---\nDo it.\n", file.split_once("\n---\n").unwrap().0));
    for mut mutator in fuzz(500) {
        match Skill::parse(&mutator.text(&heads), None) {
            Ok(skill) => assert_eq!(Skill::parse(&skill.text, None).unwrap().info, skill.info),
            Err(why) => assert!(why.ends_with('.'), "{why}"),
        }
    }
}

#[test]
fn a_fuzzed_address_is_refused_or_holds_no_password() {
    let typed =
        ["https://bob:pw@example.org:8443/v1?x=1", "socks5://[::1]:9050", "wss://bob:pw@relay.example.org"];
    for mut mutator in fuzz(2000) {
        let text = mutator.text(&typed);
        let accepted = [
            skerry_net::parse_proxy(&text).ok().map(String::from),
            skerry_routstr::Address::typed(&text).ok().map(|address| address.as_str().to_owned()),
            skerry_routstr::Address::announced(&text).map(|address| address.as_str().to_owned()),
            skerry_routstr::parse_relay(&text).ok(),
        ];
        for address in accepted.into_iter().flatten() {
            assert_eq!(url::Url::parse(&address).unwrap().password(), None);
        }
    }
}
