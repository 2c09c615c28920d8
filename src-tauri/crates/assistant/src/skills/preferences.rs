//! The preferences that a skill may propose. None of them widens access, reaches out or starts a program.

use serde::{Deserialize, Serialize};
use serde_json::json;
use skerry_protocol::{
    Change, ErrorCode, FieldKind, FieldValues, Limits, Problem, Reply, SkillField, Theme, WatchSettings,
};
use skerry_store::{Preference, Store};

use super::form::{as_text, in_words};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct HarmlessPreferences {
    pub theme: Theme,
    #[serde(flatten)]
    pub watch: WatchSettings,
    #[serde(flatten)]
    pub limits: Limits,
}

pub(super) fn fields() -> Vec<SkillField> {
    let field = |name, kind, about| SkillField { optional: true, ..SkillField::new(name, kind, about) };
    let themes = ["system", "dark", "light"].map(str::to_owned).into();
    vec![
        SkillField { choices: themes, ..field("theme", FieldKind::Choice, "") },
        field("notify", FieldKind::Switch, "Notify of trouble on a node."),
        field("disk_percent", FieldKind::Number, "How full a disk may get before that is trouble."),
        field("context_tokens", FieldKind::Number, "The size of a local model's context."),
        field("rounds", FieldKind::Number, "How often a model is asked in one turn."),
    ]
}

impl HarmlessPreferences {
    pub fn read(store: &Store) -> Reply<Self> {
        Ok(Self {
            theme: store.preference(Preference::THEME)?,
            watch: store.preference(Preference::WATCH)?,
            limits: store.preference(Preference::LIMITS)?,
        })
    }

    /// Any window may change the theme.
    pub fn needs_confirmation_for(self, new: Self) -> bool {
        (self.watch, self.limits) != (new.watch, new.limits)
    }

    /// An approval is void once what it showed has changed.
    pub fn check_unchanged(self, store: &Store) -> Reply<()> {
        if Self::read(store)? != self {
            let message = "The preferences changed meanwhile, so nothing was applied. Try again.";
            return Err(Problem::new(ErrorCode::Declined, message));
        }
        Ok(())
    }

    pub fn changes_to(self, new: Self) -> Vec<Change> {
        let (old, new) = (json!(self), json!(new));
        let change = |SkillField { name, .. }| {
            let (from, to) = (as_text(&old[&name])?, as_text(&new[&name])?);
            (from != to).then(|| Change { what: in_words(&name), from, to })
        };
        fields().into_iter().filter_map(change).collect()
    }

    pub(super) fn with(self, values: &FieldValues) -> Result<Self, String> {
        let mut merged = json!(self);
        values.iter().for_each(|(name, value)| merged[name] = value.clone());
        let new: Self =
            serde_json::from_value(merged).map_err(|error| format!("A value is out of range: {error}."))?;
        let Limits { context_tokens, rounds } = new.limits;
        new.watch.check().and(Limits::check(Some(context_tokens), Some(rounds))).map_err(|it| it.message)?;
        Ok(new)
    }
}
