use serde_json::json;
use skerry_protocol::{CardBody, Category, Icon, Item, MediaKind, Playable};

use super::MOST_SHOWN;
use crate::{
    tools::{About, Context, Found, Group, Serves, Tool, ToolError},
    words::{counted, echoed},
};

const ABOUT: About = About {
    name: "collections_list",
    title: "List the collections",
    description: "List the folders of documents and the playlists, or with a name what a playlist holds.",
    categories: &[Category::Files, Category::Media],
    groups: &[Group::Collections],
    serves: Serves::AnyNode,
    paged: true,
    example: "list my collections",
    phrasings: PHRASINGS,
};

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Args {
    name: Option<String>,
}

pub fn tool() -> Tool {
    Tool::read(ABOUT, run)
}

async fn run(cx: Context, Args { name }: Args) -> Result<Found, ToolError> {
    let Some(name) = name else { return all(&cx).await };
    if !cx.playlists()?.iter().any(|playlist| playlist.is_named(&name)) {
        let name = echoed(&name);
        return Err(ToolError::Invalid(format!(
            "No playlist is called {name}. For a folder, use files_list."
        )));
    }
    let items = cx.playlist_to_tell(&name).await?;
    let row = |item: Playable| Item {
        icon: Some(if item.kind == MediaKind::Song { Icon::Track } else { Icon::File }),
        title: item.title,
        detail: item.artist,
        ..Item::default()
    };
    let sentence = format!("The playlist {} holds {}.", echoed(&name), counted(items.len() as u64, "item"));
    Ok(listing(&cx, sentence, &name, items.into_iter().map(row).collect()))
}

/// Of whichever of the two categories is open.
async fn all(cx: &Context) -> Result<Found, ToolError> {
    let (mut rows, mut counts) = (Vec::new(), Vec::new());
    let (files, media) = (cx.open(Category::Files), cx.open(Category::Media));
    if files.is_ok() {
        cx.freshen_documents().await?;
        let places = cx.document_places().await?;
        counts.push(format!("{} of documents on {}", counted(places.len() as u64, "folder"), cx.place()));
        rows.extend(places.into_iter().map(|place| Item {
            icon: Some(Icon::Folder),
            value: Some(counted(place.documents.into(), "document")),
            actions: vec![cx.action("Open", "files_list", json!({ "folder": place.folder }))],
            title: place.folder,
            detail: place.problem,
            ..Item::default()
        }));
    }
    if media.is_ok() {
        let playlists = cx.playlists()?;
        counts.push(counted(playlists.len() as u64, "playlist"));
        rows.extend(playlists.into_iter().map(|playlist| Item {
            icon: Some(Icon::Album),
            value: Some(counted(playlist.length.into(), "item")),
            actions: vec![cx.action("Open", ABOUT.name, json!({ "name": playlist.name }))],
            title: playlist.name,
            ..Item::default()
        }));
    }
    media.or(files)?;
    Ok(listing(cx, format!("You have {}.", counts.join(", and ")), "Collections", rows))
}

fn listing(cx: &Context, sentence: String, title: &str, mut items: Vec<Item>) -> Found {
    let record = |item: &Item| {
        let about: Vec<_> = item.value.iter().chain(&item.detail).map(|text| format!(" ({text})")).collect();
        format!("{}{}", item.title, about.concat())
    };
    let (records, more) = (items.iter().map(record).collect(), items.len().saturating_sub(MOST_SHOWN) as u32);
    items.truncate(MOST_SHOWN);
    let card = (!items.is_empty()).then(|| cx.card(title, CardBody::List { items, more }, Vec::new()));
    Found { sentence, card, records, show: None }
}

const PHRASINGS: &str = r"
offer: list my collections
topic: collections
any: collections|playlists ~ saved|have|there|made
(what is (in|on|inside)|<show> what is (in|on)) {name:words-<not_a_name>} playlist
";
