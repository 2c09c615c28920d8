//! `history` and `erase`

use clap::Subcommand;
use serde_json::json;
use skerry_protocol::{
    Binned, ChatId, Erasable, ErrorCode, Everyday, History, Manage, NoteId, Problem, PurchaseStage, Reply,
};

use super::Context;
use crate::{
    args::chat_id,
    readable::{Line, local_time, table_with_header},
};

#[derive(Subcommand)]
#[command(defer = true)]
pub enum HistoryCommand {
    /// Move a chat to the bin once it has been unused for this long
    Keep {
        /// A number of days, or `forever`
        #[arg(value_name = "DAYS", value_parser = days)]
        days: Days,
    },
}

#[derive(Clone)]
pub struct Days(Option<u32>);

#[derive(Subcommand)]
#[command(defer = true)]
pub enum EraseCommand {
    /// A chat, with its part of the search index and the privacy record
    Chat {
        #[arg(value_parser = chat_id)]
        id: ChatId,
    },
    /// A note and its earlier versions
    Note {
        /// From `skerry call notes_search` or `skerry history`
        number: NoteId,
    },
    /// A playlist and its earlier versions
    Playlist { name: String },
    /// A file that you bought
    Purchase { file_name: String },
    /// All that is in the bin, with earlier versions, former titles and snapshots
    Bin,
}

pub async fn run(context: &Context<'_>, command: Option<HistoryCommand>) -> Reply<()> {
    if let Some(HistoryCommand::Keep { days: Days(days) }) = command {
        context.expect_confirmation();
        context.core.set_retention(days).await?;
    }
    let history = context.core.history(u32::MAX).await?;
    context.out.result(&history, || describe(&history));
    Ok(())
}

pub async fn erase(context: &Context<'_>, command: EraseCommand) -> Reply<()> {
    let item = match command {
        EraseCommand::Chat { id } => Erasable::Chat(id),
        EraseCommand::Note { number } => Erasable::Note(number),
        EraseCommand::Playlist { name } => playlist_called(context, &name).await?,
        EraseCommand::Purchase { file_name } => purchase_called(context, &file_name).await?,
        EraseCommand::Bin => return empty_bin(context).await,
    };
    context.expect_confirmation();
    context.core.erase(item.clone()).await?;
    context.out.sentence(&item, &format!("The {} is gone for good.", item.noun()));
    Ok(())
}

async fn empty_bin(context: &Context<'_>) -> Reply<()> {
    let History { in_bin, as_of, .. } = context.core.history(0).await?;
    context.expect_confirmation();
    context.core.empty_bin(as_of).await?;
    context.out.sentence(&json!({ "erased": in_bin }), "The bin is empty.");
    Ok(())
}

async fn playlist_called(context: &Context<'_>, name: &str) -> Reply<Erasable> {
    let deleted = context.core.playlist_versions().await?.into_iter().filter(|version| version.deleted);
    let all = context.core.playlists().await?.into_iter().chain(deleted.map(|version| version.playlist));
    let mut ids: Vec<_> =
        all.filter(|playlist| playlist.is_named(name)).map(|playlist| playlist.id).collect();
    ids.dedup();
    only_one(ids.into_iter().map(Erasable::Playlist).collect(), name, "`skerry playlist list`")
}

async fn purchase_called(context: &Context<'_>, name: &str) -> Reply<Erasable> {
    let mut all = context.core.purchases().await?.purchases;
    all.retain(|purchase| purchase.stage == PurchaseStage::Owned && purchase.offer.file_name == name);
    only_one(
        all.iter().map(|purchase| Erasable::Purchase(purchase.id)).collect(),
        name,
        "Settings, Purchases",
    )
}

/// It never guesses between namesakes, since a wrong guess cannot be undone.
fn only_one(mut found: Vec<Erasable>, name: &str, listing: &str) -> Reply<Erasable> {
    match (found.pop(), found.is_empty()) {
        (Some(item), true) => Ok(item),
        (Some(_), false) => Err(Problem::new(
            ErrorCode::Invalid,
            format!(
                "More than one is called {name:?}, so nothing was deleted. Choose it in Settings, which lists \
                 a playlist once it is in the bin."
            ),
        )),
        (None, _) => {
            Err(Problem::new(ErrorCode::NotFound, format!("Nothing is called {name:?}. See {listing}.")))
        }
    }
}

fn describe(History { keep_days, bin, .. }: &History) -> Vec<Line> {
    let kept = Line::new(&match keep_days {
        None => "Chats are kept forever.".to_owned(),
        Some(1) => "A chat goes to the bin after a day unused.".to_owned(),
        Some(days) => format!("A chat goes to the bin after {days} days unused."),
    });
    let bin = match bin.is_empty() {
        true => vec![Line::new("The bin is empty.")],
        false => table_with_header(&["IN THE BIN", "ID", "SINCE", "TITLE"], bin.iter().map(row)),
    };
    [kept].into_iter().chain(bin).collect()
}

fn row(Binned { item, title, deleted_at, .. }: &Binned) -> Vec<Line> {
    let id = match item {
        Erasable::Chat(chat) => chat.to_string(),
        Erasable::Note(number) => number.to_string(),
        Erasable::Playlist(_) | Erasable::Purchase(_) => String::new(),
    };
    [item.noun(), &id, &local_time(*deleted_at), title.as_deref().unwrap_or("(closed)")].map(Line::new).into()
}

fn days(text: &str) -> Result<Days, &'static str> {
    match text {
        "forever" => Ok(Days(None)),
        _ => text.parse().map(|days| Days(Some(days))).map_err(|_| "give a number of days, or `forever`"),
    }
}
