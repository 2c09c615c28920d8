//! Seed phrases in the other BIP-39 languages, and cut to four letters a word as on steel backups.
//! Each list is matched apart from the rest, because together they would cover much of ordinary prose.

use std::{
    collections::HashMap,
    ops::Range,
    sync::{LazyLock, OnceLock},
};

use bip39::Language;
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use crate::{
    findings::Findings,
    seeds::{Run, SHORTEST_PHRASE, Word},
};

/// How many letters tell a word from the others on its list.
pub const STEM: usize = 4;

#[derive(Clone, Copy, PartialEq)]
enum Script {
    Latin,
    Han,
    Kana,
    Hangul,
}

/// For each word, two bits a language: whether it is listed, and whether it is a listed word's stem.
type Lists = HashMap<u64, u16>;

pub fn find(text: &str, found: &mut Findings) {
    let mut stretch = Vec::new();
    let mut current = None;
    for (range, line) in words(text) {
        let script = Script::of(&text[range.clone()]);
        if script != current {
            search(text, current, &stretch, found);
            stretch.clear();
            current = script;
        }
        if script.is_some() {
            stretch.push((range, line));
        }
    }
    search(text, current, &stretch, found);
}

/// Where the words start that end the text and are all on one list.
pub fn open_run(text: &str) -> Option<usize> {
    let words: Vec<_> = words(text).map(|(range, _)| range).collect();
    let script = Script::of(&text[words.last()?.clone()])?;
    let mut shared = u16::MAX;
    let listed = words.iter().rev().take_while(|&word| {
        shared &= script.lists().get(&key(&text[word.clone()], usize::MAX)).copied().unwrap_or(0);
        shared != 0
    });
    listed.last().map(|word| word.start)
}

/// Prose seldom has twelve words in a row that could be listed ones, so it seldom loads a list.
fn search(text: &str, script: Option<Script>, stretch: &[(Range<usize>, usize)], found: &mut Findings) {
    let Some(script) = script.filter(|_| stretch.len() >= SHORTEST_PHRASE) else { return };
    let parts = stretch.split(|(range, _)| script == Script::Latin && is_filler(&text[range.clone()]));
    for part in parts.filter(|part| part.len() >= SHORTEST_PHRASE) {
        match_lists(text, script, part, found);
    }
}

/// A word such as "the": on no list, and too short to pass for a typing mistake.
fn is_filler(word: &str) -> bool {
    static SHORT: LazyLock<Vec<u64>> = LazyLock::new(|| {
        let words = [Language::English, Language::Spanish].into_iter().flat_map(word_list);
        let is_short =
            |word: &&&str| word.len() < STEM || (word.len() == "an\u{303}o".len() && !word.is_ascii());
        words.filter(is_short).map(|word| key(word, STEM)).collect()
    });
    word.len() < STEM && !SHORT.contains(&key(word, STEM))
}

fn match_lists(text: &str, script: Script, stretch: &[(Range<usize>, usize)], found: &mut Findings) {
    let lists = script.lists();
    let keys = stretch.iter().map(|(range, _)| key(&text[range.clone()], usize::MAX));
    let keys: Vec<(u64, u16)> = keys.map(|key| (key, lists.get(&key).copied().unwrap_or(0))).collect();
    for list in (0..2 * script.languages().len()).map(|bit| 1 << bit) {
        if keys.iter().filter(|(_, on)| on & list != 0).count() < SHORTEST_PHRASE - 1 {
            continue;
        }
        let mut run = Run::default();
        for ((range, line), &(packed, on)) in stretch.iter().zip(&keys) {
            run.push(&Word { range: range.clone(), line: *line, packed, listed: on & list != 0 }, found);
        }
        run.end(found);
    }
}

/// `Language::word_list` is inlined, which links a second copy of all ten lists for every start to relocate.
pub fn word_list(language: Language) -> &'static [&'static str] {
    language.words_by_prefix("")
}

/// Each word and its line, but for whatever has a digit in it.
pub fn words(text: &str) -> impl Iterator<Item = (Range<usize>, usize)> {
    let is_letter = |c: char| c.is_alphanumeric() || (!c.is_ascii() && is_combining_mark(c));
    let (mut at, mut line) = (0, 0);
    std::iter::from_fn(move || {
        let mut start = at + text[at..].find(is_letter)?;
        line += text[at..start].bytes().filter(|byte| *byte == b'\n').count();
        at = text[start..].find(|c| !is_letter(c)).map_or(text.len(), |len| start + len);
        start += usize::from(text[..start].ends_with('\\') && text[start..].starts_with(['n', 'r', 't']));
        Some((start..at, line))
    })
    .filter(|(range, _)| !range.is_empty() && !text[range.clone()].contains(char::is_numeric))
}

/// A hash of the first letters that ignores case, accents and how they are encoded.
fn key(word: &str, letters: usize) -> u64 {
    let mix = |hash: u64, c: char| (hash ^ u64::from(c.to_ascii_lowercase())).wrapping_mul(0x100_0000_01b3);
    let basis = 0xcbf2_9ce4_8422_2325;
    if word.is_ascii() {
        word.chars().take(letters).fold(basis, mix)
    } else {
        word.nfkd().filter(|c| !is_combining_mark(*c)).take(letters).fold(basis, mix)
    }
}

impl Script {
    /// `None` for a word that no list could hold.
    fn of(word: &str) -> Option<Self> {
        let (script, lengths) = match word.chars().next()? {
            _ if word == "redacted" => return None,
            ..='\u{24f}' => (Self::Latin, 3..=11),
            '\u{3041}'..='\u{309f}' => (Self::Kana, 3..=12),
            '\u{4e00}'..='\u{9fff}' => (Self::Han, 1..=1),
            '\u{1100}'..='\u{11ff}' => (Self::Hangul, 4..=12),
            '\u{ac00}'..='\u{d7a3}' => (Self::Hangul, 2..=4),
            _ => return None,
        };
        lengths.contains(&word.chars().count()).then_some(script)
    }

    fn languages(self) -> &'static [Language] {
        use Language::*;
        match self {
            Self::Latin => &[English, Czech, French, Italian, Portuguese, Spanish],
            Self::Han => &[SimplifiedChinese, TraditionalChinese],
            Self::Kana => &[Japanese],
            Self::Hangul => &[Korean],
        }
    }

    fn lists(self) -> &'static Lists {
        static LISTS: [OnceLock<Lists>; 4] = [const { OnceLock::new() }; 4];
        LISTS[self as usize].get_or_init(|| {
            let mut lists = Lists::with_capacity(self.languages().len() * 4096);
            for (index, &language) in self.languages().iter().enumerate() {
                for word in word_list(language) {
                    // Whole English words have a finder of their own.
                    if language != Language::English {
                        *lists.entry(key(word, usize::MAX)).or_default() |= 1 << (2 * index);
                    }
                    if self == Self::Latin {
                        *lists.entry(key(word, STEM)).or_default() |= 2 << (2 * index);
                    }
                }
            }
            lists
        })
    }
}
