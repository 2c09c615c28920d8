//! Joins the Ollama client to a node's session, since neither crate knows the other.

use std::{fmt, sync::Arc};

use futures::{FutureExt, future::BoxFuture};
use serde_json::Value;
use skerry_models::{ModelError, Relay};
use skerry_net::{Deadlines, NetError, Outside, Response};
use skerry_nodes::{Node, NodeError};
use skerry_protocol::{ErrorCode, Problem};

pub(super) struct NodeRelay {
    name: String,
    node: Arc<Node>,
    outside: Outside,
}

impl NodeRelay {
    pub fn new(name: &str, node: Arc<Node>, outside: Outside) -> Self {
        Self { name: name.to_owned(), node, outside }
    }

    fn no_ollama(&self) -> ModelError {
        let message = format!("Ollama does not answer on {}. Install or start it there.", self.name);
        ModelError::Carrier(Problem::new(ErrorCode::Model, message))
    }
}

impl Relay for NodeRelay {
    fn node_name(&self) -> &str {
        &self.name
    }

    fn send<'a>(
        &'a self,
        path: &'static str,
        body: Option<&'a Value>,
        deadlines: Deadlines,
    ) -> BoxFuture<'a, Result<Response, ModelError>> {
        async move {
            let Node::Archipelago(node) = &*self.node else { return Err(self.no_ollama()) };
            match node.ask_ollama(path, body, deadlines, &self.outside).await {
                // A node without the relay sends its dashboard.
                Ok(response) if response.status() == 502 || response.media_type() == "text/html" => {
                    Err(self.no_ollama())
                }
                Ok(response) => Ok(response),
                Err(NodeError::Offline(NetError::Blocked(reason))) => Err(ModelError::Blocked(reason)),
                Err(error) => Err(ModelError::Carrier(error.into())),
            }
        }
        .boxed()
    }
}

impl fmt::Debug for NodeRelay {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.name)
    }
}
