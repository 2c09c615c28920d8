//! Quitting ends every terminal chat's program, which cannot be undone, so the owner is asked first.

use skerry_assistant::{Caller, quoted};
use skerry_protocol::{Fact, Reply, Stake, Wording};

use crate::Core;

impl Core {
    /// Returns at once if no program runs, and fails unless the owner agrees.
    pub async fn confirm_quitting(&self) -> Reply<()> {
        let tabs = self.terminals.tabs.borrow().all.clone();
        let running = tabs.iter().filter(|tab| tab.pty.is_some());
        let values = running
            .map(|tab| Ok(Fact::new("Still running", quoted(&self.assistant.store.chat(&tab.chat)?.title))))
            .collect::<Reply<Vec<_>>>()?;
        if values.is_empty() {
            return Ok(());
        }
        // Not as the chat window, whose own question would be in the way.
        let door = self.door(Caller::TerminalWindow);
        door.confirm(Wording {
            asker: "The desktop app".to_owned(),
            values,
            consequences: vec![
                "Each terminal chat's program ends, with all that it started. What it has not saved is lost."
                    .to_owned(),
            ],
            ..door.question(Stake::Write, "Quit Skerry?".to_owned(), "Quit")
        })
        .await
    }
}
