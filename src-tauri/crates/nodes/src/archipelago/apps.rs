//! Reads of a node's apps.

use async_trait::async_trait;
use serde_json::{Value, json};
use skerry_protocol::AppState;
use url::Url;

use super::{Archipelago, catalog, fields, method::Method, state::app_state};
use crate::{
    App, AppAction, AppDetails, AppList, Apps, NodeError,
    outcome::{Container, StartTime},
    text::LogWindow,
};

#[async_trait]
impl Apps for Archipelago {
    async fn list(&self) -> Result<AppList, NodeError> {
        Ok(self.state().await?.list.clone())
    }

    async fn list_fresh(&self) -> Result<AppList, NodeError> {
        Ok(self.fetch_state().await?.list.clone())
    }

    async fn details(&self, app: &App) -> Result<AppDetails, NodeError> {
        Ok(self.container(app).await?.details())
    }

    async fn logs(&self, app: &App, lines: u32) -> Result<Vec<String>, NodeError> {
        let window = LogWindow::of(lines);
        let fetched = self.raw_log(app, window.fetched).await?;
        // The node puts all of stdout before all of stderr, so only it knows which lines are newest.
        let wanted = match fetched.lines().count() > window.shown {
            true => Some(self.raw_log(app, window.shown).await?),
            false => None,
        };
        Ok(window.scrub(&self.scrubber, fetched, wanted).await)
    }

    async fn page(&self, app: &App) -> Result<Option<Url>, NodeError> {
        Ok(self.state().await?.pages.get(&app.id).cloned())
    }

    fn consequences(&self, action: AppAction, app: &App, installed: &[App]) -> Vec<String> {
        catalog::consequences(action, app, installed)
    }

    fn restarted_with(&self, action: AppAction, app: &App, installed: &[App]) -> Option<App> {
        catalog::running(installed, catalog::restarted_with(action, app)).next().cloned()
    }
}

impl Archipelago {
    /// The app's main container, read live. One without a manifest comes with no start time.
    pub(super) async fn container(&self, app: &App) -> Result<Container, NodeError> {
        let status = match self.session.call(Method::ContainerStatus, json!({ "app_id": app.id })).await {
            Ok(status) => fields::object(status)?,
            Err(NodeError::Refused(_)) => return Ok(Container::Missing),
            Err(NodeError::UnknownMethod) => return Ok(Container::Unreadable),
            Err(error) => return Err(error),
        };
        let state = match (app_state(&status["state"]), status["running"].as_bool()) {
            (AppState::Unknown, Some(true)) => AppState::Running,
            (AppState::Unknown, Some(false)) => AppState::Stopped,
            (state, _) => state,
        };
        Ok(Container::Found {
            state,
            started_at: status["started_at"].as_str().and_then(StartTime::parse),
            exit_code: fields::exit_code(&status["exit_code"]),
        })
    }

    async fn raw_log(&self, app: &App, lines: usize) -> Result<String, NodeError> {
        let log =
            match self.session.call(Method::ContainerLogs, json!({ "app_id": app.id, "lines": lines })).await
            {
                Err(NodeError::Refused(_)) if app.state != AppState::Running => {
                    Err(NodeError::NoLog(app.title.clone()))
                }
                other => other,
            }?;
        let lines = fields::array(&log)?.iter().filter_map(Value::as_str);
        Ok(lines.flat_map(|line| [line.strip_suffix('\n').unwrap_or(line), "\n"]).collect())
    }
}
