//! Splits a request into words, and notes the marks between them.

use std::ops::Range;

use crate::notation::Lexicon;

/// Bounds the matching. What lies beyond can only be part of a slot that takes the rest.
const MOST_WORDS: usize = 40;
const UNITS: [&str; 3] = ["mb", "gb", "tb"];
const APOSTROPHES: [char; 2] = ['\'', '’'];
const CLAUSE_MARKS: [char; 9] = [',', '.', ';', ':', '!', '?', '-', '–', '—'];

pub(crate) struct Sentence<'a> {
    pub text: &'a str,
    pub words: Vec<Word>,
    pub is_cut: bool,
}

pub(crate) struct Word {
    /// In lower case, without apostrophes, and in the lexicon's spelling.
    pub text: String,
    pub span: Range<usize>,
    pub starts_clause: bool,
    pub follows_colon: bool,
    /// Written as one with the word before, as in `worker-2` or `notes.txt`.
    pub is_joined: bool,
    /// Any pattern may pass over it.
    pub is_soft: bool,
    /// No phrasing has this word, so it may be a slip for one that does.
    is_unknown: bool,
}

impl<'a> Sentence<'a> {
    pub fn read(text: &'a str, lexicon: &Lexicon) -> Self {
        let mut words: Vec<Word> = Vec::new();
        let pieces = text.split(|c: char| !c.is_alphanumeric() && !APOSTROPHES.contains(&c));
        let mut pieces =
            pieces.map(|piece| piece.trim_matches(APOSTROPHES)).filter(|piece| !piece.is_empty());
        for piece in pieces.by_ref().take(MOST_WORDS) {
            let start = piece.as_ptr().addr() - text.as_ptr().addr();
            let gap = &text[words.last().map_or(0, |word| word.span.end)..start];
            let is_joined = !words.is_empty() && matches!(gap, "-" | "_" | "." | "/");
            for (index, (text, span)) in spelt_out(piece, start, lexicon).into_iter().enumerate() {
                let is_apart = index == 0 && !is_joined;
                words.push(Word {
                    starts_clause: is_apart && (gap.contains(CLAUSE_MARKS) || gap.contains('\n')),
                    follows_colon: is_apart && gap.contains(':'),
                    is_joined: index == 0 && is_joined,
                    is_soft: false,
                    is_unknown: !lexicon.vocabulary.contains(&text.as_str()),
                    text,
                    span,
                });
            }
        }
        Self { text, words, is_cut: pieces.next().is_some() }
    }

    /// The first position from `at` that holds no soft word.
    pub fn past_soft(&self, at: usize) -> usize {
        at + self.words[at..].iter().take_while(|word| word.is_soft).count()
    }

    pub fn stands_alone(&self, at: usize) -> bool {
        !self.words[at..].iter().take(2).any(|word| word.is_joined)
    }

    /// Whether marks outside `free_text` may keep the words from being an order: quotation marks,
    /// an ellipsis, an emoji, or a question mark that is not part of asking a favour.
    pub fn is_doubtful(&self, free_text: &[Range<usize>], is_favour: bool) -> bool {
        let is_in_word = |at| self.words.iter().any(|word| word.span.start <= at && at < word.span.end);
        let marks = self.text.char_indices().filter(|&(at, c)| !c.is_whitespace() && !is_in_word(at));
        marks.filter(|(at, _)| !free_text.iter().any(|span| span.contains(at))).any(|(at, c)| match c {
            '?' => !is_favour,
            '.' => self.text[at..].starts_with(".."),
            '_' | '🙏' | '\u{feff}' => false,
            _ => !CLAUSE_MARKS.contains(&c),
        })
    }
}

/// "whats" is "what is", and so "lnd's" is "lnd is", which reads as well where it is a possessive.
/// "2tb" is "2 tb".
fn spelt_out(piece: &str, start: usize, lexicon: &Lexicon) -> Vec<(String, Range<usize>)> {
    let plain = |text: &str| text.replace(APOSTROPHES, "").to_lowercase();
    let (word, end) = (plain(piece), start + piece.len());
    if let Some((_, words)) = lexicon.spellings.iter().find(|(written, _)| *written == word) {
        return words.split(' ').map(|word| (word.to_owned(), start..end)).collect();
    }
    let (number, unit) =
        word.split_at(word.len() - word.trim_start_matches(|c: char| c.is_ascii_digit()).len());
    if !number.is_empty() && UNITS.contains(&unit) && piece.starts_with(number) {
        return vec![
            (number.to_owned(), start..start + number.len()),
            (unit.to_owned(), start + number.len()..end),
        ];
    }
    let Some((stem, ending)) = piece.rsplit_once(APOSTROPHES) else { return vec![(word, start..end)] };
    let verb = match plain(ending).as_str() {
        "s" => "is",
        "re" => "are",
        _ => return vec![(word, start..end)],
    };
    vec![(plain(stem), start..start + stem.len()), (verb.to_owned(), start + stem.len()..end)]
}

impl Word {
    pub fn reads_as(&self, expected: &str) -> bool {
        if self.is_unknown { is_slip(&self.text, expected) } else { self.text == expected }
    }
}

/// One wrong key. In a short word a changed or added letter makes another word ("stop", "shop"),
/// and so does an ending in any ("restarts").
fn is_slip(typed: &str, expected: &str) -> bool {
    let (a, b) = (typed.as_bytes(), expected.as_bytes());
    if a.len() < 3 || a.len().abs_diff(b.len()) > 1 || (a[0] != b[0] && a[0] != b[1]) {
        return false;
    }
    if expected.contains(|c: char| c.is_ascii_digit()) || strsim::osa_distance(typed, expected) != 1 {
        return false;
    }
    let is_swap = strsim::levenshtein(typed, expected) == 2;
    let is_doubling =
        a.len() > b.len() && (1..a.len()).any(|at| a[at] == a[at - 1] && a[at..] == b[at - 1..]);
    let is_omission = a.len() < b.len() && (b.len() >= 5 || !expected.starts_with(typed));
    is_swap || a[0] == b[0] && (is_doubling || is_omission || b.len() >= 6 && !typed.starts_with(expected))
}
