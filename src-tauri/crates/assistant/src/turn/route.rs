//! Chooses who answers a request: the instant path, a model, or failing both, some suggestions.

use skerry_protocol::{ErrorCode, Input, MessageBody, Problem, Question, Reply, ToolCall};
use skerry_store::{Sources, name_key};

use super::{Ending, Run, calls::Step};
use crate::{
    gate::Request,
    instant::{self, Understanding},
};

impl Run {
    pub(super) async fn route(&mut self, input: Input) -> Reply<Ending> {
        self.keep_pin()?;
        let text = match input {
            Input::Call { call } => return self.answer_with(call).await,
            Input::Text { text } => text,
            Input::Again => unreachable!("`Again` is replaced when the turn begins"),
        };
        if let Some(call) = self.option_typed_out(&text)? {
            return self.answer_with(call).await;
        }
        let guess = match instant::understand(&self.assistant, &self.node, self.chat.as_ref(), &text).await? {
            Understanding::Call(call) => return self.answer_with(call).await,
            Understanding::Forbidden(refusal) => return Ok(Ending::instant(refusal, Sources::default())),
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
            Understanding::Call(_) | Understanding::Forbidden(_) | Understanding::Nothing => {
                self.suggest(&text, no_model).await
            }
        }
    }

    async fn answer_with(&mut self, call: ToolCall) -> Reply<Ending> {
        let request = Request::by_owner(self.node.clone());
        self.call(&request, self.caller.name(), call).await.map(Step::ending)
    }

    /// The option of the question just asked, if the owner typed it instead of clicking.
    fn option_typed_out(&self, text: &str) -> Reply<Option<ToolCall>> {
        let Some(chat) = &self.chat else { return Ok(None) };
        let before =
            self.assistant.store.messages(chat, self.request, 1)?.pop().map(|stored| stored.message.body);
        let Some(MessageBody::Question { question }) = before else { return Ok(None) };
        let typed = name_key(text);
        let mut fits = question.options.into_iter().filter_map(|option| {
            let Input::Call { call } = option.input else { return None };
            [option.label.as_str(), call.args["app"].as_str()?]
                .iter()
                .any(|name| name_key(name) == typed)
                .then_some(call)
        });
        Ok(fits.next().filter(|_| fits.next().is_none()))
    }

    async fn suggest(&self, text: &str, no_model: Problem) -> Reply<Ending> {
        let nodes = self.assistant.fleet.nodes()?;
        let node = nodes
            .get(&self.node)
            .ok_or_else(|| Problem::new(ErrorCode::NotFound, "This chat's node has been removed."))?;
        let (options, sources) = instant::suggestions(&self.assistant, node, text).await;
        let text = format!(
            "That needs a model. {} Without one, these are the nearest things I can do.",
            no_model.message
        );
        Ok(Ending::Question { question: Question { text, options }, sources })
    }
}
