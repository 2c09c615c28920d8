//! Every write that Skerry can make, as plain data. Only the gate can carry one out.

use skerry_nodes::{App, AppAction, CatalogApp, NewValue, RadioSetting};
use skerry_protocol::RadioChange;

#[derive(Clone)]
pub(crate) enum Operation {
    /// `also` is an app that the node restarts by itself afterwards.
    App {
        action: AppAction,
        app: App,
        also: Option<Box<App>>,
    },
    Install(CatalogApp),
    Update(App),
    Setting(NewValue),
    /// No tool plans this one.
    Radio {
        change: RadioChange,
        setting: RadioSetting,
    },
    Note {
        title: String,
        text: String,
    },
}

impl Operation {
    /// Only one write at a time runs on a target.
    pub fn target(&self) -> String {
        match self {
            Self::App { app, .. } | Self::Update(app) => app.id.clone(),
            Self::Install(app) => app.id.clone(),
            Self::Setting(value) => format!("setting:{}", value.setting().name),
            Self::Radio { .. } => "setting:radio_assistant".to_owned(),
            Self::Note { title, .. } => format!("note:{title}"),
        }
    }
}
