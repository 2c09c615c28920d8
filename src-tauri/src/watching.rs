//! Runs the core's watcher, once the desktop has somewhere to show what it finds.

use std::time::Duration;

use skerry_core::Core;
use tauri::{AppHandle, Manager, async_runtime::spawn};
use tokio::{sync::mpsc, time::timeout};

use crate::{
    notifications::{self, Notifier},
    tray,
};

const BACKLOG: usize = 32;
const SHOWING_DEADLINE: Duration = Duration::from_secs(30);

pub async fn run(app: AppHandle) {
    tokio::select! {
        () = tray::until_present(&app) => {}
        () = notifications::until_available() => {}
    }
    let (sender, mut notices) = mpsc::channel(BACKLOG);
    // What a hung server makes us drop is still in the tray.
    spawn(app.state::<Core>().watcher().run(move |notice| drop(sender.try_send(notice))));
    let mut notifier = Notifier::new(&app);
    while let Some(notice) = notices.recv().await {
        match timeout(SHOWING_DEADLINE, notifier.show(notice)).await {
            Ok(Ok(())) => {}
            Ok(Err(error)) => tracing::warn!(%error, "a notification could not be shown"),
            Err(_) => tracing::warn!("the desktop did not take a notification in time"),
        }
    }
}
