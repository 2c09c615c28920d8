//! Checks everything that Skerry depends on, side by side, and gives the next step for each fault.

use skerry_library::{documents::Documents, music::Library};
use skerry_nodes::{Archipelago, Node, NodeError};
use skerry_protocol::{Backups, Category, Check, CheckState, ErrorCode, Problem, Reply};
use skerry_store::NodeRecord;
use url::Url;

use crate::{Core, Host};

impl Core {
    pub(crate) async fn doctor(&self) -> Reply<Vec<Check>> {
        let nodes = self.assistant.fleet.nodes()?;
        let needs_keyring = nodes.all().iter().any(|node| node.remote.is_some());
        let (data, keyring, of_nodes, model) = futures::join!(
            self.check_data(),
            self.config.secrets.check(),
            futures::future::join_all(nodes.all().iter().map(|node| self.check_node(node))),
            self.check_model(),
        );
        let keyring = keyring.map(|()| "Secrets can be kept.".to_owned()).map_err(Problem::from);
        let desktop = match self.config.host {
            Host::Desktop => "Running. Changes are confirmed in its window.",
            Host::CommandLine => "Not running. Changes are confirmed on the terminal.",
        };
        let mut checks = data;
        checks.extend([
            check("Desktop app", Ok(desktop.to_owned()), CheckState::Note),
            check("Keyring", keyring, if needs_keyring { CheckState::Failed } else { CheckState::Note }),
        ]);
        checks.extend(of_nodes.into_iter().collect::<Reply<Vec<_>>>()?.concat());
        checks.extend([check_access(nodes.current()), model?]);
        checks.extend(self.check_backups()?);
        Ok(checks)
    }

    /// An index or the wallet gets a line only if something is wrong with it.
    async fn check_data(&self) -> Vec<Check> {
        let (store, folder) = (self.assistant.store.clone(), self.home().path().to_owned());
        let files = tokio::task::spawn_blocking(move || {
            let database = store.check_integrity().and_then(|()| store.check_writable());
            let database = database.map(|()| folder.display().to_string());
            (database, Library::at(&folder).check(), Documents::at(&folder).check())
        });
        let (database, music, documents) = files.await.expect("a check does not panic");
        let others = [
            ("Music index", music.map_err(Problem::from)),
            ("Document index", documents.map_err(Problem::from)),
            ("Wallet", self.wallet().check_files().await),
        ];
        let faults = others.map(|(name, found)| Some(check(name, Err(found.err()?), CheckState::Failed)));
        let database = check("Data folder", database.map_err(Problem::from), CheckState::Failed);
        [database].into_iter().chain(faults.into_iter().flatten()).collect()
    }

    /// `None` with no schedule.
    fn check_backups(&self) -> Reply<Option<Check>> {
        let Backups { schedule, failure, .. } = self.backups()?;
        Ok(schedule.map(|schedule| {
            let found =
                failure.map_or(Ok(format!("Scheduled, to {}.", schedule.folder)), |it| Err(it.problem));
            check("Backups", found, CheckState::Failed)
        }))
    }

    async fn check_node(&self, record: &NodeRecord) -> Reply<Vec<Check>> {
        Ok(match &*self.assistant.fleet.client(record)? {
            Node::ThisComputer(computer) => {
                vec![check("Containers", computer.engine().await.map_err(Problem::from), CheckState::Note)]
            }
            Node::Archipelago(node) => {
                let (found, addresses) = futures::join!(node.check(), check_addresses(record, node));
                let found = found.map(|version| format!("Signed in to Archipelago {version}."));
                let name = format!("Node {}", record.name);
                [vec![check(&name, found.map_err(Problem::from), CheckState::Failed)], addresses].concat()
            }
        })
    }

    async fn check_model(&self) -> Reply<Check> {
        let status = self.model_status().await?;
        let has_links = status.chain.iter().any(|link| link.id.is_some());
        let (state, detail) = match status.active.map(|link| link.model) {
            _ if has_links && status.problem.is_some() => {
                (CheckState::Failed, status.problem.unwrap_or_default())
            }
            Some(model) if !model.tools => (
                CheckState::Note,
                format!(
                    "{} cannot call tools, so it cannot look anything up. Choose one that can.",
                    model.id
                ),
            ),
            Some(model) => (
                CheckState::Ok,
                format!("{} ({})", model.id, if model.local { "local" } else { "not local" }),
            ),
            None => (
                CheckState::Note,
                format!("{} Everyday requests work without one.", status.problem.unwrap_or_default()),
            ),
        };
        Ok(Check { name: "Model".to_owned(), state, detail })
    }
}

/// A lone address is covered by its node's line. Of several, some are expected to be out of reach.
async fn check_addresses(record: &NodeRecord, node: &Archipelago) -> Vec<Check> {
    if record.remote.as_ref().is_none_or(|remote| remote.addresses.len() == 1) {
        return Vec::new();
    }
    let line = |(url, found): (Url, Result<(), NodeError>)| {
        let found = found.map(|()| "The node answers here.".to_owned()).map_err(|error| match error {
            NodeError::Offline(why) => Problem::new(
                ErrorCode::Offline,
                format!("Out of reach from here: {why}. If it should work, check its network, VPN or proxy."),
            ),
            other => other.into(),
        });
        check(&format!("Node {} at {url}", record.name), found, CheckState::Note)
    };
    node.check_addresses().await.into_iter().map(line).collect()
}

fn check_access(node: &NodeRecord) -> Check {
    let open = Category::ALL.into_iter().filter(|&category| node.is_open(category));
    let (state, detail) = match open.map(Category::name).collect::<Vec<_>>().join(", ") {
        open if open.is_empty() => (
            CheckState::Note,
            format!("Nothing is open on {}. Open Settings, or run `skerry grant apps system`.", node.name),
        ),
        open => (CheckState::Ok, format!("Open on {}: {open}.", node.name)),
    };
    Check { name: "Access".to_owned(), state, detail }
}

fn check(name: &str, found: Reply<String>, if_not: CheckState) -> Check {
    let (state, detail) =
        found.map_or_else(|problem| (if_not, problem.message), |detail| (CheckState::Ok, detail));
    Check { name: name.to_owned(), state, detail }
}
