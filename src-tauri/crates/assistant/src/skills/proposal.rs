//! What a result would do. A model's rows and the owner's edit of them pass this same check, which changes nothing.

use std::sync::Arc;

use serde_json::{Value, json};
use skerry_protocol::{
    ChatId, ErrorCode, FieldValues, Problem, Reply, SaveTarget, SkillAction, ToolCall, Track, TurnStatus,
};
use skerry_store::{NodeId, Sources};

use super::{
    Assignment, HarmlessPreferences, Skill,
    file::named,
    form::{TEXT, as_text},
    runs, songs,
};
use crate::{
    Assistant,
    gate::{self, Request},
    tools::ToolError,
};

pub enum Proposed {
    Copy,
    Fill(FieldValues),
    Calls(Vec<ToolCall>),
    Preferences(HarmlessPreferences),
    Playlist { name: String, tracks: Vec<Track> },
    Skill(Box<Skill>),
}

/// The rows as repaired and what they would do, or else each fault as a sentence.
pub(crate) type Checked = Result<(Vec<FieldValues>, Proposed), Vec<String>>;

impl Assistant {
    /// For applying a run's result as the owner has edited it.
    pub async fn propose(self: &Arc<Self>, run: &ChatId, rows: &[FieldValues]) -> Reply<Proposed> {
        let request = Request::by_owner(self.node_under_review(run)?);
        let assignment = Assignment::of(self, run)?.ok_or_else(runs::no_such_run)?;
        let checked = assignment.check(self, &request, rows, &mut Sources::default()).await?;
        let (_, proposed) = checked.map_err(|faults| Problem::new(ErrorCode::Invalid, faults.join(" ")))?;
        if let Proposed::Fill(values) = &proposed
            && let Some(name) = values.keys().find(|name| !assignment.asked_from.fields.contains_key(*name))
        {
            let message =
                format!("The form that asked has no field {}. Copy the result instead.", named(name));
            return Err(Problem::new(ErrorCode::Invalid, message));
        }
        Ok(proposed)
    }

    /// The run's node. It fails unless the run is at rest with a result that the owner may see.
    pub(super) fn node_under_review(&self, run: &ChatId) -> Reply<NodeId> {
        let (chat, nodes) = (self.store.chat(run)?, self.fleet.nodes()?);
        let refuse = |code, message: &str| Err(Problem::new(code, message));
        if runs::turn_status(&chat) == TurnStatus::Running {
            return refuse(ErrorCode::Busy, "This run is still working. Wait for it, or stop it first.");
        }
        if self.skill_run(run)?.rows.is_empty() {
            return refuse(
                ErrorCode::Invalid,
                "This run has no result to apply. Redo it, or ask in other words.",
            );
        }
        let Some(node) = chat.node else {
            return refuse(ErrorCode::NotFound, "This run's node has been removed. Copy its result instead.");
        };
        Ok(nodes.choose(Some(&node))?.id.clone())
    }
}

impl Assignment {
    /// What it reads for the check is added to `sources`.
    pub async fn check(
        &self,
        assistant: &Arc<Assistant>,
        request: &Request,
        rows: &[FieldValues],
        sources: &mut Sources,
    ) -> Reply<Checked> {
        let rows = match self.form(&assistant.nodes_for(&request.audience)?, request).check(rows) {
            Ok(rows) => rows,
            Err(faults) => return Ok(Err(faults)),
        };
        let (first, mut faults) = (&rows[0], Vec::new());
        let text = |name| first.get(name).and_then(as_text).unwrap_or_default();
        let proposed = match self.action() {
            SkillAction::Copy => Ok(Proposed::Copy),
            SkillAction::Fill => Ok(Proposed::Fill(first.clone())),
            SkillAction::Call(tool) => {
                let calls: Vec<_> = rows.iter().map(|row| ToolCall::new(tool, json!(row))).collect();
                let request = Request { only: None, ..request.clone() };
                for call in &calls {
                    let examined = gate::examine(assistant, &request, call.clone()).await;
                    sources.add(&examined.sources);
                    // A node that is away is no fault of the result, which is examined again when it is applied.
                    if let Err(error @ (ToolError::Invalid(_) | ToolError::SeveralApps { .. })) =
                        examined.verdict
                    {
                        faults.push(error.problem().message);
                    }
                }
                Ok(Proposed::Calls(calls))
            }
            SkillAction::Save(SaveTarget::Preferences) => {
                HarmlessPreferences::read(&assistant.store)?.with(first).map(Proposed::Preferences)
            }
            SkillAction::Save(SaveTarget::Playlist) => {
                let mut tracks = Vec::new();
                let lines = first.get(songs::SONGS).and_then(Value::as_array).cloned().unwrap_or_default();
                for line in lines.iter().filter_map(Value::as_str) {
                    match songs::find(assistant, request, line, sources).await? {
                        Some(track) => tracks.push(track),
                        None => faults.push(format!("No song in the library fits {}.", named(line))),
                    }
                }
                Ok(Proposed::Playlist { name: text(songs::NAME), tracks })
            }
            SkillAction::Save(SaveTarget::Skill) => {
                let checked = assistant.skills().check(&text(TEXT));
                checked.map(|skill| Proposed::Skill(Box::new(skill))).map_err(|problem| problem.message)
            }
        };
        Ok(match proposed {
            Ok(proposed) if faults.is_empty() => Ok((rows, proposed)),
            Ok(_) => Err(faults),
            Err(fault) => Err(vec![fault]),
        })
    }
}
