//! The node restarts LND by itself after Bitcoin. The confirmation said so, so the receipt says how it went.

use std::time::Duration;

use skerry_nodes::{App, Apps, NodeError};
use skerry_protocol::AppState;

use super::Applying;

/// LND's time to stop, and some to start.
const LONGEST: Duration = Duration::from_secs(420);
const LOOK_EVERY: Duration = Duration::from_secs(1);

impl Applying<'_> {
    /// One sentence.
    pub(super) async fn follow(&self, apps: &dyn Apps, app: &App) -> String {
        let title = &app.title;
        (self.progress)(format!("Waiting for {title}, which the node restarts next."), None);
        match tokio::time::timeout(LONGEST, settled(apps, app)).await {
            Ok(Ok(true)) => format!("{title} is running too."),
            Ok(Ok(false)) => format!("But {title} did not come back. Ask why it is down."),
            Ok(Err(_)) | Err(_) => format!("Could not verify that {title} came back. Check its status."),
        }
    }
}

/// Whether it runs, once it is no longer on its way.
async fn settled(apps: &dyn Apps, app: &App) -> Result<bool, NodeError> {
    loop {
        tokio::time::sleep(LOOK_EVERY).await;
        match apps.list_fresh().await?.apps.iter().find(|now| now.id == app.id).map(|now| now.state) {
            Some(AppState::Restarting | AppState::Stopping | AppState::Starting) => {}
            // A failed restart also reads as running, so the container has the last word.
            Some(AppState::Running) => return Ok(apps.details(app).await?.state == Some(AppState::Running)),
            _ => return Ok(false),
        }
    }
}
