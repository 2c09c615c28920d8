//! Records each request, and hands it to the API that it is for.

use axum::{
    Json, Router,
    extract::Request,
    http::{HeaderMap, StatusCode},
    response::{IntoResponse, Response},
};
use serde_json::{Value, json};

use super::{ModelRequest, State, claude, ollama, openai};
use crate::watched::Watched;

/// Far more than any test sends. It bounds a server left running for days.
const MAX_REQUESTS: usize = 10_000;

pub type Refusal = (u16, String);

#[derive(Clone)]
pub struct Routes(pub(super) Watched<State>);

impl Routes {
    pub(super) fn router(self) -> Router {
        Router::new().fallback(async move |request: Request| {
            let (head, body) = request.into_parts();
            let body = axum::body::to_bytes(body, usize::MAX).await.unwrap_or_default();
            self.answer(head.uri.path(), &head.headers, &body).await
        })
    }

    pub async fn answer(self, path: &str, headers: &HeaderMap, body: &[u8]) -> Response {
        let (server, body) = (self.0, serde_json::from_slice(body).unwrap_or_default());
        let request = ModelRequest { path: path.to_owned(), body };
        server.edit(|state| {
            if state.requests.len() == MAX_REQUESTS {
                state.requests.pop_front();
            }
            state.requests.push_back(request.clone());
        });
        if !path.starts_with("/v1/") {
            return ollama::answer(server, &request).await.unwrap_or_else(ollama::refuse);
        }
        let header = |name| headers.get(name).and_then(|value| value.to_str().ok());
        let is_claude = header("anthropic-version").is_some();
        let key = if is_claude {
            header("x-api-key")
        } else {
            header("authorization").and_then(|value| value.strip_prefix("Bearer "))
        };
        let is_let_in = server.read(|state| {
            state.key.as_deref().is_none_or(|wanted| key == Some(wanted))
                || state.lists_to_anyone && path == "/v1/models"
        });
        let answer = match (path, is_claude) {
            _ if !is_let_in => Err((401, format!("Incorrect API key provided: {}", key.unwrap_or_default()))),
            ("/v1/models", _) => Ok(Json(server.read(list)).into_response()),
            ("/v1/messages", true) => claude::chat(server, &request.body).await,
            ("/v1/chat/completions", false) => openai::chat(server, &request.body).await,
            _ => Err((404, "Not found".to_owned())),
        };
        answer.unwrap_or_else(refuse)
    }
}

/// In a shape that both OpenAI and Claude have.
pub fn refuse((status, message): Refusal) -> Response {
    with_status(status, json!({ "type": "error", "error": { "type": "api_error", "message": message } }))
}

pub fn with_status(status: u16, body: Value) -> Response {
    (StatusCode::from_u16(status).expect("a valid status"), Json(body)).into_response()
}

fn list(state: &State) -> Value {
    let row = |model: &super::SimModel| json!({ "id": model.name, "max_input_tokens": model.trained_context, "context_length": model.trained_context });
    json!({ "data": state.models.iter().map(row).collect::<Value>(), "has_more": false })
}
