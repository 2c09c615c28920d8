use skerry_protocol::{CardBody, Category, ContentOrigin, ContentQuery, Grid, MediaKind, MusicQuery};

use super::{results::Results, rows};
use crate::{
    tools::{About, Context, Found, Group, Serves, Show, Tool, ToolError},
    words::{echoed, listed},
};

const ABOUT: About = About {
    name: "media_search",
    title: "Search media for",
    description: "List or search the owner's films, music and pictures, or what peers share.",
    categories: &[Category::Media],
    groups: &[Group::Library, Group::Collections],
    serves: Serves::AnyNode,
    paged: true,
    example: "show my films",
    phrasings: PHRASINGS,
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
    let matching = if text.is_empty() { String::new() } else { format!(" matching {}", echoed(&text)) };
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

const PHRASINGS: &str = r#"
offer: show my films|show my albums|show my artists|show my podcasts|show my photos|what do my peers share
  |find songs by Nina Simone
topic: music|song|songs|album|albums|artist|artists|tracks|mp3s|discography
# By themselves, "films" and "photos" as often mean the app that serves them: "the films keep stuttering".
<visuals> = films|movies|videos|photos|pictures
topic: podcast|podcasts|indeehub|(peers|friends) (share|sharing|offer|sell)|(from|shared by) (peers|friends)
  |(show|find|search|list|which|any|recommend|suggest|pick) [{_:words}] (<visuals>|film|movie)
  |<visuals> (about|of|from|by|with|called|do i have)
hint: band|track|singer|genre|listen|episode|purchases
<music_kind> = (songs|song|tracks|track|tunes) @kind=song|(albums|album) @kind=album
  |(artists|artist|bands|musicians) @kind=artist
<my_music> = music [library|collection]|(record|album) collection
<not_a_title> = <negation>|<file_word>|<machine_word>|music|song|songs|tracks|album|albums|artists|called|named|by
  |online|web|play|delete|remove|download|buy|lyrics|photo|photos|picture|pictures|immich
<music_sought> = {query:words-<not_a_title>}
<in_my_music> = (in|among|from) (<my_music>|library|collection)
<seek_music> = <seek>|show|list
(show|list|browse) [all] (<music_kind>|<my_music>)
(what|which|how many) (<music_kind>|music) (do i have|have i got|are there|is there|is here) <in_my_music>*
(what|which|how many) <music_kind> are <in_my_music>
what is <in_my_music>
<seek_music> [all] (<music_kind>|music @kind=music) (by|from|called|named|titled|matching|with) <music_sought> <in_my_music>*
# These ask for advice or for an order, not for a name.
<not_a_band> = <not_a_title>|new|newest|latest|recent|good|best|similar|more|other|favourite|favorite|top
<seek_music> [all] {query:words-<not_a_band>} (<music_kind>|music @kind=music) <in_my_music>*
(<seek>|do i have) (song @kind=song|album @kind=album) <music_sought> <in_my_music>*
(what|which|how many) <music_sought> <music_kind> (do i have|have i got) <in_my_music>*
(what|which|how many) (<music_kind>|music @kind=music) (by|from) <music_sought> (do i have|have i got)
(what|which|how many) (<music_kind>|music @kind=music) (do i have|have i got) (by|from) <music_sought>
<seek> [(anything|something) by] <music_sought> (in|among) <my_music> @kind=song
(search|look|check) [in|through] <my_music> for <music_sought> @kind=music
(music search|search music) <music_sought> @kind=music

<peers> = peers|peer|friends|other nodes|federation
<films> = (films|movies|videos) @kind=film
<media_kind> = <films>|(podcasts|podcast episodes) @kind=podcast|(photos|pictures|pics) @kind=image
<media_shelf> = <media_kind>|images @kind=image
  |((film|movie|video) @kind=film|podcast @kind=podcast|(photo|picture) @kind=image) (library|collection|gallery)
<in_my_media> = (in|among|from) (library|collection)|to watch|to listen to|(on|in|from) (indeehub|indeedhub) @source=indeehub
# A name has no date, so a request for a time needs a model.
<not_in_a_name> = <not_a_title>|<later>|films|movies|videos|podcasts|pics|last|this|recent|today|ago|jellyfin|<peers>
  |indeehub|indeedhub|app|apps|<folder_word>|<auxiliary>|<changing>
<media_sought> = {query:words-<not_in_a_name>}
<not_a_subject> = <not_in_a_name>|<not_a_band>|<glue>|<not_a_name>|free|paid
(show|list|browse|view|see|open|pull up|bring up|let [us] see|(can|could) i see) [all] [of] <media_shelf> <in_my_media>*
(what|which|how many) <media_kind> (do i have|have i got|are there|are here|are available|can i watch) <in_my_media>*
(what|which|how many) <media_kind> are (<in_my_media>|<where>)
(do i have|have i got|got|are there) [any] <media_kind> <in_my_media>*
what (can i watch|is there to watch) @kind=film
(what is|what films are|show what is) (on|in) (indeehub|indeedhub) @kind=film @source=indeehub
(show|list|browse) (indeehub|indeedhub) <films> @source=indeehub
<seek_music> [all] <media_kind> (of|from|about|by|called|named|titled|matching|with) <media_sought> <in_my_media>*
<seek_music> [all] {query:words-<not_a_subject>} <media_kind> <in_my_media>*
(<seek>|do i have) ((film|movie) @kind=film|podcast @kind=podcast) [called|named] <media_sought> <in_my_media>*
<seek> <media_sought> (in|among) <media_shelf>
(search|look|check) [in|through] <media_shelf> for <media_sought>

<anything_shared> = <media_kind>|images @kind=image|(music|songs) @kind=song|files|content|media|stuff|things
<sharing> = share|shares|sharing|shared|offer|offering|sell|selling|have shared|have for sale|have on offer
(what|which) [<anything_shared>] (do|are|have|did|does|is) <peers> <sharing> [with [us]] @source=peers
(what|which) <anything_shared> (do <peers> have|have <peers> got) @source=peers
(show|list|browse|see) what <peers> [are|have] <sharing> [with [us]] @source=peers
(show|list|browse) [all] <anything_shared> (from|shared by|on|of) <peers> @source=peers
(show|list|browse) [all] <peers> [is] [shared] <anything_shared> @source=peers
what (is|has been) shared (with [us]|by <peers>) @source=peers
(what is|anything) (for sale|on offer|new) from <peers> @source=peers
(do|are|does|is) [any [of]] <peers> (have|share|sharing|sell|selling) [any] <anything_shared> @source=peers
(search|check) <peers> for <media_sought> @source=peers
(show|list|browse) [all] (purchases|(owned|bought|purchased) (<anything_shared>|items)) @source=owned
(what|which) [<anything_shared>] (have i (bought|purchased)|did i buy) [from <peers>] @source=owned
"#;
