//! The core as one caller sees it.

use skerry_assistant::{Caller, Turn};
use skerry_protocol::{Ask, Reply, Stake, Wording};

use crate::{Core, Host};

/// Implements `Everyday` and `Manage`. Dropping a call's future withdraws its confirmation.
#[derive(Clone)]
pub struct Door {
    pub(crate) core: Core,
    pub(crate) caller: Caller,
}

impl Door {
    pub async fn ask(&self, ask: Ask) -> Reply<Turn> {
        self.core.assistant.ask(self.caller, ask).await
    }

    /// A question from this caller, with its details still to be filled in.
    pub(crate) fn question(&self, stake: Stake, title: String, verb: &str) -> Wording {
        Wording {
            stake,
            title,
            asker: self.caller.name().to_owned(),
            node: None,
            changes: Vec::new(),
            values: Vec::new(),
            consequences: Vec::new(),
            verb: verb.to_owned(),
        }
    }

    pub(crate) async fn confirm(&self, wording: Wording) -> Reply<()> {
        Ok(self.core.assistant.confirmations.ask(self.caller, wording).await?)
    }

    /// The settings window is trusted, and a command line with no desktop has no window to ask in.
    pub(crate) async fn confirm_unless_trusted(&self, wording: Wording) -> Reply<()> {
        match (self.caller, self.core.config.host) {
            (Caller::SettingsWindow, _) | (Caller::CommandLine, Host::CommandLine) => Ok(()),
            (Caller::ChatWindow | Caller::QuickWindow | Caller::TerminalWindow | Caller::Token(_), _)
            | (Caller::CommandLine, Host::Desktop) => self.confirm(wording).await,
        }
    }
}
