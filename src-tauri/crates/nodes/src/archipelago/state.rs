//! The node's state snapshot, reduced to the fields that Skerry may use.

use std::{collections::HashMap, sync::Arc, time::Duration};

use serde_json::{Value, json};
use skerry_protocol::AppState;
use tokio::time::Instant;
use url::Url;

use super::{Archipelago, catalog, fields, method::Method};
use crate::{App, AppList, Health, NodeError};

/// Lets the several look-ups of one request share a reply.
const RECENT: Duration = Duration::from_secs(1);

pub(super) struct State {
    pub version: Option<String>,
    pub list: AppList,
    /// By app id.
    pub pages: HashMap<String, Url>,
}

impl State {
    pub fn app(&self, id: &str) -> Option<&App> {
        self.list.apps.iter().find(|app| app.id == id)
    }
}

impl Archipelago {
    pub(super) async fn state(&self) -> Result<Arc<State>, NodeError> {
        // After sleep the feed takes a ping to find that its link is dead, and what it holds is old.
        let silence = Duration::from_millis(skerry_store::now().abs_diff(*self.feed_heard_at.lock()));
        let is_heard = silence <= self.patience.keep_alive + self.patience.reply;
        let live = self.live.borrow().clone().filter(|_| is_heard);
        let recent = self.recent.lock().clone().filter(|(asked, _)| asked.elapsed() < RECENT);
        match live.or(recent.map(|(_, state)| state)) {
            Some(state) => Ok(state),
            None => self.fetch_state().await,
        }
    }

    pub(super) async fn fetch_state(&self) -> Result<Arc<State>, NodeError> {
        let asked = Instant::now();
        let state = self.read_state(&self.fetch_data().await?)?;
        *self.recent.lock() = Some((asked, state.clone()));
        Ok(state)
    }

    /// The snapshot as the node sent it, secrets included.
    pub(super) async fn fetch_data(&self) -> Result<Value, NodeError> {
        Ok(fields::object(self.session.call(Method::State, json!({})).await?)?["data"].take())
    }

    pub(super) fn read_state(&self, data: &Value) -> Result<Arc<State>, NodeError> {
        let packages = data["package-data"].as_object().ok_or(fields::WRONG_SHAPE)?;
        let (mut apps, mut pages) = (Vec::new(), HashMap::new());
        let well_formed = packages.iter().filter(|(id, package)| is_app_id(id) && package.is_object());
        for (id, package) in well_formed.take(AppList::MAX_APPS) {
            let page = self.page_of(package);
            apps.push(self.app_of(id, package, page.is_some()));
            pages.extend(page.map(|page| (id.clone(), page)));
        }
        let info = &data["server-info"];
        Ok(Arc::new(State {
            version: fields::name(&self.scrubber, &info["version"]),
            list: AppList::sorted(apps, info["status-info"]["containers-scanned"] != false),
            pages,
        }))
    }

    fn app_of(&self, id: &str, package: &Value, has_page: bool) -> App {
        let manifest = &package["manifest"];
        let version = fields::name(&self.scrubber, &manifest["version"]);
        let offered = fields::name(&self.scrubber, &package["available-update"]);
        App {
            id: id.to_owned(),
            title: fields::name(&self.scrubber, &manifest["title"]).unwrap_or_else(|| id.to_owned()),
            aliases: catalog::aliases(id),
            description: fields::sentence(&self.scrubber, &manifest["description"]["short"])
                .unwrap_or_default(),
            // The offer is renewed only by the node's next scan, so it may be of what is installed by now.
            available_update: offered.filter(|offered| Some(offered) != version.as_ref()),
            version,
            state: app_state(&package["state"]),
            health: match package["health"].as_str() {
                Some("healthy") => Some(Health::Healthy),
                Some("unhealthy") => Some(Health::Unhealthy),
                Some("starting") => Some(Health::Starting),
                _ => None,
            },
            exit_code: fields::exit_code(&package["exit-code"]),
            has_page,
        }
    }

    /// A page opens unconfirmed, so the app chooses only its scheme, port and path.
    fn page_of(&self, package: &Value) -> Option<Url> {
        let address = package["installed"]["interface-addresses"]["main"]["lan-address"].as_str()?;
        let node = self.session.rpc.client.base();
        let given = if address.starts_with('/') { node.join(address) } else { Url::parse(address) }.ok()?;
        if !matches!(given.scheme(), "http" | "https") {
            return None;
        }
        let mut page = Url::parse(&format!("{}://{}", given.scheme(), node.host_str()?)).ok()?;
        page.set_port(given.port()).ok()?;
        let path = given.path();
        if path.len() <= crate::text::SENTENCE && self.scrubber.outside_text(path) == path {
            page.set_path(path);
        }
        Some(page)
    }
}

/// The list spells states in lower case and `container-status` capitalises them.
pub(super) fn app_state(value: &Value) -> AppState {
    match value.as_str().unwrap_or_default().to_ascii_lowercase().as_str() {
        "running" => AppState::Running,
        "stopped" | "installed" | "created" => AppState::Stopped,
        "exited" => AppState::Exited,
        "paused" => AppState::Paused,
        "starting" => AppState::Starting,
        "stopping" => AppState::Stopping,
        "restarting" => AppState::Restarting,
        "installing" => AppState::Installing,
        "updating" => AppState::Updating,
        "removing" => AppState::Removing,
        "creating-backup" | "restoring-backup" | "backing-up" => AppState::BackingUp,
        _ => AppState::Unknown,
    }
}

pub(super) fn is_app_id(id: &str) -> bool {
    (1..=64).contains(&id.len())
        && !id.starts_with('-')
        && id.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'))
}
