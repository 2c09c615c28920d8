//! `chats ...`

use serde_json::json;
use skerry_protocol::{
    Chat, ChatChange, ChatChangeKind, ChatId, ErrorCode, Everyday, ExportFormat, Manage, Problem, Reply,
};

use super::Context;
use crate::{
    args::ChatsCommand,
    readable::{Ink, Line, local_time},
};

const HEADER: &[&str] = &["ID", "ACTIVE", "NODE", "TITLE"];

pub async fn run(context: &Context<'_>, command: ChatsCommand) -> Reply<()> {
    let Context { core, out, .. } = context;
    match command {
        ChatsCommand::List => {
            let is_wanted = node_filter(context).await?;
            let mut chats = core.chats(0, u32::MAX).await?;
            chats.retain(is_wanted);
            out.listing(&chats, HEADER, |chat| row(chat, None), "No chats yet. Start one with `skerry ask`.");
        }
        ChatsCommand::Search { text } => {
            let is_wanted = node_filter(context).await?;
            let mut hits = core.search_chats(text.join(" ")).await?;
            hits.retain(|hit| is_wanted(&hit.chat));
            out.listing(
                &hits,
                HEADER,
                |hit| row(&hit.chat, hit.snippet.as_deref()),
                "No chat has those words.",
            );
        }
        ChatsCommand::Export { id } if out.json => {
            out.json_text(&core.export_chat(id, ExportFormat::Json).await?)
        }
        ChatsCommand::Export { id } => out.text(&core.export_chat(id, ExportFormat::Markdown).await?),
        ChatsCommand::Rename { id, title } => {
            core.rename_chat(id.clone(), title.join(" ")).await?;
            report(context, id, "Renamed to").await?;
        }
        ChatsCommand::Delete { id } => {
            core.delete_chat(id.clone()).await?;
            let undo = format!("Deleted. For 30 days, `skerry chats restore {id}` brings it back.");
            out.sentence(&json!({ "id": id }), &undo);
        }
        ChatsCommand::Restore { id: Some(id) } => {
            let changes = core.chat_changes().await?;
            let Some(latest) = changes.iter().find(|change| change.chat == id) else {
                let message = "That chat has no deletion or rename to undo. `skerry chats restore` lists those that do.";
                return Err(Problem::new(ErrorCode::NotFound, message));
            };
            core.undo_chat_change(id.clone(), latest.change).await?;
            report(context, id, "Restored").await?;
        }
        ChatsCommand::Restore { id: None } => list_changes(context).await?,
    }
    Ok(())
}

/// Without `--node`, every chat is wanted.
async fn node_filter(context: &Context<'_>) -> Reply<impl Fn(&Chat) -> bool> {
    let name = match &context.node {
        Some(name) => Some(context.find_node(Some(name)).await?.info.name),
        None => None,
    };
    Ok(move |chat: &Chat| name.is_none() || chat.node == name)
}

async fn report(context: &Context<'_>, id: ChatId, what: &str) -> Reply<()> {
    let chat = context.core.chat(id, None, 0).await?.chat;
    context.out.sentence(&chat, &format!("{what} \"{}\".", chat.title));
    Ok(())
}

async fn list_changes(context: &Context<'_>) -> Reply<()> {
    let changes = context.core.chat_changes().await?;
    let row = |change: &ChatChange| {
        let kind = match change.change {
            ChatChangeKind::Deleted => "deleted",
            ChatChangeKind::Renamed => "renamed",
        };
        [&change.chat.0, &local_time(change.at), kind, &change.title].map(Line::new).into()
    };
    let none = "No chat was deleted or renamed in the last 30 days.";
    context.out.listing(&changes, &["ID", "WHEN", "CHANGE", "TITLE BEFORE"], row, none);
    Ok(())
}

fn row(chat: &Chat, snippet: Option<&str>) -> Vec<Line> {
    vec![
        Line::new(&chat.id.0),
        Line::new(&local_time(chat.last_active)),
        Line::new(chat.node.as_deref().unwrap_or("(removed)")),
        Line::new(&chat.title),
        Line::inked(snippet.unwrap_or_default(), Ink::Dim),
    ]
}
