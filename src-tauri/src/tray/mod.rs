//! The tray icon. It is made only once the desktop has a tray, which may come and go.

mod icon;
mod menu;

use std::time::Duration;

use skerry_core::{Caller, Core};
use skerry_protocol::{Manage, Tone, Update, Watch};
use tauri::{
    AppHandle, Manager,
    async_runtime::spawn,
    tray::{MouseButton, MouseButtonState, TrayIcon, TrayIconBuilder, TrayIconEvent},
};
use tokio::sync::watch;

use crate::{
    errand::Errand,
    windows::{chat, quick},
};

/// At login, and when a panel restarts, the tray may be a little late.
const PATIENCE: Duration = Duration::from_secs(5);

/// Whether the icon can be seen.
#[derive(Default)]
pub struct Presence(watch::Sender<bool>);

pub fn is_present(app: &AppHandle) -> bool {
    *app.state::<Presence>().0.borrow()
}

pub async fn until_present(app: &AppHandle) {
    let _ = app.state::<Presence>().0.subscribe().wait_for(|present| *present).await;
}

pub async fn run(app: AppHandle) {
    spawn(keep_within_reach(app.clone()));
    let mut is_built = false;
    let heard = follow_host(|has_host| {
        if has_host && !is_built {
            match build(&app) {
                Ok(icon) => {
                    is_built = true;
                    spawn(show_health(app.clone(), icon));
                    quick::prepare(&app);
                }
                Err(error) => tracing::warn!(%error, "the tray icon could not be made"),
            }
        }
        app.state::<Presence>().0.send_replace(has_host && is_built);
    });
    if let Err(error) = heard.await {
        tracing::info!(%error, "the desktop could not be asked for its tray");
    }
}

#[cfg(target_os = "linux")]
async fn follow_host(mut hear: impl FnMut(bool)) -> zbus::Result<()> {
    use futures::StreamExt;

    use crate::session_bus;

    const NAME: &str = "org.kde.StatusNotifierWatcher";
    let mut owners =
        session_bus::service(NAME, "/StatusNotifierWatcher").await?.receive_owner_changed().await?;
    hear(session_bus::is_running(NAME).await?);
    while let Some(owner) = owners.next().await {
        hear(owner.is_some());
    }
    Ok(())
}

#[cfg(not(target_os = "linux"))]
async fn follow_host(mut hear: impl FnMut(bool)) -> Result<(), std::convert::Infallible> {
    hear(true);
    Ok(())
}

/// With neither a tray nor a window, the owner could not tell that Skerry runs.
async fn keep_within_reach(app: AppHandle) {
    let mut presence = app.state::<Presence>().0.subscribe();
    while presence.wait_for(|present| !present).await.is_ok() {
        if tokio::time::timeout(PATIENCE, until_present(&app)).await.is_err() {
            if !chat::is_shown(&app) && !quick::is_shown(&app) {
                chat::raise(&app);
            }
            until_present(&app).await;
        }
    }
}

fn build(app: &AppHandle) -> tauri::Result<TrayIcon> {
    let builder = TrayIconBuilder::with_id("skerry").icon(icon::marked(app, Tone::Neutral)?);
    // Elsewhere the title would be drawn beside the icon.
    let builder = if cfg!(target_os = "linux") { builder.title("Skerry") } else { builder };
    builder
        .show_menu_on_left_click(cfg!(target_os = "macos"))
        .on_menu_event(|app, event| {
            if let Some(errand) = menu::errand(event.id()) {
                errand.start(app);
            }
        })
        .on_tray_icon_event(|icon, event| {
            if let TrayIconEvent::Click {
                button: MouseButton::Left, button_state: MouseButtonState::Up, ..
            } = event
                && !cfg!(target_os = "macos")
            {
                Errand::Open.start(icon.app_handle());
            }
        })
        .build(app)
}

async fn show_health(app: AppHandle, icon: TrayIcon) {
    let core = app.state::<Core>();
    let (mut updates, mut shown) = (core.updates(), None);
    let matters = |update| matches!(update, Update::Watch | Update::Overview | Update::Refresh);
    loop {
        match core.door(Caller::SettingsWindow).watching().await {
            Ok(watch) if shown.as_ref() != Some(&watch) => match draw(&icon, &watch) {
                Ok(()) => shown = Some(watch),
                Err(error) => tracing::warn!(%error, "the tray icon could not be drawn"),
            },
            Ok(_) => {}
            Err(problem) => tracing::error!("{problem}"),
        }
        while updates.recv().await.is_ok_and(|update| !matters(update)) {}
    }
}

fn draw(icon: &TrayIcon, watch: &Watch) -> tauri::Result<()> {
    let tones = || watch.nodes.iter().map(|health| health.status.tone);
    // A tooltip may be read as markup, so no node's words go there.
    let (tone, tooltip) = match (tones().min(), tones().max()) {
        (_, Some(worst @ (Tone::Warning | Tone::Bad))) => (worst, "Something needs a look"),
        (Some(Tone::Good), _) => (Tone::Good, "No problem seen"),
        (Some(_), _) => (Tone::Neutral, "Not every node has answered"),
        (None, _) => (Tone::Neutral, "Nothing to watch yet"),
    };
    icon.set_icon(Some(icon::marked(icon.app_handle(), tone)?))?;
    icon.set_tooltip(Some(tooltip))?;
    icon.set_menu(Some(menu::build(icon.app_handle(), watch)?))
}
