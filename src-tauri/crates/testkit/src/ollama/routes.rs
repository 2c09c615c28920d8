//! Ollama's side of the wire: finds the model as it does, then plays a script.

use std::convert::Infallible;

use axum::body::Body;
use axum::http::header::CONTENT_TYPE;
use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use axum::{Json, Router, extract};
use bytes::Bytes;
use futures::{StreamExt, stream};
use serde_json::{Value, json};

use super::models::mark_remote;
use super::script::{Ending, Step};
use super::{OllamaRequest, Script, SimModel, State};
use crate::watched::Watched;

/// Far more than any test sends. It bounds a server left running for days.
const MAX_REQUESTS: usize = 10_000;

type Refusal = (u16, String);

pub fn router(state: Watched<State>) -> Router {
    Router::new().fallback(serve).with_state(state)
}

async fn serve(extract::State(server): extract::State<Watched<State>>, uri: Uri, body: Bytes) -> Response {
    let request = OllamaRequest {
        path: uri.path().to_owned(),
        body: serde_json::from_slice(&body).unwrap_or_default(),
    };
    let old = server.edit(|state| {
        if state.requests.len() == MAX_REQUESTS {
            state.requests.pop_front();
        }
        state.requests.push_back(request.clone());
        state.old
    });
    let json = |value: Value| Json(value).into_response();
    let answer = match uri.path() {
        "/api/version" => Ok(json(json!({ "version": server.read(|state| state.version) }))),
        "/api/tags" => {
            let models: Value =
                server.read(|state| state.models.iter().map(|model| model.listing(!old)).collect());
            Ok(json(json!({ "models": models })))
        }
        "/api/show" => server.edit(|state| find_model(state, &request)).map(|model| json(model.details())),
        "/api/chat" => chat(server, &request, old).await,
        _ => return (StatusCode::NOT_FOUND, "404 page not found").into_response(),
    };
    answer.unwrap_or_else(|(status, message)| {
        (StatusCode::from_u16(status).expect("a valid status"), json(json!({ "error": message })))
            .into_response()
    })
}

fn find_model(state: &mut State, request: &OllamaRequest) -> Result<SimModel, Refusal> {
    let asked = request.body["model"].as_str().unwrap_or_default();
    let tag = asked.rsplit_once(':').map_or(String::new(), |(_, tag)| tag.to_lowercase());
    if tag == "cloud" || tag.ends_with("-cloud") {
        state.forwarded.push(request.clone());
        // Such replies need carry no remote marker.
        return Ok(SimModel::chat(asked));
    }
    let local_only = asked.strip_suffix(":local");
    if local_only.is_some() && state.old {
        return Err((400, "invalid model name".to_owned()));
    }
    let name = local_only.unwrap_or(asked);
    let named =
        state.models.iter().find(|model| model.name == name || model.name == format!("{name}:latest"));
    let model = named.filter(|model| !model.stub || local_only.is_none()).cloned();
    let model = model.ok_or_else(|| (404, format!("model '{name}' not found")))?;
    if model.stub && request.path == "/api/chat" {
        state.forwarded.push(request.clone());
    }
    Ok(model)
}

async fn chat(server: Watched<State>, request: &OllamaRequest, old: bool) -> Result<Response, Refusal> {
    let model = server.edit(|state| find_model(state, request))?;
    check_request(&model, &request.body)?;
    let (queued, otherwise) = server.edit(|state| (state.queue.pop_front(), state.otherwise.clone()));
    let script = queued.unwrap_or_else(|| otherwise(&request.body));
    if let Some(refusal) = script.refusal {
        return Err(refusal);
    }
    let prompt_tokens = request.body.to_string().len() / 4;
    let mut player = Player { server, script, model, old, prompt_tokens, played: 0, over: false };
    // Like the real server, sends no headers before the first line.
    let first = player.next_chunks().await.unwrap_or_default();
    let rest = stream::unfold(player, |mut player| async { Some((player.next_chunks().await?, player)) });
    let chunks = stream::iter([first]).chain(rest).flat_map(stream::iter).then(|chunk| async {
        // Gives the server its turn to send each chunk by itself.
        tokio::task::yield_now().await;
        Ok::<_, Infallible>(chunk)
    });
    Ok(([(CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(chunks)).into_response())
}

fn check_request(model: &SimModel, body: &Value) -> Result<(), Refusal> {
    let needs = [
        ("completion", true),
        ("tools", body["tools"].as_array().is_some_and(|tools| !tools.is_empty())),
        ("thinking", body["think"] == true),
    ];
    if let Some((lacking, _)) =
        needs.iter().find(|(what, needed)| *needed && !model.capabilities.contains(what))
    {
        return Err((400, format!("{} does not support {lacking}", model.name)));
    }
    let messages = body["messages"].as_array().into_iter().flatten();
    let mut calls = messages.filter_map(|message| message["tool_calls"].as_array()).flatten();
    if calls.any(|call| !call["function"]["arguments"].is_object()) {
        return Err((400, "json: cannot unmarshal tool call arguments".to_owned()));
    }
    Ok(())
}

struct Player {
    server: Watched<State>,
    script: Script,
    model: SimModel,
    old: bool,
    prompt_tokens: usize,
    played: usize,
    over: bool,
}

impl Player {
    async fn next_chunks(&mut self) -> Option<Vec<Vec<u8>>> {
        let bytes = self.next_bytes().await?;
        if !self.script.split_characters {
            return Some(vec![bytes]);
        }
        Some(bytes.split_inclusive(|byte| !byte.is_ascii()).map(<[u8]>::to_vec).collect())
    }

    async fn next_bytes(&mut self) -> Option<Vec<u8>> {
        while let Some(step) = self.next_step() {
            if !self.script.pace.is_zero() {
                tokio::time::sleep(self.script.pace).await;
            }
            match step {
                Step::Text(text) => {
                    return Some(self.line(json!({ "role": "assistant", "content": text }), None));
                }
                Step::Call { tool, args } => return Some(self.call_line(&tool, &args)),
                Step::Bytes(bytes) => return Some(bytes),
                Step::Hold => {
                    self.server.until(|state| state.releases > 0).await;
                    self.server.edit(|state| state.releases -= 1);
                }
            }
        }
        let reason = match (std::mem::replace(&mut self.over, true), &self.script.ending) {
            (false, Ending::Stop) => "stop",
            (false, Ending::Length) => "length",
            (true, _) | (_, Ending::Cut | Ending::Never) => return None,
        };
        Some(self.line(json!({ "role": "assistant", "content": "" }), Some(reason)))
    }

    fn next_step(&mut self) -> Option<Step> {
        let index = match self.script.ending {
            Ending::Never => self.played.checked_rem(self.script.steps.len())?,
            _ => self.played,
        };
        let step = self.script.steps.get(index)?.clone();
        self.played += 1;
        Some(step)
    }

    fn call_line(&self, tool: &str, args: &Value) -> Vec<u8> {
        let mut call = json!({ "function": { "index": 0, "name": tool, "arguments": args } });
        if !self.old {
            call["id"] = format!("call_{}", self.played).into();
        }
        self.line(json!({ "role": "assistant", "content": "", "tool_calls": [call] }), None)
    }

    fn line(&self, message: Value, done_reason: Option<&str>) -> Vec<u8> {
        let mut line = json!({
            "model": self.model.name, "created_at": jiff::Timestamp::now().to_string(),
            "message": message, "done": done_reason.is_some(),
        });
        if let Some(reason) = done_reason {
            line["done_reason"] = reason.into();
            line["prompt_eval_count"] = self.prompt_tokens.into();
            line["eval_count"] = self.played.max(1).into();
        }
        if self.model.stub {
            mark_remote(&mut line);
        }
        format!("{line}\n").into_bytes()
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        if !self.over {
            self.server.edit(|state| state.hang_ups += 1);
        }
    }
}
