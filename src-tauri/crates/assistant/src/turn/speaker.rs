//! One model's view of a chat: its tools, its history, and the prompt made of them. A turn and a
//! read-ahead both build their prompts here, so that the two cannot differ.

use std::sync::Arc;

use skerry_models::Model;
use skerry_protocol::{Author, ChatId, MessageId, Mode, Reply};
use skerry_store::NodeId;

use super::{
    fallback::Seated,
    prompt::{self, Built, Exchange, Setting},
    trimming::History,
};
use crate::{
    Assistant, Nodes,
    gate::Request,
    skills::Assignment,
    tools::{self, Group},
};

/// What a model is asked, and where.
#[derive(Clone, Copy)]
pub(super) struct Occasion<'a> {
    pub text: &'a str,
    pub node: &'a NodeId,
    pub mode: Mode,
    pub chat: Option<&'a ChatId>,
    /// The request itself, once it is stored. History ends before it.
    pub request: Option<MessageId>,
}

/// All that changes when another model takes the conversation over.
pub(super) struct Speaker {
    pub model: Model,
    /// Only a local model has one.
    pub group: Option<Group>,
    /// The chat's last turn had another group, so the server has to read the whole chat again.
    pub changes_group: bool,
    pub by: Author,
    pub request: Request,
    pub budget: u32,
    pub history: History,
    pub lost_results: bool,
    pub was_withheld: bool,
    assignment: Option<Arc<Assignment>>,
}

impl Speaker {
    /// It stores nothing.
    pub fn new(assistant: &Assistant, Seated { model, audience }: Seated, on: Occasion) -> Reply<Self> {
        let (store, info) = (&assistant.store, model.info());
        let kept = on.chat.map(|chat| store.tool_group(chat)).transpose()?.flatten();
        let request =
            Request { audience, mode: on.mode, by_owner: false, ..Request::by_owner(on.node.clone()) };
        let usable = tools::usable(&assistant.nodes_for(&request.audience)?, &request, on.text);
        let group = info.local.then(|| Group::choose(on.text, on.mode, &usable, kept.as_deref()));
        let history = on.chat.map(|chat| History::recall(store, chat, on.request, model.context_tokens()));
        Ok(Self {
            group,
            changes_group: kept.is_some_and(|kept| group.map(Group::name) != Some(&kept)),
            by: Author::Model {
                provider: model.provider().name().to_owned(),
                model: info.id.clone(),
                local: info.local,
                cost: None,
            },
            request,
            budget: model.prompt_budget(),
            history: history.transpose()?.unwrap_or_default(),
            model,
            lost_results: false,
            was_withheld: false,
            assignment: None,
        })
    }

    /// In a skill's run, it has that skill's tools and no others.
    pub fn take_on(&mut self, assignment: Option<Arc<Assignment>>) {
        self.request.only = assignment.as_ref().map(|assignment| assignment.tools());
        self.assignment = assignment;
    }

    /// `this_turn` starts with the owner's request, which is `text`.
    pub fn build(
        &mut self,
        assistant: &Assistant,
        nodes: &Nodes,
        text: &str,
        this_turn: &[Exchange],
        must_answer: bool,
    ) -> Reply<Built> {
        let request = &self.request;
        let tools = if self.model.info().tools {
            tools::offer(tools::usable(nodes, request, text), self.group)
        } else {
            Vec::new()
        };
        let brief =
            self.assignment.as_ref().map(|it| it.brief(assistant, nodes, request, text)).transpose()?;
        let must_answer = must_answer || brief.is_some() && !self.model.info().tools;
        let setting = Setting { nodes, request, tools: &tools, brief, must_answer, budget: self.budget };
        let built = prompt::build(&setting, &mut self.history, this_turn)?;
        self.lost_results |= built.lost_results;
        self.was_withheld |= built.was_withheld;
        Ok(built)
    }
}
