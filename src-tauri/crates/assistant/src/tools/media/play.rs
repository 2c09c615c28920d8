use skerry_protocol::{Album, AlbumId, Category, MusicQuery, Playable, Track};
use skerry_store::name_key;

use crate::{
    tools::{About, Context, Found, Serves, Show, Tool, ToolError},
    words::{clipped, counted, quoted},
};

const ABOUT: About = About {
    name: "media_play",
    title: "Play",
    description: "Play the owner's music, playlist, podcast or film.",
    categories: &[Category::Media],
    serves: Serves::AnyNode,
    paged: false,
    example: "play Blue Train",
    phrasings: include_str!("play.phrasings"),
};

const MOST_QUEUED: u32 = 1000;
/// A search puts the best first, so a whole name is among these.
const MOST_COMPARED: u32 = 20;

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Args {
    query: Option<String>,
    kind: Option<Kind>,
}

#[derive(Clone, Copy, PartialEq, serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Kind {
    Playlist,
    Album,
    Artist,
    Film,
    Podcast,
    Song,
}

/// A whole name goes to the first kind that has it: "Blue Train" is the album before its title track.
const FOR_A_WHOLE_NAME: [Kind; 6] =
    [Kind::Playlist, Kind::Album, Kind::Artist, Kind::Song, Kind::Film, Kind::Podcast];
/// The search for songs covers their albums, artists and genres.
const FOR_SOME_WORDS: [Kind; 3] = [Kind::Song, Kind::Film, Kind::Podcast];

/// What was asked for, such as "Blue Train by Coltrane".
struct Wish {
    whole: String,
    /// Without the last "by", which may as well be part of a title.
    words: String,
    before_by: String,
    needs_whole_name: bool,
}

struct Choice {
    /// Follows "Playing".
    what: String,
    items: Vec<Playable>,
}

pub fn tool() -> Tool {
    Tool::read(ABOUT, run).for_owner_only()
}

async fn run(cx: Context, Args { query, kind }: Args) -> Result<Found, ToolError> {
    cx.player_orders()?;
    let text = query.unwrap_or_default().trim().to_owned();
    let places = cx.everywhere_with_media()?;
    for (needs_whole_name, usual) in [(true, &FOR_A_WHOLE_NAME[..]), (false, &FOR_SOME_WORDS[..])] {
        let wish = Wish::new(&text, needs_whole_name);
        for place in &places {
            for &kind in if kind.is_some() { kind.as_slice() } else { usual } {
                let choice = choose(place, kind, &wish).await?;
                if let Some(Choice { what, items }) = choice.filter(|choice| !choice.items.is_empty()) {
                    return Ok(Found {
                        show: Some(Show::Play(items)),
                        ..Found::saying(format!("Playing {what}."))
                    });
                }
            }
        }
    }
    let matching = if text.is_empty() { String::new() } else { format!(" matching {}", shown(&text)) };
    let remark = cx.music_problem().await?.map(|problem| format!(" Some music is out of reach. {problem}"));
    Ok(Found::saying(format!("Found nothing{matching} to play.{}", remark.unwrap_or_default())))
}

async fn choose(cx: &Context, kind: Kind, wish: &Wish) -> Result<Option<Choice>, ToolError> {
    match kind {
        Kind::Playlist => Ok(cx.playlist(&wish.whole).await?.map(|items| Choice {
            what: format!("the playlist {}, {}", shown(&wish.whole), counted(items.len() as u64, "item")),
            items,
        })),
        Kind::Album => album(cx, wish).await,
        Kind::Artist => artist(cx, wish).await,
        Kind::Song => songs(cx, wish).await,
        Kind::Film | Kind::Podcast => Ok(None),
    }
}

async fn album(cx: &Context, wish: &Wish) -> Result<Option<Choice>, ToolError> {
    let query = search(&wish.words, MOST_COMPARED);
    let albums = cx.music(move |music| music.albums(&query, None)).await?.items;
    let Some(Album { id, title, artist, .. }) =
        albums.into_iter().find(|album| album.available && wish.fits(&album.title))
    else {
        return Ok(None);
    };
    let items = playables(tracks(cx, "", Some(id)).await?);
    let what = format!(
        "the album {}{}, {}",
        shown(&title),
        by(artist.as_deref()),
        counted(items.len() as u64, "song")
    );
    Ok(Some(Choice { what, items }))
}

async fn artist(cx: &Context, wish: &Wish) -> Result<Option<Choice>, ToolError> {
    let query = search(&wish.whole, MOST_COMPARED);
    let artists = cx.music(move |music| music.artists(&query)).await?.items;
    let Some(artist) = artists.into_iter().find(|artist| wish.fits(&artist.name)) else { return Ok(None) };
    let mut theirs = tracks(cx, &artist.name, None).await?;
    theirs.retain(|track| {
        track.artists.iter().chain(&track.album_artist).any(|name| name_key(name) == name_key(&artist.name))
    });
    let what = format!("{}{}", counted(theirs.len() as u64, "song"), by(Some(&artist.name)));
    Ok(Some(Choice { what, items: playables(theirs) }))
}

async fn songs(cx: &Context, wish: &Wish) -> Result<Option<Choice>, ToolError> {
    let mut items = playables(tracks(cx, &wish.words, None).await?);
    if wish.needs_whole_name {
        items = items.into_iter().filter(|item| wish.fits(&item.title)).take(1).collect();
    }
    let what = match &items[..] {
        [only] => format!("{}{}", shown(&only.title), by(only.artist.as_deref())),
        all if wish.whole.is_empty() => format!("{} from {}", counted(all.len() as u64, "song"), cx.place()),
        all => format!("{} matching {}", counted(all.len() as u64, "song"), shown(&wish.whole)),
    };
    Ok(Some(Choice { what, items }))
}

/// Those that can be played now.
async fn tracks(cx: &Context, words: &str, album: Option<AlbumId>) -> Result<Vec<Track>, ToolError> {
    let query = search(words, MOST_QUEUED);
    let found = cx.music(move |music| music.tracks(&query, album)).await?.items;
    Ok(found.into_iter().filter(|track| track.available).collect())
}

fn search(words: &str, limit: u32) -> MusicQuery {
    MusicQuery { node: None, text: words.to_owned(), offset: 0, limit }
}

fn playables(tracks: Vec<Track>) -> Vec<Playable> {
    tracks.into_iter().map(Track::playable).collect()
}

fn shown(name: &str) -> String {
    quoted(&clipped(name, 80))
}

fn by(artist: Option<&str>) -> String {
    artist.map(|artist| format!(" by {}", shown(artist))).unwrap_or_default()
}

impl Wish {
    fn new(text: &str, needs_whole_name: bool) -> Self {
        let (title, artist) = text.rsplit_once(" by ").unwrap_or((text, ""));
        Self {
            whole: text.to_owned(),
            words: format!("{title} {artist}"),
            before_by: title.to_owned(),
            needs_whole_name,
        }
    }

    /// For a name that the search has found. The instant path drops a leading "the".
    fn fits(&self, name: &str) -> bool {
        let is_name =
            |said: &String| [name_key(said), name_key(&format!("the {said}"))].contains(&name_key(name));
        !self.needs_whole_name
            || !self.whole.is_empty() && [&self.whole, &self.before_by].into_iter().any(is_name)
    }
}
