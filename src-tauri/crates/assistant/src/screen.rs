//! The way out to the owner's windows.

use parking_lot::Mutex;
use skerry_protocol::{ChatId, MediaRef, Message, MessageBody, PlayerOrder, Problem, Update};
use skerry_store::Sources;
use tokio::sync::broadcast;
use url::Url;

use crate::Nodes;

/// A window that falls further behind than this reads everything again.
const UPDATE_BACKLOG: usize = 1024;
const EFFECT_BACKLOG: usize = 8;

/// What only the desktop shell can do.
#[derive(Debug, Clone, PartialEq)]
pub enum Effect {
    /// The owner has confirmed the address, or the core built it on a node's own host.
    OpenLink(Url),
    /// Its answer goes to `Core::save_into`.
    ChooseSaveFolder {
        media: MediaRef,
        file_name: String,
    },
    /// To be notified.
    BackupFailed(Problem),
    OpenPurchases,
    OpenQuickAsk,
    OpenSettings,
    OpenTerminal,
    /// To be notified, unless the owner is looking. `was_left` if its dialog had been closed.
    SkillRunEnded {
        run: ChatId,
        title: String,
        was_left: bool,
    },
}

pub struct Screen {
    /// False when the command line hosts the core.
    pub has_windows: bool,
    pub updates: broadcast::Sender<Update>,
    pub effects: broadcast::Sender<Effect>,
    /// What the player last said that it could do.
    pub player_orders: Mutex<Vec<PlayerOrder>>,
}

impl Screen {
    pub fn new(has_windows: bool) -> Self {
        let backlog = if has_windows { UPDATE_BACKLOG } else { 1 };
        Self {
            has_windows,
            updates: broadcast::Sender::new(backlog),
            effects: broadcast::Sender::new(EFFECT_BACKLOG),
            player_orders: Mutex::default(),
        }
    }

    /// Nobody may be listening, which is no fault.
    pub fn update(&self, update: Update) {
        let _ = self.updates.send(update);
    }

    pub fn effect(&self, effect: Effect) {
        let _ = self.effects.send(effect);
    }

    /// The message, or a stand-in for it while any of its sources is closed.
    pub fn view_of(nodes: &Nodes, message: Message, sources: &Sources) -> Message {
        let categories = nodes.closed_to_screen(sources);
        if categories.is_empty() {
            message
        } else {
            Message { body: MessageBody::Withheld { categories }, ..message }
        }
    }

    pub(crate) fn show(&self, nodes: &Nodes, chat: &ChatId, message: Message, sources: &Sources) {
        self.update(Update::Message { chat: chat.clone(), message: Self::view_of(nodes, message, sources) });
    }
}
