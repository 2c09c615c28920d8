//! What the owner set up that widens access or needs a secret. A backup only names these, so that
//! an import can say what is left to do by hand.

use serde::{Deserialize, Serialize};
use skerry_assistant::visible;
use skerry_protocol::{Access, Category, Reply};
use skerry_store::Preference;

use super::vetting::check_names;
use crate::Core;

const MOST_STEPS: usize = 2000;

#[derive(PartialEq, Serialize, Deserialize)]
pub struct Step {
    kind: Kind,
    pub name: String,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    Proxy,
    Node,
    Access,
    Folder,
    Model,
    TerminalCommand,
    Token,
    Shortcut,
}

impl Core {
    /// The proxy comes first, since the rest would otherwise connect without it.
    pub(super) fn set_up_steps(&self) -> Reply<Vec<Step>> {
        let (store, mut steps) = (&self.assistant.store, Vec::new());
        let mut add =
            |kind, names: Vec<String>| steps.extend(names.into_iter().map(|name| Step { kind, name }));
        add(Kind::Proxy, store.preference(Preference::PROXY)?.map(|_| String::new()).into_iter().collect());
        for node in store.nodes()? {
            add(Kind::Node, node.remote.iter().map(|_| node.name.clone()).collect());
            for access in [Access::Local, Access::Cloud] {
                let open =
                    Category::ALL.into_iter().filter(|&category| node.grants.access(category) == access);
                let open = open.map(Category::name).collect::<Vec<_>>().join(", ");
                if !open.is_empty() {
                    add(Kind::Access, vec![format!("{open} on {} ({})", node.name, access.name())]);
                }
            }
        }
        add(Kind::Folder, store.preference(Preference::FOLDERS)?.into_iter().map(|it| it.path).collect());
        let links = store.preference(Preference::CHAIN)?.links.into_iter();
        add(
            Kind::Model,
            links.map(|it| format!("{} ({})", it.model.id, it.server.provider.name())).collect(),
        );
        let commands = store.preference(Preference::TERMINAL_COMMANDS)?;
        add(Kind::TerminalCommand, commands.into_iter().map(|it| it.name).collect());
        add(Kind::Token, store.tokens()?.into_iter().map(|it| it.name).collect());
        add(Kind::Shortcut, store.preference(Preference::SHORTCUT)?.into_iter().collect());
        Ok(steps)
    }
}

impl Step {
    pub fn is_node(&self) -> bool {
        self.kind == Kind::Node
    }

    /// Each pair is a node's name in the backup, and its name here.
    pub fn rename_node<'a>(&mut self, mut names: impl Iterator<Item = (&'a str, &'a str)>) {
        let place = |node: &str| format!(" on {node} (");
        if self.kind == Kind::Access
            && let Some((there, here)) = names.find(|(there, _)| self.name.contains(&place(there)))
        {
            self.name = self.name.replace(&place(there), &place(here));
        }
    }

    pub fn instruction(&self) -> String {
        let name = visible(&self.name);
        match self.kind {
            Kind::Proxy => "Set the proxy".to_owned(),
            Kind::Node => format!("Add the node {name}"),
            Kind::Access => format!("Open {name}"),
            Kind::Folder => format!("Add the folder {name}"),
            Kind::Model => format!("Add the model {name}"),
            Kind::TerminalCommand => format!("Add the terminal command {name}"),
            Kind::Token => format!("Make the token {name}"),
            Kind::Shortcut => format!("Set quick-ask's shortcut to {name}"),
        }
    }
}

pub fn check(steps: &[Step]) -> Result<(), String> {
    if steps.len() > MOST_STEPS {
        return Err(format!("A backup names {MOST_STEPS} things to set up at most."));
    }
    check_names(steps.iter().map(|step| &step.name))
}
