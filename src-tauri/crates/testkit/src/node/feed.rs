//! The state feed: a full snapshot on connecting and after every change.

use std::time::{Duration, Instant};

use axum::extract::ws::{Message, WebSocket};
use serde_json::{Map, Value, json};
use tokio::sync::broadcast::{self, error::RecvError};

use super::{SimApp, SimNode, State, planted};
use crate::watched::Watched;

const PING_EVERY: Duration = Duration::from_secs(30);
const SILENCE_LIMIT: Duration = Duration::from_secs(300);

pub struct Feed {
    pub rev: u64,
    pub notifications: Vec<Value>,
    frames: broadcast::Sender<Message>,
    followers: usize,
}

impl Default for Feed {
    fn default() -> Self {
        let notice = json!({
            "id": "tor-ready", "level": "info", "title": "Tor is ready", "timestamp": "2026-09-01T10:16:00Z",
            "message": format!("This node is reachable at {}", planted::ONION),
        });
        Self { rev: 41, notifications: vec![notice], frames: broadcast::Sender::new(64), followers: 0 }
    }
}

impl State {
    pub fn publish(&mut self) {
        self.feed.rev += 1;
        if self.feed.followers > 0 {
            let _ = self.feed.frames.send(Message::text(self.snapshot().to_string()));
        }
    }

    pub fn snapshot(&self) -> Value {
        let listed = if self.apps_scanned { self.apps.len() } else { self.apps.len().min(1) };
        let packages: Map<_, _> =
            self.apps[..listed].iter().map(|app| (app.id.clone(), package(app))).collect();
        json!({ "rev": self.feed.rev, "data": {
            "server-info": self.server_info(),
            "package-data": packages,
            "peer-health": { planted::PEER_ONION: true },
            "notifications": self.feed.notifications,
            "ui": {
                "name": null, "ack-welcome": "", "theme": "dark",
                "marketplace": { "selected-hosts": [], "known-hosts": {} },
            },
        } })
    }

    fn server_info(&self) -> Value {
        json!({
            "id": planted::SERVER_ID, "version": self.system.version, "name": self.system.name,
            "pubkey": planted::NODE_PUBKEY,
            "status-info": {
                "restarting": false, "shutting-down": false, "updated": self.system.available_update.is_some(),
                "backup-progress": null, "update-progress": null, "containers-scanned": self.apps_scanned,
            },
            "lan-address": format!("http://{}:8100", planted::LAN_IP),
            "tor-address": planted::ONION, "tor-running": true,
            "node-address": format!("{}@{}", planted::NODE_PUBKEY, planted::ONION),
            "unread": 0, "wifi-ssids": [planted::WIFI_SSID], "zram-enabled": false, "seed-backed": true,
            "lat": planted::LATITUDE, "lon": planted::LONGITUDE, "share-location": false,
        })
    }
}

fn package(app: &SimApp) -> Value {
    let interfaces =
        app.port.map(|_| json!({ "main": { "ui": "true", "tor-config": null, "lan-config": null } }));
    let status = match app.state {
        "starting" | "running" | "stopping" | "restarting" => app.state,
        _ => "stopped",
    };
    let mut package = json!({
        "state": app.state,
        "static-files": { "license": "", "instructions": "", "icon": format!("/assets/{}.png", app.id) },
        "manifest": {
            "id": app.id, "title": app.title, "version": app.version,
            "description": { "short": app.description, "long": "" },
            "release-notes": "", "license": "", "wrapper-repo": "", "upstream-repo": "", "support-site": "",
            "marketing-site": "", "donation-url": null, "author": null, "website": null, "tier": null,
            "interfaces": interfaces,
        },
        "installed": {
            "status": status, "last-backup": null, "current-dependents": {}, "current-dependencies": {},
            "interface-addresses": {
                "main": { "tor-address": planted::APP_ONION, "lan-address": app.lan_address() },
            },
        },
        "install-progress": app.install_progress,
    });
    if app.state == "running" {
        package["health"] = app.health.into();
        package["ui-ready"] = true.into();
    }
    if let Some(code) = app.exit_code {
        package["exit-code"] = code.into();
    }
    if let Some(version) = &app.available_update {
        package["available-update"] = version.as_str().into();
    }
    package
}

pub async fn follow(node: Watched<State>, mut socket: WebSocket) {
    let (mut frames, mut frame) = node.edit(|state| {
        state.feed.followers += 1;
        (state.feed.frames.subscribe(), Message::text(state.snapshot().to_string()))
    });
    let _follower = Follower(node);
    let mut pings = tokio::time::interval_at(tokio::time::Instant::now() + PING_EVERY, PING_EVERY);
    let mut heard = Instant::now();
    while heard.elapsed() < SILENCE_LIMIT && socket.send(frame).await.is_ok() {
        frame = loop {
            tokio::select! {
                _ = pings.tick() => break Message::Ping(Default::default()),
                published = frames.recv() => match published {
                    Ok(frame) => break frame,
                    Err(RecvError::Lagged(_)) => {}
                    Err(RecvError::Closed) => return,
                },
                incoming = socket.recv() => {
                    let Some(Ok(incoming)) = incoming else { return };
                    heard = Instant::now();
                    if serde_json::from_slice(&incoming.into_data()).ok() == Some(json!({ "type": "ping" })) {
                        break Message::text(r#"{"type":"pong"}"#);
                    }
                }
            }
        };
    }
}

/// Keeps the count right however the connection ends.
struct Follower(Watched<State>);

impl Drop for Follower {
    fn drop(&mut self) {
        self.0.edit(|state| state.feed.followers -= 1);
    }
}

impl SimNode {
    /// Sends a snapshot although nothing changed.
    pub fn republish(&self) {
        self.state.edit(State::publish);
    }

    /// Sends any text to everyone who follows the feed.
    pub fn send_feed_frame(&self, text: &str) {
        self.state
            .read(|state| state.feed.frames.send(Message::text(text)))
            .expect("someone follows the feed");
    }

    /// Waits until exactly this many clients follow the feed.
    pub async fn wait_for_followers(&self, count: usize) {
        self.state
            .expect(&format!("{count} followers of the feed"), |state| state.feed.followers == count)
            .await;
    }
}
