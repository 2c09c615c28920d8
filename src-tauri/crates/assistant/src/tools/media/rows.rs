//! Artists, albums and tracks as rows of a card.

use serde_json::json;
use skerry_protocol::{Album, Artist, Badge, Icon, Item, Tone, Track};

use crate::{tools::Context, words::counted};

pub fn artist(cx: &Context, artist: Artist) -> Item {
    Item {
        icon: Some(Icon::Artist),
        detail: detail([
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
        detail: detail([album.artist, album.year.map(|year| year.to_string())]),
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
        detail: detail([artists, Some(track.album.clone())]),
        value: track.length(),
        badge: badge(track.available),
        title: track.title,
        ..Item::default()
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

fn detail(parts: [Option<String>; 2]) -> Option<String> {
    parts.into_iter().flatten().reduce(|first, second| format!("{first} · {second}"))
}

fn badge(is_available: bool) -> Option<Badge> {
    (!is_available).then(|| Badge::new("Unavailable", Tone::Warning))
}
