//! Starts, stops and restarts. The node acknowledges at once, works in the background, and on
//! failure silently puts the earlier state back.

use std::{sync::Arc, time::Duration};

use async_trait::async_trait;
use serde_json::{Value, json};
use skerry_protocol::AppState;
use tokio::{sync::watch, time::Instant};

use super::{Archipelago, catalog, method::Method, state::State};
use crate::{
    App, AppAction, AppControl, NodeError, Progress, WriteOutcome,
    outcome::{Container, Observer, Reading, Watch, is_transitional, not_sent},
};

/// After 120 s the node's scan lists an app that is still shutting down as running. This is a
/// little less, as the node's clock starts before ours.
const SCAN_OVERRIDES_STOPPING: Duration = Duration::from_secs(110);

/// For the node to kill an app that has used up its grace, and to say so.
const KILL_TIME: Duration = Duration::from_secs(15);

#[async_trait]
impl AppControl for Archipelago {
    async fn apply(&self, action: AppAction, app: &App, progress: &Progress<'_>) -> WriteOutcome {
        let before = match self.read_before(app).await {
            Ok(before) => before,
            Err(error) => return not_sent(&error),
        };
        let method = match action {
            AppAction::Start => Method::Start,
            AppAction::Stop => Method::Stop,
            AppAction::Restart => Method::Restart,
        };
        let sent_at = Instant::now();
        let acknowledged = match self.send_once(method, json!({ "id": app.id })).await {
            Ok(reply) => reply.is_some(),
            Err(error) => return not_sent(&error),
        };
        let (grace, patience) = (catalog::stop_grace(&app.id), self.patience);
        let observer = AppObserver { node: self, app, action, sent_at, feed: self.live.subscribe() };
        Watch { action, title: &app.title, before, sent_at, acknowledged, grace, patience, progress }
            .until_settled(observer)
            .await
    }
}

impl Archipelago {
    /// The reply to a write, or `None` if it was lost and the write may have run all the same.
    pub(super) async fn send_once(&self, method: Method, params: Value) -> Result<Option<Value>, NodeError> {
        match self.session.call(method, params).await {
            Err(error) if error.fate_unknown() => Ok(None),
            reply => reply.map(Some),
        }
    }

    /// Also makes sure that the app is there, since starting an absent one would install it.
    async fn read_before(&self, app: &App) -> Result<Reading, NodeError> {
        let (state, container) = tokio::try_join!(self.fetch_state(), self.container(app))?;
        let listed = state.app(&app.id).map(|app| app.state).filter(|state| *state != AppState::Removing);
        Ok(Reading { listed: listed.ok_or_else(|| NodeError::AppGone(app.title.clone()))?, container })
    }
}

struct AppObserver<'a> {
    node: &'a Archipelago,
    app: &'a App,
    action: AppAction,
    sent_at: Instant,
    /// Only a cue to look again: a frame that arrives after the write may have been sent before it.
    feed: watch::Receiver<Option<Arc<State>>>,
}

#[async_trait]
impl Observer for AppObserver<'_> {
    async fn read(&mut self) -> Result<Reading, NodeError> {
        let state = self.node.fetch_state().await?;
        let listed = match state.app(&self.app.id) {
            Some(app) => app.state,
            None if state.list.complete => return Err(NodeError::AppGone(self.app.title.clone())),
            // The node's service has restarted and is still finding its apps.
            None => AppState::Starting,
        };
        if is_transitional(listed) {
            return Ok(Reading { listed, container: Container::Unreadable });
        }
        let container = self.node.container(self.app).await?;
        let grace = catalog::stop_grace(&self.app.id);
        let overridden = self.action == AppAction::Stop
            && may_still_be_stopping(listed, &container, self.sent_at.elapsed(), grace);
        Ok(Reading { listed: if overridden { AppState::Stopping } else { listed }, container })
    }

    async fn changed(&mut self) {
        // The sender lives in the node, so this cannot fail.
        let _ = self.feed.changed().await;
    }
}

fn may_still_be_stopping(
    listed: AppState,
    container: &Container,
    elapsed: Duration,
    grace: Duration,
) -> bool {
    let has_ended = matches!(container, Container::Found { state: AppState::Stopped | AppState::Exited, .. });
    listed == AppState::Running
        && !has_ended
        && (SCAN_OVERRIDES_STOPPING..grace + KILL_TIME).contains(&elapsed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slow_stop_that_the_scan_lists_as_running_has_not_failed_until_its_grace_is_over() {
        let stopping = |id, state, seconds| {
            let container = Container::Found { state, started_at: None, exit_code: None };
            may_still_be_stopping(
                AppState::Running,
                &container,
                Duration::from_secs(seconds),
                catalog::stop_grace(id),
            )
        };
        assert!(!stopping("bitcoin-knots", AppState::Running, 5));
        assert!(stopping("bitcoin-knots", AppState::Running, 590));
        assert!(!stopping("bitcoin-knots", AppState::Exited, 590));
        assert!(!stopping("bitcoin-knots", AppState::Running, 620));
        assert!(stopping("lnd", AppState::Running, 125));
        assert!(!stopping("lnd", AppState::Running, 350));
        assert!(!stopping("jellyfin", AppState::Running, 125));
    }
}
