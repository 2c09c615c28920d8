//! Tokens and the HTTP API, from the settings window to a confirmed write.

use std::net::TcpListener;

use serde_json::json;
use skerry_testkit::{ApiClient, Write};

use crate::harness::{Rig, until};

#[tokio::test]
async fn a_token_made_in_settings_calls_the_api_and_its_write_waits_for_the_window() {
    let rig = Rig::granting(&["apps", "system"]).await;
    let app = rig.launch().await;
    let chat = app.chat().await;
    let settings = app.settings_at("tokens").await;
    settings.wait_for_text("[role=status]", "No tokens yet").await;
    settings.screenshot("tokens-empty").await;

    // Not by the switch, whose usual port may be taken.
    let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    settings.invoke("manage", json!({ "request": { "type": "set_http_api", "port": port } })).await.unwrap();
    let url = settings.wait_for_text("code", "http://").await;
    settings.click("button", "New token").await;
    settings.fill("input[name=name]", "Home Assistant").await;
    for category in ["Apps", "Wallet"] {
        settings.click("[aria-label=Categories] button", category).await;
    }
    settings.click("label", "May ask for changes").await;
    settings.wait_for_text(".caption", "not given yet: Wallet").await;
    settings.screenshot("tokens-form").await;
    settings.click("button", "Make token").await;
    let token = settings.wait_for("[aria-label='New token'] code").await;
    settings.wait_for_text("[aria-label=Tokens] li", "Apps, Wallet on attic").await;
    settings.screenshot("tokens-made").await;
    settings.click("button", "Done").await;

    let client = ApiClient::new(&url, Some(&token));
    let session = client.begin_mcp().await;
    let restart = json!({ "name": "app_restart", "arguments": { "app": "lnd" } });
    let request = json!({ "jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": restart });
    let declined = client.post_mcp(&session, &request).send().await.unwrap();
    let question = app.confirmation("The token \"Home Assistant\"").await;
    question.screenshot("tokens-confirm").await;
    question.press("Escape").await;
    assert!(declined.text().await.unwrap().contains("Outcome: declined"));
    assert_eq!(rig.node.writes(), []);

    let approved = tokio::spawn(client.post("/api/tools/app_stop", &json!({ "app": "jellyfin" })).send());
    app.confirmation("Jellyfin").await.approve().await;
    assert_eq!(approved.await.unwrap().unwrap().status(), 200);
    assert_eq!(rig.node.writes(), [Write::package("stop", "jellyfin")]);

    settings.click("button", "Change Home Assistant").await;
    settings.click("[aria-label=Categories] button", "Apps").await;
    settings.screenshot("tokens-change").await;
    settings.click("button", "Save").await;
    settings.wait_until("return !find('[aria-label=Tokens] li', 'Apps')", json!(null)).await;
    assert_eq!(client.post("/api/tools/apps_list", &json!({})).send().await.unwrap().status(), 403);

    chat.invoke("everyday", json!({ "request": { "type": "set_theme", "theme": "dark" } })).await.unwrap();
    settings.click("button", "Revoke Home Assistant").await;
    settings.wait_for_text("[role=alert]", "stops working at once").await;
    settings.screenshot("tokens-revoke").await;
    settings.click("button", "Revoke token").await;
    settings.wait_for_text("[role=status]", "No tokens yet").await;
    assert_eq!(client.get("/api/openapi.json").send().await.unwrap().status(), 401);
    assert!(!settings.wait_for("body").await.contains(&token));

    settings.click("[aria-label='HTTP API'] button", "Off").await;
    until("the port to close", async || client.get("/").send().await.err()).await;
}
