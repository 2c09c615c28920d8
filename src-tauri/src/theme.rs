//! Keeps window frames and backgrounds in the app's theme. The native theme also sets
//! `prefers-color-scheme`, so a page is right from its first frame, before it has asked the core.

use parking_lot::Mutex;
use skerry_core::Core;
use skerry_protocol::{Confirm, Theme};
use tauri::{AppHandle, Manager, WebviewWindow, window::Color};

/// The owner's choice as last applied. `None` follows the system.
#[derive(Default)]
pub struct Applied(Mutex<Option<tauri::Theme>>);

impl Applied {
    pub async fn from_core(core: &Core) -> Self {
        Self(Mutex::new(choice(core).await))
    }

    pub fn get(&self) -> Option<tauri::Theme> {
        *self.0.lock()
    }
}

pub async fn follow_choice(app: &AppHandle) {
    let chosen = choice(&app.state::<Core>()).await;
    let before = std::mem::replace(&mut *app.state::<Applied>().0.lock(), chosen);
    if before != chosen {
        for window in app.webview_windows().values() {
            if let Err(error) = window.set_theme(chosen).and_then(|()| paint_background(window)) {
                tracing::debug!(%error, "a window kept its theme");
            }
        }
    }
}

/// Sets the colour that shows before the page has drawn, and at the edge of a window being resized.
pub fn paint_background(window: &WebviewWindow) -> tauri::Result<()> {
    window.set_background_color(Some(match window.theme()? {
        tauri::Theme::Dark => Color(0x0a, 0x0a, 0x0a, 0xff),
        _ => Color(0xfa, 0xf9, 0xf6, 0xff),
    }))
}

async fn choice(core: &Core) -> Option<tauri::Theme> {
    match core.confirm_window().theme().await.unwrap_or_default() {
        Theme::System => None,
        Theme::Dark => Some(tauri::Theme::Dark),
        Theme::Light => Some(tauri::Theme::Light),
    }
}
