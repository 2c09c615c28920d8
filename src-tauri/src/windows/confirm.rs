//! The confirmation window, which exists exactly while a question waits.
//!
//! One task makes and destroys it, and waits for each window to be gone before it makes the next,
//! so a question that follows hard on another can neither be lost nor inherit its focus.

use skerry_core::Core;
use skerry_protocol::Confirmation;
use tauri::{AppHandle, Manager, WebviewWindow, WindowEvent};
use tokio::sync::{Notify, watch};

use super::{Kind, on_main_thread, raise};

static DESTROYED: Notify = Notify::const_new();

pub async fn follow_queue(app: AppHandle) {
    let core = app.state::<Core>();
    let mut queue = core.confirmations();
    while queue.wait_for(|questions| !questions.is_empty()).await.is_ok() {
        if let Err(error) = show_until_empty(&app, &mut queue).await {
            tracing::error!(%error, "the confirmation window failed, which means no");
            core.confirm_window().closed();
            if queue.changed().await.is_err() {
                return;
            }
        }
    }
}

pub(super) fn on_event(app: &AppHandle, event: &WindowEvent) {
    let questions = app.state::<Core>().confirm_window();
    match event {
        WindowEvent::Focused(focused) => questions.set_focused(*focused),
        WindowEvent::CloseRequested { api, .. } => {
            // The next question, if there is one, takes the window over.
            api.prevent_close();
            questions.closed();
        }
        WindowEvent::Destroyed => {
            questions.set_focused(false);
            DESTROYED.notify_one();
        }
        _ => {}
    }
}

async fn show_until_empty(
    app: &AppHandle,
    queue: &mut watch::Receiver<Vec<Confirmation>>,
) -> tauri::Result<()> {
    let first_id = |questions: &Vec<Confirmation>| questions.first().map(|question| question.id.clone());
    let mut shown = first_id(&queue.borrow());
    let window = on_main_thread(app, build).await?;
    while shown.is_some() {
        shown = queue.wait_for(|now| first_id(now) != shown).await.ok().and_then(|now| first_id(&now));
        if shown.is_some() {
            // If this fails, the question only waits for the owner to click the window.
            let _ = raise(&window);
        }
    }
    window.destroy()?;
    DESTROYED.notified().await;
    Ok(())
}

fn build(app: &AppHandle) -> tauri::Result<WebviewWindow> {
    let window = Kind::Confirm.build(app, "", |window| {
        window
            .title("Skerry: confirm")
            .inner_size(520.0, 560.0)
            .resizable(false)
            .minimizable(false)
            .maximizable(false)
            .always_on_top(true)
            .center()
    })?;
    // A window manager gives a new window no focus while the owner works in another program.
    window.set_focus()?;
    Ok(window)
}
