//! The three requests under `/api`.

use std::sync::Arc;

use axum::{
    Extension, Json,
    body::Bytes,
    extract::{Path, State},
    http::StatusCode,
    response::{
        IntoResponse,
        sse::{self, KeepAlive, Sse},
    },
};
use futures::{StreamExt, stream};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::Value;
use skerry_protocol::{
    Ask, ChatId, ErrorCode, Input, Mode, Outcome, Place, Problem, Reply, ToolCall, ToolReply,
};

use super::{Refusal, Site, openapi, url};
use crate::gateway::Bearer;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Message {
    text: String,
    chat: Option<ChatId>,
    node: Option<String>,
    mode: Option<Mode>,
}

/// A client that hangs up cancels the turn.
pub(super) async fn chat(
    State(site): State<Arc<Site>>,
    Extension(bearer): Extension<Bearer>,
    body: Bytes,
) -> Result<impl IntoResponse, Refusal> {
    let Message { text, chat, node, mode } = parse(&body, r#"{"text": "disk space"}"#)?;
    let place = chat.map_or(Place::NewChat, |chat| Place::Chat { chat });
    let turn = bearer.ask(Ask { node, mode, ..Ask::new(place, Input::Text { text }) }).await?;
    let events = stream::unfold(turn, |mut turn| async move {
        let event = turn.next().await?;
        Some((sse::Event::default().json_data(event), turn))
    });
    Ok(Sse::new(events.take_until(site.stop.clone().cancelled_owned())).keep_alive(KeepAlive::default()))
}

pub(super) async fn tool(
    Extension(bearer): Extension<Bearer>,
    Path(name): Path<String>,
    body: Bytes,
) -> Result<(StatusCode, Json<ToolReply>), Refusal> {
    let args = if body.trim_ascii().is_empty() { Value::Null } else { parse(&body, r#"{"app": "lnd"}"#)? };
    let reply = bearer.call(ToolCall::new(&name, args), drop).await?;
    let status = match reply.outcome {
        Outcome::Ok => StatusCode::OK,
        // Not an error, which a client might retry.
        Outcome::Unverified => StatusCode::ACCEPTED,
        Outcome::Invalid if !skerry_core::is_tool(&name) => StatusCode::NOT_FOUND,
        Outcome::Invalid => StatusCode::BAD_REQUEST,
        Outcome::Closed | Outcome::Declined => StatusCode::FORBIDDEN,
        Outcome::Failed => StatusCode::BAD_GATEWAY,
    };
    Ok((status, Json(reply)))
}

pub(super) async fn openapi(
    State(site): State<Arc<Site>>,
    Extension(bearer): Extension<Bearer>,
) -> Result<Json<Value>, Refusal> {
    Ok(Json(openapi::document(&url(site.port), bearer.tools().await?)))
}

fn parse<T: DeserializeOwned>(body: &[u8], example: &str) -> Reply<T> {
    serde_json::from_slice(body).map_err(|error| {
        Problem::new(ErrorCode::Invalid, format!("The body is wrong: {error}. Send JSON such as {example}."))
    })
}
