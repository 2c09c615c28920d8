//! The tray's menu: each node's health with its incidents, then what can be done from here.

use serde_json::json;
use skerry_protocol::{SettingsPage, ToolCall, Watch};
use tauri::{
    AppHandle, Wry,
    menu::{Menu, MenuBuilder, MenuId, SubmenuBuilder},
};

use crate::errand::Errand;

const MOST_INCIDENTS_A_NODE: usize = 5;
const SNOOZES: [(u32, &str); 3] = [(60, "For an hour"), (8 * 60, "For 8 hours"), (24 * 60, "For a day")];

pub fn build(app: &AppHandle, watch: &Watch) -> tauri::Result<Menu<Wry>> {
    let mut menu = MenuBuilder::new(app).text(id(Errand::QuickAsk), "Quick ask");
    menu = menu.text(id(Errand::Open), "Open Skerry").separator();
    for health in &watch.nodes {
        let check = ToolCall::new("health_check", json!({ "node": health.node }));
        menu = menu
            .text(id(Errand::Diagnose(check)), literal(&format!("{}: {}", health.node, health.status.text)));
        for incident in health.incidents.iter().take(MOST_INCIDENTS_A_NODE) {
            let label = literal(&format!("    {}", incident.title));
            menu = menu.text(id(Errand::Diagnose(incident.diagnosis.clone())), label);
        }
    }
    if !watch.nodes.is_empty() {
        menu = menu.separator();
    }
    if watch.settings.notify && watch.snoozed_until.is_some() {
        menu = menu.text(id(Errand::Snooze { minutes: 0 }), "End the snooze");
    } else if watch.settings.notify {
        let snoozes =
            SNOOZES.into_iter().fold(SubmenuBuilder::new(app, "Snooze"), |snoozes, (minutes, label)| {
                snoozes.text(id(Errand::Snooze { minutes }), label)
            });
        menu = menu.item(&snoozes.build()?);
    }
    menu.text(id(Errand::Settings(Some(SettingsPage::Desktop))), "Settings")
        .text(id(Errand::Quit), "Quit")
        .build()
}

pub fn errand(id: &MenuId) -> Option<Errand> {
    serde_json::from_str(id.as_ref()).ok()
}

fn id(errand: Errand) -> String {
    json!(errand).to_string()
}

/// A single `&` would underline the letter after it.
fn literal(label: &str) -> String {
    label.replace('&', "&&")
}
