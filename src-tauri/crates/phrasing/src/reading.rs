//! One way to understand a sentence, and how ways are ranked.

use std::cmp::Reverse;

use crate::{
    Kind,
    search::{Capture, Way},
    sentence::Sentence,
    slot::Shape,
};

/// Arguments with a meaning to the matcher, which no caller sees.
const FAVOUR: &str = "favour";
const IT: &str = "it";
const UNKEPT: &str = "_";

const APP: &str = "app";
const NODE: &str = "node";
const ALL_NODES: &str = "all";

#[derive(Debug, Clone)]
pub struct Reading {
    /// A position among the entries that the matcher was built from.
    pub entry: usize,
    /// `app` is still as typed.
    pub args: Vec<(&'static str, Value)>,
    /// It is about "it", and the sentence does not say which app that is.
    pub means_last_app: bool,
    /// Another reading fits just as well, so acting on this one would be a guess.
    pub is_contested: bool,
    rank: Rank,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Value {
    Text(String),
    Number(u32),
}

/// The least is the best.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    footing: Footing,
    is_not_a_write: bool,
    names_no_node: bool,
    weight: Reverse<usize>,
    free_words: usize,
}

/// What a reading rests on, the firmest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Footing {
    KnownWords,
    AppName,
    FreeText,
    Refusal,
    OtherWords,
}

impl Reading {
    pub fn text(&self, argument: &str) -> Option<&str> {
        match self.args.iter().find(|(name, _)| *name == argument)? {
            (_, Value::Text(text)) => Some(text),
            (_, Value::Number(_)) => None,
        }
    }

    /// `None` if the way gives an argument two values, or is a write that may not be meant.
    pub(crate) fn of(
        entry: usize,
        kind: Kind,
        way: &Way,
        sentence: &Sentence,
        nodes: &[&str],
    ) -> Option<Self> {
        let (mut args, mut free_text, mut free_words) = (Vec::<(_, Value)>::new(), Vec::new(), 0);
        let mut takes_the_rest = false;
        for (name, capture) in &way.captures {
            let value = match capture {
                Capture::Fixed(value) => Value::Text((*value).to_owned()),
                Capture::Number(number) => Value::Number(*number),
                Capture::Node(node) => Value::Text(nodes[*node].to_owned()),
                Capture::Other | Capture::Unwritten => continue,
                Capture::Run(shape, run) => {
                    if *shape != Shape::App {
                        free_text.push(shape.span(sentence, run));
                        free_words += run.len();
                    }
                    takes_the_rest |= *shape == Shape::Rest;
                    Value::Text(shape.text(sentence, run).to_owned())
                }
            };
            match args.iter().find(|(other, _)| other == name) {
                Some((_, earlier)) if *name != UNKEPT && !earlier.is_same(&value) => return None,
                Some(_) => {}
                None => args.push((*name, value)),
            }
        }
        let has = |wanted| args.iter().any(|(name, _)| *name == wanted);
        let is_set = |name, value| way.captures.contains(&(name, Capture::Fixed(value)));
        let is_unsafe =
            kind == Kind::Write && (is_set(NODE, ALL_NODES) || sentence.is_doubtful(&free_text, has(FAVOUR)));
        if is_unsafe || sentence.is_cut && !takes_the_rest {
            return None;
        }
        let means_last_app = is_set(IT, "yes") && !has(APP);
        let footing = match kind {
            Kind::Refusal => Footing::Refusal,
            _ if way.captures.contains(&(UNKEPT, Capture::Other)) => Footing::OtherWords,
            _ if has(APP) || means_last_app => Footing::AppName,
            _ if free_words > 0 => Footing::FreeText,
            _ => Footing::KnownWords,
        };
        let (is_not_a_write, names_no_node) = (kind != Kind::Write, !has(NODE));
        let rank = Rank { footing, is_not_a_write, names_no_node, weight: Reverse(way.weight), free_words };
        args.retain(|(name, _)| ![FAVOUR, IT, UNKEPT].contains(name));
        args.sort_by_key(|(name, _)| (*name == NODE, *name));
        Some(Self { entry, args, means_last_app, is_contested: false, rank })
    }

    fn is_same(&self, other: &Self) -> bool {
        (self.entry, &self.args, self.means_last_app) == (other.entry, &other.args, other.means_last_app)
    }
}

impl Value {
    fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Text(a), Self::Text(b)) => a.eq_ignore_ascii_case(b),
            _ => self == other,
        }
    }
}

/// The best first, and each once.
pub(crate) fn ranked(mut all: Vec<Reading>) -> Vec<Reading> {
    all.sort_by_key(|reading| reading.rank);
    let mut readings: Vec<Reading> = Vec::new();
    for mut new in all {
        if readings.iter().any(|old| old.is_same(&new)) {
            continue;
        }
        let can_tie = new.rank.footing != Footing::Refusal;
        for old in readings.iter_mut().filter(|old| can_tie && old.rank == new.rank) {
            let is_rival = old.text(APP) == new.text(APP);
            old.is_contested |= is_rival;
            new.is_contested |= is_rival;
        }
        readings.push(new);
    }
    readings
}
