//! Splits a request into the words that matter, and notes what makes it unsafe to read as an order.

use std::ops::Range;

/// They change no request's meaning, so no phrasing has to allow for them.
const DROPPED: &[&str] =
    &["a", "an", "currently", "just", "kindly", "me", "my", "our", "please", "pls", "plz", "the"];

/// A longer request is never an everyday one, and refusing it early bounds the matching.
const MOST_WORDS: usize = 24;

pub(super) struct Sentence<'a> {
    text: &'a str,
    pub words: Vec<Word>,
    pub has_question_mark: bool,
    /// Quotation marks, an ellipsis, an emoji: anything that may change what the words mean.
    pub has_other_marks: bool,
}

pub(super) struct Word {
    /// In lower case, without apostrophes.
    pub text: String,
    span: Range<usize>,
    /// No phrasing has this word, so it may be a slip for one that does.
    unknown: bool,
}

impl<'a> Sentence<'a> {
    pub fn read(text: &'a str, is_known: impl Fn(&str) -> bool) -> Option<Self> {
        let words: Vec<_> = words(text, is_known).take(MOST_WORDS + 1).collect();
        let in_word = |at: usize| words.iter().any(|word| word.span.start < at && at + 1 < word.span.end);
        let is_plain = |(at, c): (usize, char)| {
            c.is_alphanumeric() || c.is_whitespace() || ",.!?-_\u{feff}".contains(c) || in_word(at)
        };
        let has_other_marks = text.contains("..") || !text.char_indices().all(is_plain);
        (words.len() <= MOST_WORDS).then(|| Self {
            text,
            words,
            has_question_mark: text.contains('?'),
            has_other_marks,
        })
    }

    /// These words as they were typed.
    pub fn as_typed(&self, positions: &Range<usize>) -> &'a str {
        &self.text[self.words[positions.start].span.start..self.words[positions.end - 1].span.end]
    }
}

pub(super) fn words(text: &str, is_known: impl Fn(&str) -> bool) -> impl Iterator<Item = Word> {
    let is_apostrophe = |c: char| matches!(c, '\'' | '’');
    text.split(move |c: char| !c.is_alphanumeric() && !is_apostrophe(c)).filter_map(move |piece| {
        let piece = piece.trim_matches(is_apostrophe);
        let start = piece.as_ptr().addr() - text.as_ptr().addr();
        let word = piece.replace(is_apostrophe, "").to_lowercase();
        (!word.is_empty() && !DROPPED.contains(&word.as_str())).then(|| Word {
            unknown: !is_known(&word),
            text: word,
            span: start..start + piece.len(),
        })
    })
}

impl Word {
    /// The same word or a slip for it. In a short word only two swapped letters count, because any
    /// other slip makes a different word ("stop", "shop"), and so does an ending ("restarts").
    pub fn reads_as(&self, expected: &str) -> bool {
        let typed = self.text.as_str();
        if typed == expected || !self.unknown {
            return typed == expected;
        }
        let is_one_slip = expected.len() >= 4
            && typed.len().abs_diff(expected.len()) <= 1
            && typed.bytes().next() == expected.bytes().next()
            && !typed.starts_with(expected)
            && strsim::osa_distance(typed, expected) == 1;
        is_one_slip && (expected.len() >= 6 || strsim::levenshtein(typed, expected) == 2)
    }
}
