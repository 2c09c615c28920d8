//! Terminal chats. Only a door with `Manage` starts one, and only [`TerminalWindow`] reads or types.

mod agents;
mod ending;
mod quitting;
mod starting;
mod window;

use std::{
    sync::{Arc, OnceLock},
    time::Duration,
};

use skerry_assistant::Effect;
use skerry_protocol::{ChatId, ChatKind, ErrorCode, Problem, Reply};
use skerry_terminal::{Computer, Login, Output, Pty};
use tokio::sync::watch;

pub use self::window::TerminalWindow;
use crate::Core;

/// Beyond this, the oldest tab whose program has ended makes way.
const MOST_TABS: usize = 12;
const EXIT_GRACE: Duration = Duration::from_secs(5);

#[derive(Default)]
pub(crate) struct Terminals {
    computer: OnceLock<Computer>,
    tabs: watch::Sender<Tabs>,
}

#[derive(Default)]
struct Tabs {
    all: Vec<Tab>,
    front: Option<ChatId>,
}

#[derive(Clone)]
struct Tab {
    chat: ChatId,
    /// `None` if the chat ended earlier and kept no transcript.
    output: Option<Arc<Output>>,
    /// `None` once the program has ended.
    pty: Option<Arc<Pty>>,
    resume: Option<String>,
}

impl Core {
    /// Without this, no terminal chat can start.
    pub fn host_terminals(&self, computer: Computer) {
        self.terminals.computer.get_or_init(|| computer);
    }

    pub(crate) fn show_terminal(&self, id: &ChatId) -> Reply<()> {
        self.computer()?;
        let chat = self.assistant.store.chat(id)?;
        if !matches!(chat.kind, ChatKind::Terminal { .. }) {
            return Err(Problem::new(
                ErrorCode::Invalid,
                "That is not a terminal chat. Open it in the chat window.",
            ));
        }
        let tab = match self.terminals.tab(id) {
            Some(tab) => tab,
            None => {
                let kept = self.assistant.store.local_only(id)?;
                let resume = ending::resume_command(&chat.agent, &kept);
                let output = kept.transcript.map(|bytes| Arc::new(Output::finished(bytes)));
                Tab { chat: chat.id, output, pty: None, resume }
            }
        };
        self.bring_to_front(tab);
        Ok(())
    }

    /// Deleting can be undone and ending a program cannot, so it is not the chat window's to do.
    pub(crate) fn refuse_if_running(&self, chat: &ChatId) -> Reply<()> {
        if self.terminals.tab(chat).is_some_and(|tab| tab.pty.is_some()) {
            return Err(Problem::new(
                ErrorCode::Busy,
                "It is still running. End it in the terminal window first.",
            ));
        }
        Ok(())
    }

    fn bring_to_front(&self, tab: Tab) {
        self.terminals.tabs.send_modify(|tabs| {
            tabs.front = Some(tab.chat.clone());
            if tabs.all.iter().all(|other| other.chat != tab.chat) {
                let is_full = tabs.all.len() >= MOST_TABS;
                if let Some(oldest) = tabs.all.iter().position(|other| is_full && other.pty.is_none()) {
                    tabs.all.remove(oldest);
                }
                tabs.all.push(tab);
            }
        });
        self.assistant.screen.effect(Effect::OpenTerminal);
    }

    fn computer(&self) -> Reply<&Computer> {
        let no_desktop =
            || Problem::new(ErrorCode::Desktop, "Terminal chats run in the desktop app. Start it first.");
        self.terminals.computer.get().ok_or_else(no_desktop)
    }

    async fn log_in(&self) -> Reply<Login> {
        let message =
            "Terminal chats need the `skerry` command. Install it beside the desktop app, or on the path.";
        self.computer()?.log_in().await.ok_or_else(|| Problem::new(ErrorCode::NotFound, message))
    }
}

impl Terminals {
    /// Returns once each chat is stored as ended.
    pub async fn end_all(&self) {
        self.running().iter().for_each(|pty| pty.hang_up());
        let mut tabs = self.tabs.subscribe();
        let ended = tabs.wait_for(|tabs| tabs.all.iter().all(|tab| tab.pty.is_none()));
        let _ = tokio::time::timeout(EXIT_GRACE, ended).await;
    }

    fn running(&self) -> Vec<Arc<Pty>> {
        self.tabs.borrow().all.iter().filter_map(|tab| tab.pty.clone()).collect()
    }

    fn tab(&self, chat: &ChatId) -> Option<Tab> {
        self.tabs.borrow().all.iter().find(|tab| tab.chat == *chat).cloned()
    }
}
