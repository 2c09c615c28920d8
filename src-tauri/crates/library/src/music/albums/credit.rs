//! Whose album it is.

use super::{Song, most_common};
use crate::text::key;

const VARIOUS: [&str; 4] = ["various artists", "various", "va", "v.a."];

/// Its artists, and whether it is a compilation.
pub(super) fn of<F>(tracks: &[Vec<Song<F>>]) -> (Vec<String>, bool) {
    let all = || tracks.iter().flatten().map(|song| &song.tags);
    let is_flagged = all().any(|tags| tags.compilation);
    let tagged: Vec<_> =
        all().map(|tags| &tags.album_artists[..]).filter(|names| !names.is_empty()).collect();
    let credits = if tagged.is_empty() {
        tracks.iter().map(|copies| &copies[0].tags.artists[..]).filter(|names| !names.is_empty()).collect()
    } else {
        tagged
    };
    let Some(first) = credits.first() else { return (Vec::new(), is_flagged) };
    let artists = if credits.iter().all(|names| names == first) { first.to_vec() } else { shared(&credits) };
    match artists.first() {
        Some(artist) if !VARIOUS.contains(&key(artist).as_str()) => (artists, is_flagged),
        _ => (Vec::new(), true),
    }
}

/// The one on every track, or failing that on three in four, in their commonest spelling.
fn shared(credits: &[&[String]]) -> Vec<String> {
    let names = credits.iter().copied().flatten();
    let keys: Vec<_> = names.clone().map(|name| key(name)).collect();
    // "A & B" on one track of A's album is a guest too.
    let counts_for = |main: &str, name: &str| {
        name.strip_prefix(main).is_some_and(|rest| {
            rest.is_empty()
                || [" & ", " and ", " with ", " feat ", " ft ", ", ", " x "]
                    .iter()
                    .any(|word| rest.starts_with(word))
        })
    };
    let Some(usual) = most_common(keys.iter()) else { return Vec::new() };
    // On a record of duets, "A & B" may be commoner than "A".
    let host = keys.iter().filter(|name| counts_for(name, usual)).min_by_key(|name| name.len());
    let is_main =
        |main: &&String| 4 * keys.iter().filter(|name| counts_for(main, name)).count() >= 3 * credits.len();
    let Some(main) = [usual].into_iter().chain(host).find(is_main) else { return Vec::new() };
    let spellings = names.zip(&keys).filter(|(_, key)| *key == main).map(|(name, _)| name);
    most_common(spellings).cloned().into_iter().collect()
}
