//! What a tool hands back.

use skerry_nodes::{App, AppList, NodeError};
use skerry_protocol::{
    Access, Action, Card, Category, Change, ContentOrigin, ErrorCode, Fact, Grid, Mode, Outcome, Playable,
    PlayerOrder, Problem, Question, Theme, ToolCall, View,
};
use skerry_store::StoreError;
use url::Url;

use super::Operation;
use crate::words::{clipped, listed, quoted};

pub(crate) enum Output {
    /// A read's result, or a write that turned out to have nothing to do.
    Found(Found),
    Plan(Plan),
}

#[derive(Debug, Default)]
pub(crate) struct Found {
    pub sentence: String,
    pub card: Option<Card>,
    /// What a model gets beyond the sentence, one record a line. Pages are cut between them.
    pub records: Vec<String>,
    pub show: Option<Show>,
}

/// A change to Skerry's own windows, which needs no confirmation.
#[derive(Debug)]
pub(crate) enum Show {
    View(View),
    Grid {
        grid: Grid,
        text: String,
        origin: Option<ContentOrigin>,
    },
    Theme(Theme),
    /// `shown_in` is a grid, and the words to open it on.
    Play {
        items: Vec<Playable>,
        shown_in: Option<(Grid, String)>,
    },
    Player(PlayerOrder),
    Link(Url),
    /// Ends the turn.
    Question(Question),
}

/// A change to a node, as the owner is asked about it.
pub(crate) struct Plan {
    pub operation: Operation,
    /// For example "Restart".
    pub verb: &'static str,
    /// For example "LND".
    pub subject: String,
    pub changes: Vec<Change>,
    /// Free text, each value made by `words::quoted`.
    pub values: Vec<Fact>,
    pub consequences: Vec<String>,
    /// The next steps on the receipt of a write that failed or could not be verified.
    pub if_not_done: Vec<Action>,
    /// The call that sets it back, without `node`.
    pub undo: Option<ToolCall>,
}

#[derive(Debug)]
pub(crate) enum ToolError {
    /// The caller can mend it; the text lists the valid choices.
    Invalid(String),
    SeveralApps {
        name: String,
        apps: Vec<App>,
    },
    Closed {
        category: Category,
        needs: Access,
    },
    /// No grant would help, because the caller is a token.
    OutOfScope(String),
    /// The chat's mode lacks the tool.
    OtherMode(Mode),
    /// These words may go to the web only after the owner's yes.
    WouldLeave(String),
    /// A write that was never sent.
    NotApproved(Problem),
    Failed(Problem),
    /// The node cannot be reached. The message goes on to say what was last known, and when.
    Away {
        problem: Problem,
        last_known: Box<Card>,
    },
}

impl Found {
    pub fn saying(sentence: impl Into<String>) -> Self {
        Self { sentence: sentence.into(), ..Self::default() }
    }
}

impl ToolError {
    pub fn no_such_app(name: &str, place: &str, list: &AppList) -> Self {
        let installed = &list.apps;
        if !list.complete {
            let message = format!(
                "The node is still finding its apps, and has no {} yet. Ask again in a minute.",
                quoted(&clipped(name, 64))
            );
            return Problem::new(ErrorCode::Busy, message).into();
        }
        let ids: Vec<_> = installed.iter().map(|app| &app.id).collect();
        let choices = match ids.len() {
            0 => "It has no apps at the moment".to_owned(),
            _ => format!("Choose from {}", listed(&ids, 40)),
        };
        Self::Invalid(format!("No app on {place} is called {}. {choices}.", quoted(&clipped(name, 64))))
    }

    pub fn needs_archipelago() -> Self {
        Self::Invalid(
            "Only an Archipelago node can answer that. Switch to one, or add one in Settings.".to_owned(),
        )
    }

    pub fn closed(category: Category, needs: Access, on_node: &str) -> String {
        let to_whom = if needs == Access::Cloud { " to models outside this computer" } else { "" };
        format!("The {category} category{on_node} is closed{to_whom}. Open it to carry on.")
    }

    /// A token is offered no way to open a category, and is not told whether its scope or a grant is in the way.
    pub fn for_token(self) -> Self {
        let Self::Closed { category, needs } = self else { return self };
        let through = if needs == Access::Cloud { " through this model" } else { "" };
        Self::OutOfScope(format!(
            "The {category} category is not open to this token{through}. The owner can change that in Settings."
        ))
    }

    pub fn outcome(&self) -> Outcome {
        match self {
            Self::Invalid(_) | Self::SeveralApps { .. } => Outcome::Invalid,
            Self::Closed { .. } | Self::OtherMode(_) | Self::OutOfScope(_) => Outcome::Closed,
            Self::NotApproved(_) | Self::WouldLeave(_) => Outcome::Declined,
            Self::Failed(_) | Self::Away { .. } => Outcome::Failed,
        }
    }

    pub fn problem(&self) -> Problem {
        match self {
            Self::Invalid(message) => Problem::new(ErrorCode::Invalid, message),
            Self::SeveralApps { name, apps } => {
                let ids: Vec<_> = apps.iter().map(|app| &app.id).collect();
                Problem::new(ErrorCode::Invalid, format!("{} fits {}.", quoted(name), listed(&ids, 12)))
            }
            // Without the node's name, which a model may not be allowed to know.
            Self::Closed { category, needs } => {
                Problem::new(ErrorCode::Closed, Self::closed(*category, *needs, ""))
            }
            Self::OutOfScope(message) => Problem::new(ErrorCode::Closed, message),
            Self::OtherMode(mode) => Problem::new(
                ErrorCode::Closed,
                format!("That cannot be done in {} mode. Switch modes, then ask again.", mode.info().title),
            ),
            Self::WouldLeave(_) => {
                Problem::new(ErrorCode::Declined, "That would leave the node, and was not approved.")
            }
            Self::NotApproved(problem) | Self::Failed(problem) | Self::Away { problem, .. } => {
                problem.clone()
            }
        }
    }
}

impl From<ToolError> for Problem {
    fn from(error: ToolError) -> Self {
        error.problem()
    }
}

impl From<Problem> for ToolError {
    fn from(problem: Problem) -> Self {
        Self::Failed(problem)
    }
}

impl From<NodeError> for ToolError {
    fn from(error: NodeError) -> Self {
        Self::Failed(error.into())
    }
}

impl From<StoreError> for ToolError {
    fn from(error: StoreError) -> Self {
        Self::Failed(error.into())
    }
}
