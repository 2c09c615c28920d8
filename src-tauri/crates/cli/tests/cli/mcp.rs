//! The official TypeScript SDK, over both transports.

use serde_json::{Value, json};
use skerry_core::Caller;
use skerry_protocol::{Access, Category, Manage};
use skerry_testkit::{ApiClient, SimNode, Write};

use crate::{
    desktop::Served,
    process::{Running, in_time},
    rig::{Rig, SKERRY},
    serving::{lnd, read_until},
};

struct Sdk(Running);

impl Sdk {
    fn connect(rig: &Rig, server: &str, token: &str) -> Self {
        let mut command = rig.client("mcp.js", &[server]);
        command.env("SKERRY_TOKEN", token);
        Self(Running::piped(command))
    }

    fn begin(&mut self, step: Value) {
        self.0.send(format!("{step}\n"));
    }

    async fn result(&mut self, step: &str) -> Value {
        let start = format!(r#"{{"step":"{step}""#);
        loop {
            let printed = self.0.expect(&start).await;
            // A long line may arrive in pieces.
            let line = printed.lines().find(|line| line.starts_with(&start)).unwrap();
            if let Ok(line) = serde_json::from_str::<Value>(line) {
                return line["result"].clone();
            }
            tokio::task::yield_now().await;
        }
    }

    async fn run(&mut self, step: Value) -> Value {
        self.begin(step.clone());
        self.result(step[0].as_str().unwrap()).await
    }
}

fn hints<'a>(listed: &'a Value, name: &str) -> Option<[&'a Value; 2]> {
    let tool = listed["tools"].as_array().unwrap().iter().find(|tool| tool["name"] == name)?;
    Some(["readOnlyHint", "destructiveHint"].map(|hint| &tool["annotations"][hint]))
}

fn text(result: &Value) -> &str {
    result["content"][0]["text"].as_str().unwrap_or_else(|| panic!("{result}"))
}

async fn works_through(server: &str, desktop: &Served, rig: &Rig, node: &SimNode) {
    let mut sdk = Sdk::connect(rig, server, &desktop.token("agent").await);
    let listed = sdk.run(json!(["listed"])).await;
    assert_eq!(hints(&listed, "apps_list").unwrap(), [true, false]);
    assert_eq!(hints(&listed, "app_stop").unwrap(), [false, true]);
    for absent in ["disk_status", "wallet_balance", "app_open", "set_theme"] {
        assert_eq!(hints(&listed, absent), None, "{absent}");
    }
    let read = sdk.run(json!(["read", "apps_list", {}])).await;
    assert!(
        read["isError"] == false && text(&read).starts_with("<data>") && text(&read).contains("jellyfin")
    );
    assert!(text(&sdk.run(json!(["outside", "wallet_balance", {}])).await).starts_with("Outcome: closed"));

    sdk.begin(json!(["no", "app_restart", lnd()]));
    assert_eq!(desktop.question().await.wording.asker, "The token \"agent\"");
    desktop.decline().await;
    let declined = sdk.result("no").await;
    assert!(declined["isError"] == true && text(&declined).starts_with("Outcome: declined"));
    sdk.begin(json!(["withdrawn", "app_restart", lnd()]));
    desktop.question().await;
    sdk.begin(json!(["cancel"]));
    in_time(desktop.core.confirmations().wait_for(Vec::is_empty)).await.unwrap();
    assert_eq!(node.writes(), []);

    sdk.begin(json!(["yes", "app_restart", lnd()]));
    desktop.approve().await;
    assert!(text(&sdk.result("yes").await).contains("restarted"));
    assert_eq!(node.writes(), [Write::package("restart", "lnd")]);

    let settings = desktop.core.door(Caller::SettingsWindow);
    settings.set_access(None, vec![Category::System, Category::Wallet], Access::Local).await.unwrap();
    sdk.result("changed").await;
    let listed = sdk.run(json!(["wider"])).await;
    assert!(hints(&listed, "disk_status").is_some() && hints(&listed, "wallet_balance").is_none());

    settings.revoke_token("agent".to_owned()).await.unwrap();
    assert!(sdk.run(json!(["late", "apps_list", {}])).await.to_string().contains("revoked"));
    sdk.0.finish().await.exits(0);
}

#[tokio::test]
async fn over_http() {
    let (desktop, rig, node) = Served::with_node().await;
    let listening = skerry_server::http::listen(desktop.core.clone(), 0).await.unwrap();
    works_through(&format!("{}/mcp", listening.url()), &desktop, &rig, &node).await;
}

#[tokio::test]
async fn over_standard_streams() {
    let (desktop, rig, node) = Served::with_node().await;
    works_through(SKERRY, &desktop, &rig, &node).await;
}

/// The SDK does not speak this version yet.
#[tokio::test]
async fn the_protocol_with_no_sessions_calls_tools_and_hears_of_grants_from_another_process() {
    let rig = Rig::without_keyring();
    let token = rig.token(&["agent", "--grant", "system"]).await;
    let (_server, url) = rig.serve().await;
    let request = |method: &str, mut params: Value| {
        params["_meta"] = json!({
            "io.modelcontextprotocol/protocolVersion": "2026-07-28",
            "io.modelcontextprotocol/clientInfo": { "name": "test", "version": "1" },
            "io.modelcontextprotocol/clientCapabilities": {},
        });
        let message = json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params });
        let request = ApiClient::new(&url, Some(&token)).post("/mcp", &message);
        request.header("MCP-Protocol-Version", "2026-07-28").header("Mcp-Method", method)
    };

    let listen = request("subscriptions/listen", json!({ "notifications": { "toolsListChanged": true } }));
    let mut notices = listen.send().await.unwrap();
    rig.run(&["grant", "system"]).await.exits(0);
    read_until(&mut notices, "notifications/tools/list_changed").await;
    let call = request("tools/call", json!({ "name": "disk_status" })).header("Mcp-Name", "disk_status");
    assert!(call.send().await.unwrap().text().await.unwrap().contains("The disk on this computer"));
}

#[tokio::test]
async fn a_write_is_declined_until_a_desktop_starts() {
    let rig = Rig::without_keyring();
    rig.run(&["grant", "notes"]).await.exits(0);
    rig.run(&["mcp"]).await.exits(1).says("SKERRY_TOKEN");
    let mut unknown = rig.command(&[SKERRY], &["mcp"]);
    unknown.env("SKERRY_TOKEN", "skerry_0");
    assert_eq!(Running::piped(unknown).finish().await.exits(1).says("unknown").stdout, "");

    let mut sdk = Sdk::connect(&rig, SKERRY, &rig.token(&["agent", "--grant", "notes", "--write"]).await);
    let note = json!({ "title": "Fan", "text": "Replace it" });
    assert!(text(&sdk.run(json!(["alone", "note_save", note])).await).contains("desktop app is not running"));

    let desktop = Served::start(&rig);
    sdk.begin(json!(["joined", "note_save", note]));
    desktop.approve().await;
    assert!(text(&sdk.result("joined").await).contains("Saved as note 1"));
    sdk.0.finish().await.exits(0);
}
