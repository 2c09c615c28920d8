use skerry_protocol::{CardBody, Category, Item, MusicPage, MusicQuery};

use super::rows;
use crate::{
    tools::{About, Context, Found, Serves, Tool, ToolError},
    words::{clipped, counted, listed, quoted},
};

const ABOUT: About = About {
    name: "media_search",
    title: "Search music for",
    description: "List or search the owner's music.",
    categories: &[Category::Media],
    serves: Serves::AnyNode,
    paged: true,
    example: "show my albums",
    phrasings: include_str!("search.phrasings"),
};

const MOST_SHOWN: u32 = 100;
/// Of artists and of albums, when songs are shown too.
const MOST_SHOWN_BESIDE: u32 = 5;

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Args {
    kind: Option<Kind>,
    query: Option<String>,
}

#[derive(Clone, Copy, PartialEq, serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Kind {
    Song,
    Album,
    Artist,
}

#[derive(Default)]
struct Results {
    items: Vec<Item>,
    records: Vec<String>,
    tallies: Vec<String>,
    total: u32,
}

pub fn tool() -> Tool {
    Tool::read(ABOUT, run)
}

async fn run(cx: Context, Args { kind, query }: Args) -> Result<Found, ToolError> {
    let is_whole = cx.freshen_music().await?;
    let text = query.unwrap_or_default().trim().to_owned();
    let kind = kind.or(text.is_empty().then_some(Kind::Album));
    let asked = |wanted| {
        let limit = if kind.is_some() || wanted == Kind::Song { MOST_SHOWN } else { MOST_SHOWN_BESIDE };
        kind.is_none_or(|kind| kind == wanted).then(|| MusicQuery {
            node: None,
            text: text.clone(),
            offset: 0,
            limit,
        })
    };
    let mut results = Results::default();
    if let Some(query) = asked(Kind::Artist) {
        results.add("artist", cx.music(move |music| music.artists(&query)).await?, |artist| {
            rows::artist(&cx, artist)
        });
    }
    if let Some(query) = asked(Kind::Album) {
        results.add("album", cx.music(move |music| music.albums(&query, None)).await?, |album| {
            rows::album(&cx, album)
        });
    }
    if let Some(query) = asked(Kind::Song) {
        results.add("song", cx.music(move |music| music.tracks(&query, None)).await?, rows::track);
    }

    let Results { items, records, tallies, total } = results;
    let matching =
        if text.is_empty() { String::new() } else { format!(" matching {}", quoted(&clipped(&text, 80))) };
    let found = if items.is_empty() { "no music".to_owned() } else { listed(&tallies, tallies.len()) };
    let remark = match cx.music_problem().await? {
        Some(problem) => format!(" Some music is out of reach. {problem}"),
        None if !is_whole => " The music is still being indexed, so there may be more.".to_owned(),
        None if total == 0 && text.is_empty() && !cx.is_archipelago() => {
            " Add a folder under Settings > Folders, or run `skerry music scan FOLDER`.".to_owned()
        }
        None => String::new(),
    };
    let more = total.saturating_sub(items.len() as u32);
    Ok(Found {
        sentence: format!("Found {found}{matching} on {}.{remark}", cx.place()),
        card: (!items.is_empty())
            .then(|| cx.card(format!("Music{matching}"), CardBody::List { items, more }, Vec::new())),
        records,
        show: None,
    })
}

impl Results {
    fn add<T>(&mut self, noun: &str, page: MusicPage<T>, row: impl Fn(T) -> Item) {
        self.total += page.total;
        self.tallies.extend((page.total > 0).then(|| counted(page.total.into(), noun)));
        for item in page.items.into_iter().map(row) {
            self.records.push(rows::record(noun, &item));
            self.items.push(item);
        }
    }
}
