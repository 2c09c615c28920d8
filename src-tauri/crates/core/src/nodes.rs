//! Adding, describing and removing nodes.

use std::sync::Arc;

use skerry_assistant::{serves, visible};
use skerry_nodes::{Archipelago, Node};
use skerry_protocol::{
    Category, Certificates, Change, ErrorCode, Grant, Login, NodeDetails, NodeInfo, NodeKind, Problem, Reply,
    Stake, Update, Wording,
};
use skerry_store::{NodeId, NodeRecord, Preference, StoreError, name_key};

use crate::{Core, Door};

const LONGEST_NAME: usize = 40;

impl Core {
    /// The node with this name, or with `None` the current one.
    pub(crate) fn record(&self, name: Option<&str>) -> Reply<NodeRecord> {
        self.assistant.fleet.nodes()?.choose(name).cloned()
    }

    pub(crate) fn describe_nodes(&self) -> Reply<Vec<NodeDetails>> {
        let nodes = self.assistant.fleet.nodes()?;
        let describe = |node: &NodeRecord| NodeDetails {
            info: NodeInfo {
                name: node.name.clone(),
                kind: if node.remote.is_some() { NodeKind::Archipelago } else { NodeKind::ThisComputer },
                current: node.id == nodes.current().id,
                link: self.following.link(node),
                grants: Category::ALL.map(|category| grant(node, category)).to_vec(),
            },
            url: addresses(node).next(),
            addresses: addresses(node).collect(),
            proxy: node.remote.as_ref().and_then(|remote| Some(remote.proxy.as_ref()?.to_string())),
            fingerprint: node.remote.as_ref().and_then(|remote| remote.fingerprint.clone()),
        };
        Ok(nodes.all().iter().map(describe).collect())
    }

    pub(crate) fn describe_node(&self, name: &str) -> Reply<NodeDetails> {
        let found = self.describe_nodes()?.into_iter().find(|node| node.info.name == name);
        found
            .ok_or_else(|| Problem::new(ErrorCode::NotFound, "The node has just been removed. Add it again."))
    }

    pub(crate) fn make_current(&self, id: NodeId) -> Reply<()> {
        self.assistant.store.set_preference(Preference::CURRENT_NODE, Some(id))?;
        self.update(Update::Overview);
        Ok(())
    }

    pub(crate) async fn add_node(
        &self,
        name: &str,
        address: &str,
        login: &Login,
        allow_http: bool,
    ) -> Reply<NodeDetails> {
        let (assistant, name) = (&self.assistant, checked_name(name)?);
        // Before signing in, which would leave a device token at the node.
        if assistant.fleet.nodes()?.named(name).is_some() {
            return Err(StoreError::NameTaken(name.to_owned()).into());
        }
        let remote = skerry_nodes::locate(address, allow_http, &assistant.fleet.resolver()?).await?;
        let id = NodeId::random();
        let node = assistant.fleet.archipelago(&id, remote.clone())?;
        node.sign_in(login).await?;
        if let Err(error) = assistant.store.add_node(&id, name, &remote) {
            // The token must not outlive a node that was never added; the first error is the one to tell.
            let _ = (node.sign_out().await, node.forget().await);
            return Err(error.into());
        }
        assistant.fleet.announce_change();
        self.make_current(id)?;
        self.describe_node(name)
    }

    pub(crate) async fn sign_in_again(&self, name: &str, login: &Login) -> Reply<()> {
        let remote = self.remote(name)?;
        remote.client()?.sign_in(login).await?;
        self.reconnect(&remote.record.id);
        Ok(())
    }

    pub(crate) async fn remove_node(&self, name: &str, force: bool) -> Reply<()> {
        let remote = self.remote(name)?;
        let client = remote.client()?;
        if let Err(error) = client.sign_out().await
            && !force
        {
            let Problem { code, message } = error.into();
            let advice = "The node was kept, because its device token could not be revoked. If you remove it by force \
                          (`--force`), revoke the token in the node's dashboard.";
            return Err(Problem::new(code, format!("{message} {advice}")));
        }
        match client.forget().await {
            Err(error) if !force => return Err(error.into()),
            _ => self.assistant.store.remove_node(&remote.record.id)?,
        }
        self.reconnect(&remote.record.id);
        Ok(())
    }

    pub(crate) async fn certificates(&self, name: &str) -> Reply<Certificates> {
        let remote = self.remote(name)?;
        let pinned = remote.record.remote.as_ref().and_then(|remote| remote.fingerprint.clone());
        let plain = || {
            Problem::new(
                ErrorCode::Invalid,
                "This node is reached over plain HTTP, so it has no certificate. To use HTTPS, give it an \
                 https:// address under Settings > Nodes.",
            )
        };
        Ok(Certificates {
            pinned: pinned.ok_or_else(plain)?,
            presented: remote.client()?.presented_fingerprint().await?,
        })
    }

    fn reconnect(&self, id: &NodeId) {
        self.assistant.fleet.reconnect(id);
        self.update(Update::Refresh);
    }

    fn remote(&self, name: &str) -> Reply<RemoteNode> {
        let record = self.record(Some(name))?;
        Ok(RemoteNode { node: self.assistant.fleet.client(&record)?, record })
    }
}

impl Door {
    pub(crate) async fn accept_certificate(&self, name: &str, fingerprint: &str) -> Reply<()> {
        let record = self.core.record(Some(name))?;
        let Certificates { pinned, presented } = self.core.certificates(name).await?;
        if name_key(fingerprint) != name_key(&presented) {
            let message = "The node presents another certificate than that one now. Review it again.";
            return Err(Problem::new(ErrorCode::CertificateChanged, message));
        }
        if presented != pinned {
            let warning = "Skerry will send the node's device token to whoever holds the new certificate. Accept it only if \
                           you renamed the node or renewed its certificate.";
            self.confirm_unless_trusted(Wording {
                node: Some(record.name.clone()),
                changes: vec![Change {
                    what: "Certificate (SHA-256)".to_owned(),
                    from: pinned,
                    to: presented.clone(),
                }],
                consequences: vec![warning.to_owned()],
                ..self.question(Stake::Access, "Trust the new certificate?".to_owned(), "Trust")
            })
            .await?;
            self.core.assistant.fleet.pin(&record.id, &presented)?;
        }
        self.core.reconnect(&record.id);
        Ok(())
    }
}

struct RemoteNode {
    record: NodeRecord,
    node: Arc<Node>,
}

impl RemoteNode {
    fn client(&self) -> Reply<&Archipelago> {
        match &*self.node {
            Node::Archipelago(client) => Ok(client),
            Node::ThisComputer(_) => Err(not_remote()),
        }
    }
}

pub(crate) fn not_remote() -> Problem {
    let message = "This computer is always there, and needs no address or sign-in. Name another node.";
    Problem::new(ErrorCode::Invalid, message)
}

fn addresses(node: &NodeRecord) -> impl Iterator<Item = String> {
    node.remote.iter().flat_map(|remote| &remote.addresses).map(|address| address.url.to_string())
}

fn grant(node: &NodeRecord, category: Category) -> Grant {
    Grant {
        category,
        access: node.grants.access(category),
        title: category.title().to_owned(),
        shares: category.shares().to_owned(),
        served: serves(node, category),
    }
}

pub(crate) fn checked_name(name: &str) -> Reply<&str> {
    let name = name.trim();
    if name_key(name).is_empty() || name.chars().count() > LONGEST_NAME || visible(name) != name {
        let message = format!(
            "A node's name needs a letter or digit, and can have {LONGEST_NAME} visible characters at most. \
             Choose another."
        );
        return Err(Problem::new(ErrorCode::Invalid, message));
    }
    if name_key(name) == "all" {
        return Err(Problem::new(ErrorCode::Invalid, "\"all\" stands for every node. Choose another name."));
    }
    Ok(name)
}
