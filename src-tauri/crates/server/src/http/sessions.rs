//! MCP at `/mcp`. Each token has its own set of sessions, so a session's id is worth nothing to another.

use std::{collections::HashMap, sync::Arc, time::Duration};

use axum::{
    Extension,
    extract::{Request, State},
    response::{IntoResponse, Response},
};
use parking_lot::Mutex;
use rmcp::transport::{
    common::http_header::HEADER_SESSION_ID,
    streamable_http_server::{
        StreamableHttpServerConfig, StreamableHttpService, session::local::LocalSessionManager,
    },
};
use skerry_protocol::{ErrorCode, Problem};

use super::{Refusal, Site};
use crate::{gateway::Bearer, mcp::Session};

const MOST_FOR_A_TOKEN: usize = 256;
/// Long enough for a client to have been told that its tools are gone.
const SWEEP_EVERY: Duration = Duration::from_secs(5);

/// By token.
pub(super) type Sessions = Mutex<HashMap<String, Arc<Endpoint>>>;

pub(super) struct Endpoint {
    service: StreamableHttpService<Session, LocalSessionManager>,
    manager: Arc<LocalSessionManager>,
}

pub(super) async fn answer(
    State(site): State<Arc<Site>>,
    Extension(bearer): Extension<Bearer>,
    request: Request,
) -> Result<Response, Refusal> {
    let key = bearer.token.expose().to_owned();
    let endpoint = site.sessions.lock().entry(key).or_insert_with(|| open(&site, bearer)).clone();
    let is_new = !request.headers().contains_key(HEADER_SESSION_ID);
    if is_new && endpoint.manager.sessions.read().await.len() >= MOST_FOR_A_TOKEN {
        let message = format!("This token has {MOST_FOR_A_TOKEN} MCP sessions, which is the limit. End one.");
        return Err(Problem::new(ErrorCode::TooFast, message).into());
    }
    Ok(endpoint.service.handle(request).await.into_response())
}

fn open(site: &Arc<Site>, bearer: Bearer) -> Arc<Endpoint> {
    // Loopback does not drop connections, so no stream needs the extra event that lets a client resume it.
    let mut manager = LocalSessionManager::default();
    manager.session_config.sse_retry = None;
    let (end, manager) = (site.stop.child_token(), Arc::new(manager));
    let config =
        StreamableHttpServerConfig::default().with_sse_retry(None).with_cancellation_token(end.clone());
    let (site, holder) = (site.clone(), bearer.clone());
    tokio::spawn(async move {
        end.run_until_cancelled(revocation(&holder)).await;
        site.sessions.lock().remove(holder.token.expose());
        end.cancel();
    });
    let service = StreamableHttpService::new(move || Ok(Session(bearer.clone())), manager.clone(), config);
    Arc::new(Endpoint { service, manager })
}

async fn revocation(bearer: &Bearer) {
    while !bearer.check().await.is_err_and(|problem| problem.code == ErrorCode::BadToken) {
        tokio::time::sleep(SWEEP_EVERY).await;
    }
}
