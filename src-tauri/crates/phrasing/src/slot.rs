//! The parts of a phrasing that take the owner's own words, in the owner's own spelling.

use std::ops::Range;

use crate::{notation::TermId, sentence::Sentence};

const HEADLINE_WORDS: usize = 8;
const HEADLINE_CHARS: usize = 80;
const QUOTES: [(char, char); 5] = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’'), ('`', '`')];

#[derive(Debug)]
pub(crate) struct Slot {
    /// `_` keeps nothing.
    pub argument: &'static str,
    pub shape: Shape,
    /// A term that must not start anywhere in the slot.
    pub without: Option<TermId>,
    /// A term that must.
    pub with: Option<TermId>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shape {
    /// A few words that the caller must still find among its apps.
    App,
    /// One of the names of nodes that the caller gave.
    Node,
    Number,
    /// Any one word, which is not kept. A reading that leans on it ranks low.
    Other,
    /// Some words of one clause.
    Words,
    /// A few words of one clause, with any soft word at their start: "The Attic".
    Label,
    /// Words that end in a file's extension.
    File,
    /// Everything that is left.
    Rest,
    /// The start of what is left. It takes no word.
    Headline,
}

impl Shape {
    pub fn named(name: &str) -> Self {
        match name {
            "app" => Self::App,
            "node" => Self::Node,
            "number" => Self::Number,
            "other" => Self::Other,
            "words" => Self::Words,
            "label" => Self::Label,
            "file" => Self::File,
            "rest" => Self::Rest,
            "headline" => Self::Headline,
            _ => panic!("no slot has the shape {name}"),
        }
    }

    /// The runs of words from `at` that have this shape, each starting and ending at a space.
    pub fn runs(self, sentence: &Sentence, at: usize) -> Vec<Range<usize>> {
        let words = &sentence.words;
        let keeps_soft = matches!(self, Self::Label | Self::Rest | Self::Headline);
        // In "My Documents", quoted, the first word is part of the name.
        let opens_quote = |&at: &usize| {
            QUOTES.iter().any(|&(open, _)| sentence.text[..words[at].span.start].ends_with(open))
        };
        let past_soft = sentence.past_soft(at);
        let start = if keeps_soft { at } else { (at..past_soft).find(opens_quote).unwrap_or(past_soft) };
        if words.get(start).is_none_or(|word| word.is_joined) {
            return Vec::new();
        }
        let most = match self {
            Self::Rest | Self::Headline => return Vec::from_iter(Some(start..words.len())),
            Self::Number | Self::Other => 1,
            Self::App | Self::Label | Self::Node => 6,
            Self::Words | Self::File => 14,
        };
        let in_clause = words[start + 1..].iter().take_while(|word| !word.starts_clause).count() + 1;
        let is_whole =
            |&end: &usize| !words[end - 1].is_soft && words.get(end).is_none_or(|next| !next.is_joined);
        let runs = (start + 1..=start + most.min(in_clause)).filter(is_whole).map(|end| start..end);
        runs.filter(|run| self != Self::File || has_extension(self.text(sentence, run))).collect()
    }

    /// Where a run was typed, with any quotation marks around it.
    pub fn span(self, sentence: &Sentence, run: &Range<usize>) -> Range<usize> {
        let (text, words) = (sentence.text, &sentence.words);
        let (start, end) = (words[run.start].span.start, words[run.end - 1].span.end);
        if matches!(self, Self::App | Self::Node | Self::Number) {
            return start..end;
        }
        let start = text[..start].trim_end_matches(['/', '.', '~', '$', '#']).len();
        if matches!(self, Self::Rest | Self::Headline) {
            let opens = |c| QUOTES.iter().any(|&(open, _)| open == c) || c == '(';
            // After a colon all is the owner's text. Without one, a question mark asks about the whole.
            let end =
                if words[run.start].follows_colon { text } else { text.trim_end().trim_end_matches('?') };
            return text[..start].trim_end_matches(opens).len()..end.trim_end().len();
        }
        let end = text.len() - text[end..].trim_start_matches(['/', '%', '+', '#']).len();
        let quotes = QUOTES
            .iter()
            .find(|(open, close)| text[..start].ends_with(*open) && text[end..].starts_with(*close));
        quotes.map_or(start..end, |(open, close)| start - open.len_utf8()..end + close.len_utf8())
    }

    pub fn text<'a>(self, sentence: &Sentence<'a>, run: &Range<usize>) -> &'a str {
        let text = unquoted(&sentence.text[self.span(sentence, run)]);
        if self == Self::Headline { headline(text) } else { text }
    }
}

fn unquoted(text: &str) -> &str {
    let inner = |&(open, close): &(char, char)| {
        text.strip_prefix(open)?.strip_suffix(close).filter(|inner| !inner.contains(close))
    };
    QUOTES.iter().find_map(inner).unwrap_or(text)
}

fn headline(text: &str) -> &str {
    let line = text.split(char::is_control).next().unwrap_or(text);
    let by_words = line.match_indices(' ').nth(HEADLINE_WORDS - 1).map(|(at, _)| at);
    let by_chars = line.char_indices().nth(HEADLINE_CHARS).map(|(at, _)| at);
    line[..by_words.into_iter().chain(by_chars).min().unwrap_or(line.len())].trim_end_matches([' ', ',', '.'])
}

fn has_extension(text: &str) -> bool {
    text.rsplit_once('.').is_some_and(|(_, extension)| {
        (1..=8).contains(&extension.len())
            && extension.starts_with(|c: char| c.is_ascii_alphabetic())
            && extension.chars().all(|c| c.is_ascii_alphanumeric())
    })
}
