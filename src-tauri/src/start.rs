//! Puts an open core to work: its state, the chat window and the tasks that last until exit.

use std::io;

use skerry_core::Core;
use skerry_protocol::Reply;
use skerry_server::Desktop;
use tauri::{
    AppHandle, Manager,
    async_runtime::{block_on, spawn},
};

use crate::{
    relay::{self, Subscriber},
    theme,
    windows::{self, DeadEnd, chat, confirm, settings::Inbox},
};

/// Call it on the main thread.
pub fn start(app: &AppHandle, core: Core, desktop: Desktop) -> Reply<()> {
    core.start_log();
    app.manage(core.clone());
    app.manage(block_on(theme::Applied::from_core(&core)));
    app.manage(DeadEnd::reserve().map_err(|error| windows::problem(error.into()))?);
    app.manage(Subscriber::default());
    app.manage(Inbox::default());
    spawn(quit_on_signal(app.clone()));

    // First, because the web process starts up beside everything that follows.
    chat::open(app).map_err(windows::problem)?;

    relay::start(app, &core);
    core.host_terminals(crate::programs::computer(app));
    spawn(confirm::follow_queue(app.clone()));
    spawn(core.clone().run_background());
    let app = app.clone();
    spawn(async move {
        if let Err(problem) = desktop.serve(core, move || chat::raise(&app)).await {
            tracing::error!("{problem}");
        }
    });
    Ok(())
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
