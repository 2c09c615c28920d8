//! The quick-ask window. It is built once, hidden if it can be foreseen, and after that only shown
//! and hidden. It is as little trusted as the chat window, so on Linux the two share a web process.

use std::sync::atomic::{AtomicBool, Ordering};

use skerry_protocol::{ChatId, Reply};
use tauri::{AppHandle, Manager, WebviewWindow, WindowEvent};

use super::{Kind, chat, on_main_thread, problem, raise};
use crate::{Arguments, errand::Errand, tray};

/// Set from the request to open the window until its page says that it can be typed in.
static AWAITED: AtomicBool = AtomicBool::new(false);

/// For when there is a tray or a shortcut to open it with.
pub fn prepare(app: &AppHandle) {
    let handle = app.clone();
    let _ = app.run_on_main_thread(move || {
        if let Err(error) = find_or_build(&handle) {
            tracing::warn!(%error, "quick-ask could not be prepared");
        }
    });
}

pub async fn open(app: &AppHandle) -> Reply<()> {
    AWAITED.store(true, Ordering::Relaxed);
    on_main_thread(app, |app| raise(&find_or_build(app)?)).await.map_err(problem)
}

pub fn became_usable(app: &AppHandle) {
    if AWAITED.swap(false, Ordering::Relaxed) && app.state::<Arguments>().print_ready {
        println!("quick ready");
    }
}

/// With no tray and no other window, this was the way to quit.
pub fn dismiss(app: &AppHandle) {
    if tray::is_present(app) || chat::is_shown(app) {
        Kind::Quick.hide(app);
    } else if Kind::Settings.is_shown(app) || Kind::Terminal.is_shown(app) {
        // Closing those never quits, so Skerry would be left running unseen without the main window.
        move_to_main(app, None);
    } else {
        Errand::Quit.start(app);
    }
}

pub fn move_to_main(app: &AppHandle, chat: Option<ChatId>) {
    Kind::Quick.hide(app);
    chat::show(app, chat);
}

pub fn is_shown(app: &AppHandle) -> bool {
    Kind::Quick.is_shown(app)
}

pub fn has_focus(app: &AppHandle) -> bool {
    is_shown(app) && Kind::Quick.window(app).is_some_and(|window| window.is_focused().unwrap_or(false))
}

pub(super) fn on_event(app: &AppHandle, event: &WindowEvent) {
    if let WindowEvent::CloseRequested { api, .. } = event {
        api.prevent_close();
        dismiss(app);
    }
}

/// It keeps its frame and is never on top, so that it can neither pass for a confirmation nor cover one.
fn find_or_build(app: &AppHandle) -> tauri::Result<WebviewWindow> {
    if let Some(window) = Kind::Quick.window(app) {
        return Ok(window);
    }
    Kind::Quick.build(app, "", |window| {
        #[cfg(target_os = "linux")]
        let window = super::webkit::sharing_the_chats_process(window);
        window
            .title("Skerry: quick ask")
            .inner_size(640.0, 440.0)
            .min_inner_size(480.0, 320.0)
            .minimizable(false)
            .skip_taskbar(true)
            .visible(false)
            .center()
    })
}
