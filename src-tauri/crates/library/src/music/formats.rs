//! Which files are music or covers, going by their names.

use crate::folders::{extension, split_path};

const LOSSLESS: &[&str] = &["flac", "wav", "wave", "aiff", "aif", "aifc", "ape", "wv", "dsf", "dff", "tta"];
const LOSSY: &[&str] =
    &["mp3", "m4a", "ogg", "opus", "aac", "m4b", "oga", "spx", "mp2", "mpc", "mpp", "mp+", "wma", "mka"];
/// lofty does not read these, so they are named from their paths.
const UNREAD: &[&str] = &["wma", "dsf", "dff", "tta", "mka"];
const COVER_NAMES: &[&str] = &["cover", "folder", "front"];
const PICTURES: &[&str] = &["jpg", "jpeg", "png", "webp"];

pub fn is_wanted(name: &str) -> bool {
    is_audio(name) || cover_rank(name).is_some()
}

pub fn is_audio(name: &str) -> bool {
    is_format(extension(name))
}

pub(super) fn is_format(word: &str) -> bool {
    is_among(LOSSY, word) || is_among(LOSSLESS, word)
}

pub(super) fn is_lossless(name: &str) -> bool {
    is_among(LOSSLESS, extension(name))
}

pub(super) fn is_unread(name: &str) -> bool {
    is_among(UNREAD, extension(name))
}

/// Lower is better.
pub(super) fn cover_rank(path: &str) -> Option<usize> {
    let (stem, _) = split_path(path).1.rsplit_once('.').filter(|(_, end)| is_among(PICTURES, end))?;
    COVER_NAMES.iter().position(|name| name.eq_ignore_ascii_case(stem))
}

fn is_among(known: &[&str], word: &str) -> bool {
    known.iter().any(|known| known.eq_ignore_ascii_case(word))
}
