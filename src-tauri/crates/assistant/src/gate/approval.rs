//! From a planned write to an approved one.
//!
//! ```text
//! Proposal --ask the owner--> yes --plan again, compare--> Confirmed --send--> Receipt
//! ```
//! Only this module can build a [`Confirmed`], and only a `Confirmed` reaches a node's controls.

use std::sync::Arc;

use skerry_protocol::{Answer, ChatId, ErrorCode, Problem, Stake, ToolCall, Update, Wording};
use skerry_store::{NewWrite, NodeRecord, Sources};

use super::{Request, Trail, Verdict, examine, radio};
use crate::{
    Assistant, Caller, Refusal,
    fleet::place,
    tools::{Operation, Plan, ToolError},
    turn::current_chat,
};

pub(crate) struct Proposal {
    pub(super) plan: Plan,
    pub(super) call: ToolCall,
    pub(super) node: NodeRecord,
    pub(super) place: String,
    pub(super) sources: Sources,
    target: String,
    request: Request,
}

/// Not `Clone`: one click pays for one write, the one that was shown.
pub(crate) struct Confirmed {
    proposal: Proposal,
    wording: Wording,
}

impl Proposal {
    pub(super) fn new(plan: Plan, trail: &Trail, node: &NodeRecord, request: &Request) -> Self {
        Self {
            target: plan.operation.target(),
            plan,
            call: trail.call.clone(),
            node: node.clone(),
            place: place(node).to_owned(),
            sources: trail.sources.clone(),
            request: request.clone(),
        }
    }

    /// The same for two proposals that do the same thing, however their calls spelled it.
    pub fn deed(&self) -> String {
        format!("{} {} {}", self.node.id.as_str(), self.call.tool, self.target)
    }

    /// `asker` is for the confirmation's "who asks".
    pub async fn confirm(
        self,
        assistant: &Arc<Assistant>,
        caller: Caller,
        asker: &str,
    ) -> Result<Confirmed, ToolError> {
        assistant.store.check_target_free(&self.node.id, &self.target)?;
        let wording = self.wording(asker);
        let mut unsent = Unsent {
            assistant,
            record: self.as_record(&wording),
            chat: current_chat(),
            answer: Some(Answer::Declined),
        };
        let answer = assistant.confirmations.ask(caller, wording.clone()).await;
        unsent.answer = match answer {
            Ok(()) => Some(Answer::Void),
            Err(Refusal::Declined) => Some(Answer::Declined),
            Err(Refusal::Lapsed) => Some(Answer::Lapsed),
            Err(Refusal::Busy | Refusal::Insistent | Refusal::NoWindow) => None,
        };
        answer.map_err(|refusal| ToolError::NotApproved(refusal.into()))?;

        check_unchanged(assistant, &self.request, &self.node)?;
        let again = match &self.plan.operation {
            Operation::Radio { change, .. } => radio::propose(assistant, &self.node.id, change).await,
            _ => examine(assistant, &self.request, self.call.clone()).await.verdict,
        };
        // Once more, because planning waited on the node.
        check_unchanged(assistant, &self.request, &self.node)?;
        match again {
            Ok(Verdict::Ask(now)) if now.target == self.target && now.wording(asker) == wording => {
                unsent.answer = None;
                Ok(Confirmed { proposal: *now, wording: wording.clone() })
            }
            Err(ToolError::Failed(problem)) if problem.code != ErrorCode::Busy => {
                Err(Problem { message: format!("Nothing was sent. {}", problem.message), ..problem }.into())
            }
            _ => Err(void("What was shown")),
        }
    }

    pub(super) fn as_record<'a>(&'a self, wording: &'a Wording) -> NewWrite<'a> {
        let Self { node, target, call, sources, plan, .. } = self;
        NewWrite { node: &node.id, target, call, wording, sources, undo: plan.undo.as_ref() }
    }

    fn wording(&self, asker: &str) -> Wording {
        crate::confirmations::made_visible(Wording {
            stake: Stake::Write,
            title: format!("{} {}?", self.plan.verb, self.plan.subject),
            asker: asker.to_owned(),
            node: Some(self.node.name.clone()),
            changes: self.plan.changes.clone(),
            values: self.plan.values.clone(),
            consequences: self.plan.consequences.clone(),
            verb: self.plan.verb.to_owned(),
        })
    }
}

impl Confirmed {
    pub(super) fn into_parts(self) -> (Proposal, Wording) {
        (self.proposal, self.wording)
    }
}

/// An approval is void once the node's grants, addresses or certificate are not those that it was asked under.
pub(super) fn check_unchanged(
    assistant: &Assistant,
    request: &Request,
    asked_under: &NodeRecord,
) -> Result<(), ToolError> {
    match assistant.nodes_for(&request.audience)?.get(&asked_under.id) {
        Some(node) if node == asked_under => Ok(()),
        _ => Err(void("The node's access")),
    }
}

fn void(what: &str) -> ToolError {
    let message = format!("{what} changed while you were deciding, so nothing was sent. Ask again.");
    ToolError::NotApproved(Problem::new(ErrorCode::Declined, message))
}

/// Puts a write that was not sent in the activity log however the asking ends, a cancel included.
struct Unsent<'a> {
    assistant: &'a Assistant,
    record: NewWrite<'a>,
    chat: Option<ChatId>,
    /// `None` if there is nothing to record.
    answer: Option<Answer>,
}

impl Drop for Unsent<'_> {
    fn drop(&mut self) {
        let Some(answer) = self.answer else { return };
        match self.assistant.store.record_refusal(&self.record, answer, self.chat.as_ref()) {
            Ok(()) => self.assistant.screen.update(Update::Activity),
            Err(error) => tracing::error!(%error, "could not record a refused write"),
        }
    }
}
