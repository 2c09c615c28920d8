//! Apps as both kinds of node have them. Every string has been through the scrubber.

use std::time::Duration;

use async_trait::async_trait;
use skerry_protocol::{AppState, Millis};
use url::Url;

use crate::NodeError;

/// Reads. An `App` argument must come from this node's own list.
#[async_trait]
pub trait Apps: Send + Sync {
    /// The live feed's list while one is followed, otherwise one no older than a second.
    async fn list(&self) -> Result<AppList, NodeError>;

    /// Asks the node now, for facts that an approval rests on.
    async fn list_fresh(&self) -> Result<AppList, NodeError>;

    async fn details(&self, app: &App) -> Result<AppDetails, NodeError>;

    /// At most the last `lines` lines, scrubbed as one text before they are cut.
    async fn logs(&self, app: &App, lines: u32) -> Result<Vec<String>, NodeError>;

    /// The app's web page, always on the node's own host.
    async fn page(&self, app: &App) -> Result<Option<Url>, NodeError>;

    /// What else the action interrupts, as sentences for the confirmation.
    fn consequences(&self, action: AppAction, app: &App, installed: &[App]) -> Vec<String>;

    /// A running app that the node restarts by itself once this action is done.
    fn restarted_with(&self, _action: AppAction, _app: &App, _installed: &[App]) -> Option<App> {
        None
    }
}

/// Writes. Only the gate holds this, and only after an approval.
#[async_trait]
pub trait AppControl: Send + Sync {
    /// Sends the action once, never retrying when its fate is unknown, and watches the node for as
    /// long as this app may take. `progress` gets a short sentence at each step.
    async fn apply(&self, action: AppAction, app: &App, progress: &Progress<'_>) -> WriteOutcome;
}

pub type Progress<'a> = dyn Fn(String) + Send + Sync + 'a;

#[derive(Debug, Clone, PartialEq)]
pub struct AppList {
    /// Sorted by title.
    pub apps: Vec<App>,
    /// False while a node that has just started is still finding its apps.
    pub complete: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub struct App {
    pub id: String,
    pub title: String,
    /// Other names that it goes by, such as `electrs` for `electrumx`.
    pub aliases: Vec<String>,
    pub description: String,
    pub version: Option<String>,
    pub available_update: Option<String>,
    pub state: AppState,
    pub health: Option<Health>,
    pub exit_code: Option<i32>,
    pub has_page: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Health {
    Healthy,
    Unhealthy,
    Starting,
}

/// What the container itself says; each part is `None` where it cannot be read.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct AppDetails {
    /// Read live, so it may be newer than the list's.
    pub state: Option<AppState>,
    pub started_at: Option<Millis>,
    pub exit_code: Option<i32>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum AppAction {
    Start,
    Stop,
    Restart,
}

/// Each reason is one or two full sentences: what was seen, then the next step.
#[derive(Debug, Clone, PartialEq)]
pub enum WriteOutcome {
    Done { took: Duration },
    Failed { reason: String },
    Unverified { reason: String },
}

impl AppList {
    /// Beyond this many, a node's further apps are left out.
    pub(crate) const MAX_APPS: usize = 2_000;

    pub(crate) fn sorted(mut apps: Vec<App>, complete: bool) -> Self {
        apps.sort_by_cached_key(|app| (app.title.to_lowercase(), app.id.clone()));
        Self { apps, complete }
    }
}
