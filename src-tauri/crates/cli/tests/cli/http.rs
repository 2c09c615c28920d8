//! `skerry token` and `skerry serve`.

use rustix::process::Signal;
use serde_json::{Value, json};
use skerry_core::Caller;
use skerry_protocol::{Manage, Update};
use skerry_testkit::{ApiClient, Script, Write, text_under};
use tokio::task::JoinSet;

use crate::{
    desktop::Served,
    process::{Running, in_time},
    rig::Rig,
    serving::{call, lnd, read_until},
};

fn events(stream: &str) -> Vec<Value> {
    stream
        .lines()
        .filter_map(|line| line.strip_prefix("data: "))
        .map(|data| serde_json::from_str(data).unwrap())
        .collect()
}

#[tokio::test]
async fn a_token_is_printed_once_kept_only_as_a_hash_and_ends_when_revoked() {
    let rig = Rig::without_keyring();
    rig.run(&["grant", "system"]).await.exits(0);
    let made = rig.run(&["token", "create", "cron", "--grant", "system", "notes"]).await.exits(0);
    let token = made.says("skerry grant notes").stdout.strip_suffix('\n').unwrap().to_owned();
    rig.run(&["token", "create", "Cron", "--grant", "apps"]).await.exits(2).says("already a token");
    rig.run(&["token", "create", "a\nb", "--grant", "apps"]).await.exits(2).says("letters and digits");
    rig.run(&["token", "create", "b", "--grant", "apps", "--node", "cellar"]).await.exits(2).says("No node");

    let (server, url) = rig.serve().await;
    let client = ApiClient::new(&url, Some(&token));
    assert_eq!(call(&client, "disk_status", json!({})).await, (200, json!("ok")));
    rig.run(&["ask", &format!("keep {token} for me")]).await;
    let listed = rig.run(&["token", "list", "--json"]).await.exits(0).json();
    assert_eq!((&listed[0]["nodes"], &listed[0]["write"]), (&json!(["This computer"]), &json!(false)));
    assert!(listed[0]["last_used"].is_number() && !listed.to_string().contains(&token));
    assert!(!text_under(&rig.home).contains(&token[7..]));

    rig.run(&["token", "change", "cron", "--grant", "system", "--rate", "1"]).await.exits(0);
    call(&client, "disk_status", json!({})).await;
    assert_eq!(call(&client, "disk_status", json!({})).await, (429, json!("too_fast")));
    let refused = client.post("/api/tools/disk_status", &json!({})).send().await.unwrap();
    assert_eq!(refused.headers()["retry-after"], "60");
    rig.run(&["token", "revoke", "cron"]).await.exits(0).says("No tokens");
    assert_eq!(call(&client, "disk_status", json!({})).await, (401, json!("bad_token")));

    rig.run(&["serve", "--port", url.rsplit(':').next().unwrap()]).await.exits(1).says("Choose another");
    server.signal(Signal::INT);
    server.finish().await.exits(0);
}

#[tokio::test]
async fn what_should_not_get_in_is_refused_and_the_node_hears_nothing() {
    let (rig, node) = Rig::with_node().await;
    let (reader, writer) = (
        rig.token(&["reader", "--grant", "apps"]).await,
        rig.token(&["writer", "--grant", "apps", "--write"]).await,
    );
    let (_server, url) = rig.serve().await;
    let client = ApiClient::new(&url, Some(&reader));
    node.forget_requests();

    for path in ["/api/chat", "/api/tools/apps_list", "/mcp"] {
        let post = |client: &ApiClient| client.post(path, &json!({}));
        for (request, status) in [
            (post(&ApiClient::new(&url, None)), 401),
            (post(&ApiClient::new(&url, Some("skerry_0"))), 401),
            (post(&client).header("Host", "skerry.example"), 403),
            (post(&client).header("Host", "localhost.skerry.example"), 403),
            (post(&client).header("Origin", "https://skerry.example"), 403),
            (post(&client).header("Origin", "http://localhost:1"), 403),
            (post(&client).header("Origin", "null"), 403),
            (post(&client).body(vec![b' '; 512 * 1024 + 1]), 413),
        ] {
            assert_eq!(request.send().await.unwrap().status(), status, "{path}");
        }
    }
    for (request, status) in [
        (ApiClient::new(&url, None).get("/api/openapi.json"), 401),
        (client.get("/api/chat"), 405),
        (client.post("/api/manage", &json!({})), 404),
        (client.post("/api/chat", &json!({ "text": " " })), 400),
        (client.post("/api/chat", &json!({ "text": "hello", "mode": "root" })), 400),
        (client.post("/api/chat", &json!({ "text": "hello", "model": "claude" })), 400),
        (client.post("/api/chat", &json!({ "text": "a".repeat(65 * 1024) })), 413),
        (client.post("/api/tools/apps_list", &json!({})).body("{"), 400),
    ] {
        assert_eq!(request.send().await.unwrap().status(), status);
    }
    assert_eq!(call(&client, "disk_status", json!({})).await, (403, json!("closed")));
    assert_eq!(call(&client, "app_restart", lnd()).await, (403, json!("closed")));
    assert_eq!(call(&client, "app_status", json!([])).await, (400, json!("invalid")));
    assert_eq!(call(&client, "approve", json!({})).await, (404, json!("invalid")));
    assert!(node.requests().is_empty());

    // With no desktop there is nobody to ask.
    let writer = ApiClient::new(&url, Some(&writer));
    assert_eq!(call(&writer, "app_restart", lnd()).await, (403, json!("declined")));
    assert_eq!(node.writes(), []);

    let ping = json!({ "jsonrpc": "2.0", "id": 1, "method": "ping" });
    let session = writer.begin_mcp().await;
    assert_eq!(writer.post_mcp(&session, &ping).send().await.unwrap().status(), 200);
    assert_eq!(client.post_mcp(&session, &ping).send().await.unwrap().status(), 404);
}

#[tokio::test]
async fn a_chat_streams_each_event_as_it_comes_and_hanging_up_stops_the_model() {
    let mut rig = Rig::without_keyring();
    let model = rig.start_model();
    let token = rig.token(&["cron", "--grant", "system"]).await;
    let (_server, url) = rig.serve().await;
    let client = ApiClient::new(&url, Some(&token));
    let begin = async |message: Value| {
        model
            .will(Script::new().say("All is well so far, and there is more to say. ").hold().say("The end."));
        let mut response = client.post("/api/chat", &message).send().await.unwrap();
        assert_eq!(response.headers()["content-type"], "text/event-stream");
        let stream = read_until(&mut response, r#""type":"token""#).await;
        (response, stream)
    };

    let (response, first) = begin(json!({ "text": "use your judgement" })).await;
    model.release();
    let done = events(&(first + &response.text().await.unwrap())).pop().unwrap();
    assert_eq!(done["text"], "All is well so far, and there is more to say. The end.");

    drop(begin(json!({ "text": "use it again", "chat": done["chat"] })).await);
    model.wait_for_hang_ups(1).await;
    assert_eq!(rig.listing(&["chats", "list"], "title").await, ["cron: use your judgement"]);
}

#[tokio::test]
async fn a_chats_mode_limits_its_tools_and_any_token_may_read_the_manual() {
    let rig = Rig::without_keyring();
    rig.run(&["grant", "system"]).await.exits(0);
    let token = rig.token(&["cron", "--grant", "system"]).await;
    let (_server, url) = rig.serve().await;
    let client = ApiClient::new(&url, Some(&token));
    let tools_run = async |text: &str, mode: &str| -> Vec<Value> {
        let response = client.post("/api/chat", &json!({ "text": text, "mode": mode })).send().await.unwrap();
        let events = events(&response.text().await.unwrap());
        events.iter().filter(|event| event["outcome"] == "ok").map(|event| event["tool"].clone()).collect()
    };
    assert_eq!(tools_run("disk space", "system").await, ["disk_status"]);
    assert!(!tools_run("disk space", "help").await.contains(&json!("disk_status")));
    assert_eq!(tools_run("what is a token for", "help").await, ["help_search"]);
}

#[tokio::test]
async fn a_validator_accepts_the_document_and_its_operations_are_the_tokens_tools() {
    let (rig, _node) = Rig::with_node().await;
    rig.run(&["grant", "--all"]).await.exits(0);
    let everything = skerry_protocol::Category::ALL.map(|category| category.name()).join(",");
    let token = rig.token(&["all", "--grant", &everything, "--write"]).await;
    let (_server, url) = rig.serve().await;
    let response = ApiClient::new(&url, Some(&token)).get("/api/openapi.json").send().await.unwrap();
    let document: Value = response.json().await.unwrap();

    let mut validator = Running::piped(rig.client("openapi.js", &[]));
    validator.send(document.to_string());
    validator.finish().await.exits(0).says("valid OpenAPI 3.1");
    let operation =
        |tool: &Value| &document["paths"][format!("/api/tools/{}", tool.as_str().unwrap())]["post"];
    let mut left_out = rig.listing(&["tools"], "name").await;
    left_out.retain(|tool| operation(tool)["operationId"] != *tool);
    assert_eq!(left_out, ["app_open", "media_play", "ask_user", "navigate", "player_control", "set_theme"]);
}

#[tokio::test]
async fn a_flood_of_writes_is_refused_and_the_owners_question_comes_first() {
    let (desktop, rig, node) = Served::with_node().await;
    let (_server, url) = rig.serve().await;
    let mut flood = JoinSet::new();
    for number in 0..8 {
        let client = ApiClient::new(&url, Some(&desktop.token(&format!("bot {number}")).await));
        for client in vec![client; 4] {
            flood.spawn(async move { call(&client, "app_stop", lnd()).await });
        }
    }
    for _ in 0..8 * 4 - 3 {
        assert_eq!(in_time(flood.join_next()).await.unwrap().unwrap(), (403, json!("declined")));
    }
    assert_eq!(desktop.core.confirmations().borrow().len(), 3);

    let owner = rig.start(&["ask", "restart jellyfin"]);
    in_time(desktop.core.confirmations().wait_for(|queue| queue.len() == 4)).await.unwrap();
    assert_eq!(desktop.question().await.wording.asker, "The command line");
    desktop.approve().await;
    owner.finish().await.exits(0);

    // Hanging up withdraws them.
    drop(flood);
    in_time(desktop.core.confirmations().wait_for(Vec::is_empty)).await.unwrap();
    assert_eq!(node.writes(), [Write::package("restart", "jellyfin")]);
}

#[tokio::test]
async fn under_the_desktop_a_token_waits_for_its_window_and_its_api_follows_the_setting() {
    let rig = Rig::without_keyring();
    let desktop = Served::start(&rig);
    let run = rig.start(&["token", "create", "cron", "--grant", "system"]);
    assert_eq!(desktop.question().await.wording.title, "Make the token \"cron\"?");
    desktop.decline().await;
    assert_eq!(run.finish().await.exits(4).stdout, "");
    rig.run(&["token", "list"]).await.says("No tokens");

    let settings = desktop.core.door(Caller::SettingsWindow);
    tokio::spawn(skerry_server::http::follow_setting(desktop.core.clone()));
    assert_eq!(settings.http_api().await.unwrap().port, None);
    let switch_on = async |port| {
        let mut updates = desktop.core.updates();
        settings.set_http_api(Some(port)).await.unwrap();
        loop {
            assert_eq!(in_time(updates.recv()).await.unwrap(), Update::Overview);
            let api = settings.http_api().await.unwrap();
            if api.url.is_some() || api.problem.is_some() {
                return api;
            }
        }
    };
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    assert!(switch_on(port).await.problem.unwrap().message.contains("Choose another"));
    drop(taken);
    let client = ApiClient::new(&switch_on(port).await.url.unwrap(), None);
    assert_eq!(call(&client, "disk_status", json!({})).await, (401, json!("bad_token")));

    settings.set_http_api(None).await.unwrap();
    in_time(async { while client.get("/").send().await.is_ok() {} }).await;
}
