//! Changing how a local model is found and run.

use std::ops::RangeInclusive;

use skerry_assistant::quoted;
use skerry_models::{SignedCatalog, find_program};
use skerry_protocol::{ErrorCode, Fact, LocalModelSettings, Problem, Reply, Stake, Update};
use skerry_store::Preference;

use crate::Door;

const IDLE_MINUTES: RangeInclusive<u32> = 1..=1440;

impl Door {
    pub(crate) async fn change_local_model_settings(&self, new: LocalModelSettings) -> Reply<()> {
        let store = &self.core.assistant.store;
        let old = store.preference(Preference::LOCAL_MODEL)?;
        if !IDLE_MINUTES.contains(&new.idle_minutes) {
            let message =
                format!("Give an idle time of {} to {} minutes.", IDLE_MINUTES.start(), IDLE_MINUTES.end());
            return Err(Problem::new(ErrorCode::Invalid, message));
        }
        let mut question =
            self.question(Stake::Access, "Change where local models come from?".to_owned(), "Change");
        if let Some(program) = new.program.as_ref().filter(|_| new.program != old.program) {
            find_program(Some(program))?;
            question.values.push(Fact::new("Program", quoted(program)));
            question.consequences.push("Skerry will start this program, and send it your chats.".to_owned());
        }
        if let Some(catalog) = new.catalog.as_ref().filter(|_| new.catalog != old.catalog) {
            SignedCatalog::at(catalog)?;
            question.values.push(Fact::new("Catalog", quoted(&catalog.url)));
            question.values.push(Fact::new("Public key", quoted(&catalog.public_key)));
            question.consequences.push("Whoever holds that key decides which models are offered.".to_owned());
        }
        if !question.values.is_empty() {
            self.confirm_unless_trusted(question).await?;
        }
        store.set_preference(Preference::LOCAL_MODEL, new)?;
        self.core.update(Update::Model);
        Ok(())
    }
}
