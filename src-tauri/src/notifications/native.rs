//! Notifications on macOS and Windows. They have no buttons, so the tray leads to the diagnosis.

use tauri::AppHandle;

use super::Notification;

pub struct Notifier;

pub async fn until_available() {}

impl Notifier {
    pub fn new(_: &AppHandle) -> Self {
        Self
    }

    pub async fn show(&mut self, notice: Notification) -> notify_rust::error::Result<()> {
        notify_rust::Notification::new().summary(&notice.title).body(&notice.body).show().map(drop)
    }
}
