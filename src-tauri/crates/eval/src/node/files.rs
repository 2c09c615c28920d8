//! The made-up node's File Browser.

use std::collections::BTreeMap;

use axum::{
    Json, Router,
    extract::{Path, State},
    http::StatusCode,
    routing::get,
};
use serde_json::{Value, json};

use super::Shared;

pub(super) fn router() -> Router<Shared> {
    Router::new()
        .route("/resources/", get(list))
        .route("/resources/{*folder}", get(list))
        .route("/raw/{*path}", get(read))
        .route("/search/", get(search))
}

async fn list(State(node): State<Shared>, folder: Option<Path<String>>) -> Json<Value> {
    let prefix = folder.map(|folder| format!("{}/", folder.trim_end_matches('/'))).unwrap_or_default();
    let mut items = BTreeMap::new();
    let node = node.lock();
    for (path, text) in &node.files {
        let Some(below) = path.strip_prefix(&prefix) else { continue };
        let (name, is_folder) = below.split_once('/').map_or((below, false), |(name, _)| (name, true));
        items.insert(name, json!({ "name": name, "isDir": is_folder, "size": text.len() }));
    }
    Json(json!({ "items": Vec::from_iter(items.values()) }))
}

async fn read(State(node): State<Shared>, Path(path): Path<String>) -> Result<String, StatusCode> {
    node.lock().files.get(&path).cloned().ok_or(StatusCode::NOT_FOUND)
}

/// Every file, since the client matches the names itself.
async fn search(State(node): State<Shared>) -> Json<Value> {
    Json(node.lock().files.keys().map(|path| json!({ "path": path, "dir": false })).collect())
}
