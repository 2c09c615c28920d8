//! Starts, stops and restarts containers. The engine answers only when it has finished, but says
//! nothing of a container that dies straight afterwards, so the result is watched all the same.

use std::time::Duration;

use async_trait::async_trait;
use bollard::Docker;
use skerry_protocol::AppState;
use tokio::time::Instant;

use super::{ThisComputer, apps::container_of};
use crate::{
    App, AppAction, AppControl, NodeError, Progress, WriteOutcome,
    outcome::{Container, Observer, Reading, Watch, not_sent},
};

/// What both engines allow a container that names no time of its own.
const USUAL_STOP_GRACE: Duration = Duration::from_secs(10);
/// A container may ask for an unlimited time.
const LONGEST_STOP_GRACE: Duration = Duration::from_secs(30 * 60);

#[async_trait]
impl AppControl for ThisComputer {
    async fn apply(&self, action: AppAction, app: &App, progress: &Progress<'_>) -> WriteOutcome {
        let Target { engine, id, before, grace } = match self.target(app).await {
            Ok(target) => target,
            Err(error) => return not_sent(&error),
        };
        let deadline = grace + self.patience.beyond_grace;
        let engine = engine.with_timeout(deadline);
        let (title, seconds) = (&app.title, grace.as_secs());
        progress(match action {
            AppAction::Start => format!("{title} is starting."),
            AppAction::Stop => format!("{title} is stopping, which may take up to {seconds} s."),
            AppAction::Restart => format!("{title} is restarting; it has up to {seconds} s to stop."),
        });
        let request = async {
            match action {
                AppAction::Start if before.listed == AppState::Paused => engine.unpause_container(&id).await,
                AppAction::Start => engine.start_container(&id, None).await.map(drop),
                AppAction::Stop => engine.stop_container(&id, None).await.map(drop),
                AppAction::Restart => engine.restart_container(&id, None).await,
            }
        };
        let sent_at = Instant::now();
        let acknowledged = match self.ask_within(deadline, request).await {
            Ok(()) => true,
            Err(error) if error.fate_unknown() => false,
            // A restart can fail after its stop, so this is not "nothing was changed".
            Err(error) => return WriteOutcome::Failed { reason: error.to_string() },
        };
        let observer = ContainerObserver { computer: self, engine, name: &app.id };
        let watch =
            Watch { action, title, before, sent_at, acknowledged, grace, patience: self.patience, progress };
        watch.until_settled(observer).await
    }
}

struct Target {
    engine: Docker,
    id: String,
    before: Reading,
    grace: Duration,
}

impl ThisComputer {
    async fn target(&self, app: &App) -> Result<Target, NodeError> {
        let engine = self.connect().await?;
        let found = self.find(&engine, app).await?;
        let grace = match found.config.as_ref().and_then(|config| config.stop_timeout) {
            Some(seconds) => {
                Duration::from_secs(seconds.try_into().unwrap_or(u64::MAX)).min(LONGEST_STOP_GRACE)
            }
            None => USUAL_STOP_GRACE,
        };
        let before = reading(container_of(&found));
        Ok(Target { engine, id: found.id.unwrap_or_else(|| app.id.clone()), before, grace })
    }
}

struct ContainerObserver<'a> {
    computer: &'a ThisComputer,
    engine: Docker,
    /// Not the id, because systemd replaces a container that it restarts.
    name: &'a str,
}

#[async_trait]
impl Observer for ContainerObserver<'_> {
    async fn read(&mut self) -> Result<Reading, NodeError> {
        let found = self.computer.inspect(&self.engine, self.name).await?;
        Ok(reading(found.as_ref().map_or(Container::Missing, container_of)))
    }
}

/// An engine has no list apart from its containers.
fn reading(mut container: Container) -> Reading {
    // To Docker, "restarting" is a container that crashed and waits for its restart policy.
    if let Container::Found { state: state @ AppState::Restarting, .. } = &mut container {
        *state = AppState::Exited;
    }
    let listed = match container {
        Container::Found { state, .. } => state,
        Container::Missing => AppState::Stopped,
        Container::Unreadable => AppState::Unknown,
    };
    Reading { listed, container }
}
