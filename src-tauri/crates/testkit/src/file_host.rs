//! A host of model files. Like the real ones, it redirects each download to a signed address.

use std::collections::{HashMap, VecDeque};
use std::convert::Infallible;
use std::net::SocketAddr;

use axum::body::Body;
use axum::http::header::{CONTENT_RANGE, RANGE};
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{IntoResponse, Redirect, Response};
use axum::{Router, extract};
use bytes::Bytes;
use futures::{StreamExt, stream};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::server::Server;
use crate::watched::Watched;

const SIGNED: &str = "Signature=a%2Bb";

pub struct FileHost {
    server: Server,
    state: Watched<State>,
}

/// How one download of a `.gguf` goes.
#[derive(Debug, Clone, Copy)]
pub enum Delivery {
    EndsAfter(usize),
    StallsAfter(usize),
    IgnoresRange,
    RedirectsForEver,
}

#[derive(Default)]
struct State {
    files: HashMap<String, Bytes>,
    deliveries: VecDeque<Delivery>,
    starts: Vec<usize>,
}

impl FileHost {
    pub fn start() -> Self {
        let state = Watched::new(State::default());
        Self {
            server: Server::start(0, None, Router::new().fallback(serve).with_state(state.clone())),
            state,
        }
    }

    pub fn address(&self) -> SocketAddr {
        self.server.address()
    }

    /// Gives its URL.
    pub fn put(&self, name: &str, content: impl Into<Bytes>) -> String {
        self.state.edit(|state| state.files.insert(format!("/{name}"), content.into()));
        format!("{}/{name}", self.server.url())
    }

    /// Serves `content` as the model `id`, and gives its entry for a catalog.
    pub fn put_model(&self, id: &str, content: &[u8]) -> Value {
        json!({
            "id": id, "title": id, "billion_parameters": 1, "ram_gb": 1, "licence": "MIT",
            "url": self.put(&format!("{id}.gguf"), content.to_vec()),
            "size_bytes": content.len(), "sha256": hex::encode(Sha256::digest(content)),
            "ollama_tag": format!("{id}:1b"),
        })
    }

    /// Serves a catalog and its signature under a new key. Gives its URL and the public key.
    pub fn put_catalog(&self, models: &[Value]) -> (String, String) {
        let catalog = json!({ "models": models }).to_string();
        let keys = minisign::KeyPair::generate_unencrypted_keypair(minisign::KeyAlgorithm::Ed25519)
            .expect("a key is made");
        let signature = minisign::sign(None, &keys.sk, catalog.as_bytes(), None, None).expect("it is signed");
        self.put("catalog.json.minisig", signature.into_string());
        (self.put("catalog.json", catalog), keys.pk.to_base64())
    }

    pub fn will(&self, delivery: Delivery) {
        self.state.edit(|state| state.deliveries.push_back(delivery));
    }

    /// The first byte that each download of a `.gguf` asked for.
    pub fn starts(&self) -> Vec<usize> {
        self.state.read(|state| state.starts.clone())
    }
}

async fn serve(
    extract::State(host): extract::State<Watched<State>>,
    uri: Uri,
    headers: HeaderMap,
) -> Response {
    let Some(file) = host.read(|state| state.files.get(uri.path()).cloned()) else {
        return StatusCode::NOT_FOUND.into_response();
    };
    if !uri.path().ends_with(".gguf") {
        return file.into_response();
    }
    let is_endless = host.read(|state| matches!(state.deliveries.front(), Some(Delivery::RedirectsForEver)));
    if is_endless || uri.query() != Some(SIGNED) {
        return Redirect::temporary(&format!("{}?{SIGNED}", uri.path())).into_response();
    }
    let range =
        headers.get(RANGE).and_then(|range| range.to_str().ok()?.strip_prefix("bytes=")?.strip_suffix('-'));
    let start = range.map_or(0, |start| start.parse().expect("a range starts with a number"));
    let delivery = host.edit(|state| {
        state.starts.push(start);
        state.deliveries.pop_front()
    });
    let rest = file.slice(start..);
    let body = match delivery {
        Some(Delivery::IgnoresRange) => return file.into_response(),
        Some(Delivery::EndsAfter(length)) => rest.slice(..length).into(),
        Some(Delivery::StallsAfter(length)) => Body::from_stream(
            stream::iter([Ok::<_, Infallible>(rest.slice(..length))]).chain(stream::pending()),
        ),
        Some(Delivery::RedirectsForEver) | None => rest.into(),
    };
    let range = [(CONTENT_RANGE, format!("bytes {start}-{}/{}", file.len() - 1, file.len()))];
    if start == 0 { body.into_response() } else { (StatusCode::PARTIAL_CONTENT, range, body).into_response() }
}
