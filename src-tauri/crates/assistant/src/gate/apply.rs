//! Carries out each kind of approved write, and says how it went.

use std::sync::Arc;

use skerry_nodes::{AppAction, WriteOutcome};
use skerry_protocol::{Reply, Update, WriteState};

use super::approval::Proposal;
use crate::{Assistant, Caller, tools::Operation, words::duration};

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
            Operation::App { action, app } => {
                let client = assistant.fleet.client(node)?;
                let outcome =
                    client.app_control().apply(*action, app, &|step| (self.progress)(step, None)).await;
                let result = match action {
                    AppAction::Start => "started and is running",
                    AppAction::Stop => "has stopped",
                    AppAction::Restart => "restarted and is running again",
                };
                self.judge(outcome, result)
            }
            Operation::Note { title, text } => {
                let note = assistant.store.save_note(&node.id, None, title, text)?;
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
