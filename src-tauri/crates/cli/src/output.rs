//! Standard output and standard error. All that is printed passes here, and is made inert on the
//! way, so no text from a node or a model can move the cursor or restyle the terminal.

use std::{
    cell::OnceCell,
    io::{self, IsTerminal, Write},
};

use serde::Serialize;
use skerry_protocol::{ErrorCode, Event, Problem, Reply};

use crate::{
    readable::{Ink, Line, is_unprintable, table_with_header},
    spinner::Spinner,
};

pub struct Output {
    pub json: bool,
    pub spinner: Spinner,
    /// Why standard output stopped taking text. The command goes on, since a write may be under way.
    failure: OnceCell<io::Error>,
}

impl Output {
    pub fn new(json: bool) -> Self {
        Self { json, spinner: Spinner::new(!json), failure: OnceCell::new() }
    }

    /// Prints a result as JSON or for people, whichever was asked for.
    pub fn result(&self, value: &impl Serialize, readable: impl FnOnce() -> Vec<Line>) {
        if self.json { self.json_line(value) } else { self.lines(&readable()) }
    }

    /// Prints an array, or for people a table with one row for each item.
    pub fn listing<T: Serialize>(
        &self,
        items: &[T],
        header: &[&str],
        row: impl Fn(&T) -> Vec<Line>,
        if_empty: &str,
    ) {
        self.result(&items, || match items {
            [] => vec![Line::new(if_empty)],
            items => table_with_header(header, items.iter().map(row)),
        });
    }

    /// Prints `value`, or for people one sentence.
    pub fn sentence(&self, value: &impl Serialize, sentence: &str) {
        self.result(value, || vec![Line::new(sentence)]);
    }

    pub fn json_line(&self, value: &impl Serialize) {
        let json = serde_json::to_string(value).expect("wire types have string keys");
        self.json_text(&(json + "\n"));
    }

    /// JSON lets some control characters stand unescaped, and terminals obey them.
    pub fn json_text(&self, json: &str) {
        let mut escaped = String::with_capacity(json.len());
        for c in json.chars() {
            if c != '\n' && is_unprintable(c) {
                escaped.push_str(&format!("\\u{:04x}", u32::from(c)));
            } else {
                escaped.push(c);
            }
        }
        self.write(&escaped);
    }

    pub fn lines(&self, lines: &[Line]) {
        self.write(&Line::render_all(lines, wants_colour(&io::stdout())));
    }

    /// Running text, which keeps its own line breaks and tabs.
    pub fn text(&self, text: &str) {
        self.write(
            &console::strip_ansi_codes(text).replace(|c| is_unprintable(c) && !matches!(c, '\n' | '\t'), ""),
        );
    }

    /// A remark on standard error, which is no part of the result.
    pub fn note(&self, line: Line) {
        self.spinner.clear();
        // There is nowhere left to report that standard error is closed.
        let _ = io::stderr().write_all(Line::render_all(&[line], wants_colour(&io::stderr())).as_bytes());
    }

    pub fn problem(&self, problem: &Problem) {
        if self.json {
            self.json_line(&Event::Error { code: problem.code, message: problem.message.clone() });
        }
        if !self.json || self.finish().is_err() {
            self.note(Line::inked("error: ", Ink::Bad).plain(&problem.message));
        }
    }

    pub fn is_closed(&self) -> bool {
        self.failure.get().is_some()
    }

    /// Fails if output was lost, unless its reader had simply heard enough.
    pub fn finish(&self) -> Reply<()> {
        self.spinner.clear();
        match self.failure.get().filter(|error| error.kind() != io::ErrorKind::BrokenPipe) {
            Some(error) => {
                let message = format!("The output could not be written ({error}). Send it somewhere else.");
                Err(Problem::new(ErrorCode::Storage, message))
            }
            None => Ok(()),
        }
    }

    fn write(&self, text: &str) {
        self.spinner.clear();
        let mut stdout = io::stdout().lock();
        if !self.is_closed()
            && let Err(error) = stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush())
        {
            self.failure.get_or_init(|| error);
        }
    }
}

pub fn wants_colour(stream: &impl IsTerminal) -> bool {
    is_capable_terminal(stream) && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

pub fn is_capable_terminal(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}
