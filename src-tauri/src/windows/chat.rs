//! The main window. It lives as long as the app does.

use std::sync::atomic::{AtomicBool, Ordering};

use parking_lot::Mutex;
use skerry_core::{Caller, Core};
use skerry_protocol::{Everyday, Reply, SettingsPage};
use tauri::{AppHandle, Manager, PhysicalSize, WindowEvent};

use super::{
    Kind,
    placement::{MIN_HEIGHT, MIN_WIDTH, Placement},
    settings,
};
use crate::Arguments;

struct State {
    placement: Mutex<Placement>,
    was_usable: AtomicBool,
}

/// Call it on the main thread.
pub fn open(app: &AppHandle) -> tauri::Result<()> {
    let placement = Placement::load(app.state::<Core>().home().path());
    app.manage(State { placement: Mutex::new(placement), was_usable: AtomicBool::new(false) });
    Kind::Chat.build(app, "", |window| {
        window
            .title("Skerry")
            .inner_size(placement.width, placement.height)
            .min_inner_size(MIN_WIDTH, MIN_HEIGHT)
            .maximized(placement.maximized)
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

/// The welcome waits for this moment, so that it neither slows the chat window nor opens behind it.
pub async fn became_usable(app: &AppHandle) -> Reply<()> {
    if app.state::<State>().was_usable.swap(true, Ordering::Relaxed) {
        return Ok(());
    }
    if app.state::<Arguments>().print_ready {
        println!("ready");
    }
    tauri::async_runtime::spawn(skerry_server::http::follow_setting(app.state::<Core>().inner().clone()));
    tauri::async_runtime::spawn(app.state::<Core>().inner().clone().keep_music_fresh());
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
        WindowEvent::CloseRequested { .. } => app.exit(0),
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
