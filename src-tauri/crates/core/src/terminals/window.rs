//! The core's side of the terminal window.

use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use skerry_protocol::{
    ChatId, ErrorCode, Problem, Reply, Terminal, TerminalOutput, TerminalTab, TerminalView,
};
use skerry_store::Preference;
use skerry_terminal::{Chunk, Pty};

use super::Tab;
use crate::{Caller, Core};

const LONGEST_INPUT: usize = 1024 * 1024;

pub struct TerminalWindow(Core);

impl Core {
    pub fn terminal_window(&self) -> TerminalWindow {
        TerminalWindow(self.clone())
    }
}

impl TerminalWindow {
    /// What runs carries on unwatched. What has ended is forgotten, unless its transcript was kept.
    pub fn closed(&self) {
        self.0.terminals.tabs.send_modify(|tabs| {
            tabs.all.retain(|tab| tab.pty.is_some());
            tabs.all.iter().filter_map(|tab| tab.output.as_ref()).for_each(|output| output.detach());
        });
    }

    fn view(&self) -> Reply<TerminalView> {
        let (store, open) = (&self.0.assistant.store, self.0.terminals.tabs.borrow());
        // A deleted chat has no tab.
        let shown = |tab: &Tab| {
            let chat = store.chat(&tab.chat).ok()?;
            Some(TerminalTab { chat, resume: tab.resume.clone(), has_output: tab.output.is_some() })
        };
        let tabs: Vec<_> = open.all.iter().filter_map(shown).collect();
        let front = tabs.iter().find(|tab| Some(&tab.chat.id) == open.front.as_ref()).or(tabs.last());
        let front = front.map(|tab| tab.chat.id.clone());
        Ok(TerminalView { theme: store.preference(Preference::THEME)?, tabs, front })
    }

    fn pty(&self, chat: &ChatId) -> Reply<Arc<Pty>> {
        self.0.terminals.tab(chat).and_then(|tab| tab.pty).ok_or_else(has_ended)
    }
}

impl Terminal for TerminalWindow {
    async fn watch(&self, seen: Option<TerminalView>) -> Reply<TerminalView> {
        let (mut tabs, mut updates) = (self.0.terminals.tabs.subscribe(), self.0.updates());
        loop {
            let view = self.view()?;
            if Some(&view) != seen.as_ref() {
                return Ok(view);
            }
            tokio::select! {
                _ = tabs.changed() => {}
                _ = updates.recv() => {}
            }
        }
    }

    async fn select(&self, chat: ChatId) -> Reply<()> {
        self.0.terminals.tabs.send_modify(|tabs| tabs.front = Some(chat));
        Ok(())
    }

    async fn read(&self, chat: ChatId, from: Option<u64>) -> Reply<TerminalOutput> {
        let output = self.0.terminals.tab(&chat).and_then(|tab| tab.output).ok_or_else(has_ended)?;
        let Chunk { bytes, next, replay } = output.read(from).await;
        Ok(TerminalOutput { base64: BASE64_STANDARD.encode(bytes), next, replay })
    }

    async fn type_in(&self, chat: ChatId, bytes: Vec<u8>) -> Reply<()> {
        if bytes.len() > LONGEST_INPUT {
            return Err(Problem::new(
                ErrorCode::Limit,
                "A paste can be 1 MiB at most. Give the agent a file instead.",
            ));
        }
        let not_reading =
            || Problem::new(ErrorCode::Busy, "The program is not reading what you type. Wait, or end it.");
        self.pty(&chat)?.type_in(bytes).then_some(()).ok_or_else(not_reading)
    }

    async fn resize(&self, chat: ChatId, columns: u16, rows: u16) -> Reply<()> {
        self.pty(&chat)?.resize(columns, rows).map_err(|_| has_ended())
    }

    async fn end(&self, chat: ChatId) -> Reply<()> {
        self.pty(&chat).map(|pty| pty.hang_up())
    }

    async fn dismiss(&self, chat: ChatId) -> Reply<()> {
        self.0.refuse_if_running(&chat)?;
        self.0.terminals.tabs.send_modify(|tabs| tabs.all.retain(|tab| tab.chat != chat));
        Ok(())
    }

    async fn open_link(&self, url: String) -> Reply<()> {
        self.0.door(Caller::TerminalWindow).confirm_link(&url).await
    }
}

fn has_ended() -> Problem {
    Problem::new(ErrorCode::NotFound, "That terminal chat has ended. Start another in Settings.")
}
