//! A plain HTTP client, for calling Skerry's API as another program would.

use reqwest::{Client, RequestBuilder};
use serde_json::{Value, json};

pub type ApiResponse = reqwest::Response;

#[derive(Clone)]
pub struct ApiClient {
    client: Client,
    pub url: String,
    pub token: Option<String>,
}

impl ApiClient {
    pub fn new(url: &str, token: Option<&str>) -> Self {
        // The client wants a TLS provider even for plain HTTP. One may be set already.
        #[allow(deprecated, reason = "ring is the one provider that the workspace links")]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let client = Client::builder().no_proxy().build().expect("a client can be built");
        Self { client, url: url.to_owned(), token: token.map(str::to_owned) }
    }

    pub fn get(&self, path: &str) -> RequestBuilder {
        self.signed(self.client.get(format!("{}{path}", self.url)))
    }

    pub fn post(&self, path: &str, body: &Value) -> RequestBuilder {
        let request = self.client.post(format!("{}{path}", self.url));
        self.signed(request).header("Accept", "application/json, text/event-stream").json(body)
    }

    /// Opens an MCP session, and returns its id.
    pub async fn begin_mcp(&self) -> String {
        let client = json!({ "name": "test", "version": "1" });
        let params = json!({ "protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": client });
        let hello = json!({ "jsonrpc": "2.0", "id": 0, "method": "initialize", "params": params });
        let greeted = self.post("/mcp", &hello).send().await.expect("the server answers");
        let session = greeted.headers()["mcp-session-id"].to_str().expect("an id is text").to_owned();
        let ready = json!({ "jsonrpc": "2.0", "method": "notifications/initialized" });
        let accepted = self.post_mcp(&session, &ready).send().await.expect("the server answers");
        assert_eq!(accepted.status(), 202);
        session
    }

    pub fn post_mcp(&self, session: &str, message: &Value) -> RequestBuilder {
        self.post("/mcp", message).header("Mcp-Session-Id", session)
    }

    fn signed(&self, request: RequestBuilder) -> RequestBuilder {
        self.token.iter().fold(request, RequestBuilder::bearer_auth)
    }
}
