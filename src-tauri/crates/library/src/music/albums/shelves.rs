//! Which folders belong together: `Album/CD1`, `Album (Disc 2)`, `Album/FLAC` and `Album [MP3]`
//! are all the shelf `Album`.

use crate::music::formats::is_format;

const DISC_WORDS: [&str; 5] = ["cd", "disc", "disk", "disque", "диск"];
const NUMBER_WORDS: [[&str; 2]; 6] =
    [["one", "i"], ["two", "ii"], ["three", "iii"], ["four", "iv"], ["five", "v"], ["six", "vi"]];

/// The shelf's path, and the disc that the folder's name gives.
pub(crate) fn shelf_of(folder: &str) -> (String, Option<u32>) {
    let mut names: Vec<_> = folder.split('/').collect();
    let mut disc = None;
    while let Some(name) = names.pop() {
        let (name, number) = without_disc(without_format(name));
        disc = disc.or(number);
        let name = without_format(name);
        if !name.is_empty() {
            names.push(name);
            break;
        }
    }
    (names.join("/"), disc)
}

/// "Album (Disc 2)" is "Album" and 2. "CD2 - Live" is nothing and 2.
pub(super) fn without_disc(name: &str) -> (&str, Option<u32>) {
    let mut previous = ' ';
    for (start, c) in name.char_indices() {
        if matches!(c, 'c' | 'C' | 'd' | 'D' | 'д' | 'Д')
            && !previous.is_alphanumeric()
            && let Some((number, rest)) = disc_at(&name[start..])
            // After a title, more words would be an edition: "Album (CD 1 Remaster)".
            && (start == 0 || is_end_of_mark(rest))
        {
            return (name[..start].trim_end_matches([' ', '(', '[', '-', '_', ',', ':', '.']), Some(number));
        }
        previous = c;
    }
    (name, None)
}

fn is_end_of_mark(rest: &str) -> bool {
    let rest = rest.trim_start();
    rest.is_empty()
        || matches!(rest, ")" | "]")
        || rest.starts_with([':', '-', '/'])
        || rest.starts_with("of ")
}

fn disc_at(text: &str) -> Option<(u32, &str)> {
    let (word, rest) = text.split_at(text.find(|c: char| !c.is_alphabetic())?);
    let rest = match rest.strip_prefix(" Media") {
        // MusicBrainz's name for a download's disc, which library managers give to its folder.
        Some(rest) if word == "Digital" => rest,
        _ if DISC_WORDS.contains(&word.to_lowercase().as_str()) => rest,
        _ => return None,
    };
    let rest = rest.trim_start_matches([' ', '_', '-', '.', '#']);
    let (number, rest) = rest.split_at(rest.find(|c: char| !c.is_alphanumeric()).unwrap_or(rest.len()));
    let number = number.split_once("of").map_or(number, |(number, _)| number);
    let spells = |words: &[&str; 2]| words.iter().any(|word| word.eq_ignore_ascii_case(number));
    let spelt = || NUMBER_WORDS.iter().zip(1..).find(|(words, _)| spells(words));
    let number = number.parse().ok().or_else(|| spelt().map(|(_, number)| number))?;
    // "CD 1999" is a year.
    (number < 300).then_some((number, rest))
}

fn without_format(name: &str) -> &str {
    let is_mark = |text: &str| {
        let mut words = text.split([' ', '-']);
        let is_bitrate = |word: &str| matches!(word, "V0" | "V2" | "128" | "192" | "256" | "320");
        words.next().is_some_and(is_format_name) && words.all(is_bitrate)
    };
    match name.strip_suffix([')', ']']).and_then(|name| name.rsplit_once(['(', '['])) {
        Some((title, mark)) if is_mark(mark) => title.trim_end(),
        _ if is_mark(name) => "",
        _ => name,
    }
}

/// "Opus", "Wave" and "Ape" are titles too.
fn is_format_name(word: &str) -> bool {
    !matches!(word, "Opus" | "Wave" | "Ape") && (is_format(word) || word.eq_ignore_ascii_case("alac"))
}
