//! What leaves the computer is checked, and recorded exactly.

use serde_json::{Value, json};
use skerry_core::{Caller, Door};
use skerry_protocol::{Category::*, *};
use skerry_testkit::{Script, ScriptedModel, SimApp};

use crate::rig::*;

const HALVES: [&str; 2] = ["ozone drill grab fiber curtain grace", "pudding thank cruise elder eight picnic"];

async fn in_the_cloud(rig: &Rig, provider: Provider) -> ScriptedModel {
    let cloud = rig.add_cloud(provider).await;
    rig.settings.choose_model(Some(provider.name().into())).await.unwrap();
    rig.settings.clear_departures().await.unwrap();
    cloud.will_always(Script::new().say("Noted."));
    cloud
}

async fn record(door: &Door) -> Vec<Departure> {
    door.departures(100).await.unwrap().departures
}

#[tokio::test]
async fn the_record_holds_exactly_what_the_server_received_and_nothing_that_stayed_here() {
    for provider in [Provider::Claude, Provider::Openai] {
        let rig = Rig::granting(&[]).await;
        rig.model.will_say("Here.");
        rig.say("use your judgement").await.text();
        assert_eq!(record(&rig.settings).await, []);

        // With every tool on offer, none of whose words may alarm the guard.
        rig.set(&Category::ALL, Access::Cloud).await;
        let cloud = in_the_cloud(&rig, provider).await;
        let earlier = cloud.requests().len();
        cloud.will(Script::new().think("Let me see.").call("app_logs", json!({ "app": "lnd" })));
        assert_eq!(rig.say("use your judgement").await.text(), "Noted.");

        let mut recorded = Vec::new();
        for departure in record(&rig.settings).await.into_iter().rev() {
            let body = rig.settings.departure_body(departure.id).await.unwrap();
            assert_eq!((departure.to, departure.bytes), (cloud.address().to_string(), body.len() as u64));
            assert!(!body.contains(KEY));
            recorded.push((departure.url, serde_json::from_str(&body).unwrap_or(Value::Null)));
        }
        let received =
            cloud.requests().into_iter().skip(earlier).map(|sent| (cloud.url() + &sent.path, sent.body));
        assert_eq!((recorded, cloud.chats().len()), (received.collect(), 2));
    }
}

#[tokio::test]
async fn a_seed_phrase_in_two_messages_is_stopped_and_its_reason_kept_without_it() {
    let rig = Rig::granting(&[]).await;
    let cloud = in_the_cloud(&rig, Provider::Claude).await;
    let first = rig.say(&format!("Remember this for me: {}", HALVES[0])).await;
    let second = rig.say_after(&first, &format!("and the rest is {}", HALVES[1])).await;

    assert_eq!((second.error(), cloud.chats().len()), (ErrorCode::HoldsSecret, 1));
    let said = second.complaint();
    assert!(
        said.contains("a seed phrase") && said.contains("new chat") && !said.contains("pudding"),
        "{said}"
    );
    let stopped = record(&rig.settings).await.remove(0);
    assert_eq!(stopped.blocked.as_deref(), Some("It held what looks like a seed phrase."));
    assert_eq!(
        (stopped.url, rig.settings.departure_body(stopped.id).await),
        (cloud.url(), Ok(String::new()))
    );
    assert_eq!(rig.say("use your judgement").await.text(), "Noted.");
}

#[tokio::test]
async fn a_new_process_knows_the_secrets_that_it_never_used() {
    // Neither it nor the groups below look made up.
    const OTHER_KEY: &str = "curlewplover";
    let rig = Rig::granting(&[System]).await;
    let other = ScriptedModel::start();
    let server = ModelServer {
        url: Some(other.url()),
        key: Some(Entered::new(OTHER_KEY)),
        ..ModelServer::new(Provider::Openai)
    };
    rig.settings.add_model(server, ScriptedModel::MODEL.into()).await.unwrap();
    let cloud = in_the_cloud(&rig, Provider::Claude).await;
    rig.call("disk_status", json!({})).await;
    // In groups, so that its shape does not give it away.
    let session = rig.node.requests().last().unwrap().cookie("session").unwrap().to_owned();
    let groups: Vec<_> = session.as_bytes().chunks(4).map(String::from_utf8_lossy).collect();

    let mention = async |secret: &str| {
        let door = rig.another_core().door(Caller::ChatWindow);
        let turn = door.ask(ask(Place::NewChat, typed(&format!("does {secret} rhyme with anything?")))).await;
        hear(turn.unwrap()).await
    };

    assert!(mention(&groups.join(" ")).await.complaint().contains("Skerry's keyring"));
    assert_eq!(cloud.chats(), [Value::Null; 0]);

    cloud.will_say("No.");
    let kept = rig.messages(&mention(OTHER_KEY).await.chat()).await;
    for text in [format!("{kept:?}"), cloud.everything_sent()] {
        assert!(text.contains("does [redacted] rhyme") && !text.contains(OTHER_KEY), "{text}");
    }
}

#[tokio::test]
async fn nothing_is_sent_that_cannot_be_recorded() {
    let rig = Rig::granting(&[]).await;
    let cloud = in_the_cloud(&rig, Provider::Claude).await;
    let sent = cloud.requests();
    let full =
        "CREATE TRIGGER disk_full BEFORE INSERT ON departures BEGIN SELECT raise(FAIL, 'disk is full'); END";
    rusqlite::Connection::open(rig.core.home().database()).unwrap().execute_batch(full).unwrap();

    let heard = rig.say("use your judgement").await;
    assert!(heard.complaint().contains("privacy record could not be kept"));
    assert_eq!((heard.error(), cloud.requests()), (ErrorCode::Storage, sent));
}

#[tokio::test]
async fn a_web_search_is_listed_and_the_command_line_clears_the_record_only_with_a_yes() {
    let rig = Rig::desktop(&[Search, System]).await;
    rig.node.edit_app("searxng", SimApp::start);
    rig.call("disk_status", json!({})).await;
    rig.call("web_search", json!({ "query": "tide tables" })).await;
    let [search] = &record(&rig.settings).await[..] else { panic!("one request left") };
    assert_eq!(search.to, "Search engines, through attic");
    assert_eq!(search.url, format!("{}/aiui/api/web-search?q=tide%20tables", rig.node.url()));

    let cli = rig.core.door(Caller::CommandLine);
    for (approve, left) in [(false, 1), (true, 0)] {
        assert_eq!(tokio::join!(cli.clear_departures(), rig.answer(approve)).0.is_ok(), approve);
        assert_eq!(record(&cli).await.len(), left);
    }
}

#[tokio::test]
async fn a_secret_that_a_model_writes_is_never_streamed() {
    let rig = Rig::granting(&[]).await;
    rig.model
        .will_say(&format!("Here it is: {} {}. The password is hunter22, I believe.", HALVES[0], HALVES[1]));
    let heard = rig.say("use your judgement").await;
    assert_eq!(heard.tokens().concat(), heard.text());
    assert_eq!(heard.text(), "Here it is: [redacted]. The password is [redacted], I believe.");
}
