//! What "play Blue Train by Coltrane" means. A whole name beats some words of one, and among whole
//! names a playlist beats an album, an artist, a song, and then what the nodes and peers list.

use futures::future::try_join_all;
use skerry_protocol::{
    AlbumId, ContentItem, ContentQuery, Grid, MediaKind, MusicQuery, Playable, Price, Track,
};
use skerry_store::name_key;

use crate::{
    tools::{Context, ToolError, service::sats},
    words::{counted, echoed},
};

const MOST_QUEUED: u32 = 1000;
/// A search puts the best first, so a whole name is among these.
const MOST_COMPARED: u32 = 20;

#[derive(Clone, Copy, PartialEq, serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Playlist,
    Album,
    Artist,
    Song,
    Film,
    Podcast,
}

pub struct Wish {
    whole: String,
    /// Without the last "by", which may as well be part of a title.
    words: String,
    before_by: String,
    kind: Option<Kind>,
}

pub struct Choice {
    pub sentence: String,
    /// Empty for what cannot be played here, such as a locked film.
    pub items: Vec<Playable>,
    /// The grid that has it, and the words that find it there.
    pub shown_in: Option<(Grid, String)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Fit {
    WholeName,
    SomeWords,
}

impl Wish {
    pub fn new(text: &str, kind: Option<Kind>) -> Self {
        let (title, artist) = text.rsplit_once(" by ").unwrap_or((text, ""));
        Self { whole: text.to_owned(), words: format!("{title} {artist}"), before_by: title.to_owned(), kind }
    }

    pub fn matching(&self) -> String {
        if self.whole.is_empty() { String::new() } else { format!(" matching {}", echoed(&self.whole)) }
    }

    pub async fn best_in(&self, places: &[Context]) -> Result<Option<Choice>, ToolError> {
        try_join_all(places.iter().map(Context::freshen_music)).await?;
        // Peers may take seconds to answer, so this does not wait for them.
        if let Some(choice) = self.indexed(places, Fit::WholeName).await? {
            return Ok(Some(choice));
        }
        let query = ContentQuery { text: self.words.clone(), limit: MOST_QUEUED, ..ContentQuery::default() };
        let pages = try_join_all(places.iter().map(|cx| cx.content(query.clone()))).await?;
        let mut listed: Vec<_> = pages.into_iter().flat_map(|page| page.items).collect();
        listed.sort_by_key(|item| item.playable().is_none());
        if let Some(choice) = self.listed(&listed, Fit::WholeName) {
            return Ok(Some(choice));
        }
        Ok(self.indexed(places, Fit::SomeWords).await?.or_else(|| self.listed(&listed, Fit::SomeWords)))
    }

    async fn indexed(&self, places: &[Context], fit: Fit) -> Result<Option<Choice>, ToolError> {
        // The search for songs covers their albums, artists and genres.
        let usual = if fit == Fit::WholeName {
            &[Kind::Playlist, Kind::Album, Kind::Artist, Kind::Song][..]
        } else {
            &[Kind::Song]
        };
        for kind in if self.kind.is_some() { self.kind.as_slice() } else { usual } {
            for cx in places {
                let choice = match kind {
                    Kind::Playlist => self.playlist(cx).await?,
                    Kind::Album => self.album(cx, fit).await?,
                    Kind::Artist => self.artist(cx, fit).await?,
                    Kind::Song => self.songs(cx, fit).await?,
                    Kind::Film | Kind::Podcast => None,
                };
                if let Some(choice) = choice.filter(|choice| !choice.items.is_empty()) {
                    return Ok(Some(choice));
                }
            }
        }
        Ok(None)
    }

    async fn playlist(&self, cx: &Context) -> Result<Option<Choice>, ToolError> {
        Ok(Some(Choice {
            sentence: format!("Playing the playlist {}.", echoed(&self.whole)),
            items: cx.playlist(&self.whole).await?,
            shown_in: None,
        }))
    }

    async fn album(&self, cx: &Context, fit: Fit) -> Result<Option<Choice>, ToolError> {
        let query = search(&self.words, MOST_COMPARED);
        let mut albums = cx.music(move |music| music.albums(&query, None)).await?.items.into_iter();
        let Some(album) = albums.find(|album| album.available && self.fits(&album.title, fit)) else {
            return Ok(None);
        };
        Ok(Some(Choice {
            sentence: format!("Playing the album {}{}.", echoed(&album.title), by(album.artist.as_deref())),
            items: tracks(cx, "", Some(album.id)).await?.into_iter().map(Track::playable).collect(),
            shown_in: Some((Grid::Albums, album.title)),
        }))
    }

    async fn artist(&self, cx: &Context, fit: Fit) -> Result<Option<Choice>, ToolError> {
        let query = search(&self.whole, MOST_COMPARED);
        let mut artists = cx.music(move |music| music.artists(&query)).await?.items.into_iter();
        let Some(artist) = artists.find(|artist| self.fits(&artist.name, fit)) else { return Ok(None) };
        let is_them = |name: &String| name_key(name) == name_key(&artist.name);
        let mut theirs = tracks(cx, &artist.name, None).await?;
        theirs.retain(|track| track.artists.iter().chain(&track.album_artist).any(is_them));
        Ok(Some(Choice {
            sentence: format!("Playing {}{}.", counted(theirs.len() as u64, "song"), by(Some(&artist.name))),
            items: theirs.into_iter().map(Track::playable).collect(),
            shown_in: Some((Grid::Albums, artist.name)),
        }))
    }

    async fn songs(&self, cx: &Context, fit: Fit) -> Result<Option<Choice>, ToolError> {
        let found = tracks(cx, &self.words, None).await?.into_iter().map(Track::playable);
        let items: Vec<_> = match fit {
            Fit::WholeName => found.filter(|item| self.fits(&item.title, fit)).take(1).collect(),
            Fit::SomeWords => found.filter(|item| item.kind == MediaKind::Song).collect(),
        };
        let sentence = match &items[..] {
            [only] => playing(only),
            all => format!("Playing {}{}.", counted(all.len() as u64, "song"), self.matching()),
        };
        Ok(Some(Choice { sentence, items, shown_in: Some((Grid::Songs, self.words.trim().to_owned())) }))
    }

    fn listed(&self, items: &[ContentItem], fit: Fit) -> Option<Choice> {
        items.iter().filter(|item| self.fits(&item.title, fit)).find_map(|item| {
            let (kind, grid) = match item.kind {
                MediaKind::Film => (Kind::Film, Grid::Films),
                MediaKind::Podcast => (Kind::Podcast, Grid::Podcasts),
                MediaKind::Song => (Kind::Song, Grid::Files),
                MediaKind::Image | MediaKind::File => return None,
            };
            let title = echoed(&item.title);
            let sentence = match (item.playable(), item.price) {
                (Some(playable), _) => playing(&playable),
                (None, Price::Locked { sats: price, .. }) => {
                    format!("{title} costs {}. Open it in the panel to preview or buy it.", sats(price))
                }
                (None, _) => format!("{title} plays only in IndeeHub. Open it from the panel."),
            };
            self.kind.is_none_or(|wanted| wanted == kind).then(|| Choice {
                sentence,
                items: item.playable().into_iter().collect(),
                shown_in: Some((grid, item.title.clone())),
            })
        })
    }

    /// For a name that the search has found. The instant path drops a leading article.
    fn fits(&self, name: &str, fit: Fit) -> bool {
        let is_name = |said: &String| {
            ["", "the", "a", "an", "my"]
                .iter()
                .any(|lead| name_key(&format!("{lead}{said}")) == name_key(name))
        };
        fit == Fit::SomeWords
            || !self.whole.is_empty() && [&self.whole, &self.before_by].into_iter().any(is_name)
    }
}

/// Those that can be played now.
async fn tracks(cx: &Context, words: &str, album: Option<AlbumId>) -> Result<Vec<Track>, ToolError> {
    let query = search(words, MOST_QUEUED);
    let found = cx.music(move |music| music.tracks(&query, album)).await?.items;
    Ok(found.into_iter().filter(|track| track.available).collect())
}

fn search(words: &str, limit: u32) -> MusicQuery {
    MusicQuery { node: None, text: words.to_owned(), order: None, offset: 0, limit }
}

fn playing(item: &Playable) -> String {
    format!("Playing {}{}.", echoed(&item.title), by(item.artist.as_deref()))
}

fn by(artist: Option<&str>) -> String {
    artist.map(|artist| format!(" by {}", echoed(artist))).unwrap_or_default()
}
