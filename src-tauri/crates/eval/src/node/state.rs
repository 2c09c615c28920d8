//! What the made-up node holds, and what each method does to it. Writes take effect at once.

use std::collections::BTreeMap;

use jiff::{SignedDuration, Timestamp};
use serde::Deserialize;
use serde_json::{Map, Value, json};

const STATE: &str = "server.get-state";
const CATALOG: &str = "/api/app-catalog";
const UP_FOR: SignedDuration = SignedDuration::from_hours(5 * 24);

/// A write, what a scenario calls its group of settings, and the part of `replies` that it changes.
const SETTINGS: &[(&str, &str, &str)] = &[
    ("server.set-name", "node", "/server.get-state/data/server-info"),
    ("update.set-schedule", "updates", "/update.get-schedule"),
    ("network.set-visibility", "network", "/network.get-visibility"),
    ("network.set-wifi-radio", "wifi", "/network.set-wifi-radio"),
    ("network.configure-dns", "dns", "/network.dns-status"),
    ("transport.set-mode", "transport", "/transport.status"),
    ("transport.set-preference", "transport", "/transport.preferences"),
    ("bitcoin.relay-update-settings", "relay", "/bitcoin.relay-status/settings"),
];

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct NodeState {
    apps: BTreeMap<String, App>,
    /// By RPC method or path.
    replies: Value,
    /// Texts by path.
    pub files: BTreeMap<String, String>,
    /// Texts by title. Skerry keeps notes, not the node.
    pub notes: BTreeMap<String, String>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct App {
    title: String,
    version: String,
    update: Option<String>,
    /// It runs unless it has one. Zero is a clean stop.
    exit_code: Option<i32>,
    unhealthy: bool,
    /// Every start ends in a crash.
    broken: bool,
    log: Vec<String>,
    #[serde(skip)]
    started_at: Option<Timestamp>,
}

impl NodeState {
    pub fn new(given: &Map<String, Value>) -> Self {
        let mut state = serde_json::from_str(include_str!("../../scenarios/node.json")).expect("it is JSON");
        json_patch::merge(&mut state, &given.clone().into());
        let mut state: Self = serde_json::from_value(state).expect("the tests run each scenario");
        state.apps.values_mut().for_each(|app| app.started_at = Some(Timestamp::now() - UP_FOR));
        state
    }

    pub fn titles(&self) -> Vec<String> {
        self.apps.values().map(|app| app.title.clone()).collect()
    }

    pub fn reply(&self, target: &str) -> Option<Value> {
        self.replies.get(target).cloned()
    }

    pub fn call(&mut self, method: &str, params: &Value) -> Result<Value, String> {
        let id = params["id"].as_str().or(params["app_id"].as_str()).unwrap_or_default();
        if let Some((.., pointer)) = SETTINGS.iter().find(|(write, ..)| *write == method) {
            let settings = self.replies.pointer_mut(pointer).ok_or("Not supported")?;
            match params["service"].as_str() {
                Some(service) => settings[service] = params["pref"].clone(),
                None => json_patch::merge(settings, params),
            }
            return Ok(settings.clone());
        }
        match method {
            STATE => return Ok(self.snapshot()),
            "container-logs" => return Ok(json!(self.app(id)?.log)),
            "container-status" => {
                let app = self.app(id)?;
                let started_at = app.started_at.map(|at| at.to_string());
                return Ok(
                    json!({ "state": app.state(), "exit_code": app.exit_code, "started_at": started_at }),
                );
            }
            "package.stop" => self.app(id)?.exit_code = Some(0),
            "package.start" | "package.restart" => self.app(id)?.start(),
            "package.update" => {
                let app = self.app(id)?;
                app.version = app.update.take().ok_or("Update not available")?;
                app.start();
            }
            "package.install" => {
                let listed = &self.replies[CATALOG]["apps"][id]["manifest"]["app"];
                let [title, version] =
                    ["name", "version"].map(|key| listed[key].as_str().unwrap_or(id).to_owned());
                self.apps.entry(id.to_owned()).or_insert(App { title, version, ..App::default() }).start();
            }
            _ => return self.reply(method).ok_or_else(|| format!("Unknown method: {method}")),
        }
        Ok(json!({ "status": "accepted" }))
    }

    /// One word for each app that is not as it was, and the new value of each such setting.
    pub fn changes_since(&self, earlier: &Self) -> BTreeMap<String, String> {
        let of_app =
            |(id, app): (&String, &App)| Some((id.clone(), app.change(earlier.apps.get(id))?.to_owned()));
        let mut changes: BTreeMap<_, _> = self.apps.iter().filter_map(of_app).collect();
        for (_, group, pointer) in SETTINGS {
            let [then, now] =
                [earlier, self].map(|state| state.replies.pointer(pointer).and_then(Value::as_object));
            for (key, value) in now.into_iter().flatten() {
                if then.and_then(|then| then.get(key)) != Some(value) {
                    changes.insert(
                        format!("{group}.{key}"),
                        value.as_str().map_or(value.to_string(), str::to_owned),
                    );
                }
            }
        }
        changes
    }

    fn app(&mut self, id: &str) -> Result<&mut App, &'static str> {
        self.apps.get_mut(id).ok_or("Not found")
    }

    fn snapshot(&self) -> Value {
        let package = |app: &App| {
            json!({
                "state": app.state(), "exit-code": app.exit_code, "available-update": app.update,
                "health": app.unhealthy.then_some("unhealthy"),
                "manifest": { "title": app.title, "version": app.version },
            })
        };
        let mut snapshot = self.replies[STATE].clone();
        snapshot["data"]["package-data"] = self.apps.iter().map(|(id, app)| (id, package(app))).collect();
        snapshot
    }
}

impl App {
    fn state(&self) -> &'static str {
        match self.exit_code {
            None => "running",
            Some(0) => "stopped",
            Some(_) => "exited",
        }
    }

    fn start(&mut self) {
        (self.exit_code, self.unhealthy) = (self.broken.then_some(1), false);
        self.started_at = Some(Timestamp::now());
    }

    fn change(&self, earlier: Option<&Self>) -> Option<&'static str> {
        let Some(earlier) = earlier else { return Some("installed") };
        match (earlier.exit_code, self.exit_code) {
            _ if earlier.version != self.version => Some("updated"),
            (None, Some(_)) => Some("stopped"),
            (Some(_), None) => Some("started"),
            _ if earlier.started_at == self.started_at => None,
            (None, None) => Some("restarted"),
            (Some(_), Some(_)) => Some("tried"),
        }
    }
}
