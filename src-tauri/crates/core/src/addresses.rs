//! Changes to where a node's device token may be sent. Each widens access, so it may need the owner's yes.

use std::net::IpAddr;

use skerry_assistant::quoted;
use skerry_nodes::{Resolver, is_onion};
use skerry_protocol::{Change, ErrorCode, Fact, Move, NodeDetails, Problem, Reply, Stake, Update, Wording};
use skerry_store::{Address, NodeRecord, Remote};

use crate::{Core, Door, nodes::not_remote};

const PLAIN_WARNING: &str =
    "Over plain HTTP, anyone on the way can read the token and take control of the node.";

impl Core {
    /// Looks nodes' names up with this in place of the system's resolver.
    pub fn use_resolver(&self, resolver: Resolver) {
        self.assistant.fleet.use_resolver(resolver);
    }

    fn reached(&self, name: &str) -> Reply<(NodeRecord, Remote)> {
        let record = self.record(Some(name))?;
        let remote = record.remote.clone().ok_or_else(not_remote)?;
        Ok((record, remote))
    }
}

impl Door {
    pub(crate) async fn change_addresses(
        &self,
        node: &str,
        addresses: &[String],
        proxy: Option<&str>,
        allow_http: bool,
    ) -> Reply<NodeDetails> {
        let (record, old) = self.core.reached(node)?;
        let resolver = self.core.assistant.fleet.resolver()?;
        let new = skerry_nodes::plan_addresses(&old, addresses, proxy, allow_http, &resolver).await?;
        if new != old {
            let question = self.question(Stake::Access, "Change the node's addresses?".to_owned(), "Change");
            self.replace_remote(&record, describe_change(question, &old, &new), new).await?;
        }
        self.core.describe_node(&record.name)
    }

    pub(crate) async fn find_moves(&self, node: &str) -> Reply<Vec<Move>> {
        let (_, remote) = self.core.reached(node)?;
        let moves = skerry_nodes::moves(&remote, &self.core.assistant.fleet.resolver()?).await;
        Ok(moves.iter().map(|(address, to)| describe_move(address, to)).collect())
    }

    pub(crate) async fn accept_move(&self, node: &str, moved: &Move) -> Reply<()> {
        let (record, old) = self.core.reached(node)?;
        let moves = skerry_nodes::moves(&old, &self.core.assistant.fleet.resolver()?).await;
        let Some((address, to)) = moves.iter().find(|(address, to)| describe_move(address, to) == *moved)
        else {
            let message = "That is not where the node's name leads now. Review the move again.";
            return Err(Problem::new(ErrorCode::Moved, message));
        };
        let mut new = old.clone();
        for listed in new.addresses.iter_mut().filter(|listed| listed == address) {
            listed.agreed.clone_from(to);
        }
        let warning = "Skerry will send the node's device token to whoever is there. Accept only if you are \
                       on the node's own network and it was given a new IP address.";
        let wording = Wording {
            values: vec![Fact::new("Address", quoted(&moved.address))],
            changes: vec![change("Leads to", &moved.from, &moved.to)],
            consequences: vec![warning.to_owned(), PLAIN_WARNING.to_owned()],
            ..self.question(Stake::Access, "Follow the node to its new place?".to_owned(), "Trust")
        };
        self.replace_remote(&record, wording, new).await
    }

    async fn replace_remote(&self, shown: &NodeRecord, wording: Wording, new: Remote) -> Reply<()> {
        self.confirm_unless_trusted(Wording { node: Some(shown.name.clone()), ..wording }).await?;
        self.core.assistant.fleet.edit_remote(&shown.id, |stored| {
            if shown.remote.as_ref() != Some(stored) {
                let message = "The node's addresses or certificate changed while you were deciding, so \
                               this was not saved. Ask again.";
                return Err(Problem::new(ErrorCode::Declined, message));
            }
            *stored = new;
            Ok(())
        })?;
        self.core.update(Update::Refresh);
        Ok(())
    }
}

fn describe_change(question: Wording, old: &Remote, new: &Remote) -> Wording {
    let urls = |remote: &Remote| texts(remote.addresses.iter().map(|address| &address.url));
    let mut changes = vec![
        change("Addresses, in order", &urls(old), &urls(new)),
        change("Proxy for onion addresses", &texts(&old.proxy), &texts(&new.proxy)),
        change("Certificate (SHA-256)", old.fingerprint.as_slice(), new.fingerprint.as_slice()),
    ];
    changes.retain(|change| change.from != change.to);
    let plain = || new.addresses.iter().map(|address| &address.url).filter(|url| url.scheme() == "http");
    let consequences = [
        Some("Skerry will send the node's device token to whichever of these answers."),
        plain().any(|url| !is_onion(url)).then_some(PLAIN_WARNING),
        plain().any(is_onion).then_some(
            "A plain HTTP onion shows no certificate: only its name, and the proxy, say that it is your node.",
        ),
    ];
    let leads_to = |Address { url, agreed }: &Address| {
        Fact::new(format!("{} leads to", quoted(url.as_str())), list(&texts(agreed)))
    };
    Wording {
        changes,
        values: new.addresses.iter().filter(|address| !address.agreed.is_empty()).map(leads_to).collect(),
        consequences: consequences.into_iter().flatten().map(str::to_owned).collect(),
        ..question
    }
}

fn describe_move(address: &Address, to: &[IpAddr]) -> Move {
    Move { address: address.url.to_string(), from: texts(&address.agreed), to: texts(to) }
}

fn change(what: &str, from: &[String], to: &[String]) -> Change {
    Change { what: what.to_owned(), from: list(from), to: list(to) }
}

fn list(values: &[String]) -> String {
    let values: Vec<_> = values.iter().map(|value| quoted(value)).collect();
    if values.is_empty() { "None".to_owned() } else { values.join(", ") }
}

fn texts(values: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    values.into_iter().map(|value| value.to_string()).collect()
}
