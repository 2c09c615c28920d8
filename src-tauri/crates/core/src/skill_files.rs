//! Changing the owner's skills. A skill instructs a model, so that takes a trusted window.

use skerry_assistant::{Skill, quoted};
use skerry_protocol::{ErrorCode, Fact, Problem, Reply, Stake, Update, Wording};

use crate::{Door, snapshots::Saved};

impl Door {
    /// Returns the receipt. What a model wrote is confirmed from Settings too: only the confirmation spells out hidden characters.
    pub(crate) async fn keep_skill(&self, skill: &Skill, by_model: bool) -> Reply<String> {
        let (shelf, name) = (self.core.assistant.skills(), &skill.info.name);
        let before = shelf.text(name).ok();
        let mut consequences = vec!["A model will follow it whenever it is run.".to_owned()];
        consequences
            .extend(before.iter().map(|_| "It takes the place of the skill that has this name.".to_owned()));
        let question = Wording {
            values: vec![Fact::new("Name", quoted(name)), Fact::new("File", quoted(&skill.text))],
            consequences,
            ..self.question(Stake::Write, "Save this skill?".to_owned(), "Save")
        };
        match by_model {
            true => self.confirm(question).await?,
            false => self.confirm_unless_trusted(question).await?,
        }
        if shelf.text(name).ok() != before {
            return Err(Problem::new(
                ErrorCode::Declined,
                "That skill changed meanwhile, so it was not saved. Look at it, then save again.",
            ));
        }
        let receipt = format!("Saved the skill {}", quoted(name));
        self.snapshot(&receipt, &[Saved::Skill(name.clone())])?;
        shelf.put(name, Some(skill.text.as_bytes()))?;
        self.core.update(Update::SkillRuns);
        Ok(receipt)
    }

    pub(crate) async fn drop_skill(&self, name: &str) -> Reply<()> {
        let shelf = self.core.assistant.skills();
        if !shelf.has_own(name)? {
            shelf.find(name)?;
            return Err(Problem::new(
                ErrorCode::Invalid,
                "That skill ships with Skerry. Only your own can be deleted. Edit it instead.",
            ));
        }
        let question = self.question(Stake::Write, "Delete this skill?".to_owned(), "Delete");
        self.confirm_unless_trusted(Wording { values: vec![Fact::new("Name", quoted(name))], ..question })
            .await?;
        self.snapshot(&format!("Deleted the skill {}", quoted(name)), &[Saved::Skill(name.to_owned())])?;
        shelf.put(name, None)?;
        self.core.update(Update::SkillRuns);
        Ok(())
    }
}
