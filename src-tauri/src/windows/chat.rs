//! The main window. It lives as long as the app does: with a tray, closing only hides it.

use parking_lot::Mutex;
use skerry_core::{Caller, Core};
use skerry_protocol::{ChatId, Everyday, Reply, SettingsPage, Update};
use tauri::{AppHandle, Manager, PhysicalSize, WindowEvent};
use tokio::sync::watch;

use super::{
    Kind,
    placement::{MIN_HEIGHT, MIN_WIDTH, Placement},
    settings,
};
use crate::{Arguments, errand::Errand, relay::Subscribers, tray};

struct State {
    placement: Mutex<Placement>,
    was_usable: watch::Sender<bool>,
}

/// Call it on the main thread.
pub fn open(app: &AppHandle) -> tauri::Result<()> {
    let placement = Placement::load(app.state::<Core>().home().path());
    app.manage(State { placement: Mutex::new(placement), was_usable: watch::Sender::new(false) });
    Kind::Chat.build(app, "", |window| {
        window
            .title("Skerry")
            .inner_size(placement.width, placement.height)
            .min_inner_size(MIN_WIDTH, MIN_HEIGHT)
            .maximized(placement.maximized)
            .visible(app.state::<Arguments>().shows_chat())
            .prevent_overflow()
            .center()
    })?;
    Ok(())
}

pub fn raise(app: &AppHandle) {
    if let Some(Err(error)) = Kind::Chat.window(app).map(|window| super::raise(&window)) {
        tracing::warn!(%error, "the chat window could not be raised");
    }
}

/// Raises the window, on this chat if one is given.
pub fn show(app: &AppHandle, chat: Option<ChatId>) {
    if let Some(chat) = chat {
        app.state::<Subscribers>().chat.send(Update::ShowChat { chat });
    }
    raise(app);
}

pub fn show_skill_run(app: &AppHandle, run: ChatId) {
    app.state::<Subscribers>().chat.send(Update::ShowSkillRun { run });
    raise(app);
}

pub fn is_shown(app: &AppHandle) -> bool {
    Kind::Chat.is_shown(app)
}

pub async fn until_usable(app: &AppHandle) {
    let _ = app.state::<State>().was_usable.subscribe().wait_for(|usable| *usable).await;
}

/// The welcome waits for this moment, so that it neither slows the chat window nor opens behind it.
pub async fn became_usable(app: &AppHandle) -> Reply<()> {
    if app.state::<State>().was_usable.send_replace(true) {
        return Ok(());
    }
    if app.state::<Arguments>().print_ready {
        println!("ready");
    }
    if !app.state::<Core>().door(Caller::ChatWindow).overview().await?.set_up {
        settings::open(app, Some(SettingsPage::Welcome)).await?;
    }
    Ok(())
}

pub fn remember_placement(app: &AppHandle) {
    let Some(state) = app.try_state::<State>() else { return };
    if let Err(error) = state.placement.lock().save(app.state::<Core>().home().path()) {
        tracing::warn!(%error, "the window's size could not be kept");
    }
}

pub(super) fn on_event(app: &AppHandle, event: &WindowEvent) {
    match event {
        WindowEvent::Resized(size) => drop(note_size(app, *size)),
        WindowEvent::CloseRequested { api, .. } if tray::is_present(app) => {
            api.prevent_close();
            Kind::Chat.hide(app);
            // A logout may end the app with no warning.
            remember_placement(app);
        }
        WindowEvent::CloseRequested { api, .. } => {
            api.prevent_close();
            Errand::Quit.start(app);
        }
        _ => {}
    }
}

fn note_size(app: &AppHandle, size: PhysicalSize<u32>) -> tauri::Result<()> {
    let window = Kind::Chat.window(app).ok_or(tauri::Error::WindowNotFound)?;
    if window.is_minimized()? || window.is_fullscreen()? {
        return Ok(());
    }
    let (maximized, size) = (window.is_maximized()?, size.to_logical(window.scale_factor()?));
    let state = app.state::<State>();
    let mut placement = state.placement.lock();
    placement.maximized = maximized;
    if !maximized {
        (placement.width, placement.height) = (size.width, size.height);
    }
    Ok(())
}
