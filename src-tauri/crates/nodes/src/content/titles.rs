//! What a file's name says of it.

use skerry_protocol::MediaKind;

const FIRST_FILM_YEAR: u32 = 1888;
/// Where a film's title ends and the notes on its copy begin. None is a word that a title would have.
const RELEASE_NOTES: &str = "480p 576p 720p 1080p 1080i 2160p 4k uhd bluray blu-ray bdrip brrip remux webrip \
                             web-dl webdl hdtv hdrip dvdrip x264 x265 h264 h265 hevc xvid av1";

pub(super) struct Named {
    pub title: String,
    pub year: Option<u32>,
    pub artist: Option<String>,
}

impl Named {
    pub fn of(file_name: &str, kind: MediaKind) -> Self {
        let stem = split_extension(file_name).0;
        let named = match kind {
            MediaKind::Film => film(stem),
            MediaKind::Song => song(&stem.replace('_', " ")),
            MediaKind::Podcast => Self::titled(&stem.replace('_', " ")),
            MediaKind::Image => Self::titled(stem),
            MediaKind::File => Self::titled(file_name),
        };
        if named.title.is_empty() { Self::titled(file_name) } else { named }
    }

    fn titled(title: &str) -> Self {
        Self { title: title.trim().to_owned(), year: None, artist: None }
    }
}

pub(super) fn split_extension(name: &str) -> (&str, &str) {
    let is_extension = |text: &str| text.len() <= 5 && text.bytes().all(|byte| byte.is_ascii_alphanumeric());
    name.rsplit_once('.').filter(|(_, end)| is_extension(end)).unwrap_or((name, ""))
}

/// The first word is always the title's, for "1917" and "2001 A Space Odyssey".
fn film(stem: &str) -> Named {
    let gaps: &[char] = if stem.contains(' ') { &[' ', '_'] } else { &['.', '_'] };
    let all: Vec<_> = stem.split(gaps).filter(|word| !word.is_empty()).collect();
    let notes = all.iter().skip(1).position(|word| is_release_note(word)).map(|index| index + 1);
    let words = &all[..notes.unwrap_or(all.len())];
    // In "Holiday 2024 day two" the year is part of the title.
    let ends_title =
        |index: usize| notes.is_some() || index + 1 == words.len() || bare(words[index]) != words[index];
    let dated = (1..words.len())
        .rev()
        .filter(|&index| ends_title(index))
        .find_map(|index| Some((index, year(words[index])?)));
    let (title, rest) = words.split_at(dated.map_or(words.len(), |(index, _)| index));
    let title: Vec<_> = title.iter().chain(rest.iter().filter(|word| is_episode(word))).copied().collect();
    Named {
        year: dated.map(|(_, year)| year),
        ..Named::titled(title.join(" ").trim_end_matches([' ', '-', ',']))
    }
}

/// As in "03 - Artist - Title". The number of "99 Luftballons" is no track's.
fn song(stem: &str) -> Named {
    let rest = stem.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_numbered = (1..=3).contains(&(stem.len() - rest.len()))
        && (rest.starts_with(" - ")
            || rest.starts_with(". ")
            || stem.starts_with('0') && rest.starts_with(' '));
    let name = if is_numbered { rest.trim_start_matches([' ', '-', '.']) } else { stem };
    match name.split_once(" - ") {
        Some((artist, title)) => Named { artist: Some(artist.trim().to_owned()), ..Named::titled(title) },
        None => Named::titled(name),
    }
}

fn bare(word: &str) -> &str {
    word.trim_matches(['(', ')', '[', ']'])
}

/// "Blade Runner 2049" has none.
fn year(word: &str) -> Option<u32> {
    let next_year = jiff::Timestamp::now().to_zoned(jiff::tz::TimeZone::UTC).year().unsigned_abs() + 1;
    let digits = Some(bare(word)).filter(|digits| digits.len() == 4)?;
    digits.parse().ok().filter(|year| (FIRST_FILM_YEAR..=next_year.into()).contains(year))
}

/// A group's name may hang on it, as in "x264-GROUP".
fn is_release_note(word: &str) -> bool {
    let word = bare(word).to_ascii_lowercase();
    let ends_there = |rest: &str| rest.is_empty() || rest.starts_with('-');
    RELEASE_NOTES.split(' ').any(|note| word.strip_prefix(note).is_some_and(ends_there))
}

/// As in "S01E02".
fn is_episode(word: &str) -> bool {
    let numbers = word.strip_prefix(['S', 's']).and_then(|rest| rest.split_once(['E', 'e']));
    numbers.is_some_and(|(season, episode)| season.parse::<u8>().is_ok() && episode.parse::<u16>().is_ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fuzzed_name_always_has_a_title() {
        let names =
            ["Salt.Road.2019.S01E02.1080p.x264-GROUP.mkv", "Salt Road (2019).mp4", "03 - Ana - Tide.mp3"];
        for mut mutator in skerry_testkit::fuzz(2000) {
            let name = mutator.text(&names);
            for kind in [MediaKind::Film, MediaKind::Song, MediaKind::Podcast, MediaKind::Image] {
                assert_eq!(Named::of(&name, kind).title.is_empty(), name.trim().is_empty());
            }
        }
    }
}
