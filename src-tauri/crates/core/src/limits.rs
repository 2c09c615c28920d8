//! The context size and the round limit.

use skerry_protocol::{Limits, Reply, Update};
use skerry_store::Preference;

use crate::Door;

impl Door {
    pub(crate) fn change_limits(&self, context_tokens: Option<u32>, rounds: Option<u32>) -> Reply<Limits> {
        Limits::check(context_tokens, rounds)?;
        let assistant = &self.core.assistant;
        let limits = assistant.store.edit_preference(Preference::LIMITS, |limits| {
            limits.context_tokens = context_tokens.unwrap_or(limits.context_tokens);
            limits.rounds = rounds.unwrap_or(limits.rounds);
            *limits
        })?;
        assistant.screen.update(Update::Model);
        Ok(limits)
    }
}
