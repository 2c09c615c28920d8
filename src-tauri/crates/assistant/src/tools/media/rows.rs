//! Artists, albums, tracks and listed items as rows of a card.

use serde_json::json;
use skerry_protocol::{
    Album, Artist, Badge, ContentItem, ContentSource, Icon, Item, MediaKind, Price, Tone, Track,
};

use crate::{
    tools::{
        Context,
        service::{details, sats},
    },
    words::{bytes, counted},
};

pub fn artist(cx: &Context, artist: Artist) -> Item {
    Item {
        icon: Some(Icon::Artist),
        detail: details([
            Some(counted(artist.albums.into(), "album")),
            Some(counted(artist.tracks.into(), "song")),
        ]),
        actions: vec![cx.action("Albums", "media_search", json!({ "kind": "album", "query": artist.name }))],
        title: artist.name,
        ..Item::default()
    }
}

pub fn album(cx: &Context, album: Album) -> Item {
    let query = format!("{} {}", album.title, album.artist.as_deref().unwrap_or_default());
    Item {
        icon: Some(Icon::Album),
        title: album.title,
        detail: details([album.artist, album.year.map(|year| year.to_string())]),
        value: Some(counted(album.tracks.into(), "song")),
        badge: badge(album.available),
        actions: vec![cx.action(
            "Songs",
            "media_search",
            json!({ "kind": "song", "query": query.trim_end() }),
        )],
        ..Item::default()
    }
}

pub fn track(track: Track) -> Item {
    let artists = Some(track.artists.join(", ")).filter(|artists| !artists.is_empty());
    Item {
        icon: Some(Icon::Track),
        detail: details([artists, Some(track.album.clone())]),
        value: track.length(),
        badge: badge(track.available),
        title: track.title,
        ..Item::default()
    }
}

pub fn content(item: ContentItem, source: Option<&ContentSource>) -> Item {
    let icon = match item.kind {
        MediaKind::Film => Icon::Film,
        MediaKind::Song | MediaKind::Podcast => Icon::Track,
        MediaKind::Image => Icon::Image,
        MediaKind::File => Icon::File,
    };
    let badge = match item.price {
        Price::Free => None,
        Price::Selling { sats: price } => {
            Some(Badge::new(format!("Yours, for sale at {}", sats(price)), Tone::Neutral))
        }
        Price::Locked { sats: price, .. } => Some(Badge::new(sats(price), Tone::Warning)),
        Price::Owned => Some(Badge::new("Owned", Tone::Good)),
    };
    let show = item.collection.filter(|_| item.kind == MediaKind::Podcast);
    let year = item.year.map(|year| year.to_string());
    Item {
        icon: Some(icon),
        title: item.title,
        detail: details([show.or(item.artist), year, source.map(|source| source.name.clone())]),
        value: item.size_bytes.map(bytes),
        badge,
        ..Item::default()
    }
}

pub fn noun(kind: MediaKind) -> &'static str {
    match kind {
        MediaKind::Film => "film",
        MediaKind::Song => "song",
        MediaKind::Podcast => "podcast episode",
        MediaKind::Image => "image",
        MediaKind::File => "file",
    }
}

/// The same row as a line for a model.
pub fn record(noun: &str, item: &Item) -> String {
    let parts =
        [item.detail.as_deref(), item.value.as_deref(), item.badge.as_ref().map(|badge| badge.text.as_str())];
    parts
        .into_iter()
        .flatten()
        .fold(format!("{noun}: {}", item.title), |line, part| format!("{line} · {part}"))
}

fn badge(is_available: bool) -> Option<Badge> {
    (!is_available).then(|| Badge::new("Unavailable", Tone::Warning))
}
