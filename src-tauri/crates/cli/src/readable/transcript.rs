//! A turn's events as text, each thing said once.

use std::io::{self, IsTerminal};

use skerry_protocol::{Author, ChatId, Event, Outcome, Phase, Problem, Question};

use super::{Ink, Line, cards, hints, table};
use crate::output::Output;

pub struct Transcript<'a> {
    out: &'a Output,
    node: Option<&'a str>,
    confirms_in_window: bool,
    /// Whether a question's options can be chosen by number.
    is_interactive: bool,
    last_sentence: String,
    /// Whether the model's current reply is on the screen already.
    has_streamed: bool,
    awaits_result: bool,
    has_early_card: bool,
    is_mid_line: bool,
    has_printed: bool,
}

impl<'a> Transcript<'a> {
    pub fn new(
        out: &'a Output,
        node: Option<&'a str>,
        confirms_in_window: bool,
        is_interactive: bool,
    ) -> Self {
        Self {
            out,
            node,
            confirms_in_window,
            is_interactive,
            last_sentence: String::new(),
            has_streamed: false,
            awaits_result: false,
            has_early_card: false,
            is_mid_line: false,
            has_printed: false,
        }
    }

    pub fn show(&mut self, event: &Event) {
        if !matches!(event, Event::Token { .. }) {
            self.end_line();
        }
        match event {
            Event::Status { phase, text } => self.status(*phase, text),
            Event::Token { text } => self.stream(text),
            Event::ToolCall { .. } => (self.has_streamed, self.awaits_result) = (false, true),
            // Its sentence is the question, which follows.
            Event::ToolResult { tool, outcome: Outcome::Ok, .. } if tool == "ask_user" => {
                self.awaits_result = false
            }
            Event::ToolResult { outcome, text, .. } => {
                (self.awaits_result, self.has_early_card) = (false, false);
                self.begin_block();
                self.out.lines(&[mark(*outcome).plain(text)]);
                self.last_sentence.clone_from(text);
            }
            // A terminal cannot redraw, so a card that is still being filled in is printed once, when
            // the first nodes have answered, and again when it is whole.
            Event::Card { .. } if self.has_early_card => {}
            Event::Card { card } => {
                self.has_early_card = self.awaits_result;
                let lines = cards::card(card);
                // A receipt that is still under way has none, and leaves the spinner turning.
                if !lines.is_empty() {
                    self.out.lines(&lines);
                }
            }
            Event::Question(question) => self.question(question),
            Event::Done { text, chat, by, notice } => {
                let is_shown = *text == self.last_sentence || *by != Author::Instant && self.has_streamed;
                if !is_shown {
                    self.has_streamed = false;
                    self.stream(text);
                    self.end_line();
                }
                let notice = notice.iter().map(|notice| Line::inked("Skerry: ", Ink::Warning).plain(notice));
                self.out.lines(&notice.collect::<Vec<_>>());
                self.sign(by, chat.as_ref());
            }
            Event::Error { code, message } => self.out.problem(&Problem::new(*code, message)),
        }
    }

    fn status(&self, phase: Phase, text: &str) {
        match phase {
            Phase::Confirming if self.confirms_in_window => {
                self.out.note(Line::new("Waiting for your answer in Skerry's confirmation window."));
            }
            Phase::Confirming => self.out.spinner.clear(),
            // A write can take minutes, which a script's log should show too.
            Phase::Watching if !self.out.spinner.is_visible => self.out.note(Line::inked(text, Ink::Dim)),
            Phase::Thinking | Phase::Reading | Phase::Watching => self.out.spinner.show(text),
        }
    }

    fn stream(&mut self, text: &str) {
        if text.is_empty() {
            return;
        }
        if !std::mem::replace(&mut self.has_streamed, true) {
            self.begin_block();
        }
        self.out.text(text);
        self.is_mid_line = !text.ends_with('\n');
    }

    fn question(&mut self, question: &Question) {
        let options = question.options.iter().zip(1..).map(|(option, number)| {
            let command = hints::command_for(&option.input, self.node).filter(|_| !self.is_interactive);
            vec![
                Line::inked(&format!("{number}."), Ink::Bold).indented(),
                Line::new(&option.label),
                Line::inked(&command.unwrap_or_default(), Ink::Dim),
            ]
        });
        let asker = match &question.by {
            Author::Model { model, .. } => {
                vec![Line::inked(&format!("{model} asks. An answer approves nothing."), Ink::Dim)]
            }
            Author::Instant => Vec::new(),
        };
        let lines = [asker, vec![Line::new(&question.text)], table(options.collect())].concat();
        self.begin_block();
        self.out.lines(&lines);
        self.last_sentence.clone_from(&question.text);
    }

    /// Who answered, and the id that `--chat` takes.
    fn sign(&self, by: &Author, chat: Option<&ChatId>) {
        if let Author::Model { cost: Some(cost), .. } = by {
            self.out.note(Line::inked(&format!("Cost: {cost}, at {}", cost.provider), Ink::Dim));
        }
        let Some(chat) = chat.filter(|_| io::stderr().is_terminal()) else { return };
        let author = match by {
            Author::Instant => "instant".to_owned(),
            Author::Model { model, provider, local: true, .. } if provider == "node" => {
                format!("{model}, on the node")
            }
            Author::Model { model, local: true, .. } => format!("{model}, local"),
            Author::Model { model, provider, local: false, .. } => {
                format!("{model}, through {provider}, not local")
            }
        };
        let place = if chat.is_temporary() { "temporary chat".to_owned() } else { format!("chat {chat}") };
        self.out.note(Line::inked(&format!("{author} · {place}"), Ink::Dim));
    }

    fn begin_block(&mut self) {
        if std::mem::replace(&mut self.has_printed, true) {
            self.out.text("\n");
        }
    }

    fn end_line(&mut self) {
        if std::mem::take(&mut self.is_mid_line) {
            self.out.text("\n");
        }
    }
}

fn mark(outcome: Outcome) -> Line {
    match outcome {
        Outcome::Ok => Line::inked("✓ ", Ink::Good),
        Outcome::Failed => Line::inked("✗ ", Ink::Bad),
        Outcome::Unverified => Line::inked("? ", Ink::Warning),
        Outcome::Closed | Outcome::Invalid | Outcome::Declined => Line::inked("! ", Ink::Warning),
    }
}
