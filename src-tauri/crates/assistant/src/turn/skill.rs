//! What a turn does differently in a skill's run: it has two tools of its own, and its last reply is
//! checked, asked for again with its faults, and kept as the run's result.

use std::sync::Arc;

use serde_json::json;
use skerry_protocol::{ChatId, ErrorCode, MessageBody, Phase, Problem, Reply, ToolCall};
use skerry_store::{SkillResult, Sources};

use super::{Draft, Ending, Run, as_data, model_loop::Conversation, prompt::Exchange, speaker::Speaker};
use crate::{
    skills::{Assignment, READ_CHAT, USE_SKILL},
    tools::ToolError,
    words::clipped,
};

const MOST_RETRIES: usize = 2;
const MOST_FAULTS_TOLD: usize = 8;
const LONGEST_REASON: usize = 500;
const MOST_MESSAGES_READ: u32 = 40;
const MOST_CHAT_CHARS: usize = 4000;

impl Run {
    /// Fails before the model is asked if what the run would propose is closed, and keeps the offer to open it.
    pub(super) fn check_action(&self, speaker: &Speaker) -> Reply<()> {
        let Some(assignment) = &self.assignment else { return Ok(()) };
        let nodes = self.nodes()?;
        match (assignment.check_open(&nodes, &speaker.request), nodes.get(&self.node)) {
            (Err(closed @ ToolError::Closed { .. }), Some(node)) => {
                let call = ToolCall::new(USE_SKILL, json!({}));
                Err(Problem::new(ErrorCode::Closed, self.refuse(call, node.clone(), closed)?.sentence))
            }
            _ => Ok(()),
        }
    }

    /// The call's result and its sources, if it is to one of the run's own tools.
    pub(super) fn call_own_tool(
        &mut self,
        speaker: &mut Speaker,
        call: &ToolCall,
    ) -> Reply<Option<(String, Sources)>> {
        let (Some(assignment), Some(run)) = (self.assignment.clone(), &self.chat) else { return Ok(None) };
        Ok(match (call.tool.as_str(), &assignment.asked_from.origin.chat) {
            (READ_CHAT, Some(chat)) => Some(self.read_chat(speaker, chat)?),
            // Only once, so that nothing which a skill reads can swap it for another.
            (USE_SKILL, _) if assignment.skill.is_none() => {
                let said = match self.assistant.skills().find(call.args["name"].as_str().unwrap_or_default())
                {
                    Ok(skill) => {
                        self.assistant.store.set_run_skill(run, &skill.text)?;
                        self.assignment =
                            Some(Arc::new(Assignment { skill: Some(skill), ..(*assignment).clone() }));
                        speaker.take_on(self.assignment.clone());
                        "Its manual and its tools are yours now.".to_owned()
                    }
                    Err(problem) => problem.message,
                };
                Some((said, Sources::default()))
            }
            _ => None,
        })
    }

    pub(super) async fn deliver(
        &mut self,
        assignment: &Assignment,
        talk: &mut Conversation<'_>,
        (mut draft, mut cut_short): (Draft, bool),
    ) -> Reply<Ending> {
        let (assistant, mut retries) = (self.assistant.clone(), 0);
        loop {
            self.status(Phase::Reading, "Checking the result");
            let request = &talk.speaker.request;
            let form = assignment.form(&self.nodes()?, request);
            if let Some(why) = Assignment::refusal(&form, &draft.text) {
                let text =
                    format!("The model says that it cannot do this: {}", clipped(&why, LONGEST_REASON));
                return Ok(Ending::Reply { draft: Draft { text, ..draft }, partial: false, notice: None });
            }
            let checked = match form.rows_in(&draft.text) {
                Ok(rows) => {
                    let rows: Vec<_> = rows.into_iter().map(|row| assistant.scrubbed_values(row)).collect();
                    assignment.check(&assistant, request, &rows, &mut draft.sources).await?
                }
                Err(_) if cut_short => Err(vec!["The reply ran out of room before its end.".to_owned()]),
                Err(fault) => Err(vec![fault]),
            };
            let faults = match checked {
                Ok((rows, _)) => {
                    draft.text = form.reply_for(&rows);
                    let notice = talk.notice(if form.is_text() { &draft.text } else { "" }, self.caller);
                    let result = SkillResult { request: self.request, rows, sources: draft.sources.clone() };
                    self.chat.iter().try_for_each(|run| assistant.store.set_skill_result(run, &result))?;
                    return Ok(Ending::Reply { draft, partial: cut_short && form.is_text(), notice });
                }
                Err(faults) => faults[..faults.len().min(MOST_FAULTS_TOLD)].join(" "),
            };
            let faults = assistant.scrubber.secrets(&faults);
            if retries == MOST_RETRIES {
                let text =
                    format!("The model gave no usable result. {faults} Ask in other words, or try again.");
                return Ok(Ending::instant(text, draft.sources));
            }
            retries += 1;
            let again = format!("That result was refused:\n{}\nGive it again, corrected.", as_data(&faults));
            talk.this_turn
                .push(Exchange::said(&assistant.scrubber.secrets(&draft.text), draft.sources.clone()));
            talk.this_turn.push(Exchange::user(&again).made_from(draft.sources));
            let (completion, next) = self.listen(talk, true).await?;
            (draft, cut_short) = (next, completion.cut_short);
        }
    }

    /// Its latest messages, of those that are open to this model.
    fn read_chat(&self, speaker: &Speaker, chat: &ChatId) -> Reply<(String, Sources)> {
        let (store, nodes) = (&self.assistant.store, self.nodes()?);
        let messages = if store.chat(chat).is_ok() {
            store.messages(chat, None, MOST_MESSAGES_READ)?
        } else {
            Vec::new()
        };
        let (mut lines, mut sources, mut room) = (Vec::new(), Sources::default(), MOST_CHAT_CHARS);
        for stored in messages.into_iter().rev() {
            let line = match (stored.message.body, stored.for_model) {
                _ if nodes.first_closed(&stored.sources, &speaker.request.audience).is_some() => continue,
                (MessageBody::User { text, .. }, _) => format!("Owner: {text}"),
                (MessageBody::Reply { text, .. }, _) => format!("Skerry: {text}"),
                (MessageBody::Tool { call, .. }, Some(result)) => format!("{}: {result}", call.tool),
                _ => continue,
            };
            let line = clipped(&line, MOST_CHAT_CHARS / 2);
            let Some(left) = room.checked_sub(line.chars().count() + 1) else { break };
            room = left;
            sources.add(&stored.sources);
            lines.push(line);
        }
        lines.push("The end of the chat:".to_owned());
        lines.reverse();
        Ok((lines.join("\n"), sources))
    }
}
