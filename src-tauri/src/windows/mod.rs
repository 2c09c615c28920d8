//! The windows. Each is built here, sealed, and on the main thread, so that its page cannot
//! run before the seal is complete.

pub mod chat;
pub mod confirm;
mod placement;
pub mod quick;
mod seal;
pub mod settings;
pub mod terminal;
#[cfg(target_os = "linux")]
mod webkit;

use skerry_core::Core;
use skerry_protocol::{ErrorCode, Problem};
use tauri::{AppHandle, Manager, WebviewUrl, WebviewWindow, WebviewWindowBuilder, WindowEvent, Wry};
use tokio::sync::oneshot;

pub use self::seal::MediaOrigin;
use crate::theme;

type Builder<'a> = WebviewWindowBuilder<'a, Wry, AppHandle>;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Chat,
    Confirm,
    Quick,
    Settings,
    Terminal,
}

impl Kind {
    pub fn labelled(label: &str) -> Option<Self> {
        [Self::Chat, Self::Confirm, Self::Quick, Self::Settings, Self::Terminal]
            .into_iter()
            .find(|kind| kind.label() == label)
    }

    /// Also names the window's page and its capability file.
    fn label(self) -> &'static str {
        match self {
            Self::Chat => "chat",
            Self::Confirm => "confirm",
            Self::Quick => "quick",
            Self::Settings => "settings",
            Self::Terminal => "terminal",
        }
    }

    pub fn window(self, app: &AppHandle) -> Option<WebviewWindow> {
        app.get_webview_window(self.label())
    }

    fn is_shown(self, app: &AppHandle) -> bool {
        self.window(app).is_some_and(|window| window.is_visible().unwrap_or(false))
    }

    fn hide(self, app: &AppHandle) {
        if let Some(Err(error)) = self.window(app).map(|window| window.hide()) {
            tracing::warn!(%error, "a window could not be hidden");
        }
    }

    /// Call it on the main thread. `fragment` is empty or starts with `#`.
    fn build<'a>(
        self,
        app: &'a AppHandle,
        fragment: &str,
        shape: impl FnOnce(Builder<'a>) -> Builder<'a>,
    ) -> tauri::Result<WebviewWindow> {
        let page = WebviewUrl::App(format!("{}.html{fragment}", self.label()).into());
        let builder = WebviewWindowBuilder::new(app, self.label(), page)
            .data_directory(app.state::<Core>().home().path().join("webview"))
            .theme(app.state::<theme::Applied>().get());
        let window = seal::apply(shape(builder), app, self).build()?;
        #[cfg(target_os = "linux")]
        window.with_webview(move |view| webkit::seal(&view.inner(), self))?;
        theme::paint_background(&window)?;
        Ok(window)
    }
}

pub fn on_event(app: &AppHandle, label: &str, event: &WindowEvent) {
    let Some(kind) = Kind::labelled(label) else { return };
    if let (WindowEvent::ThemeChanged(_), Some(window)) = (event, kind.window(app)) {
        let _ = theme::paint_background(&window);
    }
    match kind {
        Kind::Chat => chat::on_event(app, event),
        Kind::Confirm => confirm::on_event(app, event),
        Kind::Quick => quick::on_event(app, event),
        Kind::Settings => {}
        Kind::Terminal => terminal::on_event(app, event),
    }
}

pub fn problem(error: tauri::Error) -> Problem {
    Problem::new(ErrorCode::Desktop, format!("A window failed ({error}). Start Skerry again."))
}

/// Tauri drops a request for the focus while the window is still hidden, so GTK is asked directly.
#[cfg(target_os = "linux")]
fn raise(window: &WebviewWindow) -> tauri::Result<()> {
    use gtk::prelude::{GtkWindowExt, WidgetExt};
    let handle = window.clone();
    window.run_on_main_thread(move || {
        if let Ok(window) = handle.gtk_window() {
            window.show_all();
            window.present();
        }
    })
}

#[cfg(not(target_os = "linux"))]
fn raise(window: &WebviewWindow) -> tauri::Result<()> {
    window.show()?;
    window.unminimize()?;
    window.set_focus()
}

pub async fn on_main_thread<T: Send + 'static>(
    app: &AppHandle,
    work: impl FnOnce(&AppHandle) -> tauri::Result<T> + Send + 'static,
) -> tauri::Result<T> {
    let (sender, result) = oneshot::channel();
    let handle = app.clone();
    app.run_on_main_thread(move || drop(sender.send(work(&handle))))?;
    result.await.map_err(|_| tauri::Error::FailedToReceiveMessage)?
}
