//! The way to the node's own Ollama. It is no part of [`Reads`](super::Reads), so no tool can take it.

use serde_json::Value;
use skerry_net::{Deadlines, Leaving, NetError, Outside, Response};

use super::{Archipelago, reach::Route};
use crate::NodeError;

const PREFIX: &str = "/aiui/api/ollama";

impl Archipelago {
    /// A POST if there is a body, and otherwise a GET. `outside` only witnesses: the node has its own routes.
    pub async fn ask_ollama(
        &self,
        path: &'static str,
        body: Option<&Value>,
        deadlines: Deadlines,
        outside: &Outside,
    ) -> Result<Response, NodeError> {
        let (path, text) = (&format!("{PREFIX}{path}"), &body.map(Value::to_string));
        self.session
            .send(deadlines, |route: &Route| {
                let url = &route.client.base().join(path).map_err(|_| NetError::Unsendable)?;
                let method = if body.is_some() { "POST" } else { "GET" };
                outside.admit(Leaving { method, url, body: text.as_deref() }).map_err(NetError::Blocked)?;
                Ok(body.map_or_else(|| route.client.get(path), |body| route.client.post(path, body)))
            })
            .await
    }
}
