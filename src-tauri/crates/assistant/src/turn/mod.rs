//! One turn, from the owner's request to `done` or `error`.
//!
//! The request is stored before anything else happens. Cancelling drops the turn's future at
//! whatever it awaits, so all that must outlast a cancel is kept in [`Run`], not on the stack.

mod across;
mod alone;
mod answer;
mod calls;
mod claims;
mod current_chat;
mod fallback;
mod model_loop;
mod paying;
mod prompt;
mod read_ahead;
mod request;
mod route;
mod running;
mod scope_watch;
mod skill;
mod speaker;
mod tab;
mod trimming;

use std::{sync::Arc, time::Duration};

use skerry_protocol::{
    Ask, Author, ChatId, ErrorCode, Event, Input, Message, MessageBody, MessageId, Mode, Phase, Place,
    Problem, Question, Reply, Update,
};
use skerry_store::{NewMessage, NodeId, Sources};
use tokio::sync::mpsc;
use tokio_util::sync::{CancellationToken, DropGuard};

pub(crate) use current_chat::current_chat;
pub use prompt::as_data;
pub(crate) use read_ahead::Reader;
pub(crate) use request::{check_length, scrubbed_json, title_of};
pub(crate) use running::Running;

use crate::{Assistant, Audience, Caller, Nodes, skills::Assignment};
use calls::Asking;
use running::Ticket;

/// Not counting waits for the owner or for a write.
const TIME_LIMIT: Duration = Duration::from_secs(10 * 60);
const OUT_OF_ROOM: &str = "The model ran out of room, so this reply is unfinished. Ask it to go on.";

/// A running turn. Dropping it cancels the turn.
pub struct Turn {
    chat: Option<ChatId>,
    // Bounded by the limits on rounds, calls and a reply's length.
    events: mpsc::UnboundedReceiver<Event>,
    cancel: CancellationToken,
    on_drop: DropGuard,
}

impl Turn {
    pub fn chat(&self) -> Option<&ChatId> {
        self.chat.as_ref()
    }

    /// `None` after the `done` or `error`.
    pub async fn next(&mut self) -> Option<Event> {
        self.events.recv().await
    }

    pub fn cancel(&self) {
        self.cancel.cancel();
    }

    /// Lets the turn run on unheard; its chat's updates still reach the window.
    pub fn detach(self) {
        self.on_drop.disarm();
    }
}

impl Assistant {
    pub async fn ask(self: &Arc<Self>, caller: Caller, ask: Ask) -> Reply<Turn> {
        if caller.token().is_some() && ask.model.is_some() {
            return Err(Problem::new(ErrorCode::Closed, "Only the owner chooses a chat's model. Name none."));
        }
        if caller.token().is_none() {
            self.reader.forget_draft();
        }
        self.start(caller, ask, None).await
    }

    async fn start(self: &Arc<Self>, caller: Caller, ask: Ask, alone: Option<alone::Alone>) -> Reply<Turn> {
        let pin = fallback::wanted_pin(self, ask.model.as_deref())?;
        let assignment =
            if let Place::Chat { chat } = &ask.place { Assignment::of(self, chat)? } else { None };
        let begun = request::begin(self, caller, ask).await?;
        assignment.iter().zip(&begun.chat).for_each(|(_, run)| self.live_runs.begin(run));
        let ticket = self.turns.admit(begun.chat.as_ref());
        let (sender, events) = mpsc::unbounded_channel();
        let cancel = ticket.cancel.clone();
        let run = Run {
            assistant: self.clone(),
            caller,
            chat: begun.chat.clone(),
            request: begun.message,
            sources: begun.sources,
            node: begun.node,
            mode: begun.mode,
            events: sender,
            ticket,
            alone,
            assignment: assignment.map(Arc::new),
            time_left: TIME_LIMIT,
            draft: None,
            asking: None,
            was_refused: false,
            pin,
            deeds: fallback::Deeds::default(),
            tab: tab::Tab::default(),
        };
        let filed_under = begun.chat.clone().or_else(|| self.terminal_chats.chat_of(caller));
        self.turns.spawn(caller, current_chat::within(filed_under, run.complete(begun.input, begun.nodes)));
        Ok(Turn { chat: begun.chat, events, on_drop: cancel.clone().drop_guard(), cancel })
    }

    /// Returns once the chat's turn, if it has one in this process, has ended.
    pub async fn stop(&self, chat: &ChatId) {
        self.turns.stop(chat).await;
    }

    pub async fn stop_all(&self) {
        self.confirmations.decline_all();
        self.turns.stop_all().await;
    }

    /// Tells the window that a chat is new or has changed.
    pub fn announce(&self, chat: &ChatId) {
        if !self.screen.has_windows {
            return;
        }
        if let Ok(Some(_)) = self.store.skill_run(chat) {
            self.screen.update(Update::SkillRuns);
        } else if let Ok(chat) = self.store.chat(chat) {
            self.screen.update(Update::Chat { chat });
        }
    }
}

struct Run {
    assistant: Arc<Assistant>,
    caller: Caller,
    chat: Option<ChatId>,
    /// The stored request, unless the turn keeps no history.
    request: Option<MessageId>,
    /// What the request repeats, if the owner picked its words from the screen.
    sources: Sources,
    node: NodeId,
    mode: Mode,
    events: mpsc::UnboundedSender<Event>,
    ticket: Ticket,
    alone: Option<alone::Alone>,
    /// Set if the chat is a skill's run.
    assignment: Option<Arc<Assignment>>,
    time_left: Duration,
    /// What a model has said so far in this round.
    draft: Option<Draft>,
    /// The write whose confirmation is open.
    asking: Option<Asking>,
    was_refused: bool,
    /// The request's change to the model that its chat tries first.
    pin: Option<Option<String>>,
    deeds: fallback::Deeds,
    tab: tab::Tab,
}

#[derive(Clone)]
struct Draft {
    text: String,
    by: Author,
    sources: Sources,
}

enum Ending {
    Reply { draft: Draft, partial: bool, notice: Option<String> },
    Question { question: Question, sources: Sources },
}

impl Ending {
    fn instant(text: String, sources: Sources) -> Self {
        Self::Reply { draft: Draft { text, by: Author::Instant, sources }, partial: false, notice: None }
    }
}

impl Run {
    async fn complete(mut self, input: Input, nodes: Nodes) {
        let (cancel, assistant, audience) =
            (self.ticket.cancel.clone(), self.assistant.clone(), self.audience());
        let ending = tokio::select! {
            biased;
            ending = cancel.run_until_cancelled(self.route(input)) => ending,
            mut loss = scope_watch::loss(&assistant, &audience, nodes) => {
                if self.ticket.is_watching() {
                    loss.message += " Its change was already sent.";
                }
                Some(Err(loss))
            }
        };
        let is_question = matches!(ending, Some(Ok(Ending::Question { .. })));
        let last = match ending.map(|ending| self.conclude(ending?)) {
            Some(Ok(done)) => done,
            Some(Err(problem)) => self.give_up(problem, true),
            None if self.ticket.is_watching() => {
                let message =
                    "Stopped waiting. The change was already sent, and its receipt will say how it went.";
                self.give_up(Problem::new(ErrorCode::Cancelled, message), false)
            }
            None => self.give_up(Problem::new(ErrorCode::Cancelled, "Stopped."), true),
        };
        // Before the last event, so that whoever hears it finds the chat free.
        if let Some(chat) = &self.chat {
            // A command has nothing more to say, and may be gone before it could end its chat.
            let is_over = chat.is_temporary() && self.caller == Caller::CommandLine && !is_question;
            let store = &self.assistant.store;
            if let Err(error) = if is_over { store.delete_chat(chat) } else { store.end_turn(chat) } {
                tracing::error!(%error, "could not end a turn");
            }
            self.assistant.announce(chat);
            if self.assignment.is_some() {
                self.assistant.end_skill_turn(chat, cancel.is_cancelled());
            }
        }
        self.emit(last);
    }

    fn conclude(&mut self, ending: Ending) -> Reply<Event> {
        let chat = self.chat.clone();
        match self.tab.added_to(ending) {
            Ending::Reply { draft, partial, notice } => {
                let by = draft.by.clone();
                // `done` has no mark for it, so a script would take the reply for whole.
                let notice = notice.into_iter().chain(partial.then(|| OUT_OF_ROOM.to_owned()));
                let notice = notice.reduce(|first, second| format!("{first} {second}"));
                // It may quote a server's error.
                let notice = notice.map(|notice| self.assistant.scrubber.secrets(&notice).into_owned());
                let text = self.keep_reply(draft, partial, notice.clone())?;
                Ok(Event::Done { text, chat, by, notice })
            }
            Ending::Question { question, sources } => {
                let body = MessageBody::Question { question: question.clone() };
                self.keep(NewMessage { body, for_model: None, sources })?;
                let (text, by) = (question.text.clone(), question.by.clone());
                self.emit(Event::Question(question));
                Ok(Event::Done { text, chat, by, notice: None })
            }
        }
    }

    /// Keeps what can be kept. Storage may be the very thing that failed, so its errors are only logged.
    fn give_up(&mut self, problem: Problem, keep_error: bool) -> Event {
        let mut problem = self.assistant.scrubbed(problem);
        problem.message = self.tab.after(&problem.message);
        if let Some(draft) = self.draft.as_mut().filter(|_| problem.code == ErrorCode::Cancelled) {
            self.tab.sign(&mut draft.by);
        }
        let mut keep_all = || {
            self.withdraw_question()?;
            let was_stopped_mid_reply = self.keep_unfinished()? && problem.code == ErrorCode::Cancelled;
            if keep_error && !was_stopped_mid_reply {
                self.keep(NewMessage::plain(MessageBody::Error { problem: problem.clone() }))?;
            }
            Reply::Ok(())
        };
        if let Err(error) = keep_all() {
            tracing::error!(%error, "could not store how a turn ended");
        }
        Event::Error { code: problem.code, message: problem.message }
    }

    /// Keeps what a model said before it broke off, marked as partial. False if it had said nothing.
    fn keep_unfinished(&mut self) -> Reply<bool> {
        let draft = self.draft.take().filter(|draft| !draft.text.trim().is_empty());
        Ok(draft.map(|draft| self.keep_reply(draft, true, None)).transpose()?.is_some())
    }

    /// Returns the text as it was kept.
    fn keep_reply(
        &self,
        Draft { text, by, sources }: Draft,
        partial: bool,
        notice: Option<String>,
    ) -> Reply<String> {
        let text = match by {
            Author::Instant => text,
            Author::Model { .. } => self.assistant.scrubber.secrets(&text).into_owned(),
        };
        let body = MessageBody::Reply { text: text.clone(), by, partial, notice };
        self.keep(NewMessage { body, for_model: None, sources })?;
        Ok(text)
    }

    /// Returns the message as stored, unless the turn keeps no history.
    fn keep(&self, new: NewMessage) -> Reply<Option<Message>> {
        let Some(chat) = &self.chat else { return Ok(None) };
        let message = self.assistant.store.add_message(chat, &new)?;
        if self.assistant.screen.has_windows {
            self.assistant.screen.show(&self.assistant.fleet.nodes()?, chat, message.clone(), &new.sources);
        }
        Ok(Some(message))
    }

    /// The caller's, before any model narrows it.
    fn audience(&self) -> Audience {
        Audience::LOCAL.serving(self.caller)
    }

    /// As the caller has them now.
    fn nodes(&self) -> Reply<Nodes> {
        self.assistant.nodes_for(&self.audience())
    }

    fn emit(&self, event: Event) {
        if let Some(run) = self.chat.as_ref().filter(|_| self.assignment.is_some()) {
            self.assistant.live_runs.hear(run, &event);
        } else if let Some(chat) = self.chat.as_ref().filter(|_| self.assistant.screen.has_windows) {
            self.assistant.screen.update(Update::Turn { chat: chat.clone(), event: event.clone() });
        }
        // A detached turn has no listener.
        let _ = self.events.send(event);
    }

    fn status(&self, phase: Phase, text: impl Into<String>) {
        self.ticket.set_watching(phase == Phase::Watching);
        self.emit(Event::Status { phase, text: text.into() });
    }
}

/// Runs `work` on the turn's clock.
async fn on_the_clock<T>(time_left: &mut Duration, work: impl Future<Output = T>) -> Reply<T> {
    let started = tokio::time::Instant::now();
    let result = tokio::time::timeout(*time_left, work).await;
    *time_left = time_left.saturating_sub(started.elapsed());
    result.map_err(|_| {
        Problem::new(
            ErrorCode::Limit,
            "A turn may take 10 minutes at most. Ask for less at once, or choose a smaller model.",
        )
    })
}
