//! Reads and changes the node's own radio assistant, for the owner alone: no tool leads here.
//! A change is approved, recorded and watched like any write.

use std::sync::Arc;

use serde_json::json;
use skerry_nodes::RadioSetting;
use skerry_protocol::{
    Category, Change, ErrorCode, Fact, Outcome, Problem, RadioAssistant, RadioChange, RadioReceipt, Reply,
    ToolCall, WriteState,
};
use skerry_store::{NodeId, NodeRecord, Sources};

use super::{Proposal, Request, Trail, Verdict, apply::archipelago};
use crate::{
    Assistant, Caller,
    tools::{Context, Found, Operation, Plan, ToolError},
    words::{counted, listed, quoted},
};

/// The names of peers belong to it.
const CATEGORY: Category = Category::Network;
/// Of each end of a key. The chat window can read the activity log, so that never holds a whole one.
const KEY_END: usize = 8;

impl Assistant {
    pub async fn radio_assistant(self: &Arc<Self>, node: &NodeRecord) -> Reply<RadioAssistant> {
        Ok(read(self, &node.id).await?.1)
    }

    /// An `Err` means that nothing was sent.
    pub async fn change_radio_assistant(
        self: &Arc<Self>,
        caller: Caller,
        node: &NodeRecord,
        change: &RadioChange,
    ) -> Reply<RadioReceipt> {
        let proposal = match propose(self, &node.id, change).await? {
            Verdict::Ask(proposal) => proposal,
            Verdict::Found(found) => {
                return Ok(RadioReceipt { state: WriteState::Done, detail: found.sentence });
            }
        };
        let confirmed = proposal.confirm(self, caller, &self.name_of(caller)).await?;
        let mut receipts = confirmed.send(self, caller, None)?;
        let ended = receipts.wait_for(|receipt| receipt.outcome.is_some()).await;
        let lost =
            |_| Problem::new(ErrorCode::Node, "Skerry lost track of the change. See the activity log.");
        let receipt = ended.map_err(lost)?;
        let state = match receipt.outcome {
            Some(Outcome::Ok) => WriteState::Done,
            Some(Outcome::Unverified) => WriteState::Unverified,
            _ => WriteState::Failed,
        };
        Ok(RadioReceipt { state, detail: receipt.sentence.clone() })
    }
}

/// Plans the change from what the node holds at this moment.
pub(super) async fn propose(
    assistant: &Arc<Assistant>,
    node: &NodeId,
    change: &RadioChange,
) -> Result<Verdict, ToolError> {
    let (node, now) = read(assistant, node).await?;
    let Some(setting) = RadioSetting::plan(change, &now)? else {
        return Ok(Verdict::Found(Found::saying("It is already that way, so nothing was changed.")));
    };
    let (changed, values) = describe(change, &now);
    let plan = Plan {
        operation: Operation::Radio { change: change.clone(), setting },
        verb: "Change",
        subject: "the radio assistant".to_owned(),
        changes: vec![changed],
        values,
        consequences: consequences(change, &now),
        if_not_done: Vec::new(),
        undo: None,
    };
    let trail = Trail {
        call: ToolCall::new("radio_assistant", json!({})),
        node: Some(node.clone()),
        sources: Sources::of(&node.id, CATEGORY),
    };
    Ok(Verdict::Ask(Box::new(Proposal::new(plan, &trail, &node, &Request::by_owner(node.id.clone())))))
}

async fn read(assistant: &Arc<Assistant>, id: &NodeId) -> Result<(NodeRecord, RadioAssistant), ToolError> {
    let granted = || {
        let removed = || Problem::new(ErrorCode::NotFound, "That node has been removed. Choose another.");
        let node = assistant.fleet.nodes()?.get(id).ok_or_else(removed)?.clone();
        node.remote.as_ref().ok_or_else(ToolError::needs_archipelago)?;
        Context::new(assistant, &Request::by_owner(id.clone()), &node)?.open(CATEGORY)?;
        Ok::<_, ToolError>(node)
    };
    let node = granted()?;
    let now = archipelago(&*assistant.fleet.client(&node)?)?.radio_assistant().await?;
    // A slow read must not outlive its grant.
    granted()?;
    Ok((node, now))
}

fn describe(change: &RadioChange, now: &RadioAssistant) -> (Change, Vec<Fact>) {
    let switch = |what: &str, on: bool| {
        let [from, to] = [!on, on].map(|on| if on { "On" } else { "Off" }.to_owned());
        (Change { what: what.to_owned(), from, to }, Vec::new())
    };
    let list = |key: &str, label: &str, length: usize| {
        let [from, to] = [now.allowed.len(), length].map(|count| counted(count as u64, "contact"));
        let mut values = vec![Fact::new(label, quoted(&short(key)))];
        values.extend(name_of(key, now).map(|name| Fact::new("Calls itself", quoted(name))));
        (Change { what: "Allowed contacts".to_owned(), from, to }, values)
    };
    match change {
        RadioChange::Enabled { on } => switch("Answer over the radio", *on),
        RadioChange::TrustedOnly { on } => switch("Trusted nodes only", *on),
        RadioChange::Allow { key } => list(key, "Key added", now.allowed.len() + 1),
        RadioChange::Disallow { key } => {
            let others = now.allowed.iter().filter(|contact| !contact.key.eq_ignore_ascii_case(key));
            list(key, "Key removed", others.count())
        }
    }
}

fn consequences(change: &RadioChange, now: &RadioAssistant) -> Vec<String> {
    const ANYONE: &str = "Anyone in radio range can ask, unless the node has blocked them.";
    const TRUSTED: &str = "Only trusted federation nodes and the allowed contacts are answered.";
    let (who, widens) = match change {
        RadioChange::Enabled { on: true } => (if now.trusted_only { TRUSTED } else { ANYONE }, true),
        RadioChange::Enabled { on: false } => ("Questions over the radio go unanswered.", false),
        RadioChange::TrustedOnly { on: true } => (TRUSTED, false),
        RadioChange::TrustedOnly { on: false } => (ANYONE, true),
        RadioChange::Allow { .. } => ("The node answers this key even when a question is not signed.", true),
        RadioChange::Disallow { .. } if now.trusted_only => {
            ("This contact is no longer answered, unless it is a trusted federation node.", false)
        }
        RadioChange::Disallow { .. } => ("This contact is still answered, because anyone may ask.", false),
    };
    let mut sentences = vec![who.to_owned()];
    if widens {
        sentences.push(match now.categories.as_deref() {
            None => "The node does not say which of its data an asker can reach.".to_owned(),
            Some([]) => "The node opens none of its data to its assistant at the moment.".to_owned(),
            Some(open) => {
                let titles: Vec<_> = open.iter().map(|category| category.title()).collect();
                format!("An asker can use the node's own tools for {}.", listed(&titles, titles.len()))
            }
        });
    }
    if !now.enabled && !matches!(change, RadioChange::Enabled { .. }) {
        sentences.push("The radio assistant is off, so this counts once it is turned on.".to_owned());
    }
    sentences
}

fn name_of<'a>(key: &str, now: &'a RadioAssistant) -> Option<&'a str> {
    let allowed = now.allowed.iter().map(|contact| (Some(&contact.key), &contact.name));
    let mut known = allowed.chain(now.refused.iter().map(|asker| (asker.key.as_ref(), &asker.name)));
    known.find(|(other, _)| other.is_some_and(|other| other.eq_ignore_ascii_case(key)))?.1.as_deref()
}

fn short(key: &str) -> String {
    let digits: Vec<_> = key.to_ascii_lowercase().chars().collect();
    match digits.len() > 2 * KEY_END {
        true => digits[..KEY_END].iter().chain(&['…']).chain(&digits[digits.len() - KEY_END..]).collect(),
        false => digits.into_iter().collect(),
    }
}
