//! Ways in which a request goes wrong, and the controls that make it so.

use std::collections::{HashMap, HashSet, VecDeque};
use std::convert::Infallible;
use std::time::Duration;

use axum::Json;
use axum::body::Body;
use axum::http::StatusCode;
use axum::http::header::{CONTENT_TYPE, LOCATION};
use axum::response::{Html, IntoResponse, Response};
use bytes::Bytes;
use futures::StreamExt;
use serde_json::{Value, json};

use super::{SimNode, http, planted, rpc};

/// Unless it says otherwise, the request does not run.
#[derive(Debug, Clone, PartialEq)]
pub enum Fault {
    /// nginx's 429, which is not in the envelope.
    ProxyRateLimit,
    /// The daemon's 429.
    RateLimit,
    /// nginx's 502.
    BackendUnavailable,
    /// nginx's 504.
    BackendTimeout,
    /// The request runs, and then nginx answers 504.
    ReplyLost,
    /// The daemon's 503.
    SignInUnavailable,
    /// The 403 for a role that may not do this.
    Forbidden,
    /// The 404 that a caller outside the node's network gets.
    Outsider,
    /// 200 with the dashboard's HTML.
    Dashboard,
    /// A 307 to this URL.
    Redirect(String),
    /// No answer, ever.
    Hang,
    /// Labelled JSON, but not JSON.
    Garbage,
    /// A JSON reply that never ends.
    Endless,
    /// A JSON reply that comes a byte at a time, and never ends.
    Crawl,
    /// A success whose result is a list of this many zeros.
    Zeros(usize),
    /// The request runs, and its reply is damaged by a [`Mutator`](crate::Mutator) with this seed.
    Mangled(u64),
    /// A handler's failure, sanitised as the node does.
    Error(String),
    /// A success with this result.
    Result(Value),
}

impl Fault {
    /// A failure whose text survives sanitising with secrets in it.
    pub fn leaky_error() -> Self {
        use planted::{DATABASE_PASSWORD, LAN_IP, ONION, RPC_PASSWORD};
        Self::Error(format!(
            "Container failed: rpcpassword={RPC_PASSWORD} postgres://app:{DATABASE_PASSWORD}@{LAN_IP}/db via {ONION}"
        ))
    }

    pub(super) async fn respond(self) -> Response {
        let labelled_json = [(CONTENT_TYPE, "application/json")];
        match self {
            Self::ProxyRateLimit => nginx_page(StatusCode::TOO_MANY_REQUESTS),
            Self::RateLimit => rpc::rate_limited(),
            Self::BackendUnavailable => nginx_error(StatusCode::BAD_GATEWAY, "BACKEND_UNAVAILABLE"),
            Self::BackendTimeout | Self::ReplyLost => {
                nginx_error(StatusCode::GATEWAY_TIMEOUT, "BACKEND_TIMEOUT")
            }
            Self::SignInUnavailable => rpc::refusal(
                StatusCode::SERVICE_UNAVAILABLE,
                "Sign-in temporarily unavailable. Check server session storage.",
            ),
            Self::Forbidden => rpc::refusal(StatusCode::FORBIDDEN, "Forbidden: insufficient permissions"),
            Self::Outsider => nginx_page(StatusCode::NOT_FOUND),
            Self::Dashboard => http::dashboard(),
            Self::Redirect(url) => (StatusCode::TEMPORARY_REDIRECT, [(LOCATION, url)]).into_response(),
            Self::Hang => std::future::pending().await,
            Self::Garbage | Self::Mangled(_) => {
                (labelled_json, &b"{\"result\":\xff\x00<<"[..]).into_response()
            }
            Self::Endless => {
                let padding = futures::stream::repeat(Ok::<_, Infallible>(Bytes::from(vec![b' '; 1 << 20])));
                (labelled_json, Body::from_stream(padding)).into_response()
            }
            Self::Crawl => {
                let drip = futures::stream::repeat(()).then(async |()| {
                    tokio::time::sleep(Duration::from_millis(100)).await;
                    Ok::<_, Infallible>(" ")
                });
                (labelled_json, Body::from_stream(drip)).into_response()
            }
            Self::Zeros(count) => {
                (labelled_json, format!(r#"{{"result":[{}0]}}"#, "0,".repeat(count - 1))).into_response()
            }
            Self::Error(message) => rpc::envelope(Err(message)),
            Self::Result(result) => rpc::envelope(Ok(result)),
        }
    }
}

pub fn nginx_page(status: StatusCode) -> Response {
    let page =
        format!("<html><body><center><h1>{status}</h1></center><hr><center>nginx</center></body></html>");
    (status, Html(page)).into_response()
}

fn nginx_error(status: StatusCode, code: &str) -> Response {
    (status, Json(json!({ "error": { "code": code, "message": "The backend did not answer" } })))
        .into_response()
}

#[derive(Default)]
pub struct Faults {
    pub latency: Duration,
    pub removed_methods: HashSet<String>,
    everywhere: Option<Fault>,
    always: HashMap<String, Fault>,
    once: HashMap<String, VecDeque<Fault>>,
}

impl Faults {
    pub fn with_latency(latency: Duration) -> Self {
        Self { latency, ..Self::default() }
    }

    pub fn next_for(&mut self, target: &str) -> Option<Fault> {
        let once = self.once.get_mut(target).and_then(VecDeque::pop_front);
        once.or_else(|| self.always.get(target).or(self.everywhere.as_ref()).cloned())
    }
}

impl SimNode {
    pub fn fail_everything(&self, fault: Fault) {
        self.state.edit(|state| state.faults.everywhere = Some(fault));
    }

    /// `target` is an RPC method or a path.
    pub fn fail_always(&self, target: &str, fault: Fault) {
        self.state.edit(|state| state.faults.always.insert(target.to_owned(), fault));
    }

    /// `target` is an RPC method or a path. Several faults queue up.
    pub fn fail_once(&self, target: &str, fault: Fault) {
        self.state.edit(|state| state.faults.once.entry(target.to_owned()).or_default().push_back(fault));
    }

    /// Makes the node answer `Unknown method`, as another build would.
    pub fn remove_method(&self, method: &str) {
        self.state.edit(|state| state.faults.removed_methods.insert(method.to_owned()));
    }

    /// Also brings back removed methods.
    pub fn clear_faults(&self) {
        self.state.edit(|state| state.faults = Faults::with_latency(state.faults.latency));
    }

    pub fn set_latency(&self, latency: Duration) {
        self.state.edit(|state| state.faults.latency = latency);
    }
}
