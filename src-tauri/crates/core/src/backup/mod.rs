//! One file that holds chats, notes, skills, playlists and settings, and no secret.
//! A file is anyone's word: it has no place for a grant, a model, a command or an address, and all
//! that it does hold is checked as if it had been typed.

mod entry;
mod export;
mod file;
mod import;
mod plan;
mod schedule;
mod set_up;
mod vetting;

use std::time::Duration;

use skerry_protocol::{ErrorCode, Problem, Reply};
use tokio_util::sync::CancellationToken;

const DEADLINE: Duration = Duration::from_secs(30 * 60);

/// Tells work on a file that nobody waits for it any longer.
struct Stop(CancellationToken);

impl Stop {
    fn check(&self) -> Reply<()> {
        if self.0.is_cancelled() { Err(Problem::new(ErrorCode::Cancelled, "Stopped.")) } else { Ok(()) }
    }
}

/// Runs `work` off the runtime's threads. Dropping the future stops it at its next check.
async fn on_disk<T: Send + 'static>(work: impl FnOnce(&Stop) -> Reply<T> + Send + 'static) -> Reply<T> {
    let stop = Stop(CancellationToken::new());
    let _guard = stop.0.clone().drop_guard();
    match tokio::time::timeout(DEADLINE, tokio::task::spawn_blocking(move || work(&stop))).await {
        Ok(Ok(result)) => result,
        Ok(Err(error)) => {
            Err(Problem::new(ErrorCode::Storage, format!("The backup broke off ({error}). Try again.")))
        }
        Err(_) => Err(Problem::new(
            ErrorCode::Limit,
            "The backup's drive took more than 30 minutes, which is the limit. Use another drive.",
        )),
    }
}
