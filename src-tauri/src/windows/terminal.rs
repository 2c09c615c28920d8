//! The terminal window, made on demand. Closing it ends no program.

use skerry_core::Core;
use skerry_protocol::Reply;
use tauri::{AppHandle, Manager, WindowEvent};

use super::{Kind, on_main_thread, problem, raise};

/// Opens the window or raises it.
pub async fn open(app: &AppHandle) -> Reply<()> {
    on_main_thread(app, |app| match Kind::Terminal.window(app) {
        Some(window) => raise(&window),
        None => Kind::Terminal
            .build(app, "", |window| {
                window
                    .title("Skerry: terminal")
                    .inner_size(980.0, 660.0)
                    .min_inner_size(520.0, 320.0)
                    .prevent_overflow()
                    .center()
            })?
            .set_focus(),
    })
    .await
    .map_err(problem)
}

pub(super) fn on_event(app: &AppHandle, event: &WindowEvent) {
    if let WindowEvent::Destroyed = event {
        app.state::<Core>().terminal_window().closed();
    }
}
