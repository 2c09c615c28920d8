use skerry_protocol::{CardBody, Category, ContentOrigin, ContentQuery, Grid, MediaKind, MusicQuery};

use super::{results::Results, rows};
use crate::{
    tools::{About, Context, Found, Serves, Show, Tool, ToolError},
    words::{clipped, listed, quoted},
};

const ABOUT: About = About {
    name: "media_search",
    title: "Search media for",
    description: "List or search the owner's films, music and pictures, or what peers share.",
    categories: &[Category::Media],
    serves: Serves::AnyNode,
    paged: true,
    example: "show my films",
    phrasings: include_str!("search.phrasings"),
};

const MOST_SHOWN: u32 = 100;
/// Of artists and of albums, when songs are shown too.
const MOST_SHOWN_BESIDE: u32 = 5;

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Args {
    kind: Option<Kind>,
    query: Option<String>,
    source: Option<Source>,
}

#[derive(Clone, Copy, PartialEq, serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Kind {
    Film,
    Music,
    Song,
    Album,
    Artist,
    Podcast,
    Image,
    File,
}

#[derive(Clone, Copy, serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Source {
    Peers,
    Owned,
    Indeehub,
}

pub fn tool() -> Tool {
    Tool::read(ABOUT, run)
}

async fn run(cx: Context, Args { kind, query, source }: Args) -> Result<Found, ToolError> {
    let text = query.unwrap_or_default().trim().to_owned();
    let origin = source.map(Source::origin);
    let is_plain_listing = text.is_empty() && origin.is_none();
    let kind =
        if is_plain_listing && matches!(kind, None | Some(Kind::Music)) { Some(Kind::Album) } else { kind };
    let listed_kind = kind.map(Kind::listed_as);
    // The owner's own music is all in the index, so looking for it waits on no peer.
    let is_own_music = listed_kind == Some(MediaKind::Song) && origin.is_none();

    let mut results = Results::default();
    if is_own_music || kind.is_none() && origin.is_none() {
        add_music(&cx, &mut results, kind.filter(|&kind| kind != Kind::Music), &text).await?;
    } else if matches!(kind, None | Some(Kind::Podcast)) && origin != Some(ContentOrigin::Peer) {
        cx.freshen_music().await?;
    }
    let mut grid = kind.map_or(Grid::Songs, Kind::grid);
    if !is_own_music {
        let query = ContentQuery {
            kind: listed_kind,
            text: text.clone(),
            origin,
            limit: MOST_SHOWN,
            ..ContentQuery::default()
        };
        let mut page = cx.content(query).await?;
        page.sources.retain(|source| origin.is_none_or(|origin| origin == source.origin));
        if listed_kind == Some(MediaKind::Song) || kind.is_none() && results.total == 0 {
            grid = Grid::Files;
        }
        results.add_content(listed_kind, page);
    }

    let Results { items, records, tallies, total, mut remarks } = results;
    if total == 0 && is_plain_listing && remarks.is_empty() && !cx.is_archipelago() {
        remarks.push("Add a folder under Settings > Folders, or run `skerry folder add FOLDER`.".to_owned());
    }
    let matching =
        if text.is_empty() { String::new() } else { format!(" matching {}", quoted(&clipped(&text, 80))) };
    let title = kind.map_or("Media", Kind::title);
    let found =
        if total == 0 { format!("no {}", title.to_lowercase()) } else { listed(&tallies, tallies.len()) };
    let place = match source {
        None => format!("on {}", cx.place()),
        Some(Source::Peers) => format!("shared by the peers of {}", cx.place()),
        Some(Source::Owned) => format!("bought on {}", cx.place()),
        Some(Source::Indeehub) => format!("in IndeeHub on {}", cx.place()),
    };
    remarks.insert(0, format!("Found {found}{matching} {place}."));
    let more = total.saturating_sub(items.len() as u32);
    Ok(Found {
        sentence: remarks.join(" "),
        card: (!items.is_empty())
            .then(|| cx.card(format!("{title}{matching}"), CardBody::List { items, more }, Vec::new())),
        records,
        show: cx.may_show().then_some(Show::Grid { grid, text, origin }),
    })
}

/// `kind` is one of the index's three, or `None` for them all.
async fn add_music(
    cx: &Context,
    results: &mut Results,
    kind: Option<Kind>,
    text: &str,
) -> Result<(), ToolError> {
    let is_whole = cx.freshen_music().await?;
    let asked = |wanted| {
        let limit = if kind.is_some() || wanted == Kind::Song { MOST_SHOWN } else { MOST_SHOWN_BESIDE };
        kind.is_none_or(|kind| kind == wanted).then(|| MusicQuery {
            node: None,
            text: text.to_owned(),
            order: None,
            offset: 0,
            limit,
        })
    };
    if let Some(query) = asked(Kind::Artist) {
        results.add("artist", cx.music(move |music| music.artists(&query)).await?, |artist| {
            rows::artist(cx, artist)
        });
    }
    if let Some(query) = asked(Kind::Album) {
        results.add("album", cx.music(move |music| music.albums(&query, None)).await?, |album| {
            rows::album(cx, album)
        });
    }
    if let Some(query) = asked(Kind::Song) {
        results.add("song", cx.music(move |music| music.tracks(&query, None)).await?, rows::track);
    }
    results.remarks.extend(match cx.music_problem().await? {
        Some(problem) => Some(format!("Some music is out of reach. {problem}")),
        None => (!is_whole).then(|| "The music is still being indexed, so there may be more.".to_owned()),
    });
    Ok(())
}

impl Kind {
    fn listed_as(self) -> MediaKind {
        match self {
            Self::Film => MediaKind::Film,
            Self::Music | Self::Song | Self::Album | Self::Artist => MediaKind::Song,
            Self::Podcast => MediaKind::Podcast,
            Self::Image => MediaKind::Image,
            Self::File => MediaKind::File,
        }
    }

    fn grid(self) -> Grid {
        match self {
            Self::Film => Grid::Films,
            Self::Music | Self::Song => Grid::Songs,
            Self::Album => Grid::Albums,
            Self::Artist => Grid::Artists,
            Self::Podcast => Grid::Podcasts,
            Self::Image => Grid::Images,
            Self::File => Grid::Files,
        }
    }

    fn title(self) -> &'static str {
        match self {
            Self::Film => "Films",
            Self::Music | Self::Song | Self::Album | Self::Artist => "Music",
            Self::Podcast => "Podcasts",
            Self::Image => "Images",
            Self::File => "Shared files",
        }
    }
}

impl Source {
    fn origin(self) -> ContentOrigin {
        match self {
            Self::Peers => ContentOrigin::Peer,
            Self::Owned => ContentOrigin::Owned,
            Self::Indeehub => ContentOrigin::Indeehub,
        }
    }
}
