//! What the tests of tokens, HTTP and MCP share.

use std::path::Path;

use serde_json::{Value, json};
use skerry_core::Caller;
use skerry_protocol::{Category, Manage, Scope};
use skerry_testkit::{ApiClient, ApiResponse};
use tokio::process::Command;

use crate::{
    desktop::Served,
    process::{Running, in_time},
    rig::Rig,
};

impl Rig {
    pub async fn token(&self, args: &[&str]) -> String {
        self.run(&[&["token", "create"], args].concat()).await.exits(0).stdout.trim().to_owned()
    }

    /// `skerry serve`, and its address.
    pub async fn serve(&self) -> (Running, String) {
        let mut server = self.start(&["serve", "--port", "0", "--json"]);
        let line: Value = serde_json::from_str(&server.expect("\n").await).unwrap();
        (server, line["url"].as_str().unwrap().to_owned())
    }

    /// One of the scripts in `tests/clients`.
    pub fn client(&self, script: &str, args: &[&str]) -> Command {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/clients");
        assert!(folder.join("node_modules").is_dir(), "run `npm ci` in {folder:?}, as `make test` does");
        self.command(&["node", folder.join(script).to_str().unwrap()], args)
    }
}

impl Served {
    /// For Apps and System on the attic, with writes.
    pub async fn token(&self, name: &str) -> String {
        let (nodes, categories) = (vec!["attic".to_owned()], vec![Category::Apps, Category::System]);
        let scope = Scope { nodes, categories, write: true, spend: false, calls_a_minute: None };
        let made = self.core.door(Caller::SettingsWindow).create_token(name.to_owned(), scope).await.unwrap();
        made.token.expose().to_owned()
    }
}

/// The status, and the outcome or else the error's code.
pub async fn call(client: &ApiClient, tool: &str, args: Value) -> (u16, Value) {
    let response = client.post(&format!("/api/tools/{tool}"), &args).send().await.unwrap();
    let (status, body) = (response.status().as_u16(), response.json::<Value>().await.unwrap());
    (status, body.get("outcome").unwrap_or(&body["code"]).clone())
}

/// The stream so far, once it holds `wanted`.
pub async fn read_until(response: &mut ApiResponse, wanted: &str) -> String {
    let reading = async {
        let mut stream = String::new();
        while !stream.contains(wanted) {
            stream += &String::from_utf8_lossy(&response.chunk().await.unwrap().expect(&stream));
        }
        stream
    };
    in_time(reading).await
}

pub fn lnd() -> Value {
    json!({ "app": "lnd" })
}
