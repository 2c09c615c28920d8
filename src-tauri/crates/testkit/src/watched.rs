//! State that a server and a test share, and on which either can wait.

use std::time::Duration;

use tokio::sync::watch;

/// Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(30);

pub struct Watched<T>(watch::Sender<T>);

impl<T> Watched<T> {
    pub fn new(value: T) -> Self {
        Self(watch::Sender::new(value))
    }

    pub fn read<R>(&self, look: impl FnOnce(&T) -> R) -> R {
        look(&self.0.borrow())
    }

    pub fn edit<R>(&self, change: impl FnOnce(&mut T) -> R) -> R {
        let mut result = None;
        self.0.send_modify(|value| result = Some(change(value)));
        result.expect("send_modify runs its closure")
    }

    /// For a server that a test holds back. Ends with the server at the latest.
    pub async fn until(&self, holds: impl FnMut(&T) -> bool) {
        self.0.subscribe().wait_for(holds).await.expect("the sender is borrowed");
    }

    /// For a test, which fails if `what` does not come about.
    pub async fn expect(&self, what: &str, holds: impl FnMut(&T) -> bool) {
        let waited = tokio::time::timeout(PATIENCE, self.until(holds)).await;
        assert!(waited.is_ok(), "waited {PATIENCE:?} for {what}");
    }
}

impl<T> Clone for Watched<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}
