//! Notifications on Linux, by the freedesktop.org protocol, with buttons that lead back here.

use std::{
    collections::{HashMap, VecDeque},
    sync::Arc,
};

use futures::StreamExt;
use parking_lot::Mutex;
use skerry_protocol::Tone;
use tauri::{AppHandle, async_runtime::spawn};
use zbus::{Proxy, proxy::SignalStream, zvariant::Value};

use super::Notification;
use crate::{errand::Errand, session_bus};

const NAME: &str = "org.freedesktop.Notifications";
const PATH: &str = "/org/freedesktop/Notifications";
/// Pairs of a key and a label. `default` is a click on the notification itself.
const TROUBLE_ACTIONS: &[&str] = &["default", "Open", "diagnose", "Diagnose", "snooze", "Snooze for an hour"];
const RECOVERY_ACTIONS: &[&str] = &["default", "Open"];
const SERVERS_OWN_TIMEOUT: i32 = -1;
const MOST_CLICKABLE: usize = 100;

/// Where the latest notifications lead, by their ids, newest first.
type Leads = Arc<Mutex<VecDeque<(u32, Errand)>>>;

pub struct Notifier {
    app: AppHandle,
    server: Option<Proxy<'static>>,
    leads: Leads,
}

/// It never resolves on a desktop that shows no notifications.
pub async fn until_available() {
    let appeared = async {
        let mut owners = session_bus::service(NAME, PATH).await?.receive_owner_changed().await?;
        let is_there = session_bus::is_running(NAME).await? || session_bus::starts_on_demand(NAME).await?;
        zbus::Result::Ok(is_there || owners.next().await.is_some())
    };
    if !appeared.await.unwrap_or(false) {
        std::future::pending().await
    }
}

impl Notifier {
    pub fn new(app: &AppHandle) -> Self {
        Self { app: app.clone(), server: None, leads: Leads::default() }
    }

    pub async fn show(&mut self, notice: Notification) -> zbus::Result<()> {
        let server = self.server().await?;
        let capabilities: Vec<String> = server.call("GetCapabilities", &()).await?;
        // The summary is plain text for every server.
        let reads_markup = capabilities.iter().any(|capability| capability == "body-markup");
        let body = if reads_markup { escaped(&notice.body) } else { notice.body };
        let (icon, actions, urgency) = match notice.tone {
            Tone::Good => ("dialog-information", RECOVERY_ACTIONS, 0_u8),
            _ => ("dialog-warning", TROUBLE_ACTIONS, 1),
        };
        let hints = HashMap::from([("urgency", Value::from(urgency))]);
        let message = ("Skerry", 0_u32, icon, notice.title, body, actions, hints, SERVERS_OWN_TIMEOUT);
        let id = server.call("Notify", &message).await?;
        let mut leads = self.leads.lock();
        leads.push_front((id, notice.errand));
        leads.truncate(MOST_CLICKABLE);
        Ok(())
    }

    async fn server(&mut self) -> zbus::Result<Proxy<'static>> {
        if let Some(server) = &self.server {
            return Ok(server.clone());
        }
        let server = session_bus::service(NAME, PATH).await?;
        let clicks = server.receive_signal("ActionInvoked").await?;
        spawn(follow_clicks(self.app.clone(), clicks, self.leads.clone()));
        Ok(self.server.insert(server).clone())
    }
}

async fn follow_clicks(app: AppHandle, mut clicks: SignalStream<'static>, leads: Leads) {
    while let Some(click) = clicks.next().await {
        let Ok((id, action)) = click.body().deserialize::<(u32, String)>() else { continue };
        // Clicks on other programs' notifications are heard too.
        let Some((_, errand)) = leads.lock().iter().find(|(ours, _)| *ours == id).cloned() else {
            continue;
        };
        let errand = if action == "snooze" { Errand::Snooze { minutes: 60 } } else { errand };
        errand.start(&app);
    }
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
