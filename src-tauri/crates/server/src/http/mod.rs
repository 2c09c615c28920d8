//! The HTTP API and MCP, on loopback. Every request needs a token, and none can manage or approve.

mod api;
mod guard;
mod openapi;
mod port;
mod refusal;
mod sessions;

use std::{net::Ipv4Addr, sync::Arc};

use axum::{
    Router,
    http::StatusCode,
    middleware,
    routing::{any, get, post},
};
use skerry_core::Core;
use skerry_protocol::{ErrorCode, Problem, Reply};
use tokio::{net::TcpListener, task::JoinHandle};
use tokio_util::sync::{CancellationToken, DropGuard};

use crate::Gateway;
pub(crate) use port::serve;
use refusal::Refusal;

/// Dropping it closes the port and ends every request.
pub struct Listening {
    port: u16,
    stop: DropGuard,
    served: JoinHandle<()>,
}

struct Site {
    gateway: Gateway,
    port: u16,
    stop: CancellationToken,
    sessions: sessions::Sessions,
}

/// Port 0 takes a free one.
pub async fn listen(gateway: impl Into<Gateway>, port: u16) -> Reply<Listening> {
    let cannot_listen = |error| {
        Problem::new(
            ErrorCode::Busy,
            format!("Skerry cannot listen on port {port} ({error}). Choose another."),
        )
    };
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await.map_err(cannot_listen)?;
    let port = listener.local_addr().map_err(cannot_listen)?.port();
    let stop = CancellationToken::new();
    let site = Site { gateway: gateway.into(), port, stop: stop.clone(), sessions: Default::default() };
    let served = tokio::spawn(serve(listener, routes(Arc::new(site)), stop.clone()));
    Ok(Listening { port, stop: stop.drop_guard(), served })
}

/// For the desktop to spawn once: it listens while the owner's setting says so. It never returns.
pub async fn follow_setting(core: Core) {
    let mut listening: Option<Listening> = None;
    loop {
        let wanted =
            core.http_port().inspect_err(|problem| core.report_http(Err(problem.clone()))).ok().flatten();
        if let Some(unwanted) = listening.take_if(|listening| Some(listening.port) != wanted) {
            unwanted.close().await;
        }
        if let Some(port) = wanted {
            let outcome = match listening.take() {
                Some(listening) => Ok(listening),
                None => listen(core.clone(), port).await,
            };
            core.report_http(outcome.as_ref().map(Listening::url).map_err(Clone::clone));
            listening = outcome.ok();
        }
        core.http_switched().await;
    }
}

impl Listening {
    pub fn url(&self) -> String {
        url(self.port)
    }

    /// Returns once the port is free.
    async fn close(self) {
        drop(self.stop);
        let _ = self.served.await;
    }
}

fn url(port: u16) -> String {
    format!("http://{}:{port}", Ipv4Addr::LOCALHOST)
}

fn routes(site: Arc<Site>) -> Router {
    let unknown = |status| {
        let message = "There is only POST /api/chat, POST /api/tools/NAME, GET /api/openapi.json and /mcp.";
        async move || Refusal(status, Problem::new(ErrorCode::NotFound, message))
    };
    Router::new()
        .route("/api/chat", post(api::chat))
        .route("/api/tools/{name}", post(api::tool))
        .route("/api/openapi.json", get(api::openapi))
        .route("/mcp", any(sessions::answer))
        .fallback(unknown(StatusCode::NOT_FOUND))
        .method_not_allowed_fallback(unknown(StatusCode::METHOD_NOT_ALLOWED))
        .layer(middleware::from_fn_with_state(site.clone(), guard::admit))
        .with_state(site)
}
