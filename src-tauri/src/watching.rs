//! Runs the core's watcher, once the desktop has somewhere to show what it finds, and tells of
//! skills' runs that end and backups that fail.

use std::time::Duration;

use skerry_core::{Core, Effect};
use skerry_protocol::{SettingsPage, Tone};
use tauri::{AppHandle, Manager, async_runtime::spawn};
use tokio::{
    sync::{broadcast::error::RecvError, mpsc},
    time::timeout,
};

use crate::{
    errand::Errand,
    native_text::quote_commands,
    notifications::{self, Notification, Notifier},
    tray,
};

const BACKLOG: usize = 32;
const SHOWING_DEADLINE: Duration = Duration::from_secs(30);

pub async fn run(app: AppHandle) {
    tokio::select! {
        () = tray::until_present(&app) => {}
        () = notifications::until_available() => {}
    }
    let (sender, mut notices) = mpsc::channel::<Notification>(BACKLOG);
    spawn(tell_of_effects(app.clone(), sender.clone()));
    // What a hung server makes us drop is still in the tray.
    spawn(app.state::<Core>().watcher().run(move |notice| drop(sender.try_send(notice.into()))));
    let mut notifier = Notifier::new(&app);
    while let Some(mut notice) = notices.recv().await {
        notice.body = quote_commands(&notice.body);
        match timeout(SHOWING_DEADLINE, notifier.show(notice)).await {
            Ok(Ok(())) => {}
            Ok(Err(error)) => tracing::warn!(%error, "a notification could not be shown"),
            Err(_) => tracing::warn!("the desktop did not take a notification in time"),
        }
    }
}

async fn tell_of_effects(app: AppHandle, notifications: mpsc::Sender<Notification>) {
    let mut effects = app.state::<Core>().effects();
    let has_focus = || app.webview_windows().values().any(|window| window.is_focused().unwrap_or(false));
    loop {
        match effects.recv().await {
            Ok(Effect::SkillRunEnded { run, title, was_left }) if was_left || !has_focus() => {
                let errand = Errand::ShowSkillRun(run);
                // A run that is not told of is still in the list.
                let _ = notifications.try_send(Notification {
                    title,
                    body: String::new(),
                    tone: Tone::Good,
                    errand,
                });
            }
            Ok(Effect::BackupFailed(problem)) => {
                // Settings and `skerry doctor` tell of it too.
                let _ = notifications.try_send(Notification {
                    title: "The backup failed".to_owned(),
                    body: problem.message,
                    tone: Tone::Warning,
                    errand: Errand::Settings(Some(SettingsPage::Backup)),
                });
            }
            Err(RecvError::Closed) => return,
            Ok(_) | Err(RecvError::Lagged(_)) => {}
        }
    }
}
