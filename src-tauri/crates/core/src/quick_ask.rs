//! The core's part in quick-ask, whose window and shortcut are the shell's.

use skerry_assistant::Effect;
use skerry_protocol::Reply;
use skerry_store::Preference;

use crate::{Core, Door};

impl Core {
    pub fn shortcut(&self) -> Reply<Option<String>> {
        Ok(self.assistant.store.preference(Preference::SHORTCUT)?)
    }

    /// The shell has taken these keys already.
    pub fn keep_shortcut(&self, keys: Option<String>) -> Reply<()> {
        Ok(self.assistant.store.set_preference(Preference::SHORTCUT, keys)?)
    }
}

impl Door {
    pub fn open_quick_ask(&self) {
        self.core.assistant.screen.effect(Effect::OpenQuickAsk);
    }
}
