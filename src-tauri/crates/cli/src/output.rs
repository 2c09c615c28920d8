//! Standard output and standard error. All that is printed passes here, and is made inert on the
//! way, so no text from a node or a model can move the cursor or restyle the terminal.

use std::{
    cell::OnceCell,
    io::{self, IsTerminal, Write},
    pin::pin,
};

use futures::{Stream, StreamExt, TryStreamExt};
use serde::Serialize;
use skerry_protocol::{ErrorCode, Event, Problem, Reply};

use crate::{
    readable::{Ink, Line, is_unprintable, table_with_header},
    spinner::Spinner,
};

/// Few enough for their text to stay in the processor's cache.
const ITEMS_A_WRITE: usize = 64;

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
        self.result(&items, || table_or(if_empty, header, items.iter().map(row).collect()));
    }

    /// A listing whose array is printed as its pages come, so that the items are never all in memory.
    pub async fn long_listing<T: Serialize>(
        &self,
        pages: impl Stream<Item = Reply<Vec<T>>>,
        header: &[&str],
        row: impl Fn(&T) -> Vec<Line>,
        if_empty: &str,
    ) -> Reply<()> {
        if !self.json {
            let rows = pages.map_ok(|items| items.iter().map(&row).collect::<Vec<_>>()).try_concat().await?;
            self.lines(&table_or(if_empty, header, rows));
            return Ok(());
        }
        let (mut pages, mut has_begun) = (pin!(pages), false);
        while let Some(page) = pages.next().await.filter(|_| !self.is_closed()) {
            // The error gets a line of its own.
            let items = page.inspect_err(|_| self.write(if has_begun { "\n" } else { "" }))?;
            for some in items.chunks(ITEMS_A_WRITE) {
                let array = to_json(&some);
                self.write(if has_begun { "," } else { "[" });
                self.json_text(&array[1..array.len() - 1]);
                has_begun = true;
            }
        }
        self.write(if has_begun { "]\n" } else { "[]\n" });
        Ok(())
    }

    /// Prints `value`, or for people one sentence.
    pub fn sentence(&self, value: &impl Serialize, sentence: &str) {
        self.result(value, || vec![Line::new(sentence)]);
    }

    pub fn json_line(&self, value: &impl Serialize) {
        self.json_text(&(to_json(value) + "\n"));
    }

    /// JSON lets some control characters stand unescaped, and terminals obey them.
    pub fn json_text(&self, mut json: &str) {
        let mut escaped = String::with_capacity(json.len());
        while let Some(at) = json.bytes().position(|byte| !matches!(byte, b' '..=b'~')) {
            let (plain, rest) = json.split_at(at);
            let (c, rest) = rest.split_at(rest.ceil_char_boundary(1));
            escaped.push_str(plain);
            match c.chars().find(|&c| c != '\n' && is_unprintable(c)) {
                Some(c) => escaped.push_str(&format!("\\u{:04x}", u32::from(c))),
                None => escaped.push_str(c),
            }
            json = rest;
        }
        self.write(&(escaped + json));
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

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("wire types have string keys")
}

fn table_or(if_empty: &str, header: &[&str], rows: Vec<Vec<Line>>) -> Vec<Line> {
    if rows.is_empty() { vec![Line::new(if_empty)] } else { table_with_header(header, rows) }
}

pub fn wants_colour(stream: &impl IsTerminal) -> bool {
    is_capable_terminal(stream) && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

pub fn is_capable_terminal(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}
