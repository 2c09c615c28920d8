//! The owner's answer to a model's question. A click sends words that a model or a node wrote, so
//! they never reach the instant path, which would run them as the owner's own, and they keep their sources.

use skerry_protocol::{ChatId, ErrorCode, MessageBody, MessageId, Place, Pointed, Problem, Question, Reply};
use skerry_store::{Sources, Store};

use super::as_data;
use crate::Nodes;

/// The question that ends the chat, or that came just before `request`.
pub(super) fn open_question(
    store: &Store,
    chat: &ChatId,
    request: Option<MessageId>,
) -> Reply<Option<(Question, Sources)>> {
    Ok(store.messages(chat, request, 1)?.pop().and_then(|stored| match stored.message.body {
        MessageBody::Question { question } => Some((question, stored.sources)),
        _ => None,
    }))
}

/// An item's name is content, so a model gets it as data.
pub(super) fn for_model(text: &str, pointed: Option<&Pointed>) -> Option<String> {
    pointed.map(|_| format!("I point at this:\n{}", as_data(text)))
}

pub(super) fn sources(
    store: &Store,
    nodes: &Nodes,
    place: &Place,
    pointed: Option<&Pointed>,
) -> Reply<Sources> {
    let gone = || Problem::new(ErrorCode::Invalid, "That question is no longer open. Type a new request.");
    let Place::Chat { chat } = place else { return Err(gone()) };
    let (_, mut sources) = open_question(store, chat, None)?.ok_or_else(gone)?;
    match pointed {
        Some(Pointed::Message { id }) => {
            // A skill's run has no screen of its own, so the item is in the chat that it was asked from.
            let origin = store.skill_run(chat)?.and_then(|run| run.asked_from.origin.chat);
            let shown = store.messages(origin.as_ref().unwrap_or(chat), Some(id.saturating_add(1)), 1)?.pop();
            sources.add(&shown.filter(|shown| shown.message.id == *id).ok_or_else(gone)?.sources);
        }
        Some(Pointed::Panel { node: Some(node), category }) => {
            sources.add(&Sources::of(&nodes.choose(Some(node))?.id, *category));
        }
        Some(Pointed::Panel { node: None, category }) => sources.add(&nodes.sources_in(*category)),
        None => {}
    }
    Ok(sources)
}
