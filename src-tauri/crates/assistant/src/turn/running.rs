//! The turns that run in this process, so that they can be stopped.

use std::{
    collections::HashMap,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use parking_lot::Mutex;
use skerry_protocol::{ChatId, ErrorCode, Problem, Reply};
use tokio_util::{
    sync::{CancellationToken, DropGuard},
    task::TaskTracker,
};

use crate::Caller;

const MOST_AT_ONCE: usize = 64;
const MOST_FOR_TOKENS: usize = 128;
const EXIT_GRACE: Duration = Duration::from_secs(2);

#[derive(Default)]
pub(crate) struct Running {
    by_chat: Mutex<HashMap<ChatId, Handle>>,
    tasks: TaskTracker,
    /// Counted apart, so that tokens cannot use up the owner's room.
    tokens_tasks: TaskTracker,
    exit: CancellationToken,
}

#[derive(Clone)]
struct Handle {
    cancel: CancellationToken,
    ended: CancellationToken,
    watching: Arc<AtomicBool>,
}

/// The turn's own end of its handle. Dropping it marks the turn as ended.
pub(super) struct Ticket {
    pub cancel: CancellationToken,
    watching: Arc<AtomicBool>,
    _ended: DropGuard,
}

impl Running {
    pub(super) fn check_room(&self, caller: Caller) -> Reply<()> {
        let (most, code) = match caller.token() {
            Some(_) => (MOST_FOR_TOKENS, ErrorCode::TooFast),
            None => (MOST_AT_ONCE, ErrorCode::Limit),
        };
        if self.tasks_of(caller).len() < most {
            return Ok(());
        }
        Err(Problem::new(code, format!("{most} turns are running, which is the limit. Wait for one to end.")))
    }

    pub(super) fn admit(&self, chat: Option<&ChatId>) -> Ticket {
        let handle = Handle {
            cancel: self.exit.child_token(),
            ended: CancellationToken::new(),
            watching: Arc::default(),
        };
        let mut by_chat = self.by_chat.lock();
        by_chat.retain(|_, other| !other.ended.is_cancelled());
        by_chat.extend(chat.map(|chat| (chat.clone(), handle.clone())));
        Ticket { cancel: handle.cancel, watching: handle.watching, _ended: handle.ended.drop_guard() }
    }

    pub(super) fn spawn(&self, caller: Caller, turn: impl Future<Output = ()> + Send + 'static) {
        self.tasks_of(caller).spawn(turn);
    }

    pub(super) async fn stop(&self, chat: &ChatId) {
        let handle = self.by_chat.lock().get(chat).cloned();
        if let Some(handle) = handle {
            handle.cancel.cancel();
            handle.ended.cancelled().await;
        }
    }

    /// A turn that only waits for a write gives way to the next, since Bitcoin may take ten minutes to stop.
    pub(super) async fn make_way(&self, chat: &ChatId) {
        let is_watching =
            self.by_chat.lock().get(chat).is_some_and(|handle| handle.watching.load(Ordering::Relaxed));
        if is_watching {
            self.stop(chat).await;
        }
    }

    pub(super) async fn stop_all(&self) {
        self.exit.cancel();
        self.tasks.close();
        self.tokens_tasks.close();
        let ended = futures::future::join(self.tasks.wait(), self.tokens_tasks.wait());
        let _ = tokio::time::timeout(EXIT_GRACE, ended).await;
    }

    fn tasks_of(&self, caller: Caller) -> &TaskTracker {
        if caller.token().is_some() { &self.tokens_tasks } else { &self.tasks }
    }
}

impl Ticket {
    pub fn is_watching(&self) -> bool {
        self.watching.load(Ordering::Relaxed)
    }

    pub fn set_watching(&self, watching: bool) {
        self.watching.store(watching, Ordering::Relaxed);
    }
}
