//! Sends an approved write and says what really became of it.
//!
//! The write is recorded before it is sent, and watched by a task of its own, so stopping the
//! turn loses nothing and a crash leaves "could not verify".

use std::sync::Arc;

use skerry_nodes::{AppAction, Node, WriteOutcome};
use skerry_protocol::{Card, CardBody, ChatId, Message, MessageBody, Millis, Outcome, WriteState};
use skerry_store::{NewMessage, NewWrite, WriteId, now};
use tokio::sync::watch;

use super::approval::{Confirmed, Proposal};
use crate::{
    Assistant,
    tools::{Operation, ToolError},
    words::duration,
};

#[derive(Clone)]
pub(crate) struct Receipt {
    pub card: Card,
    pub sentence: String,
    /// `None` while the write is under way.
    pub outcome: Option<Outcome>,
}

impl Confirmed {
    /// Has no await point, so a cancel cannot come between the record and the send.
    pub fn send(
        self,
        assistant: &Arc<Assistant>,
        chat: Option<&ChatId>,
    ) -> Result<watch::Receiver<Receipt>, ToolError> {
        let (proposal, wording) = self.into_parts();
        let client = assistant.fleet.client(&proposal.node)?;
        let started_at = now();
        let first = receipt(&proposal, started_at, WriteState::Working, "Sending the request.".to_owned());
        let (id, message) = assistant.store.begin_write(&NewWrite {
            node: &proposal.node.id,
            target: proposal.target(),
            call: &proposal.call,
            wording: &wording,
            receipt: chat.zip(Some(&as_message(&proposal, &first))),
        })?;
        let (receipts, receiver) = watch::channel(first.clone());
        let watcher = Watcher {
            assistant: assistant.clone(),
            proposal,
            id,
            started_at,
            message: chat.cloned().zip(message),
            receipts,
        };
        watcher.keep(&first);
        tokio::spawn(watcher.run(client));
        Ok(receiver)
    }
}

struct Watcher {
    assistant: Arc<Assistant>,
    proposal: Proposal,
    id: WriteId,
    started_at: Millis,
    message: Option<(ChatId, Message)>,
    receipts: watch::Sender<Receipt>,
}

impl Watcher {
    async fn run(self, client: Arc<Node>) {
        let progress = |step: String| {
            let receipt = receipt(&self.proposal, self.started_at, WriteState::Working, step);
            self.keep(&receipt);
            self.receipts.send_replace(receipt);
        };
        let outcome = match &self.proposal.plan.operation {
            Operation::App { action, app } => client.app_control().apply(*action, app, &progress).await,
        };
        let (state, sentence) = self.judge(outcome);
        tracing::info!(tool = self.proposal.call.tool, ?state, "write ended");
        let receipt = receipt(&self.proposal, self.started_at, state, sentence);
        self.keep(&receipt);
        if let Err(error) = self.assistant.store.end_write(self.id, state, &receipt.sentence) {
            tracing::error!(%error, "could not record how a write ended");
        }
        // Last, so that whoever hears of the end finds the app free for the next write.
        self.receipts.send_replace(receipt);
    }

    fn judge(&self, outcome: WriteOutcome) -> (WriteState, String) {
        let what = format!("{} on {}", self.proposal.plan.subject, self.proposal.place);
        let noun = self.proposal.plan.verb.to_lowercase();
        match outcome {
            WriteOutcome::Done { took } => {
                let result = match &self.proposal.plan.operation {
                    Operation::App { action: AppAction::Start, .. } => "started and is running",
                    Operation::App { action: AppAction::Stop, .. } => "has stopped",
                    Operation::App { action: AppAction::Restart, .. } => "restarted and is running again",
                };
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

    /// Replaces the receipt in the chat. A failure here must not end the watch.
    fn keep(&self, receipt: &Receipt) {
        let Some((chat, message)) = &self.message else { return };
        let NewMessage { body, for_model, sources } = as_message(&self.proposal, receipt);
        if let Err(error) = self.assistant.store.replace_message(message.id, &body, for_model.as_deref()) {
            tracing::error!(%error, "could not store a receipt");
        }
        if let Ok(nodes) = self.assistant.fleet.nodes() {
            self.assistant.screen.show(
                &nodes,
                chat,
                Message { id: message.id, at: message.at, body },
                &sources,
            );
        }
    }
}

fn receipt(proposal: &Proposal, started_at: Millis, state: WriteState, detail: String) -> Receipt {
    let outcome = match state {
        WriteState::Working => None,
        WriteState::Done => Some(Outcome::Ok),
        WriteState::Failed => Some(Outcome::Failed),
        WriteState::Unverified => Some(Outcome::Unverified),
    };
    let card = Card {
        title: format!("{} {}", proposal.plan.verb, proposal.plan.subject),
        node: Some(proposal.node.name.clone()),
        body: CardBody::Receipt {
            state,
            detail: detail.clone(),
            started_at,
            ended_at: outcome.map(|_| now()),
        },
        actions: match state {
            WriteState::Working | WriteState::Done => Vec::new(),
            WriteState::Failed | WriteState::Unverified => proposal.plan.if_not_done.clone(),
        },
    };
    Receipt { card, sentence: detail, outcome }
}

fn as_message(proposal: &Proposal, receipt: &Receipt) -> NewMessage {
    let Receipt { card, sentence, outcome } = receipt.clone();
    NewMessage {
        for_model: Some(if outcome.is_some() { sentence.clone() } else { "Still under way.".to_owned() }),
        body: MessageBody::Tool { call: proposal.call.clone(), outcome, sentence, card: Some(card) },
        sources: proposal.sources.clone(),
    }
}
