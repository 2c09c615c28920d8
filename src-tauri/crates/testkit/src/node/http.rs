//! What nginx does: takes every request, records it, and routes it or lets a fault strike.

use axum::Json;
use axum::extract::{self, FromRequestParts, Request, WebSocketUpgrade};
use axum::http::StatusCode;
use axum::http::request::Parts;
use axum::response::{Html, IntoResponse, Redirect, Response};
use serde_json::{Value, json};

use super::fault::nginx_page;
use super::{Fault, Received, State, content, feed, files, market, music, rpc, services};
use crate::{Mutator, watched::Watched};

const RPC_PATH: &str = "/rpc/v1";
const MAX_BODY_BYTES: usize = 1 << 20;

pub async fn serve(extract::State(node): extract::State<Watched<State>>, request: Request) -> Response {
    let (head, body) = request.into_parts();
    let Ok(body) = axum::body::to_bytes(body, MAX_BODY_BYTES).await else {
        return nginx_page(StatusCode::PAYLOAD_TOO_LARGE);
    };
    let request = received(&head, &body);
    let (latency, fault) = node.edit(|state| {
        state.journal.record(request.clone());
        (state.faults.latency, state.faults.next_for(request.target()))
    });
    if !latency.is_zero() {
        tokio::time::sleep(latency).await;
    }
    while node.read(|state| state.content.holds_back(&request)) {
        tokio::time::sleep(std::time::Duration::from_millis(10)).await;
    }
    match fault {
        None => route(node, head, &request).await,
        Some(Fault::ReplyLost) => {
            route(node, head, &request).await;
            Fault::ReplyLost.respond().await
        }
        Some(Fault::Mangled(seed)) => {
            let (head, body) = route(node, head, &request).await.into_parts();
            let body = axum::body::to_bytes(body, usize::MAX).await.unwrap_or_default();
            Response::from_parts(head, Mutator::new(seed).json(&body).into())
        }
        Some(fault) => fault.respond().await,
    }
}

pub fn dashboard() -> Response {
    Html("<!doctype html><html><head><title>Archipelago</title></head><body><div id=\"app\"></div></body></html>")
        .into_response()
}

async fn route(node: Watched<State>, mut head: Parts, request: &Received) -> Response {
    let signed_in =
        || request.cookie("session").is_some_and(|id| node.edit(|state| state.account.use_session(id)));
    if let Some(path) = head.uri.path().strip_prefix("/aiui/api/ollama")
        && let Some(ollama) = node.read(|state| state.services.ollama.clone())
    {
        return match signed_in() {
            true => ollama.answer(path, &head.headers, request.body.as_bytes()).await,
            false => StatusCode::UNAUTHORIZED.into_response(),
        };
    }
    match (request.verb.as_str(), head.uri.path()) {
        ("POST", RPC_PATH) => node.edit(|state| rpc::answer(&node, state, request)),
        ("GET", RPC_PATH) => Redirect::to("/").into_response(),
        ("GET", "/health") => {
            let mut health = node.read(|state| state.system.health());
            health["services"] = json!({ "rpc": true, "sessions": true });
            Json(health).into_response()
        }
        ("GET", "/ws/db" | "/api/app-catalog") if !signed_in() => {
            (StatusCode::UNAUTHORIZED, Json(json!({ "error": "Unauthorized" }))).into_response()
        }
        ("GET", "/ws/db") => match WebSocketUpgrade::from_request_parts(&mut head, &()).await {
            Ok(upgrade) => upgrade.on_upgrade(|socket| feed::follow(node, socket)),
            Err(rejection) => rejection.into_response(),
        },
        ("GET", "/api/app-catalog") => {
            Json(node.read(|state| state.installs.catalog.clone())).into_response()
        }
        _ => {
            let signed_in = signed_in();
            let routes = [files::route, content::route, market::route, music::route, services::route];
            node.edit(|state| {
                let reply = routes.iter().find_map(|route| route(state, request, signed_in))?;
                Some(state.wire.carry(reply))
            })
            .unwrap_or_else(dashboard)
        }
    }
}

fn received(head: &Parts, body: &[u8]) -> Received {
    let is_rpc = head.method == "POST" && head.uri.path() == RPC_PATH;
    let call: Value = serde_json::from_slice(body).ok().filter(|_| is_rpc).unwrap_or_default();
    let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
    Received {
        verb: head.method.to_string(),
        path: head.uri.to_string(),
        headers: head
            .headers
            .iter()
            .map(|(name, value)| (name.to_string(), text(value.as_bytes())))
            .collect(),
        body: text(body),
        method: call["method"].as_str().map(str::to_owned),
        params: call["params"].clone(),
    }
}
