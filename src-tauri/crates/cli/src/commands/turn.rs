//! `ask` and `call`: runs a turn, prints it as it goes, and works out the exit code.

use std::pin::pin;

use skerry_protocol::{
    Ask, Author, ChatId, ErrorCode, Event, Everyday, Input, Outcome, Phase, Place, Problem, Question, Reply,
    ToolCall,
};

use super::{Context, unless_interrupted};
use crate::{
    answering, confirm,
    exit::Exit,
    readable::{Line, Transcript},
    terminal::{Interrupts, Terminal},
};

const UNWATCHED: &str =
    "Nothing watches that change any more, so Skerry cannot verify it. Ask for the app's status.";

pub fn call(tool: &str, args: &str) -> Reply<Input> {
    let args = serde_json::from_str(args).map_err(|error| {
        let message = format!(r#"The arguments are not JSON ({error}). Write them like '{{"app": "lnd"}}'."#);
        Problem::new(ErrorCode::Invalid, message)
    })?;
    Ok(Input::Call { call: ToolCall::new(tool, args) })
}

/// Runs a turn, and on a terminal one more for each question that the owner answers.
pub async fn converse(context: &Context<'_>, interrupts: &mut Interrupts, mut ask: Ask) -> Reply<Exit> {
    let terminal = Terminal::if_interactive(context.out);
    loop {
        let course = run(context, interrupts, ask.clone(), terminal.is_some()).await?;
        let chosen = match (&course.question, &terminal) {
            (Some(question), Some(terminal)) => {
                unless_interrupted(interrupts, answering::read(terminal, question)).await?
            }
            _ => None,
        };
        let Some(input) = chosen else { return course.exit(context).await };
        ask = Ask { place: course.chat.map_or(Place::Nowhere, |chat| Place::Chat { chat }), input, ..ask };
    }
}

async fn run(
    context: &Context<'_>,
    interrupts: &mut Interrupts,
    ask: Ask,
    is_interactive: bool,
) -> Reply<Course> {
    let (out, hosted) = (context.out, context.core.0.hosted());
    let mut turn = unless_interrupted(interrupts, context.core.0.ask(ask)).await??;
    let mut confirmations = pin!(confirm::attend(hosted, out));
    let mut transcript = Transcript::new(out, context.node.as_deref(), hosted.is_none(), is_interactive);
    let mut course = Course::default();
    loop {
        // Events come before confirmations, so that a question is the last thing on the screen.
        let event = tokio::select! {
            biased;
            () = interrupts.next() => {
                turn.cancel().await;
                continue;
            }
            event = turn.next() => event,
            never = &mut confirmations => match never {},
        };
        let Some(event) = event else { break };
        if out.json {
            out.json_line(&event);
        } else if !(out.is_closed() && matches!(event, Event::Error { code: ErrorCode::Cancelled, .. })) {
            transcript.show(&event);
        }
        // Nobody reads the rest of the reply. A write, though, is seen through.
        if out.is_closed() && matches!(event, Event::Token { .. }) {
            turn.cancel().await;
        }
        course.note(event);
    }
    if course.is_watching && hosted.is_some() {
        out.note(Line::new(UNWATCHED));
    }
    Ok(course)
}

/// What a turn's events add up to.
#[derive(Default)]
struct Course {
    results: Vec<(String, Outcome)>,
    question: Option<Question>,
    chat: Option<ChatId>,
    ending: Option<Result<Author, ErrorCode>>,
    /// A write was sent and has no result yet.
    is_watching: bool,
}

impl Course {
    fn note(&mut self, event: Event) {
        match event {
            Event::Status { phase, .. } => self.is_watching = phase == Phase::Watching,
            Event::ToolResult { tool, outcome, .. } => {
                self.is_watching = false;
                self.results.push((tool, outcome));
            }
            Event::Question(question) => self.question = Some(question),
            Event::Done { chat, by, .. } => (self.chat, self.ending) = (chat, Some(Ok(by))),
            Event::Error { code, .. } => self.ending = Some(Err(code)),
            Event::Token { .. } | Event::ToolCall { .. } | Event::Card { .. } => {}
        }
    }

    async fn exit(mut self, context: &Context<'_>) -> Reply<Exit> {
        let Some(ending) = self.ending else {
            return Err(Problem::new(
                ErrorCode::Node,
                "The turn broke off. Run `skerry doctor`, then ask again.",
            ));
        };
        match ending {
            Err(ErrorCode::Cancelled) => return Ok(Exit::Cancelled),
            Err(_) if self.is_watching => return Ok(Exit::Unverified),
            Err(code) => return Ok(code.into()),
            Ok(_) if self.question.is_some() => return Ok(Exit::Unanswered),
            // The core could only say why it has nothing to run.
            Ok(Author::Instant) if self.results.is_empty() => return Ok(Exit::Invalid),
            Ok(Author::Instant) => {}
            // A model may recover from a read that went wrong, but cannot talk a write into success.
            Ok(Author::Model { .. }) => {
                if self.results.iter().any(|(_, outcome)| *outcome != Outcome::Ok) {
                    let tools = context.core.tools(context.node.clone()).await?;
                    self.results
                        .retain(|(name, _)| tools.iter().any(|tool| tool.write && tool.name == *name));
                }
            }
        }
        Ok(Exit::of_worst(&self.results.into_iter().map(|(_, outcome)| outcome).collect::<Vec<_>>()))
    }
}
