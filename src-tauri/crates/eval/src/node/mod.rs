//! A small made-up node, held in memory. It answers on a free loopback port, so that Skerry's real
//! client and tools run unchanged, and it holds nothing worth a password.

mod files;
mod state;

use std::{collections::BTreeMap, io, net::Ipv4Addr, sync::Arc};

use axum::{
    Json, Router,
    extract::State,
    http::{StatusCode, Uri, header::SET_COOKIE},
    response::IntoResponse,
    routing::post,
};
use parking_lot::Mutex;
use serde_json::{Map, Value, json};
use tokio::net::TcpListener;
use tokio_util::task::AbortOnDropHandle;
use url::Url;

use self::state::NodeState;

type Shared = Arc<Mutex<NodeState>>;

pub(crate) struct MadeUpNode {
    pub at_first: NodeState,
    now: Shared,
    port: u16,
    _server: AbortOnDropHandle<io::Result<()>>,
}

impl MadeUpNode {
    pub async fn start(given: &Map<String, Value>) -> io::Result<Self> {
        let at_first = NodeState::new(given);
        let now = Arc::new(Mutex::new(at_first.clone()));
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
        let port = listener.local_addr()?.port();
        let router = Router::new()
            .route("/rpc/v1", post(rpc))
            .nest("/app/filebrowser/api", files::router())
            .fallback(page)
            .with_state(now.clone());
        let server = tokio::spawn(axum::serve(listener, router).into_future());
        Ok(Self { at_first, now, port, _server: AbortOnDropHandle::new(server) })
    }

    pub fn url(&self) -> Url {
        format!("http://{}:{}", Ipv4Addr::LOCALHOST, self.port).parse().expect("it is well formed")
    }

    pub fn changes(&self) -> BTreeMap<String, String> {
        self.now.lock().changes_since(&self.at_first)
    }
}

async fn rpc(State(node): State<Shared>, Json(request): Json<Value>) -> impl IntoResponse {
    let envelope = match node.lock().call(request["method"].as_str().unwrap_or_default(), &request["params"])
    {
        Ok(result) => json!({ "result": result, "error": null }),
        Err(message) => json!({ "result": null, "error": { "code": -1, "message": message } }),
    };
    ([(SET_COOKIE, "session=made-up-session")], Json(envelope))
}

async fn page(State(node): State<Shared>, uri: Uri) -> Result<Json<Value>, StatusCode> {
    node.lock().reply(uri.path()).map(Json).ok_or(StatusCode::NOT_FOUND)
}
