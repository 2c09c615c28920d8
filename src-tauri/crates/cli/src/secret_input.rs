//! Passwords and keys, piped in or typed unseen.

use std::io::{self, IsTerminal};

use skerry_protocol::Reply;

use crate::{
    input::{ANSWER_DEADLINE, InputLines},
    terminal::Terminal,
};

pub enum Source {
    Piped(InputLines),
    Typed(Terminal),
}

impl Source {
    /// `None` if it has to be typed and there is no terminal.
    pub fn open(from_stdin: bool) -> Option<Self> {
        // Read from a terminal as plain input, a secret would show on the screen.
        if from_stdin && !io::stdin().is_terminal() {
            Some(Self::Piped(InputLines::new()))
        } else {
            Terminal::open().map(Self::Typed)
        }
    }

    /// `None` if nothing is given.
    pub async fn secret(&mut self, prompt: &str) -> Reply<Option<String>> {
        let line = match self {
            Self::Piped(lines) => {
                tokio::time::timeout(ANSWER_DEADLINE, lines.next()).await.unwrap_or(Ok(None))?
            }
            Self::Typed(terminal) => terminal.ask_hidden(prompt).await,
        };
        Ok(line.filter(|line| !line.is_empty()))
    }
}
