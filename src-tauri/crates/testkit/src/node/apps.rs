//! The node's apps. What the feed says of an app and what its container is doing are kept apart,
//! because on a real node they can disagree.

use std::sync::LazyLock;

use jiff::{SignedDuration, Timestamp};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::{Failure, SimNode, State, logs, random_hex_64};

#[derive(Debug, Clone, PartialEq)]
pub struct SimApp {
    pub id: String,
    pub title: String,
    pub description: String,
    pub version: String,
    pub available_update: Option<String>,
    /// Of its web page.
    pub port: Option<u16>,
    /// As the feed has it.
    pub state: &'static str,
    pub health: &'static str,
    pub exit_code: Option<i32>,
    /// Whether its container is really up.
    pub running: bool,
    pub container_id: String,
    pub started_at: Timestamp,
    /// Run by systemd, which deletes the container while it is down.
    pub quadlet: bool,
    /// Without one, `container-status` has its second shape and there are no logs.
    pub has_manifest: bool,
    /// How its starts, stops and restarts go wrong.
    pub failure: Option<Failure>,
    /// As the feed has it.
    pub install_progress: Value,
    /// `{session}` in a line stands for the reader's session cookie.
    pub stdout: Vec<String>,
    pub stderr: Vec<String>,
}

impl SimApp {
    /// Running, with a short log.
    pub fn new(id: &str, title: &str) -> Self {
        Self {
            id: id.to_owned(),
            title: title.to_owned(),
            description: String::new(),
            version: "1.0.0".to_owned(),
            available_update: None,
            port: None,
            state: "running",
            health: "healthy",
            exit_code: None,
            running: true,
            container_id: random_hex_64(),
            started_at: Timestamp::now() - SignedDuration::from_hours(77),
            quadlet: false,
            has_manifest: true,
            failure: None,
            install_progress: Value::Null,
            stdout: vec![format!("{title} is ready")],
            stderr: Vec::new(),
        }
    }

    pub fn stop(&mut self) {
        self.running = false;
        self.state = "stopped";
    }

    pub fn crash(&mut self, exit_code: i32) {
        self.running = false;
        self.state = "exited";
        self.exit_code = Some(exit_code);
    }

    pub fn start(&mut self) {
        self.running = true;
        self.state = "running";
        self.exit_code = None;
        self.started_at = Timestamp::now();
        if self.quadlet {
            self.container_id = random_hex_64();
        }
    }

    pub(super) fn has_container(&self) -> bool {
        self.running || !(self.quadlet || self.state == "installed")
    }

    pub(super) fn lan_address(&self) -> Option<String> {
        self.port.map(|port| format!("http://localhost:{port}"))
    }
}

/// An entry of `catalog.json`.
#[derive(Deserialize)]
struct Listing {
    id: String,
    title: String,
    description: String,
    version: String,
    update: Option<String>,
    port: u16,
    /// Absent for an app that is not installed at first.
    state: Option<String>,
    log: Vec<String>,
}

static CATALOG: LazyLock<Vec<Listing>> =
    LazyLock::new(|| serde_json::from_str(include_str!("catalog.json")).expect("the catalog is well formed"));

impl Listing {
    fn app(&self) -> SimApp {
        let mut app = SimApp {
            description: self.description.clone(),
            version: self.version.clone(),
            available_update: self.update.clone(),
            port: Some(self.port),
            stdout: logs::write(&self.id, &self.log),
            ..SimApp::new(&self.id, &self.title)
        };
        if self.state.as_deref() == Some("stopped") {
            app.stop();
        }
        app
    }
}

/// The usual apps, cut or padded to `count`.
pub fn installed(count: Option<usize>) -> Vec<SimApp> {
    let usual = CATALOG.iter().filter(|listing| listing.state.is_some()).map(Listing::app);
    let Some(count) = count else { return usual.collect() };
    let padding = (1..).map(|number| SimApp::new(&format!("service-{number}"), &format!("Service {number}")));
    usual.chain(padding).take(count).collect()
}

pub fn from_catalog(id: &str) -> Option<SimApp> {
    CATALOG.iter().find(|listing| listing.id == id).map(Listing::app)
}

pub fn catalog() -> Value {
    let entry = |listing: &Listing| {
        let version = listing.update.as_ref().unwrap_or(&listing.version);
        let image = format!("registry.example/{}:{version}", listing.id);
        let app = json!({
            "id": listing.id, "name": listing.title, "version": version, "description": listing.description,
            "container": { "image": image },
        });
        let changelog = ["Starts sooner and uses less memory", "Fixes a crash when the disk is nearly full"];
        let entry =
            json!({ "version": version, "image": image, "changelog": changelog, "manifest": { "app": app } });
        (listing.id.clone(), entry)
    };
    json!({ "schema": 1, "updated": "2026-09-01", "apps": CATALOG.iter().map(entry).collect::<Map<_, _>>() })
}

impl State {
    pub fn app(&self, id: &str) -> Option<&SimApp> {
        self.apps.iter().find(|app| app.id == id)
    }

    pub fn app_mut(&mut self, id: &str) -> Option<&mut SimApp> {
        self.apps.iter_mut().find(|app| app.id == id)
    }
}

impl SimNode {
    pub fn apps(&self) -> Vec<SimApp> {
        self.state.read(|state| state.apps.clone())
    }

    pub fn app(&self, id: &str) -> SimApp {
        self.state.read(|state| state.app(id).cloned()).unwrap_or_else(|| panic!("the node has no app {id}"))
    }

    /// Publishes the change, as do the three below.
    pub fn edit_app(&self, id: &str, change: impl FnOnce(&mut SimApp)) {
        self.edit_apps(|apps| {
            change(
                apps.iter_mut()
                    .find(|app| app.id == id)
                    .unwrap_or_else(|| panic!("the node has no app {id}")),
            );
        });
    }

    pub fn add_app(&self, app: SimApp) {
        self.edit_apps(|apps| apps.push(app));
    }

    pub fn remove_app(&self, id: &str) {
        self.edit_apps(|apps| apps.retain(|app| app.id != id));
    }

    pub fn edit_apps(&self, change: impl FnOnce(&mut Vec<SimApp>)) {
        self.state.edit(|state| {
            change(&mut state.apps);
            state.publish();
        });
    }

    /// As just after a boot: the feed lists only the first app.
    pub fn forget_scan(&self) {
        self.state.edit(|state| {
            state.apps_scanned = false;
            state.publish();
        });
    }

    pub async fn wait_for_state(&self, id: &str, wanted: &str) {
        let reached = |state: &State| state.app(id).is_some_and(|app| app.state == wanted);
        self.state.expect(&format!("{id} to read {wanted}"), reached).await;
    }
}
