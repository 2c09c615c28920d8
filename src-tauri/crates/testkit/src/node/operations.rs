//! Work on an app, which goes on after the reply and fails without a word.

use std::collections::{HashMap, VecDeque};
use std::time::Duration;

use serde_json::Value;

use super::{SimApp, SimNode, State, installs::PHASES};
use crate::watched::Watched;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Failure {
    /// The container is untouched and the earlier state comes back: a failed start, stop or restart.
    NothingHappens,
    /// The container ends up down, yet the feed reads `running`.
    LeftDown,
    /// The container is gone and the feed reads `installed`: a failed start.
    EndsInstalled,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Operation {
    Start,
    Stop,
    Restart,
    Install,
    Update,
}

impl Operation {
    pub fn transitional_state(self) -> &'static str {
        match self {
            Self::Start => "starting",
            Self::Stop => "stopping",
            Self::Restart => "restarting",
            Self::Install => "installing",
            Self::Update => "updating",
        }
    }
}

pub struct Operations {
    duration: Duration,
    held: bool,
    /// By app, the one under way first.
    queues: HashMap<String, VecDeque<Operation>>,
}

impl Default for Operations {
    fn default() -> Self {
        Self { duration: Duration::from_millis(20), held: false, queues: HashMap::new() }
    }
}

impl State {
    /// Publishes the transitional state at once, unless the operation must wait behind another.
    pub fn enqueue(&mut self, node: &Watched<State>, id: &str, operation: Operation) {
        let queue = self.operations.queues.entry(id.to_owned()).or_default();
        queue.push_back(operation);
        if queue.len() == 1 {
            self.begin_next(node, id);
        }
    }

    fn begin_next(&mut self, node: &Watched<State>, id: &str) {
        let next = self.operations.queues.get(id).and_then(VecDeque::front).copied();
        let (Some(operation), Some(app)) = (next, self.app_mut(id)) else {
            self.operations.queues.remove(id);
            return;
        };
        let earlier = std::mem::replace(&mut app.state, operation.transitional_state());
        self.publish();
        let (node, id, duration) = (node.clone(), id.to_owned(), self.operations.duration);
        self.daemon.spawn(async move {
            if matches!(operation, Operation::Install | Operation::Update) {
                for phase @ (_, percent) in PHASES {
                    node.edit(|state| state.show_phase(&id, phase));
                    tokio::time::sleep(duration / PHASES.len() as u32).await;
                    node.until(|state| percent == 0 || !state.operations.held).await;
                }
            } else {
                tokio::time::sleep(duration).await;
            }
            node.until(|state| !state.operations.held).await;
            node.edit(|state| state.finish(&node, &id, operation, earlier));
        });
    }

    fn finish(&mut self, node: &Watched<State>, id: &str, operation: Operation, earlier: &'static str) {
        let succeeded = self.app_mut(id).is_some_and(|app| settle(app, operation, earlier));
        if operation == Operation::Install && !succeeded {
            self.leave_failed_install(id);
        }
        self.publish();
        let bitcoin_came_up = succeeded
            && matches!(id, "bitcoin-knots" | "bitcoin-core")
            && matches!(operation, Operation::Start | Operation::Restart);
        if bitcoin_came_up && self.app("lnd").is_some_and(|lnd| lnd.running) {
            self.enqueue(node, "lnd", Operation::Restart);
        }
        self.operations.queues.get_mut(id).and_then(VecDeque::pop_front);
        self.begin_next(node, id);
    }
}

/// Returns whether the operation succeeded.
fn settle(app: &mut SimApp, operation: Operation, earlier: &'static str) -> bool {
    app.install_progress = Value::Null;
    match (app.failure, operation) {
        (Some(Failure::NothingHappens), _) => app.state = earlier,
        (Some(Failure::LeftDown), _) => (app.running, app.state) = (false, "running"),
        (Some(Failure::EndsInstalled), _) => (app.running, app.state) = (false, "installed"),
        (None, Operation::Start) if app.running => app.state = "running",
        (None, Operation::Start | Operation::Restart | Operation::Install) => app.start(),
        (None, Operation::Stop) => app.stop(),
        (None, Operation::Update) => {
            if let Some(version) = app.available_update.take() {
                app.version = version;
            }
            app.start();
        }
    }
    app.failure.is_none()
}

impl SimNode {
    /// How long a start, stop or restart takes. At first 20 ms.
    pub fn set_operation_time(&self, duration: Duration) {
        self.state.edit(|state| state.operations.duration = duration);
    }

    /// Keeps apps in their transitional state until [`Self::release_operations`].
    pub fn hold_operations(&self) {
        self.state.edit(|state| state.operations.held = true);
    }

    pub fn release_operations(&self) {
        self.state.edit(|state| state.operations.held = false);
    }

    /// Makes every operation on the app fail in this way.
    pub fn fail_silently(&self, id: &str, failure: Failure) {
        self.edit_app(id, |app| app.failure = Some(failure));
    }

    pub async fn wait_until_idle(&self) {
        self.state.expect("every operation to end", |state| state.operations.queues.is_empty()).await;
    }
}
