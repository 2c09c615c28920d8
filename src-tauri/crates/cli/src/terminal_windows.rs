//! On Windows the command asks no question itself, as in a script: the desktop app confirms its
//! writes, and secrets come on standard input.

use tokio::signal::windows::{CtrlC, ctrl_c};

use crate::{output::Output, readable::Line};

pub enum Terminal {}

impl Terminal {
    pub fn open() -> Option<Self> {
        None
    }

    pub fn if_interactive(_out: &Output) -> Option<Self> {
        None
    }

    pub async fn confirm(&self, _details: &[Line], _question: &str) -> bool {
        match *self {}
    }

    pub async fn ask_hidden(&self, _prompt: &str) -> Option<String> {
        match *self {}
    }

    pub async fn ask(&self, _prompt: &str) -> Option<String> {
        match *self {}
    }
}

pub struct Interrupts(CtrlC);

impl Interrupts {
    pub fn listen() -> Self {
        Self(ctrl_c().expect("Ctrl-C can be handled"))
    }

    pub async fn next(&mut self) {
        self.0.recv().await;
    }
}
