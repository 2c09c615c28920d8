//! One read on every node, side by side. Each passes the gate by itself, and a slow or dead node
//! costs only its own row: the card is shown without it and filled in as it answers.

use std::time::Duration;

use futures::{StreamExt, stream::FuturesUnordered};
use skerry_protocol::{
    Action, Badge, Card, CardBody, Event, Icon, Input, Item, MessageBody, Outcome, Reply, Tone, ToolCall,
};
use skerry_store::{NewMessage, NodeRecord, Sources};
use tokio::time::{Instant, timeout_at};

use super::{Run, calls::Step, prompt};
use crate::{
    gate::{self, Examined, Request, Verdict},
    modes,
    tools::{self, ToolError},
    words::{clipped, counted, listed},
};

/// How long the quick nodes' rows wait for the slow ones, and how often the card changes after that.
const PATIENCE: Duration = Duration::from_millis(400);
const MOST_NAMED_IN_SENTENCE: usize = 3;

struct Row {
    item: Item,
    /// `None` until the node has answered.
    outcome: Option<Outcome>,
}

impl Run {
    /// The nodes to ask, if the call is a read for all of them and there are any. Otherwise the
    /// gate refuses it as it stands.
    pub(super) fn nodes_across(&self, request: &Request, call: &ToolCall) -> Reply<Option<Vec<NodeRecord>>> {
        let is_for_all = call.args["node"].as_str().is_some_and(gate::is_all);
        let Some(tool) = tools::find(&call.tool).filter(|tool| {
            is_for_all && tool.touches_node() && !tool.writes() && modes::allows(request.mode, tool)
        }) else {
            return Ok(None);
        };
        // The owner is told which of their nodes are closed; a model does not learn of them.
        let known = self.nodes()?;
        let is_listed = |node: &&NodeRecord| {
            known.allows(tool)
                && request.has(tool)
                && tool.served_by(node)
                && (tool.is_open(node, &request.audience)
                    || request.by_owner && (node.remote.is_some() || node.id == request.node))
        };
        let nodes: Vec<_> = known.all().iter().filter(is_listed).cloned().collect();
        Ok((!nodes.is_empty()).then_some(nodes))
    }

    pub(super) async fn call_across(
        &mut self,
        request: &Request,
        mut call: ToolCall,
        nodes: Vec<NodeRecord>,
    ) -> Reply<Step> {
        let assistant = self.assistant.clone();
        let on = |node: &NodeRecord, call: &ToolCall| {
            let mut call = call.clone();
            call.args["node"] = node.name.as_str().into();
            call
        };
        let examine = |(index, node)| {
            let (call, assistant) = (on(node, &call), &assistant);
            async move { (index, gate::examine(assistant, request, call).await) }
        };
        let mut answers: FuturesUnordered<_> = nodes.iter().enumerate().map(examine).collect();
        let mut rows: Vec<_> = nodes.iter().map(Row::waiting).collect();
        let (mut sources, mut kept) = (request.carried.clone(), None);
        // Until a node's gate has checked them, the arguments are not fit for a model's history.
        call.args = serde_json::json!({ "node": "all" });

        loop {
            let (deadline, waiting_before) = (Instant::now() + PATIENCE, answers.len());
            while let Ok(Some((index, examined))) = timeout_at(deadline, answers.next()).await {
                sources.add(&examined.sources);
                call.args = examined.call.args.clone();
                call.args["node"] = "all".into();
                rows[index].fill(examined);
            }
            if answers.len() == waiting_before {
                continue;
            }
            let (step, card) = summary(&call, &rows, &sources);
            let body = MessageBody::Tool {
                call: call.clone(),
                outcome: Some(step.outcome),
                sentence: step.sentence.clone(),
                card: Some(card.clone()),
            };
            let new = NewMessage {
                body,
                for_model: (step.outcome == Outcome::Ok).then(|| step.for_model.clone()),
                sources: sources.clone(),
            };
            match self.chat.as_ref().zip(kept.as_ref()) {
                Some((chat, message)) => assistant.replace(chat, message, new)?,
                None => kept = self.keep(new)?,
            }
            if answers.is_empty() {
                self.emit(Event::ToolResult {
                    tool: call.tool,
                    outcome: step.outcome,
                    node: None,
                    text: step.sentence.clone(),
                });
                self.emit(Event::Card { card });
                return Ok(step);
            }
            self.emit(Event::Card { card });
        }
    }
}

impl Row {
    fn waiting(node: &NodeRecord) -> Self {
        let badge = Some(Badge::new("No answer yet", Tone::Busy));
        Self {
            item: Item { icon: Some(Icon::Node), title: node.name.clone(), badge, ..Item::default() },
            outcome: None,
        }
    }

    fn fill(&mut self, Examined { call, verdict, .. }: Examined) {
        let item = &mut self.item;
        item.actions = vec![Action { label: "Details".to_owned(), input: Input::Call { call } }];
        let found = verdict.and_then(|verdict| match verdict {
            Verdict::Found(found) => Ok(found),
            Verdict::Ask(_) => {
                Err(ToolError::Invalid("Only a read can go to all nodes. Name one node.".to_owned()))
            }
        });
        match found {
            Ok(found) => {
                (item.badge, item.percent) = match found.card.map(|card| card.body) {
                    Some(CardBody::Figures { status, gauges, .. }) => {
                        (status, gauges.first().filter(|_| gauges.len() == 1).and_then(|gauge| gauge.percent))
                    }
                    Some(CardBody::Diagnosis { status, .. }) => (Some(status), None),
                    _ => (None, None),
                };
                (item.detail, self.outcome) = (Some(found.sentence), Some(Outcome::Ok));
            }
            Err(error) => {
                let problem = error.problem();
                item.badge = match error.outcome() {
                    Outcome::Closed => Some(Badge::new("Closed", Tone::Neutral)),
                    Outcome::Failed if problem.code == skerry_protocol::ErrorCode::Offline => {
                        Some(Badge::new("Offline", Tone::Bad))
                    }
                    Outcome::Failed => Some(Badge::new("Failed", Tone::Bad)),
                    Outcome::Ok | Outcome::Invalid | Outcome::Declined | Outcome::Unverified => None,
                };
                (item.detail, self.outcome) = (Some(problem.message), Some(error.outcome()));
            }
        }
    }
}

fn summary(call: &ToolCall, rows: &[Row], sources: &Sources) -> (Step, Card) {
    let (answered, silent): (Vec<_>, Vec<_>) = rows.iter().partition(|row| row.outcome == Some(Outcome::Ok));
    let said = |row: &&Row| row.item.detail.clone().unwrap_or_else(|| "No answer yet.".to_owned());
    let mut parts: Vec<_> = match answered.len() {
        0 => Vec::new(),
        1..=MOST_NAMED_IN_SENTENCE => answered.iter().map(said).collect(),
        count => vec![format!("{} answered.", counted(count as u64, "node"))],
    };
    let names: Vec<_> = silent.iter().map(|row| &row.item.title).collect();
    parts.extend((!names.is_empty()).then(|| format!("No result from {}.", listed(&names, 5))));
    let sentence = parts.join(" ");

    let records: Vec<_> =
        rows.iter().map(|row| format!("{}: {}", row.item.title, clipped(&said(&row), 180))).collect();
    let outcome = if answered.is_empty() {
        rows.iter().find_map(|row| row.outcome).unwrap_or(Outcome::Failed)
    } else {
        Outcome::Ok
    };
    let for_model = prompt::page("One line per node.", &records, 1);
    let card = Card {
        title: "All nodes".to_owned(),
        node: None,
        body: CardBody::List { items: rows.iter().map(|row| row.item.clone()).collect(), more: 0 },
        actions: Vec::new(),
        as_of: None,
    };
    (
        Step { call: call.clone(), outcome, sentence, for_model, sources: sources.clone(), question: None },
        card,
    )
}
