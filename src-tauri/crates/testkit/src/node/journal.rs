//! What the node was sent. Anything not known to be harmless counts as a write, so a forbidden method
//! shows up in `writes()` whether or not it is simulated.

use std::collections::{BTreeMap, VecDeque};

use serde_json::Value;

use super::{SimNode, methods};

/// Far more than any test sends. It bounds a simulator left running for days.
const MAX_REQUESTS: usize = 100_000;

const FORBIDDEN_PATHS: [&str; 8] = [
    "/lnd-connect-info",
    "/proxy/lnd/",
    "/ws/terminal",
    "/api/terminal/",
    "/ws/remote-input",
    "/ws/remote-relay",
    "/api/blob",
    "/aiui/api/routstr/",
];

#[derive(Debug, Clone, PartialEq)]
pub struct Received {
    pub verb: String,
    /// With its query.
    pub path: String,
    /// By lower-case name.
    pub headers: BTreeMap<String, String>,
    pub body: String,
    /// The RPC method, if this is an RPC.
    pub method: Option<String>,
    pub params: Value,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Write {
    /// The RPC method, or else the path.
    pub method: String,
    pub params: Value,
}

#[derive(Default)]
pub struct Journal {
    requests: VecDeque<Received>,
    pub writes_run: Vec<Write>,
}

impl Received {
    /// The RPC method, or else the path without its query.
    pub fn target(&self) -> &str {
        self.method.as_deref().unwrap_or(self.path.split_once('?').map_or(&self.path, |(path, _)| path))
    }

    pub fn cookie(&self, name: &str) -> Option<&str> {
        let mut pairs = self.headers.get("cookie")?.split(';').filter_map(|pair| pair.trim().split_once('='));
        pairs.find(|(key, _)| *key == name).map(|(_, value)| value)
    }

    pub(super) fn as_write(&self) -> Option<Write> {
        let writes = match &self.method {
            Some(name) => methods::find(name).is_none_or(|method| method.writes),
            None => self.verb != "GET" || FORBIDDEN_PATHS.iter().any(|path| self.path.starts_with(path)),
        };
        writes.then(|| Write { method: self.target().to_owned(), params: self.params.clone() })
    }
}

impl Write {
    /// As in `Write::package("restart", "lnd")`.
    pub fn package(verb: &str, id: &str) -> Self {
        Self { method: format!("package.{verb}"), params: serde_json::json!({ "id": id }) }
    }
}

impl Journal {
    pub fn record(&mut self, request: Received) {
        if self.requests.len() == MAX_REQUESTS {
            self.requests.pop_front();
        }
        self.requests.push_back(request);
    }

    fn count(&self, target: &str) -> usize {
        self.requests.iter().filter(|request| request.target() == target).count()
    }
}

impl SimNode {
    pub fn requests(&self) -> Vec<Received> {
        self.state.read(|state| state.journal.requests.iter().cloned().collect())
    }

    /// The RPC method, or else the path, of each request in order.
    pub fn targets(&self) -> Vec<String> {
        self.requests().iter().map(|request| request.target().to_owned()).collect()
    }

    /// How often an RPC method or a path was asked for.
    pub fn count(&self, target: &str) -> usize {
        self.state.read(|state| state.journal.count(target))
    }

    /// Every write that arrived, even one that was then refused. Signing in and out is no write.
    pub fn writes(&self) -> Vec<Write> {
        self.state.read(|state| state.journal.requests.iter().filter_map(Received::as_write).collect())
    }

    /// The writes that got past the login and CSRF checks and any fault.
    pub fn writes_run(&self) -> Vec<Write> {
        self.state.read(|state| state.journal.writes_run.clone())
    }

    pub fn forget_requests(&self) {
        self.state.edit(|state| state.journal = Journal::default());
    }

    /// Waits until an RPC method or a path has been asked for `times` times in all.
    pub async fn wait_for(&self, target: &str, times: usize) {
        let what = format!("{times} requests for {target}");
        self.state.expect(&what, |state| state.journal.count(target) >= times).await;
    }
}
