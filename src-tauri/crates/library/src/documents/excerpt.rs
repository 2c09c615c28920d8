//! The few lines of a passage that show best why it was found.

use std::{cmp::Reverse, ops::Range};

use rust_stemmers::{Algorithm, Stemmer};

use super::terms::{Sought, words};
use crate::text::fold;

const BYTES_BEFORE: usize = 90;
const BYTES_FROM: usize = 210;

pub(super) struct Match {
    pub bytes: Range<usize>,
    phrase: usize,
}

/// In order. Another form of an English word counts, as it does in the index.
pub(super) fn matches(text: &str, sought: &Sought) -> Vec<Match> {
    let stemmer = Stemmer::create(Algorithm::English);
    let is_form_of = |word: &str, wanted: &String| {
        word == wanted || word.get(..2) == wanted.get(..2) && stemmer.stem(word) == stemmer.stem(wanted)
    };
    let words: Vec<_> = words(text).map(|bytes| (fold(&text[bytes.clone()]), bytes)).collect();
    let mut found = Vec::new();
    for start in 0..words.len() {
        for (phrase, wanted) in sought.phrases().iter().enumerate() {
            if let Some(run) = words.get(start..start + wanted.len())
                && run.iter().zip(wanted).all(|((word, _), wanted)| is_form_of(word, wanted))
            {
                found.push(Match { bytes: run[0].1.start..run[run.len() - 1].1.end, phrase });
            }
        }
    }
    found
}

/// Where the most phrases lie close together.
pub(super) fn densest(matches: &[Match]) -> Option<usize> {
    let phrases_from = |index: usize| {
        let end = matches[index].bytes.start + BYTES_FROM;
        let near = matches[index..].iter().take_while(|other| other.bytes.end <= end);
        near.fold(0u64, |seen, other| seen | 1 << other.phrase).count_ones()
    };
    (0..matches.len())
        .min_by_key(|&index| Reverse(phrases_from(index)))
        .map(|index| matches[index].bytes.start)
}

/// Whole sentences where they fit, or else whole words.
pub(super) fn around(text: &str, at: usize) -> Range<usize> {
    let (from, to) =
        (text.ceil_char_boundary(at.saturating_sub(BYTES_BEFORE)), text.floor_char_boundary(at + BYTES_FROM));
    let (before, after) = (&text[from..at], &text[at..to]);
    let sentence = ["\n\n", ". ", ".\n", "?\n", "!\n", "。"]
        .into_iter()
        .filter_map(|end| Some(before.rfind(end)? + end.len()))
        .max();
    let word = || before.find(char::is_whitespace).filter(|_| from > 0).unwrap_or(0);
    let start = at - before[sentence.unwrap_or_else(word)..].trim_start().len();
    let length = after.rfind(char::is_whitespace).filter(|&end| to < text.len() && end > BYTES_FROM / 2);
    start..at + after[..length.unwrap_or(after.len())].trim_end().len()
}

/// On one line, plain and matched by turns.
pub(super) fn snippet(text: &str, shown: Range<usize>, matches: &[Match]) -> Vec<String> {
    let (mut pieces, mut at) = (Vec::new(), shown.start);
    for Match { bytes, .. } in matches {
        if bytes.start >= at && bytes.end <= shown.end {
            pieces.extend([unwrapped(&text[at..bytes.start]), unwrapped(&text[bytes.clone()])]);
            at = bytes.end;
        }
    }
    let is_cut = !text[shown.end..].trim().is_empty() && !text[..shown.end].ends_with(['.', '?', '!', '。']);
    pieces.push(unwrapped(&text[at..shown.end]) + if is_cut { "…" } else { "" });
    pieces
}

/// A table's row, with each cell's heading before it.
pub(super) fn labelled(header: &str, row: &str) -> String {
    let cells = |line: &str| {
        let inside = line.trim().trim_start_matches('|').trim_end_matches(" |");
        inside.split(" | ").map(|cell| cell.trim().replace("\\|", "|")).collect::<Vec<_>>()
    };
    let headings = cells(header).into_iter().chain(std::iter::repeat(String::new()));
    let filled = cells(row).into_iter().zip(headings).filter(|(cell, _)| !cell.is_empty());
    let label = |(cell, heading): (String, String)| {
        if heading.is_empty() { cell } else { format!("{heading}: {cell}") }
    };
    filled.map(label).collect::<Vec<_>>().join(" · ")
}

fn unwrapped(text: &str) -> String {
    let mut characters: Vec<_> = text.chars().map(|c| if c.is_whitespace() { ' ' } else { c }).collect();
    characters.dedup_by(|a, b| *a == ' ' && *b == ' ');
    characters.into_iter().collect()
}
