//! From a planned write to an approved one.
//!
//! ```text
//! Proposal --ask the owner--> yes --plan again, compare--> Confirmed --send--> Receipt
//! ```
//! Only this module can build a [`Confirmed`], and only a `Confirmed` reaches a node's controls.

use skerry_protocol::{ErrorCode, Problem, Stake, ToolCall, Wording};
use skerry_store::{NodeRecord, Sources};

use super::{Request, Trail, Verdict, examine};
use crate::{
    Assistant, Caller,
    tools::{Context, Operation, Plan, ToolError},
};

pub(crate) struct Proposal {
    pub(super) plan: Plan,
    pub(super) call: ToolCall,
    pub(super) node: NodeRecord,
    pub(super) place: String,
    pub(super) sources: Sources,
    request: Request,
}

/// Not `Clone`: one click pays for one write, the one that was shown.
pub(crate) struct Confirmed {
    proposal: Proposal,
    wording: Wording,
}

impl Proposal {
    pub(super) fn new(
        plan: Plan,
        trail: &Trail,
        node: &NodeRecord,
        context: &Context,
        request: &Request,
    ) -> Self {
        Self {
            plan,
            call: trail.call.clone(),
            node: node.clone(),
            place: context.place().to_owned(),
            sources: trail.sources.clone(),
            request: request.clone(),
        }
    }

    /// `asker` is for the confirmation's "who asks".
    pub async fn confirm(
        self,
        assistant: &Assistant,
        caller: Caller,
        asker: &str,
    ) -> Result<Confirmed, ToolError> {
        assistant.store.check_target_free(&self.node.id, self.target())?;
        let wording = self.wording(asker);
        let answer = assistant.confirmations.ask(caller, wording.clone()).await;
        answer.map_err(|refusal| ToolError::NotApproved(refusal.into()))?;

        let void = |what: &str| {
            let message = format!("{what} changed while you were deciding, so nothing was sent. Ask again.");
            ToolError::NotApproved(Problem::new(ErrorCode::Declined, message))
        };
        let check_grants = || match assistant.fleet.nodes()?.get(&self.node.id) {
            Some(node) if *node == self.node => Ok(()),
            _ => Err(void("The node's access")),
        };
        check_grants()?;
        let again = examine(assistant, &self.request, self.call.clone()).await.verdict;
        // Once more, because planning waited on the node.
        check_grants()?;
        match again {
            Ok(Verdict::Ask(now)) if now.target() == self.target() && now.wording(asker) == wording => {
                Ok(Confirmed { proposal: *now, wording })
            }
            Err(ToolError::Failed(problem)) if problem.code != ErrorCode::Busy => {
                Err(Problem { message: format!("Nothing was sent. {}", problem.message), ..problem }.into())
            }
            _ => Err(void("What was shown")),
        }
    }

    /// Only one write at a time runs on a target.
    pub(super) fn target(&self) -> &str {
        match &self.plan.operation {
            Operation::App { app, .. } => &app.id,
        }
    }

    fn wording(&self, asker: &str) -> Wording {
        Wording {
            stake: Stake::Write,
            title: format!("{} {}?", self.plan.verb, self.plan.subject),
            asker: asker.to_owned(),
            node: Some(self.node.name.clone()),
            changes: self.plan.changes.clone(),
            values: Vec::new(),
            consequences: self.plan.consequences.clone(),
            verb: self.plan.verb.to_owned(),
        }
    }
}

impl Confirmed {
    pub(super) fn into_parts(self) -> (Proposal, Wording) {
        (self.proposal, self.wording)
    }
}
