//! The one set-up under way, which any door can watch or cancel.

use parking_lot::Mutex;
use skerry_models::LocalError;
use skerry_protocol::{ErrorCode, InstallStage, Installation, Problem, Reply};
use tokio_util::sync::CancellationToken;

#[derive(Default)]
pub(crate) struct Installing(Mutex<Option<(Installation, CancellationToken)>>);

/// Clears what is shown however the work ends, unless it failed.
struct Running<'a>(&'a Installing);

impl Installing {
    /// A failure stays, for a window that was closed meanwhile, until the next set-up or a cancel.
    pub fn current(&self) -> Option<Installation> {
        self.0.lock().as_ref().map(|(shown, _)| shown.clone())
    }

    pub fn cancel(&self) {
        self.0.lock().take_if(|(shown, cancel)| {
            cancel.cancel();
            shown.problem.is_some()
        });
    }

    pub(super) async fn run<T>(
        &self,
        model: &str,
        stage: InstallStage,
        work: impl Future<Output = Reply<T>>,
    ) -> Reply<T> {
        let cancel = self.begin(model, stage)?;
        let _running = Running(self);
        let cancelled =
            || Problem::new(ErrorCode::Cancelled, "Cancelled. A download goes on where it stopped.");
        let outcome = cancel.run_until_cancelled(work).await.ok_or_else(cancelled)?;
        self.edit(|shown| shown.problem = outcome.as_ref().err().cloned());
        outcome
    }

    pub(super) fn report(&self, stage: InstallStage, done_bytes: u64, total_bytes: u64) {
        self.edit(|shown| {
            (shown.stage, shown.done_bytes, shown.total_bytes) = (stage, done_bytes, total_bytes)
        });
    }

    fn begin(&self, model: &str, stage: InstallStage) -> Reply<CancellationToken> {
        let mut current = self.0.lock();
        if current.as_ref().is_some_and(|(shown, _)| shown.problem.is_none()) {
            return Err(LocalError::Busy.into());
        }
        let shown =
            Installation { model: model.to_owned(), stage, done_bytes: 0, total_bytes: 0, problem: None };
        Ok(current.insert((shown, CancellationToken::new())).1.clone())
    }

    fn edit(&self, edit: impl FnOnce(&mut Installation)) {
        if let Some((shown, _)) = &mut *self.0.lock() {
            edit(shown);
        }
    }
}

impl Drop for Running<'_> {
    fn drop(&mut self) {
        self.0.0.lock().take_if(|(shown, _)| shown.problem.is_none());
    }
}
