//! The node's relays to its SearXNG and its Ollama.

use std::collections::HashMap;

use axum::{
    Json,
    extract::Query,
    http::StatusCode,
    response::{IntoResponse, Response},
};
use serde_json::{Value, json};

use super::{failure, runs};
use crate::node::{Received, State, planted};

pub fn search(state: &State, request: &Received) -> Response {
    let params =
        request.path.parse().ok().and_then(|uri| Query::<HashMap<String, String>>::try_from_uri(&uri).ok());
    let query = params.and_then(|Query(mut params)| params.remove("q")).unwrap_or_default();
    let is_key_shaped = |word: &str| ["nsec1", "xprv", "cashuA"].iter().any(|start| word.starts_with(start));
    if request.verb != "GET" {
        return failure(StatusCode::METHOD_NOT_ALLOWED, "Method not allowed");
    }
    if query.split_whitespace().any(is_key_shaped) {
        return failure(StatusCode::BAD_REQUEST, "The query looks like a secret");
    }
    if !runs(state, "searxng") {
        return failure(StatusCode::BAD_GATEWAY, "SearXNG is not available");
    }
    let reply = match state.services.internet {
        true => json!({ "query": query, "results": results(&query), "unresponsive_engines": [] }),
        false => {
            json!({ "query": query, "results": [], "unresponsive_engines": [["duckduckgo", "timeout"]] })
        }
    };
    Json(reply).into_response()
}

fn results(query: &str) -> Value {
    let with_token = format!("https://paste.example/view?token={}", planted::BEARER_TOKEN);
    let with_password = format!("My bitcoin.conf has rpcpassword={}", planted::RPC_PASSWORD);
    let rows = [
        ("https://wiki.example/overview", format!("{query}: an overview"), "What it is, and how it works."),
        ("http://forum.example/t/4182", format!("Questions about {query}"), "Answers from node runners."),
        (with_token.as_str(), "A pasted configuration".to_owned(), with_password.as_str()),
        ("javascript:alert(1)", "A bookmarklet".to_owned(), ""),
    ];
    let result = |(url, title, content)| json!({ "url": url, "title": title, "content": content, "engine": "duckduckgo" });
    rows.into_iter().map(result).collect()
}

pub fn models(state: &State) -> Response {
    if !runs(state, "ollama") {
        return failure(StatusCode::BAD_GATEWAY, "upstream request failed");
    }
    let details = |size| json!({ "parameter_size": size, "quantization_level": "Q4_K_M" });
    Json(json!({ "models": [
        { "name": "qwen2.5-coder:7b", "size": 4_683_087_561_u64, "details": details("7.6B") },
        { "name": "llama3.2:3b", "size": 2_019_393_189_u64, "details": details("3.2B") },
        { "name": "gpt-oss:120b-cloud", "size": 384, "remote_host": "https://ollama.com:443", "remote_model": "gpt-oss:120b" },
    ] }))
    .into_response()
}
