//! Takes a request in: checks it, scrubs it, finds its chat and node, and stores it.

use serde_json::Value;
use skerry_protocol::{
    Ask, ChatId, ChatKind, ErrorCode, Input, MAX_MESSAGE_BYTES, MessageBody, MessageId, Mode, Place, Problem,
    Reply, ToolCall,
};
use skerry_scrub::Scrubber;
use skerry_store::{NewMessage, NodeId, NodeRecord, Sources};

use super::answer;
use crate::{Assistant, Audience, Caller, Nodes, tools, words::clipped};

const LONGEST_TITLE: usize = 60;
const LONGEST_LABEL: usize = 200;

pub(super) struct Begun {
    pub chat: Option<ChatId>,
    pub message: Option<MessageId>,
    pub node: NodeId,
    /// As the caller had them.
    pub nodes: Nodes,
    pub mode: Mode,
    pub sources: Sources,
    /// Never `Again`.
    pub input: Input,
}

pub(crate) fn check_length(text: &str) -> Reply<()> {
    if text.len() <= MAX_MESSAGE_BYTES {
        return Ok(());
    }
    Err(Problem::new(
        ErrorCode::Limit,
        format!("A message can be {} KiB at most. Send a shorter one.", MAX_MESSAGE_BYTES / 1024),
    ))
}

pub(super) async fn begin(assistant: &Assistant, caller: Caller, ask: Ask) -> Reply<Begun> {
    match &ask.input {
        Input::Text { text } | Input::Answer { text, .. } => assistant.models.recall_secrets_for(text).await,
        Input::Call { call } => assistant.models.recall_secrets_for(&call.args.to_string()).await,
        Input::Again => {}
    }
    let (store, nodes) = (&assistant.store, assistant.nodes_for(&Audience::LOCAL.serving(caller))?);
    assistant.turns.check_room(caller)?;
    if let (Some(token), Place::Chat { chat }) = (caller.token(), &ask.place) {
        store.check_chat_of(chat, token)?;
    }
    let mode = mode_for(assistant, &ask)?;
    let again = ask.input == Input::Again;
    let mut sources = Sources::default();
    let (text, input) = match ask.input {
        Input::Text { text } => typed(&assistant.scrubber, &text)?,
        Input::Call { call } => clicked(&assistant.scrubber, call)?,
        Input::Answer { text, pointed } => {
            sources = answer::sources(store, &nodes, &ask.place, pointed.as_ref())?;
            let (text, _) = typed(&assistant.scrubber, &text)?;
            (text.clone(), Input::Answer { text, pointed })
        }
        Input::Again => last_request(assistant, &ask.place, &mut sources)?,
    };
    let node = node_for(assistant, &nodes, &ask.place, ask.node.as_deref(), &input)?;
    sources.add(&sources_of(&input, &nodes, node));
    let for_model = match &input {
        Input::Answer { text, pointed } => answer::for_model(text, pointed.as_ref()),
        _ => None,
    };
    let title = title_of(&text);
    let new = NewMessage {
        body: MessageBody::User { text, input: input.clone(), again },
        for_model,
        sources: sources.clone(),
    };

    let (chat, message) = match ask.place {
        Place::Nowhere => {
            return Ok(Begun {
                chat: None,
                message: None,
                node: node.id.clone(),
                nodes,
                mode,
                sources,
                input,
            });
        }
        Place::NewChat => {
            // The owner's list holds tokens' chats too.
            let token = caller.token().map(|id| assistant.tokens.get(id)).transpose()?;
            let title = token.map_or(title.clone(), |token| format!("{}: {title}", token.name));
            store.begin_chat(&title, &node.id, &new)?
        }
        Place::NewTemporaryChat if caller.token().is_some() => {
            return Err(Problem::new(
                ErrorCode::Closed,
                "Only the owner has temporary chats. Start a usual one.",
            ));
        }
        Place::NewTemporaryChat => store.begin_temporary_chat(&title, &node.id, &new)?,
        Place::Chat { chat } => {
            assistant.turns.make_way(&chat).await;
            let message = store.begin_turn(&chat, &new)?;
            (chat, message)
        }
    };
    // A token's chat that the owner writes in is the owner's from then on.
    store.give_chat(&chat, caller.token())?;
    let id = message.id;
    if ask.mode.is_some() {
        store.set_chat_mode(&chat, mode)?;
    }
    assistant.announce(&chat);
    // The owner sees their own request whole, even if its category turns out to be closed.
    assistant.screen.show(&nodes, &chat, message, &Sources::default());
    Ok(Begun { chat: Some(chat), message: Some(id), node: node.id.clone(), nodes, mode, sources, input })
}

pub(crate) fn title_of(text: &str) -> String {
    clipped(&text.split_whitespace().take(LONGEST_TITLE).collect::<Vec<_>>().join(" "), LONGEST_TITLE)
}

pub(super) fn scrubbed(scrubber: &Scrubber, call: ToolCall) -> ToolCall {
    ToolCall::new(&scrubber.secrets(&call.tool), scrubbed_json(scrubber, call.args))
}

/// Scrubs every string, wherever it is nested.
pub(crate) fn scrubbed_json(scrubber: &Scrubber, value: Value) -> Value {
    match value {
        Value::String(text) => scrubber.secrets(&text).into(),
        Value::Array(items) => items.into_iter().map(|item| scrubbed_json(scrubber, item)).collect(),
        Value::Object(fields) => fields
            .into_iter()
            .map(|(name, field)| (scrubber.secrets(&name).into_owned(), scrubbed_json(scrubber, field)))
            .collect(),
        Value::Null | Value::Bool(_) | Value::Number(_) => value,
    }
}

pub(super) fn typed(scrubber: &Scrubber, text: &str) -> Reply<(String, Input)> {
    check_length(text)?;
    let text = scrubber.secrets(text.trim()).into_owned();
    if text.is_empty() {
        return Err(Problem::new(ErrorCode::Invalid, "The message is empty. Try \"disk space\"."));
    }
    Ok((text.clone(), Input::Text { text }))
}

/// A button's call, with the words that stand for it in the chat. Arguments that the tool does
/// not take are left out of both, and the gate refuses the call when it meets their names.
fn clicked(scrubber: &Scrubber, call: ToolCall) -> Reply<(String, Input)> {
    check_length(&format!("{}{}", call.tool, call.args))?;
    let mut call = scrubbed(scrubber, call);
    let tool = tools::find(&call.tool);
    let mut words = vec![tool.map_or(call.tool.clone(), |tool| tool.about.title.to_owned())];
    for (name, value) in call.args.as_object_mut().into_iter().flatten() {
        if !tool.is_some_and(|tool| tool.schema().takes(name)) {
            *value = Value::Null;
        } else if name != "node" {
            words.extend(value.as_str().map(str::to_owned));
        }
    }
    Ok((clipped(&words.join(" "), LONGEST_LABEL), Input::Call { call }))
}

fn last_request(assistant: &Assistant, place: &Place, sources: &mut Sources) -> Reply<(String, Input)> {
    if let Place::Chat { chat } = place
        && let Some(last) = assistant.store.last_request(chat)?
        && let MessageBody::User { text, input, .. } = last.message.body
    {
        *sources = last.sources;
        return Ok((text, input));
    }
    Err(Problem::new(ErrorCode::Invalid, "There is no earlier request to repeat. Type one."))
}

pub(super) fn mode_for(assistant: &Assistant, ask: &Ask) -> Reply<Mode> {
    let (Place::Chat { chat }, None) = (&ask.place, ask.mode) else {
        return Ok(ask.mode.unwrap_or_default());
    };
    Ok(match assistant.store.chat(chat)?.kind {
        ChatKind::Native { mode, .. } => mode,
        ChatKind::Terminal { .. } => Mode::default(),
    })
}

pub(super) fn node_for<'a>(
    assistant: &Assistant,
    nodes: &'a Nodes,
    place: &Place,
    named: Option<&str>,
    input: &Input,
) -> Reply<&'a NodeRecord> {
    let (Place::Chat { chat }, None) = (place, named) else { return nodes.choose(named) };
    match assistant.store.chat(chat)?.node {
        Some(own) => nodes.choose(Some(&own)),
        // Never the current node instead: "restart lnd" here was meant for the one that is gone.
        None => called_node(input, nodes).ok_or_else(|| {
            Problem::new(
                ErrorCode::NotFound,
                "This chat's node has been removed, or is not added here yet. Start a new chat.",
            )
        }),
    }
}

fn called_node<'a>(input: &Input, nodes: &'a Nodes) -> Option<&'a NodeRecord> {
    let Input::Call { call } = input else { return None };
    nodes.named(call.args["node"].as_str()?)
}

/// A button's arguments came from a card, so they carry its category; typed words are the owner's own.
fn sources_of(input: &Input, nodes: &Nodes, node: &NodeRecord) -> Sources {
    let Input::Call { call } = input else { return Sources::default() };
    let category = tools::find(&call.tool).and_then(|tool| tool.category());
    category
        .map(|category| Sources::of(&called_node(input, nodes).unwrap_or(node).id, category))
        .unwrap_or_default()
}
