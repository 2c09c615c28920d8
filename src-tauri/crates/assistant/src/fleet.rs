//! The owner's nodes: what the database says of them now, and a live client for each.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use parking_lot::Mutex;
use skerry_nodes::{Archipelago, Node, Resolver, ThisComputer};
use skerry_protocol::{Category, ErrorCode, Problem, Reply};
use skerry_scrub::Scrubber;
use skerry_store::{NodeId, NodeRecord, Preference, Remote, Secrets, Sources, Store, TokenRecord, name_key};
use tokio::sync::Notify;
use url::Url;

use crate::{
    Audience,
    tools::Tool,
    words::{clipped, listed, quoted},
};

pub struct Fleet {
    store: Store,
    secrets: Secrets,
    scrubber: Scrubber,
    docker_host: Option<String>,
    clients: Mutex<HashMap<NodeId, Client>>,
    resolver: Mutex<Resolver>,
    changed: Notify,
}

struct Client {
    /// The node's addresses, and the proxy at the time.
    built_for: Option<(Remote, Option<Url>)>,
    node: Arc<Node>,
}

/// The nodes and their grants at one moment. Read it anew for each decision.
#[derive(Debug, Clone, PartialEq)]
pub struct Nodes {
    /// This computer comes first.
    records: Vec<NodeRecord>,
    current: Option<NodeId>,
    powers: Powers,
}

/// Whose copy of the nodes it is.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
enum Powers {
    ReadingToken,
    WritingToken,
    Owner,
}

impl Fleet {
    pub fn new(store: Store, secrets: Secrets, scrubber: Scrubber, docker_host: Option<String>) -> Self {
        let (clients, resolver, changed) = Default::default();
        Self { store, secrets, scrubber, docker_host, clients, resolver, changed }
    }

    /// With the owner's proxy as it is set now.
    pub fn resolver(&self) -> Reply<Resolver> {
        let proxy = self.store.preference(Preference::PROXY)?;
        Ok(self.resolver.lock().clone().behind(proxy))
    }

    pub fn use_resolver(&self, resolver: Resolver) {
        *self.resolver.lock() = resolver;
        self.clients.lock().clear();
        self.announce_change();
    }

    pub fn nodes(&self) -> Reply<Nodes> {
        let current = self.store.preference(Preference::CURRENT_NODE)?;
        Ok(Nodes { records: self.store.nodes()?, current, powers: Powers::Owner })
    }

    /// Only the token's nodes, with all outside its scope closed. `None` if none of them is left.
    pub(crate) fn nodes_of(&self, token: &TokenRecord) -> Reply<Option<Nodes>> {
        let (mut records, scope) = (self.store.nodes()?, &token.scope);
        records.retain(|node| scope.nodes.contains(&node.id));
        for node in &mut records {
            node.grants
                .keep(|category, access| scope.categories.contains(&category) && access >= token.needs);
        }
        // Not the owner's current node: a click in the window must not redirect a script.
        let first = scope.nodes.iter().find(|&id| records.iter().any(|node| node.id == *id));
        let powers = if scope.write { Powers::WritingToken } else { Powers::ReadingToken };
        Ok(first.map(|id| Nodes { records, current: Some(id.clone()), powers }))
    }

    /// The same client each time, until the node's addresses, its certificate or the proxy changes.
    pub fn client(&self, record: &NodeRecord) -> Reply<Arc<Node>> {
        let built_for = match record.remote.clone() {
            Some(remote) => Some((remote, self.store.preference(Preference::PROXY)?)),
            None => None,
        };
        let mut clients = self.clients.lock();
        if let Some(client) = clients.get(&record.id).filter(|client| client.built_for == built_for) {
            return Ok(client.node.clone());
        }
        let node = Arc::new(match &record.remote {
            None => Node::ThisComputer(ThisComputer::new(self.docker_host.clone(), self.scrubber.clone())),
            Some(remote) => Node::Archipelago(self.archipelago(&record.id, remote.clone())?),
        });
        clients.insert(record.id.clone(), Client { built_for, node: node.clone() });
        Ok(node)
    }

    /// A client that is not kept, for signing in to a node that is not added yet.
    pub fn archipelago(&self, id: &NodeId, remote: Remote) -> Reply<Archipelago> {
        let node =
            Archipelago::new(id, remote, &self.resolver()?, self.secrets.clone(), self.scrubber.clone());
        Ok(node.remembering_in(self.store.clone(), id.clone()))
    }

    /// Resolves after a change to the nodes or their grants, for the one task that follows them.
    pub async fn changed(&self) {
        self.changed.notified().await;
    }

    pub fn announce_change(&self) {
        self.changed.notify_one();
    }

    /// Drops the node's client, so that its next use and its follower start from what is stored.
    pub fn reconnect(&self, id: &NodeId) {
        self.clients.lock().remove(id);
        self.announce_change();
    }

    /// The caller has the owner's yes to this certificate.
    pub fn pin(&self, id: &NodeId, fingerprint: &str) -> Reply<()> {
        self.edit_remote(id, |remote| {
            remote.fingerprint = Some(fingerprint.to_owned());
            Ok(())
        })
    }

    /// Turns each `OLD.local` address into `NEW.local`. It is the same machine, so what the owner
    /// agreed about where the name leads still holds.
    pub fn rename_host(&self, node: &NodeRecord, old_hostname: &str, new_hostname: &str) -> Reply<()> {
        let (old, new) = (format!("{old_hostname}.local"), format!("{new_hostname}.local"));
        let unusable = || {
            let message = "The node's new host name makes no address. Set one with `skerry node addresses`.";
            Problem::new(ErrorCode::Node, message)
        };
        let is_label = new_hostname.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
        self.edit_remote(&node.id, |remote| {
            for address in &mut remote.addresses {
                if address
                    .url
                    .domain()
                    .is_some_and(|host| host.trim_end_matches('.').eq_ignore_ascii_case(&old))
                {
                    if new_hostname.is_empty() || !is_label {
                        return Err(unusable());
                    }
                    address.url.set_host(Some(&new)).map_err(|_| unusable())?;
                }
            }
            let mut seen = HashSet::new();
            remote.addresses.retain(|address| seen.insert(address.url.clone()));
            Ok(())
        })
    }

    /// Changes how the node is reached, unless `edit` fails, and reconnects.
    pub fn edit_remote(&self, id: &NodeId, edit: impl FnOnce(&mut Remote) -> Reply<()>) -> Reply<()> {
        let edited = self.store.edit_remote(id, |stored| {
            let mut remote = stored.clone();
            edit(&mut remote).map(|()| *stored = remote)
        })?;
        edited
            .ok_or_else(|| Problem::new(ErrorCode::NotFound, "The node has been removed. Add it again."))??;
        self.reconnect(id);
        Ok(())
    }
}

impl Nodes {
    pub fn all(&self) -> &[NodeRecord] {
        &self.records
    }

    pub fn current(&self) -> &NodeRecord {
        self.current.as_ref().and_then(|id| self.get(id)).unwrap_or(&self.records[0])
    }

    pub fn get(&self, id: &NodeId) -> Option<&NodeRecord> {
        self.records.iter().find(|node| node.id == *id)
    }

    pub fn named(&self, name: &str) -> Option<&NodeRecord> {
        let key = name_key(name);
        self.records.iter().find(|node| name_key(&node.name) == key)
    }

    /// The node with this name, or with `None` the current one.
    pub fn choose(&self, name: Option<&str>) -> Reply<&NodeRecord> {
        match name {
            None => Ok(self.current()),
            Some(name) => self.named(name).ok_or_else(|| no_such_node(name, self.records.iter())),
        }
    }

    /// Whether all that `earlier` allowed is still allowed.
    pub(crate) fn covers(&self, earlier: &Self) -> bool {
        let is_as_open = |before: &NodeRecord| {
            self.get(&before.id).is_some_and(|now| {
                Category::ALL
                    .iter()
                    .all(|&category| now.grants.access(category) >= before.grants.access(category))
            })
        };
        self.powers >= earlier.powers && earlier.records.iter().all(is_as_open)
    }

    /// Why the caller may not use the tool, however open its category is.
    pub(crate) fn bar_to(&self, tool: &Tool) -> Option<&'static str> {
        match self.powers {
            Powers::Owner => None,
            _ if !tool.serves_tokens() => Some("Only the owner can do that, at Skerry's own windows."),
            Powers::ReadingToken if tool.writes() => Some(
                "This token is read-only, so it cannot ask for a change. The owner can change that in Settings.",
            ),
            Powers::ReadingToken | Powers::WritingToken => None,
        }
    }

    pub(crate) fn allows(&self, tool: &Tool) -> bool {
        self.bar_to(tool).is_none()
    }

    /// Those of which `audience` sees anything. Only their names reach a model.
    pub(crate) fn open_to<'a>(&'a self, audience: &'a Audience) -> impl Iterator<Item = &'a NodeRecord> {
        self.records.iter().filter(|node| Category::ALL.iter().any(|&category| audience.sees(node, category)))
    }

    /// For a text that may come from any node on which `category` is open.
    pub fn sources_in(&self, category: Category) -> Sources {
        let mut sources = Sources::default();
        for node in self.all().iter().filter(|node| node.is_open(category)) {
            sources.add(&Sources::of(&node.id, category));
        }
        sources
    }

    /// A category that keeps a text made from `sources` from `audience`.
    pub(crate) fn first_closed(&self, sources: &Sources, audience: &Audience) -> Option<Category> {
        let is_open = |id, category| self.get(id).is_some_and(|node| audience.sees(node, category));
        sources.iter().find(|&(id, category)| !is_open(id, category)).map(|(_, category)| category)
    }

    /// What keeps a text off the owner's screen. A removed node keeps nothing off it, because no
    /// grant could ever bring that history back.
    pub fn closed_to_screen(&self, sources: &Sources) -> Vec<Category> {
        let is_closed = |id, category| self.get(id).is_some_and(|node| !node.is_open(category));
        let mut closed: Vec<_> = sources.iter().filter(|&(id, c)| is_closed(id, c)).map(|(_, c)| c).collect();
        closed.sort();
        closed.dedup();
        closed
    }
}

/// The node's name for the middle of a sentence.
pub fn place(node: &NodeRecord) -> &str {
    if node.remote.is_some() { &node.name } else { "this computer" }
}

pub(crate) fn no_such_node<'a>(name: &str, known: impl Iterator<Item = &'a NodeRecord>) -> Problem {
    let names: Vec<_> = known.map(|node| quoted(&node.name)).collect();
    let choices =
        if names.is_empty() { "Leave it out".to_owned() } else { format!("There is {}", listed(&names, 20)) };
    Problem::new(ErrorCode::NotFound, format!("No node is called {}. {choices}.", quoted(&clipped(name, 64))))
}
