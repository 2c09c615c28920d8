//! Ollama's side of the wire, which finds a model as the real one does.

use axum::{
    Json,
    http::StatusCode,
    response::{IntoResponse, Response},
};
use serde_json::{Value, json};

use super::{
    ModelRequest, SimModel, State,
    models::mark_remote,
    player::{Dialect, play},
    routes::{Refusal, with_status},
};
use crate::watched::Watched;

pub async fn answer(server: Watched<State>, request: &ModelRequest) -> Result<Response, Refusal> {
    let (old, version) = server.read(|state| (state.old, state.version));
    let reply = match request.path.as_str() {
        "/api/version" => json!({ "version": version }),
        "/api/tags" => {
            json!({ "models": server.read(|state| state.models.iter().map(|model| model.listing(!old)).collect::<Value>()) })
        }
        "/api/ps" => json!({ "models": server.read(|state| state.loaded.clone()) }),
        "/api/show" => server.edit(|state| find_model(state, request))?.details(),
        "/api/pull" => return Ok(super::pull::play(server, &request.body)),
        "/api/chat" => {
            let model = server.edit(|state| find_model(state, request))?;
            check_request(&model, &request.body)?;
            let loaded = json!({ "name": model.name, "context_length": request.body["options"]["num_ctx"] });
            server.edit(|state| state.loaded = vec![loaded]);
            return Ok(play(server, &request.body, Lines { model, old, calls: 0 }).await);
        }
        _ => return Ok((StatusCode::NOT_FOUND, "404 page not found").into_response()),
    };
    Ok(Json(reply).into_response())
}

pub fn refuse((status, message): Refusal) -> Response {
    with_status(status, json!({ "error": message }))
}

fn find_model(state: &mut State, request: &ModelRequest) -> Result<SimModel, Refusal> {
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

struct Lines {
    model: SimModel,
    old: bool,
    calls: usize,
}

impl Lines {
    fn line(&self, mut line: Value) -> String {
        (line["model"], line["created_at"]) =
            (json!(self.model.name), json!(jiff::Timestamp::now().to_string()));
        line["message"]["role"] = "assistant".into();
        line["done"] = line["done_reason"].is_string().into();
        if self.model.stub {
            mark_remote(&mut line);
        }
        format!("{line}\n")
    }
}

impl Dialect for Lines {
    const MEDIA_TYPE: &str = "application/x-ndjson";

    fn refuse(refusal: Refusal) -> Response {
        refuse(refusal)
    }

    fn text(&mut self, text: &str) -> String {
        self.line(json!({ "message": { "content": text } }))
    }

    fn thought(&mut self, thought: &str) -> String {
        self.line(json!({ "message": { "content": "", "thinking": thought } }))
    }

    fn call(&mut self, tool: &str, arguments: &str) -> String {
        let Ok(arguments) = serde_json::from_str::<Value>(arguments) else {
            return self.error(&format!("error parsing tool call: raw='{arguments}'"));
        };
        let mut call = json!({ "function": { "index": 0, "name": tool, "arguments": arguments } });
        self.calls += 1;
        if !self.old {
            call["id"] = format!("call_{}", self.calls).into();
        }
        self.line(json!({ "message": { "content": "", "tool_calls": [call] } }))
    }

    fn error(&mut self, message: &str) -> String {
        format!("{}\n", json!({ "error": message }))
    }

    fn end(&mut self, is_out_of_room: bool, prompt_tokens: usize, reply_tokens: usize) -> String {
        self.line(json!({
            "message": { "content": "" }, "done_reason": if is_out_of_room { "length" } else { "stop" },
            "prompt_eval_count": prompt_tokens, "eval_count": reply_tokens,
        }))
    }
}
