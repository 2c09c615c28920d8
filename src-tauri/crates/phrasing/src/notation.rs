//! Parses phrasings. A malformed line panics: phrasings are constants, and a test reads them all.

use std::{collections::HashMap, iter::Peekable};

use crate::slot::{Shape, Slot};

pub(crate) type TermId = usize;

#[derive(Debug)]
pub(crate) enum Pattern {
    Word(&'static str),
    Sequence(Vec<Pattern>),
    Either(Vec<Pattern>),
    Term(TermId),
    /// The term any number of times.
    Repeat(TermId),
    Slot(Slot),
    Set(&'static str, &'static str),
    Edge(Edge),
}

/// A test of a position, which takes no word.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Edge {
    Start,
    End,
    Clause,
    Colon,
    /// No soft word comes next: "what is dns", but not "what is my dns".
    Bare,
}

/// Parts that must all be there, in any order.
pub(crate) struct AnyOrder {
    pub required: Vec<Pattern>,
    pub tolerated: Option<Pattern>,
}

/// The lines of one file.
#[derive(Default)]
pub(crate) struct Phrasings {
    pub in_order: Vec<Pattern>,
    pub any_order: Vec<AnyOrder>,
    /// Tolerated by each of `any_order`.
    pub also: Vec<Pattern>,
    /// Words that point to this entry, and how strongly.
    pub cues: Vec<(usize, Pattern)>,
    pub offers: Vec<&'static str>,
}

/// What all files share.
#[derive(Default)]
pub(crate) struct Lexicon {
    pub terms: Vec<Pattern>,
    /// With repeats: a sentence is too short for an index to pay for its building.
    pub vocabulary: Vec<&'static str>,
    /// A way of writing, and the words that it stands for.
    pub spellings: Vec<(&'static str, &'static str)>,
    names: HashMap<&'static str, TermId>,
}

impl Lexicon {
    pub fn read(&mut self, source: &'static str) -> Phrasings {
        let mut file = Phrasings::default();
        for line in lines(source) {
            let (head, body) = line.split_once(' ').unwrap_or((line, ""));
            match (head, body.strip_prefix("= ")) {
                (name, Some(body)) => self.define(name, body),
                ("any:", _) => file.any_order.push(self.any_order(body)),
                ("also:", _) => file.also.push(self.parse(body)),
                ("topic:", _) => file.cues.push((3, self.parse(body))),
                ("hint:", _) => file.cues.push((1, self.parse(body))),
                ("offer:", _) => file.offers.extend(body.split('|').map(str::trim)),
                ("spell:", _) => self.spellings.extend(body.split(',').map(spelling)),
                _ => file.in_order.push(self.parse(line)),
            }
        }
        file
    }

    pub fn term(&self, name: &str) -> TermId {
        *self.names.get(name).unwrap_or_else(|| panic!("undefined term {name}"))
    }

    fn define(&mut self, name: &'static str, body: &'static str) {
        let pattern = self.parse(body);
        assert!(self.names.insert(name, self.terms.len()).is_none(), "{name} is defined twice");
        self.terms.push(pattern);
    }

    fn any_order(&mut self, body: &'static str) -> AnyOrder {
        let (required, tolerated) = body.split_once('~').map_or((body, None), |(a, b)| (a, Some(b)));
        AnyOrder {
            required: required.split('+').map(|part| self.parse(part)).collect(),
            tolerated: tolerated.map(|part| self.parse(part)),
        }
    }

    fn parse(&mut self, text: &'static str) -> Pattern {
        let mut tokens = Tokens(text).peekable();
        let alternatives = self.alternatives(&mut tokens, text);
        assert!(tokens.next().is_none(), "unbalanced phrasing: {text}");
        Pattern::Either(alternatives)
    }

    fn alternatives(&mut self, tokens: &mut Peekable<Tokens>, text: &str) -> Vec<Pattern> {
        let (mut alternatives, mut sequence) = (Vec::new(), Vec::new());
        while let Some(token) = tokens.next_if(|token| !matches!(*token, ")" | "]")) {
            match token {
                "|" => alternatives.push(in_turn(&mut sequence, text)),
                "(" | "[" => {
                    let mut inner = self.alternatives(tokens, text);
                    let closer = if token == "(" { ")" } else { "]" };
                    assert_eq!(tokens.next(), Some(closer), "unbalanced phrasing: {text}");
                    inner.extend((token == "[").then(|| Pattern::Sequence(Vec::new())));
                    sequence.push(Pattern::Either(inner));
                }
                _ => sequence.push(self.single(token)),
            }
        }
        alternatives.push(in_turn(&mut sequence, text));
        alternatives
    }

    fn single(&mut self, token: &'static str) -> Pattern {
        match token.as_bytes()[0] {
            b'^' => Pattern::Edge(Edge::Start),
            b'$' => Pattern::Edge(Edge::End),
            b',' => Pattern::Edge(Edge::Clause),
            b':' => Pattern::Edge(Edge::Colon),
            b'!' => Pattern::Edge(Edge::Bare),
            b'<' => match token.strip_suffix('*') {
                Some(name) => Pattern::Repeat(self.term(name)),
                None => Pattern::Term(self.term(token)),
            },
            b'@' => {
                let (name, value) = token[1..].split_once('=').unwrap_or_else(|| panic!("no value: {token}"));
                Pattern::Set(name, value)
            }
            b'{' => Pattern::Slot(self.slot(token.trim_matches(['{', '}']))),
            _ => {
                let is_plain = token.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit());
                assert!(is_plain, "no sentence can hold the word {token}");
                self.vocabulary.push(token);
                Pattern::Word(token)
            }
        }
    }

    /// `argument:shape`, then perhaps `-<term>`, then perhaps `&<term>`.
    fn slot(&self, text: &'static str) -> Slot {
        let term_after = |text: &'static str, mark| match text.split_once::<char>(mark) {
            Some((head, term)) => (head, Some(self.term(term))),
            None => (text, None),
        };
        let (head, with) = term_after(text, '&');
        let (head, without) = term_after(head, '-');
        let (argument, shape) = head.split_once(':').unwrap_or_else(|| panic!("no shape: {text}"));
        Slot { argument, shape: Shape::named(shape), without, with }
    }
}

fn in_turn(sequence: &mut Vec<Pattern>, text: &str) -> Pattern {
    match sequence.len() {
        0 => panic!("an empty alternative in: {text}"),
        1 => sequence.remove(0),
        _ => Pattern::Sequence(std::mem::take(sequence)),
    }
}

fn spelling(pair: &'static str) -> (&'static str, &'static str) {
    pair.trim().split_once('=').unwrap_or_else(|| panic!("not a spelling: {pair}"))
}

/// An indented line carries on the one before.
fn lines(source: &'static str) -> impl Iterator<Item = &'static str> {
    let breaks = source.match_indices('\n').map(|(at, _)| at).filter(|at| !source[at + 1..].starts_with(' '));
    let mut start = 0;
    breaks
        .chain([source.len()])
        .map(move |end| source[std::mem::replace(&mut start, end)..end].trim())
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
}

struct Tokens(&'static str);

impl Iterator for Tokens {
    type Item = &'static str;

    fn next(&mut self) -> Option<&'static str> {
        let text = self.0.trim_ascii_start();
        let ends_token = |byte| matches!(byte, b'(' | b')' | b'[' | b']' | b'|' | b' ' | b'\r' | b'\n');
        let length = text.bytes().position(ends_token).map_or(text.len(), |length| length.max(1));
        let (token, rest) = text.split_at(length);
        self.0 = rest;
        (!token.is_empty()).then_some(token)
    }
}
