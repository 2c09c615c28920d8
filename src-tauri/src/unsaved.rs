//! Lets the chat window save its edits before the app exits. That window is not trusted, so it can
//! put the exit off only once, and briefly.

use std::{
    sync::atomic::{AtomicBool, Ordering},
    time::Duration,
};

use tauri::{AppHandle, ExitRequestApi, Manager, async_runtime::spawn};
use tokio::{sync::watch, time::timeout};

use crate::windows::Kind;

const SAVING_DEADLINE: Duration = Duration::from_secs(3);

#[derive(Default)]
pub struct Edits {
    are_unsaved: watch::Sender<bool>,
    were_awaited: AtomicBool,
}

impl Edits {
    pub fn report(&self, are_unsaved: bool) {
        self.are_unsaved.send_replace(are_unsaved);
    }
}

pub fn save_before_exit(app: &AppHandle, exit: &ExitRequestApi) {
    let edits = app.state::<Edits>();
    let Some(chat) = Kind::Chat.window(app) else { return };
    if !*edits.are_unsaved.borrow() || edits.were_awaited.swap(true, Ordering::Relaxed) {
        return;
    }
    exit.prevent_exit();
    let (app, mut are_unsaved) = (app.clone(), edits.are_unsaved.subscribe());
    spawn(async move {
        if chat.eval("dispatchEvent(new Event('quitting'))").is_ok() {
            let _ = timeout(SAVING_DEADLINE, are_unsaved.wait_for(|unsaved| !unsaved)).await;
        }
        app.exit(0);
    });
}
