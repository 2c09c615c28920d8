//! Ollama's stream of progress while it fetches a model.

use std::convert::Infallible;

use axum::{
    body::Body,
    response::{IntoResponse, Response},
};
use futures::{StreamExt, stream};
use serde_json::Value;

use super::{SimModel, State};
use crate::watched::Watched;

pub fn play(server: Watched<State>, request: &Value) -> Response {
    let model = SimModel::chat(request["model"].as_str().unwrap_or_default());
    let lines = stream::iter(server.edit(|state| std::mem::take(&mut state.pull))).filter_map(move |line| {
        let (server, model) = (server.clone(), model.clone());
        async move {
            if line.is_null() {
                super::released(&server).await;
                return None;
            }
            if line["status"] == "success" {
                server.edit(|state| state.models.push(model));
            }
            Some(Ok::<_, Infallible>(format!("{line}\n")))
        }
    });
    Body::from_stream(lines).into_response()
}
