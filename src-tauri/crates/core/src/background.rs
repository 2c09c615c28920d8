//! The desktop's background work: following each node's live state.

use std::{collections::HashMap, sync::Arc};

use parking_lot::Mutex;
use skerry_nodes::{Node, Signal};
use skerry_protocol::{Category, Link, Reply, ToolCall, Update};
use skerry_store::{NodeId, NodeRecord};
use tokio_util::task::AbortOnDropHandle;

use crate::Core;

#[derive(Default)]
pub(crate) struct Following {
    links: Mutex<HashMap<NodeId, Link>>,
}

struct Follower {
    client: Arc<Node>,
    _task: AbortOnDropHandle<()>,
}

impl Following {
    pub fn link(&self, node: &NodeRecord) -> Link {
        match node.remote {
            None => Link::Online,
            Some(_) => self.links.lock().get(&node.id).copied().unwrap_or(Link::Unknown),
        }
    }
}

impl Core {
    /// For the desktop to spawn once. It never returns.
    pub async fn run_background(self) {
        let checked = self.assistant.store.clone();
        if let Ok(Err(error)) = tokio::task::spawn_blocking(move || checked.check_integrity()).await {
            tracing::error!(%error, "the database is not sound");
        }
        let _tidying = AbortOnDropHandle::new(tokio::spawn(self.clone().keep_history_tidy()));
        let mut followers = HashMap::new();
        loop {
            if let Err(error) = self.follow_wanted(&mut followers) {
                tracing::error!(%error, "could not follow the nodes");
            }
            self.assistant.fleet.changed().await;
        }
    }

    fn follow_wanted(&self, followers: &mut HashMap<NodeId, Follower>) -> Reply<()> {
        let nodes = self.assistant.fleet.nodes()?;
        // This computer has no link to report, so its containers are left alone until Apps is open.
        let is_wanted = |node: &NodeRecord| node.remote.is_some() || sees_apps(node);
        followers.retain(|id, _| nodes.get(id).is_some_and(is_wanted));
        self.following.links.lock().retain(|id, _| followers.contains_key(id));
        for node in nodes.all().iter().filter(|node| is_wanted(node)) {
            let client = self.assistant.fleet.client(node)?;
            if !followers.get(&node.id).is_some_and(|follower| Arc::ptr_eq(&follower.client, &client)) {
                let task = tokio::spawn(self.clone().follow(node.id.clone(), client.clone()));
                followers.insert(node.id.clone(), Follower { client, _task: AbortOnDropHandle::new(task) });
            }
        }
        Ok(())
    }

    async fn follow(self, id: NodeId, client: Arc<Node>) {
        self.hear(&id, Signal::Link(Link::Connecting));
        let (apps_changed, listed) = tokio::sync::watch::channel(());
        let hear = |signal| {
            if matches!(signal, Signal::AppsChanged) {
                apps_changed.send_replace(());
            }
            self.hear(&id, signal);
        };
        tokio::join!(client.follow(&hear), self.keep_last_known(&id, listed));
    }

    /// The gate keeps each list of apps that it reads, for when the node is away.
    async fn keep_last_known(&self, id: &NodeId, mut apps_changed: tokio::sync::watch::Receiver<()>) {
        while apps_changed.changed().await.is_ok() {
            let nodes = self.assistant.fleet.nodes();
            if let Some(node) =
                nodes.ok().and_then(|nodes| nodes.get(id).cloned()).filter(|node| node.remote.is_some())
            {
                // A closed category or a node that has gone leaves the last list standing.
                let _ = self
                    .assistant
                    .peek(ToolCall::new("apps_list", serde_json::json!({ "node": node.name })))
                    .await;
            }
        }
    }

    fn hear(&self, id: &NodeId, signal: Signal) {
        if let Signal::Link(link) = signal {
            if self.following.links.lock().insert(id.clone(), link) == Some(link) {
                return;
            }
            tracing::info!(node = id.as_str(), ?link, "link changed");
            self.update(Update::Overview);
            if link == Link::Connecting {
                return;
            }
        }
        // Even that something changed is the category's to tell.
        if let Some(node) = self
            .assistant
            .fleet
            .nodes()
            .ok()
            .as_ref()
            .and_then(|nodes| nodes.get(id))
            .filter(|node| sees_apps(node))
        {
            self.update(Update::Apps { node: node.name.clone() });
        }
    }
}

fn sees_apps(node: &NodeRecord) -> bool {
    node.is_open(Category::Apps)
}
