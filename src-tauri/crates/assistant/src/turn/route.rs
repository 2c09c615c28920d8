//! Chooses who answers a request: the instant path, a model, or failing both, some suggestions.

use skerry_protocol::{
    Action, ErrorCode, Input, MessageBody, Mode, Problem, Question, QuestionKind, Reply, ToolCall,
};
use skerry_store::{NewMessage, Sources, name_key};

use super::{Ending, Run, answer};
use crate::{
    gate::Request,
    instant::{self, Understanding},
};

impl Run {
    pub(super) async fn route(&mut self, input: Input) -> Reply<Ending> {
        self.keep_pin()?;
        let text = match input {
            // A run only proposes, so nothing in it is ever the owner's own call.
            Input::Call { call } if self.assignment.is_some() => {
                let meant = format!("I mean this:\n{}", super::as_data(&call.args.to_string()));
                return self.ask_model(&meant).await;
            }
            Input::Text { text } if self.assignment.is_some() => return self.ask_model(&text).await,
            Input::Call { call } => return self.answer_with(call).await,
            Input::Text { text } => text,
            Input::Answer { text, pointed } => {
                return self.ask_model(&answer::for_model(&text, pointed.as_ref()).unwrap_or(text)).await;
            }
            Input::Again => unreachable!("`Again` is replaced when the turn begins"),
        };
        if let Some(alone) = self.alone.take() {
            return self.converse_alone(alone, &text).await;
        }
        match self.typed_answer(&text)? {
            Some(Input::Call { call }) => return self.answer_with(call).await,
            Some(Input::Answer { .. }) => return self.ask_model(&text).await,
            _ => {}
        }
        let guess = match instant::understand(&self.assistant, &self.own_request(), self.chat.as_ref(), &text)
            .await?
        {
            Understanding::Call(call) => return self.answer_with(call).await,
            // In Help, "where are my passwords kept?" is a question for the manual.
            Understanding::Forbidden(refusal) if self.mode != Mode::Help => {
                return Ok(Ending::instant(refusal, Sources::default()));
            }
            Understanding::Blocked { call, node, error, sure: true } => {
                return Ok(self.refuse(call, *node, error)?.ending());
            }
            guess => guess,
        };
        let mut lineup = self.lineup()?;
        let no_model = match self.next_model(&mut lineup).await {
            Ok(seated) => return self.converse(seated, lineup, &text).await,
            Err(problem) if lineup.has_links => return Err(problem),
            Err(no_model) => no_model,
        };
        match guess {
            Understanding::Blocked { call, node, error, .. } => Ok(self.refuse(call, *node, error)?.ending()),
            Understanding::NoSuchApp { message, sources } => Ok(Ending::instant(message, sources)),
            _ if self.mode == Mode::Help => self.answer_with(instant::manual_search(&text)).await,
            Understanding::Call(_) | Understanding::Forbidden(_) | Understanding::Nothing => {
                self.suggest(&text, no_model).await
            }
        }
    }

    async fn answer_with(&mut self, call: ToolCall) -> Reply<Ending> {
        let step = self.call(&self.own_request(), &self.assistant.name_of(self.caller), call).await?;
        if let Some(chat) = self.assistant.terminal_chats.next_place(self.caller) {
            let (call, sentence) = (step.call.clone(), step.sentence.clone());
            let body = MessageBody::Tool { call, outcome: Some(step.outcome), sentence, card: None };
            self.assistant
                .keep_in(&chat, &NewMessage { body, for_model: None, sources: step.sources.clone() })?;
        }
        // A program that runs one tool reads the result as a model would, and can answer no question.
        let is_programs = self.caller.token().is_some() && self.chat.is_none();
        Ok(if is_programs { Ending::instant(step.for_model, step.sources) } else { step.ending() })
    }

    pub(super) fn own_request(&self) -> Request {
        Request { mode: self.mode, ..Request::by(self.caller, self.node.clone()) }
    }

    async fn ask_model(&mut self, text: &str) -> Reply<Ending> {
        let mut lineup = self.lineup()?;
        let seated = self.next_model(&mut lineup).await?;
        self.converse(seated, lineup, text).await
    }

    /// The answer to the question just asked, if the owner typed it instead of clicking.
    fn typed_answer(&self, text: &str) -> Reply<Option<Input>> {
        let Some(chat) = &self.chat else { return Ok(None) };
        let Some((question, _)) = answer::open_question(&self.assistant.store, chat, self.request)? else {
            return Ok(None);
        };
        if matches!(question.kind, QuestionKind::Text | QuestionKind::Item) {
            return Ok(Some(Input::answer(text)));
        }
        let typed = name_key(text);
        let mut fits = question.options.into_iter().filter(|Action { label, input }| {
            let app = if let Input::Call { call } = input { call.args["app"].as_str() } else { None };
            app.into_iter().chain([label.as_str()]).any(|name| name_key(name) == typed)
        });
        Ok(fits.next().filter(|_| fits.next().is_none()).map(|option| option.input))
    }

    async fn suggest(&self, text: &str, no_model: Problem) -> Reply<Ending> {
        let nodes = self.nodes()?;
        let node = nodes.get(&self.node).ok_or_else(|| {
            Problem::new(ErrorCode::NotFound, "This chat's node has been removed. Start a new chat.")
        })?;
        let (options, sources) =
            instant::suggestions(&self.assistant, &self.own_request(), &nodes, node, text).await;
        let text = format!(
            "That needs a model. {} Without one, these are the nearest things I can do.",
            no_model.message
        );
        Ok(Ending::Question { question: Question::choice(text, options), sources })
    }
}
