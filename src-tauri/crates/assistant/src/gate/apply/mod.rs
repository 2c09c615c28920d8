//! Carries out each kind of approved write, and says how it went.

mod follow_on;
mod rename;
mod setting;

use std::sync::Arc;

use skerry_nodes::{AppAction, Archipelago, Node, WriteOutcome};
use skerry_protocol::{Reply, Update, WriteState};

use super::approval::Proposal;
use crate::{
    Assistant, Caller,
    tools::{Operation, ToolError},
    words::duration,
};

pub(super) struct Applying<'a> {
    pub assistant: &'a Arc<Assistant>,
    pub caller: Caller,
    pub proposal: &'a Proposal,
    /// A short sentence, and a percentage where the node gives one.
    pub progress: &'a (dyn Fn(String, Option<f64>) + Send + Sync),
}

impl Applying<'_> {
    pub async fn run(&self) -> (WriteState, String) {
        self.try_run()
            .await
            .unwrap_or_else(|unsent| self.judge(WriteOutcome::Failed { reason: unsent.message }, ""))
    }

    /// An `Err` means that nothing was sent.
    async fn try_run(&self) -> Reply<(WriteState, String)> {
        let (assistant, node) = (self.assistant, &self.proposal.node);
        Ok(match &self.proposal.plan.operation {
            Operation::App { action, app, also } => {
                let client = assistant.fleet.client(node)?;
                let outcome =
                    client.app_control().apply(*action, app, &|step| (self.progress)(step, None)).await;
                let result = match action {
                    AppAction::Start => "started and is running",
                    AppAction::Stop => "has stopped",
                    AppAction::Restart => "restarted and is running again",
                };
                let (state, mut sentence) = self.judge(outcome, result);
                if let Some(also) = also.as_ref().filter(|_| state == WriteState::Done) {
                    sentence = format!("{sentence} {}", self.follow(client.apps(), also).await);
                }
                (state, sentence)
            }
            Operation::Install(app) => {
                let outcome = archipelago(&*assistant.fleet.client(node)?)?.install(app, self.progress).await;
                self.judge(outcome, "is installed and running")
            }
            Operation::Update(app) => {
                let client = assistant.fleet.client(node)?;
                let outcome = archipelago(&client)?.update(app, self.progress).await;
                // Read, because the node may have fetched a newer version than the one that it offered.
                let apps = client.apps().list().await.map(|list| list.apps).unwrap_or_default();
                let version = apps.into_iter().find(|now| now.id == app.id).and_then(|now| now.version);
                let to = version.map(|version| format!(" to version {version}")).unwrap_or_default();
                self.judge(outcome, &format!("was updated{to} and is running"))
            }
            Operation::Setting(value) => self.set(value).await?,
            Operation::Radio { setting, .. } => {
                let client = assistant.fleet.client(node)?;
                match archipelago(&client)?.set_radio_assistant(setting, self.progress).await {
                    WriteOutcome::Done { .. } => {
                        let place = &self.proposal.place;
                        (
                            WriteState::Done,
                            format!("The radio assistant on {place} was changed, and read back."),
                        )
                    }
                    other => self.judge(other, ""),
                }
            }
            Operation::Note { title, text } => {
                let note = assistant.store.save_note(&node.id, None, title, text)?;
                let target = self.proposal.plan.operation.target();
                if let Err(error) = assistant.store.tie_write_to_note(&node.id, &target, note.id) {
                    tracing::error!(%error, "a note's entry in the activity log will outlast it");
                }
                assistant.screen.update(Update::Notes { node: node.name.clone() });
                (WriteState::Done, format!("Saved as note {} for {}.", note.id, self.proposal.place))
            }
        })
    }

    /// `result` follows the subject when all went well: "has stopped".
    fn judge(&self, outcome: WriteOutcome, result: &str) -> (WriteState, String) {
        let what = format!("{} on {}", self.proposal.plan.subject, self.proposal.place);
        let noun = self.proposal.plan.verb.to_lowercase();
        match outcome {
            WriteOutcome::Done { took } => {
                (WriteState::Done, format!("{what} {result}. It took {}.", duration(took.as_secs())))
            }
            WriteOutcome::Failed { reason } => {
                (WriteState::Failed, format!("The {noun} of {what} failed. {reason}"))
            }
            WriteOutcome::Unverified { reason } => {
                (WriteState::Unverified, format!("Could not verify the {noun} of {what}. {reason}"))
            }
        }
    }
}

pub(super) fn archipelago(client: &Node) -> Reply<&Archipelago> {
    match client {
        Node::Archipelago(node) => Ok(node),
        Node::ThisComputer(_) => Err(ToolError::needs_archipelago().into()),
    }
}
