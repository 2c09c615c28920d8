//! Puts an open core to work: its state, the chat window and the tasks that last until exit.

use std::{io, time::Duration};

use skerry_core::Core;
use skerry_protocol::Reply;
use skerry_server::{Desktop, MediaPort};
use tauri::{
    AppHandle, Manager,
    async_runtime::{block_on, spawn},
};

use crate::{
    Arguments,
    errand::Errand,
    relay::{self, Subscribers},
    shortcut, theme, tray, watching,
    windows::{self, MediaOrigin, chat, confirm, settings::Inbox},
};

/// A window that opens minimised, or on another workspace, paints nothing.
const FIRST_PAINT_DEADLINE: Duration = Duration::from_secs(3);

/// Call it on the main thread.
pub fn start(app: &AppHandle, core: Core, desktop: Desktop) -> Reply<()> {
    core.start_log();
    app.manage(core.clone());
    app.manage(block_on(theme::Applied::from_core(&core)));
    let media_port = MediaPort::reserve().map_err(|error| windows::problem(error.into()))?;
    app.manage(MediaOrigin(media_port.origin()));
    media_port.give_to(&core);
    app.manage(Subscribers::default());
    app.manage(tray::Presence::default());
    app.manage(Inbox::default());
    spawn(quit_on_signal(app.clone()));

    // First, because the web process starts up beside everything that follows.
    chat::open(app).map_err(windows::problem)?;

    relay::start(app, &core);
    core.host_terminals(crate::programs::computer(app));
    spawn(confirm::follow_queue(app.clone()));
    spawn(after_first_paint(app.clone()));
    let app = app.clone();
    spawn(async move {
        if let Err(problem) = desktop.serve(core, move || chat::raise(&app)).await {
            tracing::error!("{problem}");
        }
    });
    Ok(())
}

/// Starts all that the first frame does not need, and that would compete with it.
async fn after_first_paint(app: AppHandle) {
    let arguments = app.state::<Arguments>();
    if arguments.shows_chat() {
        let _ = tokio::time::timeout(FIRST_PAINT_DEADLINE, chat::until_usable(&app)).await;
    } else if arguments.quick {
        Errand::QuickAsk.start(&app);
    }
    let core = app.state::<Core>();
    spawn(Core::clone(&core).run_background());
    spawn(Core::clone(&core).follow_absences());
    spawn(Core::clone(&core).resume_wallet());
    spawn(skerry_server::http::follow_setting(Core::clone(&core)));
    spawn(Core::clone(&core).keep_music_fresh());
    spawn(Core::clone(&core).keep_backed_up());
    core.resume_purchases();
    spawn(tray::run(app.clone()));
    spawn(watching::run(app.clone()));
    spawn(shortcut::restore(app.clone()));
}

async fn quit_on_signal(app: AppHandle) {
    match signal().await {
        Ok(()) => app.exit(0),
        Err(error) => tracing::error!(%error, "signals cannot be caught"),
    }
}

#[cfg(unix)]
async fn signal() -> io::Result<()> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    tokio::select! {
        _ = terminate.recv() => Ok(()),
        _ = interrupt.recv() => Ok(()),
    }
}

#[cfg(not(unix))]
async fn signal() -> io::Result<()> {
    tokio::signal::ctrl_c().await
}
