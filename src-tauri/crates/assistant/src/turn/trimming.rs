//! Which earlier turns a model still gets. A server caches a prompt by its start, so dropping the
//! oldest turn each time would have it read the whole chat each time. Instead half goes at once, and
//! the chat keeps the place of that cut until it is full again.

use skerry_protocol::{ChatId, ChatKind, MessageId, Reply};
use skerry_store::Store;

use super::prompt::Exchange;

/// Bounds the work of building a prompt, however large the context.
const MOST_RECALLED: usize = 400;

#[derive(Default)]
pub(super) struct History {
    /// Oldest first, each with its message's id.
    pub exchanges: Vec<(MessageId, Exchange)>,
    /// Messages before this one are left out.
    pub cut: Option<MessageId>,
    /// The cut is not where the last turn left it.
    pub is_newly_cut: bool,
}

impl History {
    /// A cut that was made for another size of context does not hold.
    pub fn recall(store: &Store, chat: &ChatId, before: Option<MessageId>, context_size: u32) -> Reply<Self> {
        let cut = match store.chat(chat)?.kind {
            ChatKind::Native { context_limit, trimmed_before, .. } if context_limit == context_size => {
                trimmed_before
            }
            ChatKind::Native { .. } | ChatKind::Terminal { .. } => None,
        };
        let mut messages = store.messages(chat, before, MOST_RECALLED as u32)?;
        messages.retain(|stored| cut.is_none_or(|cut| stored.message.id >= cut));
        let halfway = (messages.len() == MOST_RECALLED).then(|| messages[MOST_RECALLED / 2].message.id);
        let exchanges =
            messages.into_iter().filter_map(|stored| Some((stored.message.id, Exchange::recalled(stored)?)));
        let mut history = Self { exchanges: exchanges.collect(), cut, is_newly_cut: false };
        halfway.into_iter().for_each(|id| history.cut_before(id));
        Ok(history)
    }

    /// Makes the exchanges that `is_sent` fit into `room` tokens.
    pub fn fit(&mut self, room: u32, is_sent: impl Fn(&Exchange) -> bool) {
        let sent = || self.exchanges.iter().filter(|(_, exchange)| is_sent(exchange));
        if sent().map(|(_, exchange)| exchange.tokens()).sum::<u32>() <= room {
            return;
        }
        let mut kept = 0;
        let first_too_many = sent().rev().find(|(_, exchange)| {
            kept += exchange.tokens();
            kept > room / 2
        });
        if let Some(&(id, _)) = first_too_many {
            self.cut_before(id + 1);
        }
    }

    /// The rest of the turn that `id` falls in goes too.
    fn cut_before(&mut self, id: MessageId) {
        let first_kept = self.exchanges.iter().position(|(at, exchange)| *at >= id && exchange.starts_turn());
        let dropped = self.exchanges.drain(..first_kept.unwrap_or(self.exchanges.len()));
        self.cut = dropped.map(|(at, _)| at + 1).chain([id]).max();
        self.is_newly_cut = true;
    }
}
