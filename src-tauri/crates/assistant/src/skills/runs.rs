//! Starts runs and says how they stand. A run is a chat of its own, so it has a chat's history,
//! sources, choice of model and recovery, and goes on whether or not anyone looks.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    sync::Arc,
    time::Duration,
};

use serde_json::json;
use skerry_protocol::{
    Access, Ask, Card, CardBody, Chat, ChatId, ChatKind, ClosedCategory, ErrorCode, FieldValues, Input,
    MessageBody, Outcome, Place, Problem, Reply, SkillOrigin, SkillProgress, SkillRun, SkillRunView,
    TurnStatus,
};
use skerry_store::{AskedFrom, ChatModels, Sources, StoredMessage};
use tokio::time::{Instant, timeout_at};

use super::{Assignment, form};
use crate::{Assistant, Caller, Effect, Nodes, gate::Request, tools::ToolError, turn, words::clipped};

const MOST_LISTED: usize = 30;
const LONGEST_VIEW_NAME: usize = 200;
/// More than one turn can add.
pub(super) const MOST_MESSAGES_READ: u32 = 400;
/// Then the view is given unchanged, which also covers a run in another process.
const LONGEST_WAIT: Duration = Duration::from_secs(10);

impl Assistant {
    pub async fn start_skill_run(
        self: &Arc<Self>,
        caller: Caller,
        skill: Option<&str>,
        (mut origin, mut fields): (SkillOrigin, FieldValues),
        text: String,
    ) -> Reply<ChatId> {
        let (store, nodes) = (&self.store, self.fleet.nodes()?);
        if origin.chat.as_ref().is_some_and(ChatId::is_temporary) {
            let message = "Skills do not run in a temporary chat, because their runs are saved. Start a new chat first.";
            return Err(Problem::new(ErrorCode::Invalid, message));
        }
        turn::check_length(&text)?;
        fields.retain(|name, _| !form::is_protected(name));
        turn::check_length(&json!(fields).to_string())?;
        self.models.recall_secrets_for(&json!([text, fields]).to_string()).await;
        if store.skill_runs()?.len() >= MOST_LISTED {
            let message =
                format!("{MOST_LISTED} runs are waiting, which is the limit. Apply or dismiss one first.");
            return Err(Problem::new(ErrorCode::Limit, message));
        }
        let skill = skill.map(|name| self.skills().find(name)).transpose()?;
        let chat = origin.chat.as_ref().map(|chat| store.chat(chat)).transpose()?;
        let node =
            nodes.choose(origin.node.as_deref().or(chat.as_ref().and_then(|chat| chat.node.as_deref())))?;
        origin.node = Some(node.name.clone());
        origin.view = clipped(&self.scrubber.secrets(&origin.view), LONGEST_VIEW_NAME);
        let asked_from = AskedFrom {
            sources: origin.category.map(|category| Sources::of(&node.id, category)).unwrap_or_default(),
            fields: self.scrubbed_values(fields),
            origin,
        };
        let title = turn::title_of(&self.scrubber.secrets(&text));
        let run =
            store.add_skill_run(&title, &node.id, skill.as_ref().map(|it| it.text.as_str()), &asked_from)?;
        let started = async {
            // The run may read that chat, so it must not go to a model that the chat was kept from.
            if let Some(chat) = &chat {
                let pinned = store.chat_models(&chat.id)?.pinned;
                store.set_chat_models(&run, &ChatModels { pinned, ..ChatModels::default() })?;
            }
            self.continue_skill_run(caller, &run, Input::Text { text }).await
        };
        if let Err(problem) = started.await {
            store.remove_skill_run(&run)?;
            return Err(problem);
        }
        Ok(run)
    }

    pub async fn continue_skill_run(
        self: &Arc<Self>,
        caller: Caller,
        run: &ChatId,
        input: Input,
    ) -> Reply<()> {
        self.store.skill_run(run)?.ok_or_else(no_such_run)?;
        self.ask(caller, Ask::new(Place::Chat { chat: run.clone() }, input)).await.map(turn::Turn::detach)
    }

    pub fn skill_runs(&self) -> Reply<Vec<SkillRun>> {
        // One may be applied or dismissed meanwhile, and must not take the others with it.
        Ok(self.store.skill_runs()?.iter().filter_map(|run| Some(self.skill_run(run).ok()?.run)).collect())
    }

    pub async fn watch_skill_run(&self, run: &ChatId, seen: Option<u64>) -> Reply<SkillRunView> {
        self.live_runs.set_left(run, false);
        let deadline = Instant::now() + LONGEST_WAIT;
        loop {
            let changed = self.live_runs.changed();
            let view = self.skill_run(run)?;
            if Some(view.revision) != seen || timeout_at(deadline, changed).await.is_err() {
                return Ok(view);
            }
        }
    }

    pub fn leave_skill_run(&self, run: &ChatId) {
        self.live_runs.set_left(run, true);
    }

    /// All of a run is withheld while any category that it was made from is closed.
    pub fn skill_run(&self, id: &ChatId) -> Reply<SkillRunView> {
        let assignment = Assignment::of(self, id)?.ok_or_else(no_such_run)?;
        let (chat, nodes) = (self.store.chat(id).map_err(|_| no_such_run())?, self.fleet.nodes()?);
        let mut messages = self.store.messages(id, None, MOST_MESSAGES_READ)?;
        let mut result = self.store.skill_run(id)?.and_then(|record| record.result);
        let node = chat.node.as_deref().and_then(|name| nodes.named(name)).unwrap_or(nodes.current());
        let form = assignment.form(&nodes, &Request::by_owner(node.id.clone()));
        let AskedFrom { mut origin, mut sources, .. } = assignment.asked_from;
        messages.iter().for_each(|stored| sources.add(&stored.sources));
        result.iter().for_each(|result| sources.add(&result.sources));

        let is_request = |stored: &StoredMessage| matches!(stored.message.body, MessageBody::User { .. });
        messages.drain(..messages.iter().rposition(is_request).unwrap_or(0));
        let is_answered =
            result.as_ref().is_some_and(|it| it.request == messages.first().map(|first| first.message.id));
        let withholding = closed_source(&nodes, &sources);
        let closed = withholding.clone().or_else(|| messages.iter().find_map(refused_category));
        let progress = match withholding {
            Some(ClosedCategory { category, needs, .. }) => {
                (messages, result, origin.view) = (Vec::new(), None, String::new());
                SkillProgress::Failed { problem: ToolError::Closed { category, needs }.into() }
            }
            None if turn_status(&chat) == TurnStatus::Running => self.live_runs.working(id, form.is_text()),
            None => ending(messages.last().map(|last| last.message.body.clone()), is_answered),
        };
        let (mut request, mut steps) = (String::new(), Vec::new());
        for stored in messages {
            match stored.message.body {
                MessageBody::User { text, .. } => request = text,
                MessageBody::Tool { call, outcome, sentence, .. }
                    if !matches!(outcome, Some(Outcome::Invalid | Outcome::Closed))
                        && call.tool != super::assignment::ASK_USER =>
                {
                    steps.push(sentence)
                }
                _ => {}
            }
        }
        let skill = assignment.skill.map(|skill| skill.info);
        let run = SkillRun { id: chat.id, skill, title: chat.title, origin, at: chat.last_active, progress };
        let rows = result.map(|result| result.rows).unwrap_or_default();
        let mut view = SkillRunView { revision: 0, run, request, steps, closed, fields: form.fields, rows };
        let mut hasher = DefaultHasher::new();
        json!(view).to_string().hash(&mut hasher);
        // Cut to what a JavaScript number holds exactly.
        view.revision = hasher.finish() >> 12;
        Ok(view)
    }

    pub(crate) fn end_skill_turn(&self, id: &ChatId, was_stopped: bool) {
        let was_left = self.live_runs.end(id);
        if !was_stopped && let Ok(SkillRunView { run, .. }) = self.skill_run(id) {
            let what = run.skill.map_or("Your question".to_owned(), |skill| skill.title);
            let how = match run.progress {
                SkillProgress::Ready { .. } => "ready to review",
                SkillProgress::Asking { .. } => "waiting for your answer",
                SkillProgress::Working { .. } | SkillProgress::Failed { .. } => "did not finish",
            };
            self.screen.effect(Effect::SkillRunEnded {
                run: run.id,
                title: format!("{what}: {how}"),
                was_left,
            });
        }
    }

    pub fn scrubbed_values(&self, values: FieldValues) -> FieldValues {
        values.into_iter().map(|(name, value)| (name, turn::scrubbed_json(&self.scrubber, value))).collect()
    }
}

pub(super) fn turn_status(chat: &Chat) -> TurnStatus {
    if let ChatKind::Native { turn_status, .. } = chat.kind { turn_status } else { TurnStatus::Idle }
}

pub(super) fn no_such_run() -> Problem {
    Problem::new(
        ErrorCode::NotFound,
        "There is no such run. It may have been applied or dismissed. Start a new one.",
    )
}

fn closed_source(nodes: &Nodes, sources: &Sources) -> Option<ClosedCategory> {
    sources.iter().find_map(|(id, category)| {
        let node = nodes.get(id).filter(|node| !node.is_open(category))?;
        Some(ClosedCategory { node: node.name.clone(), category, needs: Access::Local })
    })
}

fn refused_category(stored: &StoredMessage) -> Option<ClosedCategory> {
    let MessageBody::Tool { card: Some(Card { node, body, .. }), .. } = &stored.message.body else {
        return None;
    };
    let &CardBody::Closed { category, needs, .. } = body else { return None };
    Some(ClosedCategory { node: node.clone()?, category, needs })
}

fn ending(last: Option<MessageBody>, is_answered: bool) -> SkillProgress {
    let problem = match last {
        Some(MessageBody::Question { question }) => return SkillProgress::Asking { question },
        Some(MessageBody::Reply { by, notice, .. }) if is_answered => {
            return SkillProgress::Ready { by, notice };
        }
        Some(MessageBody::Reply { text, partial: false, .. }) => Problem::new(ErrorCode::Model, text),
        Some(MessageBody::Error { problem }) => problem,
        _ => Problem::new(ErrorCode::Cancelled, "Stopped."),
    };
    SkillProgress::Failed { problem }
}
