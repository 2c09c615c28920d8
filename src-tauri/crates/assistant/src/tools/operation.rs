//! Every write that Skerry can make, as plain data. Only the gate can carry one out.

use skerry_nodes::{App, AppAction};

#[derive(Clone)]
pub(crate) enum Operation {
    App { action: AppAction, app: App },
    Note { title: String, text: String },
}

impl Operation {
    /// Only one write at a time runs on a target.
    pub fn target(&self) -> String {
        match self {
            Self::App { app, .. } => app.id.clone(),
            Self::Note { title, .. } => format!("note:{title}"),
        }
    }
}
