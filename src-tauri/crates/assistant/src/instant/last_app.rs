//! What "it" means: the app that this chat last dealt with.

use skerry_protocol::{Category, ChatId, MessageBody, Outcome, Reply};
use skerry_store::NodeRecord;

use crate::{Assistant, Audience, Nodes};

const MOST_RECALLED: u32 = 24;

/// The app's name and its node, while what was said of it is still open.
///
/// For a write it must be the very last thing dealt with: after "is the wifi on?", "turn it off"
/// is not about an app.
pub(super) fn find<'a>(
    assistant: &Assistant,
    nodes: &'a Nodes,
    chat: Option<&ChatId>,
    for_a_write: bool,
) -> Reply<Option<(String, &'a NodeRecord)>> {
    let Some(chat) = chat else { return Ok(None) };
    let messages = assistant.store.messages(chat, None, MOST_RECALLED)?;
    // The first request met is the one being answered.
    let mut requests = 0;
    for stored in messages.iter().rev() {
        let (call, outcome, card) = match &stored.message.body {
            MessageBody::Tool { call, outcome, card, .. } => (call, outcome, card),
            MessageBody::User { again, .. } => {
                requests += u32::from(!again);
                continue;
            }
            _ => continue,
        };
        let app = call.args["app"].as_str();
        if app.is_none() && !for_a_write {
            continue;
        }
        let is_usable = *outcome != Some(Outcome::Invalid)
            && (requests <= 1 || !for_a_write)
            && nodes.first_closed(&stored.sources, &Audience::LOCAL).is_none();
        let node = match call.args["node"].as_str().or(card.as_ref().and_then(|card| card.node.as_deref())) {
            Some(name) => nodes.named(name),
            None => {
                stored.sources.iter().find(|&(_, c)| c == Category::Apps).and_then(|(id, _)| nodes.get(id))
            }
        };
        let node = node.filter(|node| is_usable && Audience::LOCAL.sees(node, Category::Apps));
        return Ok(app.map(str::to_owned).zip(node));
    }
    Ok(None)
}
