//! Sends an approved write and keeps its receipt.
//!
//! The write is recorded before it is sent, and watched by a task of its own, so stopping the
//! turn loses nothing and a crash leaves "could not verify".

use std::sync::Arc;

use skerry_protocol::{
    ActivityId, Card, CardBody, ChatId, Message, MessageBody, Millis, Outcome, Reply, Update, WriteState,
};
use skerry_store::{NewMessage, now};
use tokio::sync::watch;

use super::{
    apply::Applying,
    approval::{Confirmed, Proposal},
};
use crate::{Assistant, Caller, tools::ToolError};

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
        caller: Caller,
        chat: Option<&ChatId>,
    ) -> Result<watch::Receiver<Receipt>, ToolError> {
        let (proposal, wording) = self.into_parts();
        let started_at = now();
        let first =
            receipt(&proposal, started_at, WriteState::Working, "Sending the request.".to_owned(), None);
        let in_chat = as_message(&proposal, &first);
        let (id, message) =
            assistant.store.begin_write(&proposal.as_record(&wording), chat.zip(Some(&in_chat)))?;
        assistant.screen.update(Update::Activity);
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
        tokio::spawn(watcher.run(caller));
        Ok(receiver)
    }
}

struct Watcher {
    assistant: Arc<Assistant>,
    proposal: Proposal,
    id: ActivityId,
    started_at: Millis,
    message: Option<(ChatId, Message)>,
    receipts: watch::Sender<Receipt>,
}

impl Watcher {
    async fn run(self, caller: Caller) {
        let progress = |step, percent| {
            let receipt = receipt(&self.proposal, self.started_at, WriteState::Working, step, percent);
            self.keep(&receipt);
            self.receipts.send_replace(receipt);
        };
        let applying =
            Applying { assistant: &self.assistant, caller, proposal: &self.proposal, progress: &progress };
        let (state, sentence) = applying.run().await;
        tracing::info!(tool = self.proposal.call.tool, ?state, "write ended");
        let receipt = receipt(&self.proposal, self.started_at, state, sentence, None);
        self.keep(&receipt);
        if let Err(error) = self.assistant.store.end_write(self.id, state, &receipt.sentence) {
            tracing::error!(%error, "could not record how a write ended");
        }
        if state == WriteState::Done
            && let Err(error) = self.withdraw_earlier_undos()
        {
            tracing::error!(%error, "could not withdraw an undo");
        }
        self.assistant.screen.update(Update::Activity);
        // Last, so that whoever hears of the end finds the target free for the next write.
        self.receipts.send_replace(receipt);
    }

    fn withdraw_earlier_undos(&self) -> Reply<()> {
        let Assistant { store, screen, fleet, .. } = &*self.assistant;
        for (chat, receipt) in store.withdraw_undos_before(self.id)? {
            screen.show(&fleet.nodes()?, &chat, receipt.message, &receipt.sources);
        }
        Ok(())
    }

    /// Replaces the receipt in the chat. A failure here must not end the watch.
    fn keep(&self, receipt: &Receipt) {
        let Some((chat, message)) = &self.message else { return };
        if let Err(error) = self.assistant.replace(chat, message, as_message(&self.proposal, receipt)) {
            tracing::error!(%error, "could not store a receipt");
        }
    }
}

fn receipt(
    proposal: &Proposal,
    started_at: Millis,
    state: WriteState,
    detail: String,
    percent: Option<f64>,
) -> Receipt {
    let (outcome, actions) = match state {
        WriteState::Working => (None, Vec::new()),
        WriteState::Done => (
            Some(Outcome::Ok),
            Vec::from_iter(proposal.plan.undo.clone().map(|call| crate::undo(call, &proposal.node))),
        ),
        WriteState::Failed => (Some(Outcome::Failed), proposal.plan.if_not_done.clone()),
        WriteState::Unverified => (Some(Outcome::Unverified), proposal.plan.if_not_done.clone()),
    };
    let card = Card {
        title: format!("{} {}", proposal.plan.verb, proposal.plan.subject),
        node: Some(proposal.node.name.clone()),
        body: CardBody::Receipt {
            state,
            detail: detail.clone(),
            percent,
            started_at,
            ended_at: outcome.map(|_| now()),
        },
        actions,
        as_of: None,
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
