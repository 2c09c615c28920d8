//! What a file is, going by the type that came with it and by its path.

use skerry_protocol::{MediaKind, is_podcast};

use super::titles::split_extension;

const GENERIC_TYPES: [&str; 4] = ["", "application/octet-stream", "binary/octet-stream", "application/ogg"];
/// Registered as media, but they are playlists, source code, or drawings that can hold a script.
const NOT_MEDIA: [&str; 10] = ["m3u", "m3u8", "pls", "ts", "mts", "mod", "svg", "svgz", "ico", "psd"];

/// `media_type` may be empty.
pub fn kind_of(path: &str, media_type: &str) -> MediaKind {
    let name = path.rsplit_once('/').map_or(path, |(_, name)| name);
    let extension = split_extension(name).1.to_ascii_lowercase();
    let stated = media_type.split(';').next().unwrap_or_default().trim().to_ascii_lowercase();
    let media_type = match GENERIC_TYPES.contains(&stated.as_str()) {
        true => mime_guess::from_ext(&extension).first_raw().unwrap_or_default(),
        false => &stated,
    };
    match media_type.split_once('/') {
        _ if NOT_MEDIA.contains(&extension.as_str()) => MediaKind::File,
        Some(("video", _)) => MediaKind::Film,
        Some(("audio", _)) if is_podcast(path, &[]) => MediaKind::Podcast,
        Some(("audio", _)) => MediaKind::Song,
        Some(("image", format)) if !format.starts_with("svg") => MediaKind::Image,
        _ => MediaKind::File,
    }
}
