//! The notation in which tools list their phrasings, and its one matcher.
//!
//! | Written | Matches |
//! |---|---|
//! | `disk space` | those words |
//! | `(a\|b c)` | one of the alternatives |
//! | `[a\|b]` | one of them, or nothing |
//! | `<name>` | a term, defined by an earlier line `<name> = ...` or in `terms` |
//! | `{app}`, `{node}` | a name, kept as that argument |
//! | `{lines}` | a number, kept as that argument |
//! | `@theme=dark` | nothing, and sets that argument |
//!
//! Patterns leave out the words that `sentence` drops, such as "the", and have no apostrophes.

use std::{collections::HashMap, iter::Peekable, ops::Range, sync::Arc};

use super::sentence::Word;

const LONGEST_NAME: usize = 6;

#[derive(Debug, Clone)]
pub(super) enum Pattern {
    Word(&'static str),
    Sequence(Vec<Pattern>),
    Either(Vec<Pattern>),
    Term(Arc<Pattern>),
    Name(&'static str),
    Number(&'static str),
    Set(&'static str, &'static str),
}

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Captured {
    /// Positions in the sentence.
    Name(Range<usize>),
    Number(u32),
    Fixed(&'static str),
}

pub(super) type Captures = Vec<(&'static str, Captured)>;

#[derive(Default, Clone)]
pub(super) struct Terms(HashMap<&'static str, Arc<Pattern>>);

impl Terms {
    /// Takes in the definitions among `lines`, and returns the rest as one pattern.
    ///
    /// Panics on a malformed line: phrasings are constants, and a test reads them all.
    pub fn read(&mut self, lines: &[&'static str]) -> Pattern {
        let mut patterns = Vec::new();
        for line in lines {
            match line.split_once(" = ") {
                Some((name, body)) => drop(self.0.insert(name, Arc::new(self.parse(body)))),
                None => patterns.push(self.parse(line)),
            }
        }
        Pattern::Either(patterns)
    }

    pub fn parse(&self, line: &'static str) -> Pattern {
        let mut tokens = tokens(line).peekable();
        let pattern = self.alternatives(&mut tokens);
        assert!(tokens.next().is_none(), "unbalanced phrasing: {line}");
        Pattern::Either(pattern)
    }

    fn alternatives(&self, tokens: &mut Peekable<impl Iterator<Item = &'static str>>) -> Vec<Pattern> {
        let (mut alternatives, mut sequence) = (Vec::new(), Vec::new());
        while let Some(token) = tokens.next_if(|token| !matches!(*token, ")" | "]")) {
            match token {
                "|" => alternatives.push(Pattern::Sequence(std::mem::take(&mut sequence))),
                "(" | "[" => {
                    let mut inner = self.alternatives(tokens);
                    assert_eq!(
                        tokens.next(),
                        Some(if token == "(" { ")" } else { "]" }),
                        "unbalanced phrasing"
                    );
                    inner.extend((token == "[").then(|| Pattern::Sequence(Vec::new())));
                    sequence.push(Pattern::Either(inner));
                }
                _ => sequence.push(self.single(token)),
            }
        }
        alternatives.push(Pattern::Sequence(sequence));
        alternatives
    }

    fn single(&self, token: &'static str) -> Pattern {
        if token.starts_with('<') {
            Pattern::Term(self.0.get(token).unwrap_or_else(|| panic!("undefined term {token}")).clone())
        } else if let Some((name, value)) = token.strip_prefix('@').and_then(|rest| rest.split_once('=')) {
            Pattern::Set(name, value)
        } else {
            match token {
                "{app}" => Pattern::Name("app"),
                "{node}" => Pattern::Name("node"),
                "{lines}" => Pattern::Number("lines"),
                word => Pattern::Word(word),
            }
        }
    }
}

fn tokens(line: &'static str) -> impl Iterator<Item = &'static str> {
    let is_mark = |c: char| "()[]|".contains(c);
    let pieces = line.split_whitespace().flat_map(move |chunk| chunk.split_inclusive(is_mark));
    pieces
        .flat_map(move |piece| <[_; 2]>::from(piece.split_at(piece.trim_end_matches(is_mark).len())))
        .filter(|token| !token.is_empty())
}

impl Pattern {
    /// Calls `then` with the end position and the captures of each way to match from `at`.
    pub fn each_match(
        &self,
        words: &[Word],
        at: usize,
        got: &mut Captures,
        then: &mut dyn FnMut(usize, &mut Captures),
    ) {
        let mut capture = |name, value, end| {
            got.push((name, value));
            then(end, got);
            got.pop();
        };
        match self {
            Self::Set(name, value) => capture(*name, Captured::Fixed(value), at),
            Self::Number(name) => {
                if let Some(number) = words.get(at).and_then(|word| word.text.parse().ok()) {
                    capture(*name, Captured::Number(number), at + 1);
                }
            }
            Self::Name(name) => {
                for end in at + 1..=words.len().min(at + LONGEST_NAME) {
                    capture(*name, Captured::Name(at..end), end);
                }
            }
            Self::Word(expected) => {
                if words.get(at).is_some_and(|word| word.reads_as(expected)) {
                    then(at + 1, got);
                }
            }
            Self::Term(pattern) => pattern.each_match(words, at, got, then),
            Self::Either(patterns) => {
                patterns.iter().for_each(|pattern| pattern.each_match(words, at, got, then))
            }
            Self::Sequence(patterns) => each_match_in_turn(patterns, words, at, got, then),
        }
    }

    pub fn each_word(&self, visit: &mut impl FnMut(&'static str)) {
        match self {
            Self::Word(word) => visit(word),
            Self::Term(pattern) => pattern.each_word(visit),
            Self::Sequence(patterns) | Self::Either(patterns) => {
                patterns.iter().for_each(|p| p.each_word(visit))
            }
            Self::Name(_) | Self::Number(_) | Self::Set(..) => {}
        }
    }
}

fn each_match_in_turn(
    patterns: &[Pattern],
    words: &[Word],
    at: usize,
    got: &mut Captures,
    then: &mut dyn FnMut(usize, &mut Captures),
) {
    match patterns.split_first() {
        None => then(at, got),
        Some((first, rest)) => {
            first.each_match(words, at, got, &mut |next, got| {
                each_match_in_turn(rest, words, next, got, then)
            });
        }
    }
}
