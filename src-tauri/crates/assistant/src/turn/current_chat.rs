//! The chat on whose behalf a task works. What a turn leaves in the privacy record and the activity log
//! is filed under it, however deep in a model or a tool that happens.

use skerry_protocol::ChatId;

tokio::task_local! {
    static CHAT: Option<ChatId>;
}

/// `None` outside a turn, in a task that a turn spawned, and in a turn that keeps no history.
pub(crate) fn current_chat() -> Option<ChatId> {
    CHAT.try_with(Clone::clone).ok().flatten()
}

pub(super) fn within<T>(chat: Option<ChatId>, work: impl Future<Output = T>) -> impl Future<Output = T> {
    CHAT.scope(chat, work)
}
