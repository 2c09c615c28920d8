//! The simulator really is as awkward as a node. Otherwise the tests that rely on it would prove nothing.

use std::collections::BTreeMap;
use std::time::Duration;

use futures::StreamExt;
use serde_json::{Value, json};
use skerry_testkit::{Failure, Fault, SimNode, Write};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;

const DEADLINE: Duration = Duration::from_secs(30);
const GENERIC: &str = "Operation failed. Check server logs for details.";

struct Browser<'a> {
    node: &'a SimNode,
    cookies: BTreeMap<String, String>,
}

impl<'a> Browser<'a> {
    fn new(node: &'a SimNode) -> Self {
        Self { node, cookies: BTreeMap::new() }
    }

    async fn signed_in(node: &'a SimNode) -> Self {
        let mut browser = Self::new(node);
        browser.call("auth.login", json!({ "password": node.password() })).await.unwrap();
        browser
    }

    /// The result, or the HTTP status and the message.
    async fn call(&mut self, method: &str, params: Value) -> Result<Value, (u16, String)> {
        let response = http()
            .post(format!("{}/rpc/v1", self.node.url()))
            .header("cookie", self.cookie_header())
            .header("x-csrf-token", self.cookies.get("csrf_token").map_or("", String::as_str))
            .json(&json!({ "method": method, "params": params }));
        let response = response.send().await.unwrap();
        for cookie in response.headers().get_all("set-cookie") {
            let (name, value) = cookie.to_str().unwrap().split(';').next().unwrap().split_once('=').unwrap();
            self.cookies.insert(name.into(), value.into());
        }
        let (status, body) = (response.status().as_u16(), response.json::<Value>().await.unwrap());
        body["error"]["message"].as_str().map_or(Ok(body["result"].clone()), |why| Err((status, why.into())))
    }

    async fn operate(&mut self, verb: &str, id: &str) {
        self.call(&format!("package.{verb}"), json!({ "id": id })).await.unwrap();
        self.node.wait_until_idle().await;
    }

    fn cookie_header(&self) -> String {
        Vec::from_iter(self.cookies.iter().map(|(name, value)| format!("{name}={value}"))).join("; ")
    }
}

#[allow(deprecated, reason = "ring is the one provider that the workspace links")]
fn http() -> reqwest::Client {
    let _ = rustls::crypto::ring::default_provider().install_default();
    reqwest::Client::builder()
        .no_proxy()
        .tls_danger_accept_invalid_certs(true)
        .timeout(DEADLINE)
        .build()
        .unwrap()
}

fn refused(status: u16, message: &str) -> Result<Value, (u16, String)> {
    Err((status, message.to_owned()))
}

#[tokio::test]
async fn five_wrong_passwords_lock_out_the_right_one() {
    let node = SimNode::start();
    let mut browser = Browser::new(&node);
    for _ in 0..5 {
        assert_eq!(
            browser.call("auth.login", json!({ "password": "no" })).await,
            refused(200, "Password Incorrect")
        );
    }
    let locked_out = browser.call("auth.login", json!({ "password": node.password() })).await;
    assert_eq!(locked_out, refused(429, "Rate limit exceeded. Try again later."));
}

#[tokio::test]
async fn a_code_works_once_and_a_device_token_needs_none() {
    let node = SimNode::start();
    node.require_totp();
    let code = json!({ "code": node.totp_code() });
    let mut first = Browser::signed_in(&node).await;
    assert_eq!(first.call("system.stats", Value::Null).await, refused(401, "Unauthorized"));
    first.call("auth.login.totp", code.clone()).await.unwrap();
    let token = first.call("auth.createDeviceToken", json!({ "name": "desk" })).await.unwrap();

    let mut second = Browser::signed_in(&node).await;
    assert_eq!(second.call("auth.login.totp", code).await, refused(200, "Invalid code. Please try again."));
    assert_eq!(second.call("auth.login", json!({ "token": token["token"] })).await, Ok(Value::Null));
    assert_eq!(node.secrets_in(token.to_string()), [token["token"].as_str().unwrap()]);
}

#[tokio::test]
async fn a_stale_csrf_token_is_refused_once_and_remember_revives_a_session() {
    let node = SimNode::start();
    let mut browser = Browser::signed_in(&node).await;
    node.rotate_csrf();
    browser.call("system.stats", Value::Null).await.unwrap();
    assert_eq!(
        browser.call("update.status", Value::Null).await,
        refused(403, "CSRF token missing or invalid")
    );
    browser.call("update.status", Value::Null).await.unwrap();

    let session = browser.cookies["session"].clone();
    node.expire_sessions();
    browser.call("update.status", Value::Null).await.unwrap();
    assert_ne!(browser.cookies["session"], session);

    node.expire_logins();
    assert_eq!(browser.call("update.status", Value::Null).await, refused(401, "Unauthorized"));
}

#[tokio::test]
async fn anything_not_known_to_be_harmless_counts_as_a_write() {
    let node = SimNode::start();
    let mut browser = Browser::signed_in(&node).await;
    browser.call("system.stats", Value::Null).await.unwrap();
    assert_eq!(browser.call("seed.reveal", Value::Null).await, refused(200, "Unknown method: seed.reveal"));
    let page = http().get(format!("{}/lnd-connect-info", node.url())).send().await.unwrap();
    assert_eq!(page.headers()["content-type"], "text/html; charset=utf-8");
    Browser::new(&node).call("package.stop", json!({ "id": "lnd" })).await.unwrap_err();

    let bare = |method: &str| Write { method: method.into(), params: Value::Null };
    assert_eq!(
        node.writes(),
        [bare("seed.reveal"), bare("/lnd-connect-info"), Write::package("stop", "lnd")]
    );
    assert_eq!(node.app("lnd").state, "running");
}

#[tokio::test]
async fn every_planted_secret_but_the_password_is_really_handed_out() {
    let node = SimNode::start();
    let mut browser = Browser::signed_in(&node).await;
    let mut replies = browser.cookie_header();
    for method in [
        "server.get-state",
        "system.stats",
        "system.get-hostname",
        "update.check",
        "container-logs",
        "bitcoin.getinfo",
        "lnd.getinfo",
        "lnd.listchannels",
        "lnd.gettransactions",
        "lnd.lightning-history",
        "wallet.ecash-balance",
        "wallet.ecash-history",
        "network.diagnostics",
        "network.list-interfaces",
        "tor.list-services",
        "mesh.status",
        "mesh.peers",
        "mesh.messages",
        "federation.list-nodes",
        "network.dns-status",
        "bitcoin.relay-status",
    ] {
        replies += &browser.call(method, json!({ "app_id": "lnd", "lines": 20 })).await.unwrap().to_string();
    }
    replies +=
        &http().get(format!("{}/bitcoin-status", node.url())).send().await.unwrap().text().await.unwrap();
    let token = browser.call("app.filebrowser-token", Value::Null).await.unwrap()["token"].take();
    let file = http().get(format!("{}/app/filebrowser/api/raw/Documents/recovery.txt", node.url()));
    let file = file.header("cookie", browser.cookie_header()).header("x-auth", token.as_str().unwrap());
    replies += &format!("{token}{}", file.send().await.unwrap().text().await.unwrap());
    let mut planted = node.planted_secrets();
    planted.retain(|secret| secret != node.password());
    assert_eq!(node.secrets_in(replies), planted);

    node.fail_once("system.stats", Fault::leaky_error());
    assert_eq!(node.secrets_in(browser.call("system.stats", Value::Null).await.unwrap_err().1).len(), 4);
}

#[tokio::test]
async fn failed_operations_read_like_successes() {
    let cases = [
        ("restart", Failure::NothingHappens, ("running", true)),
        ("restart", Failure::LeftDown, ("running", false)),
        ("stop", Failure::NothingHappens, ("running", true)),
        ("start", Failure::EndsInstalled, ("installed", false)),
    ];
    for (verb, failure, outcome) in cases {
        let node = SimNode::start();
        let before = node.app("lnd");
        node.fail_silently("lnd", failure);
        Browser::signed_in(&node).await.operate(verb, "lnd").await;

        let after = node.app("lnd");
        assert_eq!(((after.state, after.running), after.started_at), (outcome, before.started_at));
    }
}

#[tokio::test]
async fn a_quadlet_container_is_gone_while_stopped_and_returns_with_a_new_id() {
    let node = SimNode::start();
    node.edit_app("lnd", |app| app.quadlet = true);
    let (mut browser, lnd, old_id) =
        (Browser::signed_in(&node).await, json!({ "app_id": "lnd" }), node.app("lnd").container_id);

    browser.operate("stop", "lnd").await;
    assert_eq!(browser.call("container-logs", lnd.clone()).await, refused(200, GENERIC));
    browser.operate("start", "lnd").await;
    assert_ne!(browser.call("container-status", lnd).await.unwrap()["id"], old_id);
}

#[tokio::test]
async fn the_feed_shows_bitcoin_restarting_and_then_lnd() {
    let node = SimNode::start();
    let mut browser = Browser::signed_in(&node).await;
    let mut request = format!("ws://{}/ws/db", node.address()).into_client_request().unwrap();
    request.headers_mut().insert("cookie", browser.cookie_header().parse().unwrap());
    let stream = TcpStream::connect(node.address()).await.unwrap();
    let (feed, _) = tokio_tungstenite::client_async(request, stream).await.unwrap();
    node.wait_for_followers(1).await;

    browser.operate("restart", "bitcoin-knots").await;
    let states = feed.take(5).map(|frame| {
        let frame: Value = serde_json::from_slice(&frame.unwrap().into_data()).unwrap();
        ["bitcoin-knots", "lnd"]
            .map(|id| frame["data"]["package-data"][id]["state"].as_str().unwrap().to_owned())
    });
    let states = tokio::time::timeout(DEADLINE, states.collect::<Vec<_>>()).await.unwrap();
    let (up, down) = ("running", "restarting");
    assert_eq!(states, [[up, up], [down, up], [up, up], [up, down], [up, up]]);

    node.restart_daemon();
    node.wait_for_followers(0).await;
    assert_eq!(browser.call("server.get-state", Value::Null).await.unwrap()["rev"], 0);
}

#[tokio::test]
async fn the_port_refuses_while_down_and_serves_again_under_a_new_certificate() {
    let node = SimNode::start_tls();
    let status =
        async |url: String| http().get(url + "/health").send().await.map(|reply| reply.status().as_u16());
    let (url, fingerprint) = (node.url(), node.fingerprint());
    assert_eq!(status(url.replace("https", "http")).await.unwrap(), 400);

    node.go_down();
    assert!(status(url.clone()).await.unwrap_err().is_connect());
    node.replace_certificate();
    assert_eq!(status(url).await.unwrap(), 200);
    assert_ne!(node.fingerprint(), fingerprint);
}
