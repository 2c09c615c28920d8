//! The controlling terminal, and the signals that end a run. All that depends on Unix is here.
//!
//! Questions never use standard input or output, so nothing piped in can answer one and no
//! redirection can hide one.

use std::{
    cell::Cell,
    fs::File,
    io::{self, BufRead, BufReader, IsTerminal, Read, Write},
};

use rustix::termios::{self, LocalModes, OptionalActions, QueueSelector, Termios};
use tokio::signal::unix::{Signal, SignalKind, signal};

use crate::{
    input::ANSWER_DEADLINE,
    output::{Output, wants_colour},
    readable::Line,
};

const LONGEST_ANSWER: u64 = 4096;

pub struct Terminal {
    file: File,
    has_confirmed: Cell<bool>,
}

impl Terminal {
    /// `None` also for a background job, which the OS would suspend at its first read.
    pub fn open() -> Option<Self> {
        let file = File::options().read(true).write(true).open("/dev/tty").ok()?;
        let in_foreground = termios::tcgetpgrp(&file).ok()? == rustix::process::getpgrp();
        in_foreground.then(|| Self { file, has_confirmed: Cell::new(false) })
    }

    /// For a turn's questions, which are left to a later command where a script may be reading.
    pub fn if_interactive(out: &Output) -> Option<Self> {
        (!out.json && io::stdin().is_terminal() && io::stdout().is_terminal()).then(Self::open).flatten()
    }

    /// Anything but a typed yes is a no.
    pub async fn confirm(&self, details: &[Line], question: &str) -> bool {
        // A doubled "y" to one question must not answer the next before it is seen.
        if self.has_confirmed.replace(true) && termios::tcflush(&self.file, QueueSelector::IFlush).is_err() {
            return false;
        }
        let details = Line::render_all(details, wants_colour(&self.file));
        let answer = self.ask(&format!("{details}{} [y/N] ", crate::readable::inert(question))).await;
        answer.is_some_and(|answer| ["y", "yes"].contains(&answer.trim().to_lowercase().as_str()))
    }

    pub async fn ask_hidden(&self, prompt: &str) -> Option<String> {
        let _echo_off = EchoOff::on(&self.file).ok()?;
        self.ask(prompt).await
    }

    /// `None` unless a whole line is entered in time.
    pub async fn ask(&self, prompt: &str) -> Option<String> {
        (&self.file).write_all(prompt.as_bytes()).ok()?;
        let mut open_line = OpenLine(Some(&self.file));
        let mut reader = BufReader::new(self.file.try_clone().ok()?.take(LONGEST_ANSWER));
        let read = tokio::task::spawn_blocking(move || {
            let mut line = String::new();
            reader.read_line(&mut line).map(|_| line)
        });
        let line = tokio::time::timeout(ANSWER_DEADLINE, read).await.ok()?.ok()?.ok()?;
        let answer = line.strip_suffix('\n')?.to_owned();
        open_line.0 = None;
        Some(answer)
    }
}

/// Ends the prompt's line if the owner's Enter did not.
struct OpenLine<'a>(Option<&'a File>);

impl Drop for OpenLine<'_> {
    fn drop(&mut self) {
        if let Some(mut file) = self.0 {
            let _ = file.write_all(b"\n");
        }
    }
}

/// Restores the echo when dropped, which Ctrl-C also leads to.
struct EchoOff<'a> {
    file: &'a File,
    before: Termios,
}

impl<'a> EchoOff<'a> {
    fn on(file: &'a File) -> io::Result<Self> {
        let before = termios::tcgetattr(file)?;
        let mut hidden = before.clone();
        hidden.local_modes = (hidden.local_modes - LocalModes::ECHO) | LocalModes::ECHONL;
        termios::tcsetattr(file, OptionalActions::Now, &hidden)?;
        Ok(Self { file, before })
    }
}

impl Drop for EchoOff<'_> {
    fn drop(&mut self) {
        let _ = termios::tcsetattr(self.file, OptionalActions::Now, &self.before);
    }
}

/// Ctrl-C, or a polite `kill`.
pub struct Interrupts([Signal; 2]);

impl Interrupts {
    pub fn listen() -> Self {
        let kinds = [SignalKind::interrupt(), SignalKind::terminate()];
        Self(kinds.map(|kind| signal(kind).expect("these signals can be handled")))
    }

    pub async fn next(&mut self) {
        let [interrupt, terminate] = &mut self.0;
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    }
}
