//! Takes one tool call through the gate, and reports it to the door and the chat.

use serde_json::json;
use skerry_nodes::App;
use skerry_protocol::{
    Action, Card, CardBody, Category, ErrorCode, Event, Input, MessageBody, Outcome, Phase, Problem,
    Question, Reply, ToolCall, Update, View,
};
use skerry_store::{NewMessage, NodeRecord, Sources};

use super::{Ending, Run, on_the_clock, prompt, request::scrubbed};
use crate::{
    Effect, Refusal,
    fleet::place,
    gate::{self, Examined, Proposal, Receipt, Request, Verdict},
    tools::{Found, Show, ToolError},
    words::quoted,
};

const MOST_OPTIONS: usize = 12;

/// How one call ended.
pub(super) struct Step {
    pub call: ToolCall,
    pub outcome: Outcome,
    pub sentence: String,
    pub for_model: String,
    pub sources: Sources,
    /// Set when only the owner can say what was meant, which ends the turn.
    pub question: Option<Question>,
}

/// A call that is past the gate's examination and has no result yet.
#[derive(Clone)]
pub(super) struct Asking {
    call: ToolCall,
    node: Option<NodeRecord>,
    sources: Sources,
}

impl Step {
    /// The core's own words, for a turn with no model.
    pub fn ending(self) -> Ending {
        match self.question {
            Some(question) => Ending::Question { question, sources: self.sources },
            None => Ending::instant(self.sentence, self.sources),
        }
    }
}

impl Run {
    /// An `Err` ends the turn; what goes wrong with the call itself is its outcome.
    pub(super) async fn call(&mut self, request: &Request, asker: &str, call: ToolCall) -> Reply<Step> {
        let call = scrubbed(&self.assistant.scrubber, call);
        self.emit(Event::ToolCall { tool: call.tool.clone(), args: call.args.clone() });
        self.status(Phase::Reading, "Looking");
        if let Some(nodes) = self.nodes_across(request, &call)? {
            return self.call_across(request, call, nodes).await;
        }
        let mut request = request.clone();
        loop {
            let examining = gate::examine(&self.assistant, &request, call.clone());
            let Examined { call, node, sources, verdict } =
                on_the_clock(&mut self.time_left, examining).await?;
            let asking = Asking { call, node, sources };
            return match (verdict, &asking.node) {
                (Ok(Verdict::Found(found)), _) => self.found(asking, found),
                (Ok(Verdict::Ask(proposal)), _) => self.write(asking, *proposal, asker).await,
                (Err(ToolError::WouldLeave(words)), Some(node)) if request.may_send.is_none() => {
                    let assistant = self.assistant.clone();
                    let confirming =
                        gate::confirm_sending(&assistant, (self.caller, asker), &request, node, words);
                    match self.ask_owner(&asking, confirming).await {
                        Ok(approved) => {
                            request = approved;
                            continue;
                        }
                        Err(error) => self.failed(asking, error),
                    }
                }
                (Err(error), _) => self.failed(asking, error),
            };
        }
    }

    /// After a no, this turn does not ask again.
    async fn ask_owner<T>(
        &mut self,
        asking: &Asking,
        confirming: impl Future<Output = Result<T, ToolError>>,
    ) -> Result<T, ToolError> {
        if self.was_refused {
            let message = "Something was already turned down in this turn, so this was not asked for.";
            return Err(ToolError::NotApproved(Problem::new(ErrorCode::Declined, message)));
        }
        self.status(Phase::Confirming, "Waiting for your approval");
        self.asking = Some(asking.clone());
        let answer = confirming.await;
        self.asking = None;
        self.was_refused = matches!(answer, Err(ToolError::NotApproved(_)));
        answer
    }

    /// Reports a call on an app whose name could not even be looked up.
    pub(super) fn refuse(&self, call: ToolCall, node: NodeRecord, error: ToolError) -> Reply<Step> {
        self.emit(Event::ToolCall { tool: call.tool.clone(), args: call.args.clone() });
        let mut sources = match error {
            ToolError::Closed { .. } => Sources::default(),
            _ => Sources::of(&node.id, Category::Apps),
        };
        let error =
            gate::recall(&self.assistant, &self.own_request(), &node, &call.tool, error, &mut sources);
        self.failed(Asking { call, node: Some(node), sources }, error)
    }

    /// A cancel takes the open confirmation with it, which is a no.
    pub(super) fn withdraw_question(&mut self) -> Reply<()> {
        let declined = self
            .asking
            .take()
            .map(|asking| self.failed(asking, ToolError::NotApproved(Refusal::Declined.into())));
        declined.transpose().map(drop)
    }

    fn found(&self, asking: Asking, Found { sentence, card, records, show }: Found) -> Reply<Step> {
        let screen = &self.assistant.screen;
        let mut question = None;
        // A skill's search must not take the view that asked off the screen.
        match show.filter(|show| self.assignment.is_none() || matches!(show, Show::Question(_))) {
            Some(Show::View(View::Settings)) => screen.effect(Effect::OpenSettings),
            Some(Show::View(view)) => screen.update(Update::Navigate { view }),
            Some(Show::Play { items, shown_in }) => {
                let grid = shown_in.map(|(grid, text)| Update::ShowGrid { grid, text, origin: None });
                let play = (!items.is_empty()).then_some(Update::Play { items });
                grid.into_iter().chain(play).for_each(|update| screen.update(update));
            }
            Some(Show::Player(order)) => screen.update(Update::Player { order }),
            Some(Show::Grid { grid, text, origin }) => screen.update(Update::ShowGrid { grid, text, origin }),
            Some(Show::Link(url)) => screen.effect(Effect::OpenLink(url)),
            Some(Show::Theme(theme)) => self.assistant.set_theme(theme)?,
            Some(Show::Question(asked)) => question = Some(asked),
            None => {}
        }
        let for_model = prompt::page(&sentence, &records, asking.call.args["page"].as_u64().unwrap_or(1));
        Ok(Step { question, ..self.report(asking, Outcome::Ok, sentence, for_model, card)? })
    }

    async fn write(&mut self, asking: Asking, proposal: Proposal, asker: &str) -> Reply<Step> {
        let deed = proposal.deed();
        if self.deeds.is_an_earlier_models(&deed) {
            let message = "That change was already sent in this turn, so it was not sent again. Its receipt is in the chat.";
            return self.failed(asking, ToolError::Invalid(message.to_owned()));
        }
        let (assistant, caller) = (self.assistant.clone(), self.caller);
        let confirmed = self.ask_owner(&asking, proposal.confirm(&assistant, caller, asker)).await;
        let mut receipts =
            match confirmed.and_then(|confirmed| confirmed.send(&assistant, caller, self.chat.as_ref())) {
                Ok(receipts) => receipts,
                Err(error) => return self.failed(asking, error),
            };

        self.deeds.note(deed);

        // The write's own task keeps the receipt in the chat; this only tells the door.
        loop {
            let Receipt { card, sentence, outcome } = receipts.borrow_and_update().clone();
            if let Some(outcome) = outcome {
                self.ticket.set_watching(false);
                self.tell(&asking, outcome, &sentence, Some(card));
                let Asking { call, sources, .. } = asking;
                return Ok(Step {
                    call,
                    outcome,
                    for_model: sentence.clone(),
                    sentence,
                    sources,
                    question: None,
                });
            }
            self.status(Phase::Watching, sentence);
            self.emit(Event::Card { card });
            let lost =
                |_| Problem::new(ErrorCode::Node, "Skerry lost track of the change. See the activity log.");
            receipts.changed().await.map_err(lost)?;
        }
    }

    fn failed(&self, asking: Asking, error: ToolError) -> Reply<Step> {
        let error = if self.caller.token().is_some() { error.for_token() } else { error };
        let for_model = error.problem().message;
        let (mut sentence, mut card, mut question) = (for_model.clone(), None, None);
        match (&error, &asking.node) {
            (&ToolError::Closed { category, needs }, Some(node)) => {
                sentence = ToolError::closed(category, needs, &format!(" on {}", place(node)));
                card = Some(Card {
                    title: format!("{} is closed", category.title()),
                    node: Some(node.name.clone()),
                    body: CardBody::Closed { category, needs, shares: category.shares().to_owned() },
                    actions: Vec::new(),
                    as_of: None,
                });
            }
            (&ToolError::OtherMode(mode), _) => {
                card = Some(Card {
                    title: format!("This chat is in {} mode", mode.info().title),
                    node: None,
                    body: CardBody::OtherMode { mode },
                    actions: Vec::new(),
                    as_of: None,
                });
            }
            (ToolError::SeveralApps { name, apps }, Some(node)) => {
                question = Some(which_app(&asking.call, node, name, apps))
            }
            (ToolError::Away { last_known, .. }, _) => card = Some((**last_known).clone()),
            _ => {}
        }
        Ok(Step { question, ..self.report(asking, error.outcome(), sentence, for_model, card)? })
    }

    fn report(
        &self,
        asking: Asking,
        outcome: Outcome,
        sentence: String,
        for_model: String,
        card: Option<Card>,
    ) -> Reply<Step> {
        self.tell(&asking, outcome, &sentence, card.clone());
        let Asking { call, sources, .. } = asking;
        // Later turns forget a malformed or closed call: small models copy what they see.
        let is_worth_recalling = !matches!(outcome, Outcome::Invalid | Outcome::Closed);
        self.keep(NewMessage {
            body: MessageBody::Tool {
                call: call.clone(),
                outcome: Some(outcome),
                sentence: sentence.clone(),
                card,
            },
            for_model: is_worth_recalling.then(|| for_model.clone()),
            sources: sources.clone(),
        })?;
        Ok(Step { call, outcome, sentence, for_model, sources, question: None })
    }

    fn tell(&self, asking: &Asking, outcome: Outcome, sentence: &str, card: Option<Card>) {
        let node = asking.node.as_ref().map(|node| node.name.clone());
        self.emit(Event::ToolResult {
            tool: asking.call.tool.clone(),
            outcome,
            node,
            text: sentence.to_owned(),
        });
        if let Some(card) = card {
            self.emit(Event::Card { card });
        }
    }
}

fn which_app(call: &ToolCall, node: &NodeRecord, name: &str, apps: &[App]) -> Question {
    let option = |app: &App| {
        let mut call = call.clone();
        (call.args["app"], call.args["node"]) = (json!(app.id), json!(node.name));
        let shares_title = apps.iter().filter(|other| other.title == app.title).count() > 1;
        Action {
            label: if shares_title { app.id.clone() } else { app.title.clone() },
            input: Input::Call { call },
        }
    };
    let hint = if apps.len() > MOST_OPTIONS { " Say more of its name if it is not here." } else { "" };
    Question::choice(
        format!("{} fits {} apps on {}. Which do you mean?{hint}", quoted(name), apps.len(), place(node)),
        apps.iter().take(MOST_OPTIONS).map(option).collect(),
    )
}
