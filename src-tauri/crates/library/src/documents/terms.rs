//! The words by which a text is found, and a search as such words. What is typed is never FTS5's syntax.

use std::{borrow::Cow, ops::Range};

use unicode_normalization::char::is_combining_mark;

use crate::text::{fold, fold_into};

const MOST_PHRASES: usize = 32;
/// In a loose search, shorter words are mostly such as "the" and "how".
const SHORTEST_LOOSE_WORD: usize = 4;

/// Phrases of folded words. A word such as "SKU-12", and whatever is in double quotes, is one phrase.
pub(super) struct Sought(Vec<Vec<String>>);

/// In a script that is written without spaces, each character is a word.
pub(super) fn words(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut chars = text.char_indices().peekable();
    std::iter::from_fn(move || {
        let (start, first) = chars.find(|(_, c)| c.is_alphanumeric())?;
        let goes_on = |&(_, c): &(usize, char)| {
            c.is_alphanumeric() && !is_unspaced(first) && !is_unspaced(c)
                || !c.is_ascii() && is_combining_mark(c)
        };
        while chars.next_if(goes_on).is_some() {}
        Some(start..chars.peek().map_or(text.len(), |&(end, _)| end))
    })
}

/// What FTS5 is given. Its own tokenizer does the same with ASCII.
pub(super) fn indexed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let mut folded = String::with_capacity(text.len());
    for word in words(text) {
        fold_into(&mut folded, &text[word]);
        folded.push(' ');
    }
    folded.into()
}

/// Thai to Khmer, and the scripts of China, Japan and Korea. Korean joins its particles to the word.
fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{e00}'..='\u{109f}' | '\u{1780}'..='\u{17ff}' | '\u{2e80}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}'
        | '\u{f900}'..='\u{faff}' | '\u{ff66}'..='\u{ff9f}' | '\u{20000}'..='\u{3ffff}')
}

impl Sought {
    pub fn parse(text: &str) -> Self {
        let parts = text.split(['"', '“', '”']).enumerate();
        let phrases = parts.flat_map(|(index, part)| match index % 2 {
            1 => vec![part],
            _ => part.split_whitespace().collect(),
        });
        let folded = phrases.map(|phrase| words(phrase).map(|word| fold(&phrase[word])).collect::<Vec<_>>());
        Self(folded.filter(|phrase| !phrase.is_empty()).take(MOST_PHRASES).collect())
    }

    /// Its telling words, of which any will do. A sentence without spaces falls into pairs of characters.
    pub fn loosened(&self) -> Self {
        let loosen = |phrase: &Vec<String>| match &phrase[..] {
            [word] if word.len() < SHORTEST_LOOSE_WORD => Vec::new(),
            [first, _, _, _, ..] if first.starts_with(is_unspaced) => {
                phrase.windows(2).map(Vec::from).collect()
            }
            _ => vec![phrase.clone()],
        };
        Self(self.0.iter().flat_map(loosen).take(MOST_PHRASES).collect())
    }

    pub fn phrases(&self) -> &[Vec<String>] {
        &self.0
    }

    /// A word holds no quote, as that is no letter.
    pub fn joined_by(&self, operator: &str) -> String {
        self.0.iter().map(|phrase| format!("\"{}\"", phrase.join(" "))).collect::<Vec<_>>().join(operator)
    }
}
