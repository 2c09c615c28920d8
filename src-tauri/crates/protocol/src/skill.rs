//! Skills and their runs. A result is a model's work, so a door shows it as plain text.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::{Access, Author, Category, ChatId, Millis, NoteId, Outcome, Problem, Question};

/// By the name of their field.
pub type FieldValues = BTreeMap<String, Value>;

wire! {
    pub struct SkillList {
        pub skills: Vec<SkillInfo>,
        pub broken: Vec<BrokenSkill>,
    }

    pub struct SkillInfo {
        pub name: String,
        pub title: String,
        pub description: String,
        pub placeholder: String,
        pub tools: Vec<String>,
        pub action: SkillAction,
        /// It is in the data folder, where it takes the place of a shipped skill of its name.
        pub own: bool,
    }

    pub struct BrokenSkill {
        /// That of its folder.
        pub name: String,
        /// It starts with the line, if the fault has one.
        pub reason: String,
    }

    /// What applying a result does.
    #[derive(Default)]
    #[serde(rename_all = "snake_case")]
    pub enum SkillAction {
        #[default]
        Copy,
        /// Fills the form that asked.
        Fill,
        /// Calls this write tool once for each row. Each call is confirmed.
        Call(String),
        Save(SaveTarget),
    }

    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum SaveTarget { Preferences, Playlist, Skill }

    #[serde(deny_unknown_fields)]
    pub struct SkillField {
        pub name: String,
        #[serde(default)]
        pub label: String,
        #[serde(default)]
        pub description: String,
        #[serde(default, rename = "type")]
        #[ts(rename = "type")]
        pub kind: FieldKind,
        #[serde(default)]
        pub choices: Vec<String>,
        #[serde(default)]
        pub optional: bool,
    }

    #[derive(Copy, Eq, Default)]
    #[serde(rename_all = "snake_case")]
    pub enum FieldKind {
        /// One line.
        #[default]
        Text,
        LongText,
        Number,
        Switch,
        Choice,
        /// Of lines of text.
        List,
    }

    /// The help point that asked.
    #[derive(Default)]
    pub struct SkillOrigin {
        /// In words, such as "The log of LND".
        pub view: String,
        /// `null` means the chat's own, or else the current one.
        pub node: Option<String>,
        /// That of the node's data in the view, which decides which models may be told of it.
        pub category: Option<Category>,
        /// The model may read it.
        pub chat: Option<ChatId>,
        /// The note that the form edits, for the snapshot.
        pub note: Option<NoteId>,
    }

    /// Listed until it is applied or dismissed. `stop` and `delete_chat` take its id, to stop or dismiss it.
    pub struct SkillRun {
        pub id: ChatId,
        /// `null` for a free-form question.
        pub skill: Option<SkillInfo>,
        /// The start of the first request.
        pub title: String,
        pub origin: SkillOrigin,
        pub at: Millis,
        pub progress: SkillProgress,
    }

    #[serde(tag = "state", rename_all = "snake_case")]
    pub enum SkillProgress {
        /// `draft` is the text so far, where the result is text.
        Working { status: String, draft: String },
        Asking { question: Question },
        Ready { by: Author, notice: Option<String> },
        Failed { problem: Problem },
    }

    pub struct SkillRunView {
        pub revision: u64,
        pub run: SkillRun,
        /// The latest request or answer.
        pub request: String,
        /// The core's sentences about what was read since.
        pub steps: Vec<String>,
        /// What stood in the run's way. Offer `open_category` with it, then a redo unless the run is only withheld.
        pub closed: Option<ClosedCategory>,
        pub fields: Vec<SkillField>,
        /// The latest result, which outlasts a follow-up that fails. Only a `call` has several rows.
        pub rows: Vec<FieldValues>,
    }

    pub struct ClosedCategory {
        pub node: String,
        pub category: Category,
        pub needs: Access,
    }

    pub struct Applied {
        /// Anything but `ok` leaves the run listed, with the rows that were not sent.
        pub outcome: Outcome,
        /// The core's own sentences.
        pub receipts: Vec<String>,
        /// For the form, if the action is `fill`.
        pub filled: FieldValues,
    }
}

impl SkillField {
    pub fn new(name: &str, kind: FieldKind, description: &str) -> Self {
        Self {
            name: name.to_owned(),
            label: String::new(),
            description: description.to_owned(),
            kind,
            choices: Vec::new(),
            optional: false,
        }
    }
}
