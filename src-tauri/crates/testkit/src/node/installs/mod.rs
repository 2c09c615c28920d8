//! The catalog, and what is particular to installs and updates: their phases, and how they fail.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::{
    Failure, SimApp, SimNode, State, apps,
    methods::{Answer, Call, Method, add_if_absent, manage, write},
    operations::Operation,
    planted,
};

pub(super) const METHODS: &[Method] =
    &[write("package.install", install), write("package.update", |call| manage(call, Operation::Update))];

const IMAGE_BYTES: u64 = 480_000_000;
const NEED_BITCOIN: [&str; 4] = ["lnd", "electrumx", "mempool", "btcpay-server"];

/// With the percentage downloaded. Held work waits in the first phase that has one.
pub(super) const PHASES: [(&str, u64); 8] = [
    ("preparing", 0),
    ("pulling-image", 40),
    ("pulling-image", 85),
    ("preparing-app", 100),
    ("creating-container", 0),
    ("starting-container", 0),
    ("waiting-healthy", 0),
    ("post-install", 0),
];

pub struct SimInstalls {
    pub(super) catalog: Value,
    /// By app, how its next install goes wrong.
    failures: HashMap<String, Failure>,
}

impl Default for SimInstalls {
    fn default() -> Self {
        Self { catalog: apps::catalog(), failures: HashMap::new() }
    }
}

/// A missing image or Bitcoin is noticed only after the reply.
fn install(call: &mut Call) -> Answer {
    let id = call.text("id")?;
    let has_bitcoin = call.state.apps.iter().any(|app| app.id.starts_with("bitcoin-") && app.running);
    let cannot_work = call.text("dockerImage").is_err() || (NEED_BITCOIN.contains(&id) && !has_bitcoin);
    let failure = call.state.installs.failures.remove(id).or(cannot_work.then_some(Failure::NothingHappens));
    add_if_absent(call)?;
    if let Some(app) = call.state.app_mut(id) {
        (app.failure, app.install_progress) = (failure, Value::Null);
    }
    manage(call, Operation::Install)
}

impl State {
    pub(super) fn show_phase(&mut self, id: &str, (phase, percent): (&str, u64)) {
        let size = if percent == 0 { 0 } else { IMAGE_BYTES };
        if let Some(app) = self.app_mut(id) {
            app.install_progress =
                json!({ "size": size, "downloaded": size * percent / 100, "phase": phase });
        }
        self.publish();
    }

    pub(super) fn leave_failed_install(&mut self, id: &str) {
        let reason = format!("no space left on device while pulling from {}", planted::LAN_IP);
        match self.app_mut(id) {
            Some(app @ SimApp { failure: Some(Failure::EndsInstalled), .. }) => {
                app.stop();
                let message = format!("Install failed: {reason}");
                app.install_progress =
                    json!({ "size": 0, "downloaded": 0, "phase": "pulling-image", "message": message });
            }
            Some(SimApp { failure: Some(Failure::LeftDown), .. }) => {}
            _ => {
                self.apps.retain(|app| app.id != id);
                self.feed.notifications.push(json!({
                    "id": format!("install-{}", self.feed.rev), "level": "error", "title": "Install failed",
                    "message": reason, "timestamp": jiff::Timestamp::now().to_string(), "app_id": id,
                }));
            }
        }
    }
}

impl SimNode {
    /// Edits the JSON that `/api/app-catalog` serves.
    pub fn edit_catalog(&self, change: impl FnOnce(&mut Value)) {
        self.state.edit(|state| change(&mut state.installs.catalog));
    }

    /// The app's next install fails. `NothingHappens` removes its entry and adds a notification, and
    /// `EndsInstalled` leaves it stopped, with a message.
    pub fn fail_install(&self, id: &str, failure: Failure) {
        self.state.edit(|state| state.installs.failures.insert(id.to_owned(), failure));
    }
}
