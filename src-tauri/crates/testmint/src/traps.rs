//! Loses or holds one chosen request, before or after the server has acted on it, or damages its reply.

use axum::{
    Router,
    body::Body,
    extract::Request,
    middleware::Next,
    response::{IntoResponse, Response},
};
use skerry_testkit::{Mutator, Watched};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Mishap {
    LoseRequest,
    LoseReply,
    /// For as long as the client waits.
    HoldRequest,
    HoldReply,
    /// With this seed.
    MangleReply(u64),
}

#[derive(Clone)]
pub struct Traps(Watched<State>);

#[derive(Default)]
struct State {
    set: Vec<Trap>,
    /// Those that are set, and those whose request is still at the server.
    unsprung: usize,
}

struct Trap {
    path: &'static str,
    skip: usize,
    mishap: Mishap,
}

impl Traps {
    pub(crate) fn new() -> Self {
        Self(Watched::new(State::default()))
    }

    /// For one request to `path`, after `skip` others.
    pub fn set(&self, path: &'static str, skip: usize, mishap: Mishap) {
        self.0.edit(|state| {
            state.set.push(Trap { path, skip, mishap });
            state.unsprung += 1;
        });
    }

    pub fn clear(&self) {
        self.0.edit(|state| state.unsprung -= state.set.drain(..).count());
    }

    pub async fn wait_until_sprung(&self) {
        self.0.expect("every trap to spring", |state| state.unsprung == 0).await;
    }

    pub(crate) fn around(&self, router: Router) -> Router {
        let traps = self.clone();
        router.layer(axum::middleware::from_fn(move |request, next| traps.clone().pass(request, next)))
    }

    async fn pass(self, request: Request, next: Next) -> Response {
        let mishap = self.take(request.uri().path());
        if !matches!(mishap, Some(Mishap::LoseRequest | Mishap::HoldRequest)) {
            // As at a real server, the work goes on when the client hangs up.
            let response = tokio::spawn(next.run(request)).await.expect("the handler does not panic");
            if mishap.is_none() {
                return response;
            }
            let status = response.status();
            let body = axum::body::to_bytes(response.into_body(), usize::MAX).await.unwrap_or_default();
            if let Some(Mishap::MangleReply(seed)) = mishap {
                self.0.edit(|state| state.unsprung -= 1);
                return (status, mangled(&body, Mutator::new(seed))).into_response();
            }
        }
        self.0.edit(|state| state.unsprung -= 1);
        if matches!(mishap, Some(Mishap::HoldRequest | Mishap::HoldReply)) {
            std::future::pending::<()>().await;
        }
        Response::new(Body::from_stream(futures::stream::iter([Err::<String, _>("the connection is cut")])))
    }

    fn take(&self, path: &str) -> Option<Mishap> {
        self.0.edit(|state| {
            let at = state.set.iter().position(|trap| trap.path == path)?;
            if state.set[at].skip > 0 {
                state.set[at].skip -= 1;
                return None;
            }
            Some(state.set.remove(at).mishap)
        })
    }
}

/// A stream keeps its framing, so that the damage reaches what reads its events.
fn mangled(body: &[u8], mut mutator: Mutator) -> Vec<u8> {
    if !body.starts_with(b"data: ") {
        return mutator.json(body);
    }
    let lines = body.split(|&byte| byte == b'\n').map(|line| match line.strip_prefix(b"data: ") {
        Some(event) if event.starts_with(b"{") => [&b"data: "[..], &mutator.json(event)].concat(),
        _ => line.to_vec(),
    });
    lines.collect::<Vec<_>>().join(&b'\n')
}
