//! One tag value at a time, as people really write them.

use crate::text::{key, tidy};

const MOST_NAMES: usize = 32;
const GUEST_MARKS: [&str; 3] = ["feat.", "ft.", "featuring "];
/// These count only in lower case, because Little Feat is a band.
const BARE_GUEST_MARKS: [&str; 2] = ["feat ", "ft "];

pub(crate) fn artists_in(value: &str) -> Vec<String> {
    let mut artists = Vec::new();
    add_artists(&mut artists, value);
    artists
}

/// `;` and "feat." part artists. `/`, `&` and `,` are too often inside one name.
pub(super) fn add_artists(artists: &mut Vec<String>, value: &str) {
    for credit in value.split(';') {
        match split_guest(credit) {
            Some((host, guest)) => add_names(artists, [host, guest]),
            None => add_names(artists, [credit]),
        }
    }
}

pub(super) fn add_names<'a>(names: &mut Vec<String>, more: impl IntoIterator<Item = &'a str>) {
    for name in more.into_iter().filter_map(tidy) {
        if names.len() < MOST_NAMES && !names.iter().any(|known| key(known) == key(&name)) {
            names.push(name);
        }
    }
}

fn split_guest(credit: &str) -> Option<(&str, &str)> {
    credit.match_indices(' ').find_map(|(space, _)| {
        let after = &credit[space + 1..];
        let inside = after.strip_prefix(['(', '[']);
        let rest = inside.unwrap_or(after);
        let is_next =
            |mark: &&str| rest.get(..mark.len()).is_some_and(|start| start.eq_ignore_ascii_case(mark));
        let bare = || BARE_GUEST_MARKS.into_iter().find(|mark| rest.starts_with(*mark));
        let guest = rest[GUEST_MARKS.into_iter().find(is_next).or_else(bare)?.len()..].trim();
        let guest = if inside.is_some() { guest.trim_end_matches([')', ']']) } else { guest };
        (!guest.is_empty()).then_some((&credit[..space], guest))
    })
}

/// "3/12" and "03" are 3. Zero is what some taggers write for none.
pub(super) fn number_in(value: &str) -> Option<u32> {
    let digits = value.trim_start().split(|c: char| !c.is_ascii_digit()).next()?;
    digits.parse().ok().filter(|number| (1..10_000).contains(number))
}

/// From "2001", "2001-02-03", "20010203" or "03/02/2001".
pub(crate) fn year_in(value: &str) -> Option<u32> {
    let runs = value.split(|c: char| !c.is_ascii_digit());
    runs.filter_map(|run| run.get(..4)?.parse().ok()).find(|year| (1000..2200).contains(year))
}

pub(super) fn is_yes(value: &str) -> bool {
    ["1", "true", "yes"].iter().any(|yes| value.trim().eq_ignore_ascii_case(yes))
}

/// From "-6.5 dB", with a point or a comma.
pub(super) fn level_in(value: &str) -> Option<f64> {
    let number = value.trim().trim_end_matches(char::is_alphabetic).trim_end().replace(',', ".");
    number.parse().ok().filter(|level: &f64| level.is_finite())
}

/// Opus counts in 1/256 dB, towards a loudness 5 dB below ReplayGain's.
pub(super) fn r128_gain_in(value: &str) -> Option<f64> {
    Some(f64::from(value.trim().parse::<i16>().ok()?) / 256.0 + 5.0)
}
