//! Carries the core's updates and effects to the windows.
//!
//! Tauri's events reach every window that listens, so none is used. The channels go to `chat` and
//! `quick`, and carry only what those windows could ask for anyway.

use parking_lot::Mutex;
use skerry_core::{Core, Effect};
use skerry_protocol::{MediaKind, SettingsPage, Update, View};
use tauri::{AppHandle, Manager, async_runtime::spawn, ipc::Channel};
use tokio::sync::broadcast::{Receiver, error::RecvError};

use crate::{
    errand::Errand,
    folder_picker,
    links::Links,
    theme,
    windows::{chat, quick, settings::Inbox},
};

#[derive(Default)]
pub struct Subscribers {
    pub chat: Subscriber,
    pub quick: Subscriber,
}

/// A window's channel. A reloaded page brings a new one.
#[derive(Default)]
pub struct Subscriber(Mutex<Option<Channel<Update>>>);

impl Subscriber {
    pub fn replace(&self, channel: Channel<Update>) {
        *self.0.lock() = Some(channel);
    }

    pub fn send(&self, update: Update) {
        let channel = self.0.lock().clone();
        if let Some(Err(error)) = channel.map(|channel| channel.send(update)) {
            tracing::debug!(%error, "a window missed an update");
        }
    }
}

pub fn start(app: &AppHandle, core: &Core) {
    spawn(relay_updates(app.clone(), core.updates()));
    spawn(perform_effects(app.clone(), core.effects()));
}

async fn relay_updates(app: AppHandle, mut updates: Receiver<Update>) {
    loop {
        let update = match updates.recv().await {
            Ok(update) => update,
            Err(RecvError::Lagged(_)) => Update::Refresh,
            Err(RecvError::Closed) => return,
        };
        if matches!(
            update,
            Update::Overview
                | Update::Watch
                | Update::Refresh
                | Update::Music
                | Update::Model
                | Update::SkillRuns
                | Update::Documents
        ) {
            app.state::<Inbox>().post(None);
            theme::follow_choice(&app).await;
        }
        if update == Update::Purchases {
            app.state::<Inbox>().post(None);
        }
        if matches!(update, Update::Navigate { view } if view != View::Settings) && quick::has_focus(&app) {
            chat::raise(&app);
        }
        if matches!(&update, Update::Play { items } if items.iter().any(|item| item.kind == MediaKind::Film))
        {
            chat::raise(&app);
        }
        let subscribers = app.state::<Subscribers>();
        if concerns_a_conversation(&update) {
            subscribers.quick.send(update.clone());
        }
        subscribers.chat.send(update);
    }
}

/// The rest is for views that only the main window has, and must not be acted on twice.
fn concerns_a_conversation(update: &Update) -> bool {
    use Update::*;
    matches!(
        update,
        Turn { .. } | Message { .. } | Chat { .. } | ChatDeleted { .. } | Overview | Refresh | Model
    )
}

async fn perform_effects(app: AppHandle, mut effects: Receiver<Effect>) {
    let mut links = Links::default();
    loop {
        match effects.recv().await {
            Ok(Effect::OpenLink(url)) => links.open(&url),
            Ok(Effect::ChooseSaveFolder { media, file_name }) => {
                spawn(folder_picker::save_media(app.clone(), media, file_name));
            }
            Ok(Effect::OpenPurchases) => Errand::Settings(Some(SettingsPage::Purchases)).start(&app),
            Ok(Effect::OpenTerminal) => Errand::Terminal.start(&app),
            Ok(Effect::OpenQuickAsk) => Errand::QuickAsk.start(&app),
            Ok(Effect::OpenSettings) => Errand::Settings(None).start(&app),
            // `watching` shows them, beside the other notifications.
            Ok(Effect::SkillRunEnded { .. } | Effect::BackupFailed(_)) => {}
            Err(RecvError::Lagged(missed)) => tracing::warn!(missed, "effects came too fast"),
            Err(RecvError::Closed) => return,
        }
    }
}
