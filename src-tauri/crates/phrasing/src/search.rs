//! Finds the ways in which patterns fit one sentence.

use std::{cell::OnceCell, ops::Range};

use crate::{
    notation::{AnyOrder, Edge, Lexicon, Pattern, TermId},
    sentence::{Sentence, Word},
    slot::{Shape, Slot},
};

/// Bounds the work on a sentence built to be read in very many ways.
const MOST_WAYS: usize = 400;

pub(crate) struct Search<'a> {
    pub sentence: Sentence<'a>,
    lexicon: &'a Lexicon,
    nodes: &'a [&'a str],
    /// The sentence may go on, so at its end every pattern fits.
    is_draft: bool,
    /// Each term's ways from each position.
    known: Vec<OnceCell<Vec<OnceCell<Vec<Way>>>>>,
}

/// How far a pattern got, and what it took on the way.
#[derive(Clone, Default)]
pub(crate) struct Way {
    pub end: usize,
    /// How many words the phrasing itself spelt out. More makes a closer fit.
    pub weight: usize,
    pub captures: Vec<(&'static str, Capture)>,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Capture {
    Fixed(&'static str),
    Number(u32),
    /// A position among the caller's nodes.
    Node(usize),
    Run(Shape, Range<usize>),
    /// Without its position, so that ways which pass over different words are one way.
    Other,
    /// The way leans on words that a draft does not have yet.
    Unwritten,
}

impl<'a> Search<'a> {
    pub fn new(text: &'a str, lexicon: &'a Lexicon, nodes: &'a [&'a str]) -> Self {
        let mut sentence = Sentence::read(text, lexicon);
        let Pattern::Either(soft) = &lexicon.terms[lexicon.term("<soft>")] else { unreachable!() };
        for at in 0..sentence.words.len() {
            let is_soft = |pattern: &Pattern| matches!(pattern, Pattern::Word(soft) if sentence.words[at].text == *soft);
            sentence.words[at].is_soft = sentence.stands_alone(at) && soft.iter().any(is_soft);
        }
        Self { sentence, lexicon, nodes, is_draft: false, known: vec![OnceCell::new(); lexicon.terms.len()] }
    }

    pub fn of_draft(text: &'a str, lexicon: &'a Lexicon, nodes: &'a [&'a str]) -> Self {
        Self { is_draft: true, ..Self::new(text, lexicon, nodes) }
    }

    pub fn positions(&self) -> Range<usize> {
        0..self.sentence.words.len()
    }

    pub fn is_complete(&self, way: &Way) -> bool {
        self.sentence.past_soft(way.end) == self.sentence.words.len()
    }

    pub fn ways(&self, pattern: &Pattern, at: usize) -> Vec<Way> {
        self.after(&[Way { end: at, ..Way::default() }], pattern)
    }

    pub fn after(&self, starts: &[Way], pattern: &Pattern) -> Vec<Way> {
        let mut ways = Vec::new();
        starts.iter().for_each(|start| self.extend(start, pattern, &mut ways));
        ways
    }

    pub fn term(&self, term: TermId, at: usize) -> &[Way] {
        let by_position =
            self.known[term].get_or_init(|| vec![OnceCell::new(); self.sentence.words.len() + 1]);
        by_position[at].get_or_init(|| self.ways(&self.lexicon.terms[term], at))
    }

    /// The ways to cover the sentence with each required part, and otherwise only with `tolerated`.
    pub fn cover(&self, line: &AnyOrder, tolerated: &[&Pattern]) -> Vec<Way> {
        let mut parts: Vec<Vec<Vec<Way>>> = Vec::new();
        for part in &line.required {
            parts.push(self.positions().map(|at| self.ways(part, at)).collect());
            if parts.iter().any(|ways| ways.iter().all(Vec::is_empty)) {
                return Vec::new();
            }
        }
        // By position, then by the set of required parts met so far.
        let sets = 1 << parts.len();
        let mut reached = vec![vec![Vec::new(); sets]; self.sentence.words.len() + 1];
        reached[0][0].push(Way::default());
        for at in self.positions() {
            let here = std::mem::take(&mut reached[at]);
            if here.iter().all(Vec::is_empty) {
                continue;
            }
            let others = tolerated.iter().copied().chain(&line.tolerated);
            let mut idle: Vec<_> = others.flat_map(|pattern| self.ways(pattern, at)).collect();
            idle.extend(self.sentence.words[at].is_soft.then(|| Way { end: at + 1, ..Way::default() }));
            let required = parts
                .iter()
                .enumerate()
                .flat_map(|(part, ways)| ways[at].iter().map(move |way| (1 << part, way)));
            for (part, step) in
                required.chain(idle.iter().map(|way| (0, way))).filter(|(_, way)| way.end > at)
            {
                for (met, ways) in here.iter().enumerate() {
                    let weight = if part & !met == 0 { 0 } else { step.weight };
                    ways.iter()
                        .for_each(|way| keep(&mut reached[step.end][met | part], way.then(step, weight)));
                }
            }
        }
        reached.pop().and_then(|mut ways| ways.pop()).unwrap_or_default()
    }

    /// Whether `patterns`, in any order and number, account for every word. Any words fit an app's
    /// slot, so a name that is written out has to pass `is_app`.
    pub fn is_made_of(&self, patterns: &[&Pattern], is_app: &dyn Fn(&str) -> bool) -> bool {
        let end = self.sentence.words.len();
        let is_credible = |way: &Way| {
            way.captures.iter().all(|(_, capture)| match capture {
                Capture::Run(Shape::App, run) => {
                    run.end == end && run.len() == 1 || is_app(Shape::App.text(&self.sentence, run))
                }
                _ => true,
            })
        };
        let mut reached = vec![false; end + 1];
        reached[0] = true;
        for at in self.positions() {
            if reached[at] {
                reached[at + 1] |= self.sentence.words[at].is_soft;
                for way in patterns.iter().flat_map(|pattern| self.ways(pattern, at)) {
                    reached[way.end] = reached[way.end] || is_credible(&way);
                }
            }
        }
        reached[end]
    }

    fn extend(&self, from: &Way, pattern: &Pattern, out: &mut Vec<Way>) {
        if self.is_draft && self.is_complete(from) {
            keep(out, from.taking("", Capture::Unwritten, self.sentence.words.len()));
            return;
        }
        match pattern {
            Pattern::Word(expected) => {
                for (at, word) in self.sentence.words.iter().enumerate().skip(from.end) {
                    if word.reads_as(expected) {
                        keep(out, Way { end: at + 1, weight: from.weight + 1, ..from.clone() });
                    }
                    if !word.is_soft {
                        break;
                    }
                }
            }
            Pattern::Either(patterns) => patterns.iter().for_each(|pattern| self.extend(from, pattern, out)),
            Pattern::Sequence(patterns) => {
                let Some((first, rest)) = patterns.split_first() else { return keep(out, from.clone()) };
                let mut ways = self.after(std::slice::from_ref(from), first);
                for pattern in rest {
                    if ways.is_empty() {
                        return;
                    }
                    ways = self.after(&ways, pattern);
                }
                ways.into_iter().for_each(|way| keep(out, way));
            }
            Pattern::Term(term) => {
                self.term(*term, from.end).iter().for_each(|step| keep(out, from.then(step, step.weight)))
            }
            Pattern::Repeat(term) => {
                let mut ways = vec![from.clone()];
                for at in from.end..self.sentence.words.len() {
                    for way in ways.iter().filter(|way| way.end == at).cloned().collect::<Vec<_>>() {
                        let steps = self.term(*term, at).iter().filter(|step| step.end > at);
                        steps.for_each(|step| keep(&mut ways, way.then(step, 0)));
                    }
                }
                ways.into_iter().for_each(|way| keep(out, way));
            }
            Pattern::Slot(slot) => self.fill(from, slot, out),
            Pattern::Set(name, value) => keep(out, from.taking(name, Capture::Fixed(value), from.end)),
            Pattern::Edge(edge) if self.is_at(*edge, from.end) => keep(out, from.clone()),
            Pattern::Edge(_) => {}
        }
    }

    fn is_at(&self, edge: Edge, at: usize) -> bool {
        let (words, next) = (&self.sentence.words, self.sentence.past_soft(at));
        match edge {
            Edge::Start => at <= self.sentence.past_soft(0),
            Edge::End => next == words.len(),
            Edge::Clause => {
                at == 0 || next == words.len() || words[at..=next].iter().any(|word| word.starts_clause)
            }
            Edge::Colon => words.get(at).is_some_and(|word| word.follows_colon),
            Edge::Bare => next == at,
        }
    }

    fn fill(&self, from: &Way, slot: &Slot, out: &mut Vec<Way>) {
        // Part of a joined word does not count: "to" bars "to lnd", but not "to-do.txt".
        let is_edge = |at| self.sentence.words.get(at).is_none_or(|word: &Word| !word.is_joined);
        let is_barred = |at| {
            is_edge(at)
                && slot.without.is_some_and(|term| {
                    self.term(term, at).iter().any(|way| way.is_written() && is_edge(way.end))
                })
        };
        // A file's extension, or the word that the slot must have, may be still to come.
        let may_go_on = |run: &Range<usize>| {
            self.is_draft && self.sentence.past_soft(run.end) == self.sentence.words.len()
        };
        let mut runs = slot.shape.runs(&self.sentence, from.end);
        if self.is_draft && slot.shape == Shape::File {
            runs.extend(Shape::Words.runs(&self.sentence, from.end).into_iter().filter(may_go_on));
        }
        for run in runs {
            if run.clone().any(is_barred) {
                return;
            }
            if !may_go_on(&run)
                && slot.with.is_some_and(|term| run.clone().all(|at| self.term(term, at).is_empty()))
            {
                continue;
            }
            let text = slot.shape.text(&self.sentence, &run);
            let end = if slot.shape == Shape::Headline { from.end } else { run.end };
            let capture = match slot.shape {
                Shape::Number => self.sentence.words[run.start]
                    .text
                    .parse()
                    .ok()
                    .filter(|&number| number > 0)
                    .map(Capture::Number),
                Shape::Node => {
                    self.nodes.iter().position(|node| letters(node).eq(letters(text))).map(Capture::Node)
                }
                Shape::Other => Some(Capture::Other),
                shape => Some(Capture::Run(shape, run)),
            };
            capture.into_iter().for_each(|capture| keep(out, from.taking(slot.argument, capture, end)));
        }
    }
}

impl Way {
    pub fn is_written(&self) -> bool {
        self.captures.iter().all(|(_, capture)| *capture != Capture::Unwritten)
    }

    fn then(&self, step: &Self, weight: usize) -> Self {
        let mut captures = self.captures.clone();
        captures.extend(step.captures.iter().filter(|capture| !self.captures.contains(capture)).cloned());
        Self { end: step.end, weight: self.weight + weight, captures }
    }

    fn taking(&self, name: &'static str, capture: Capture, end: usize) -> Self {
        self.then(&Self { end, weight: 0, captures: vec![(name, capture)] }, 0)
    }
}

/// Of two ways that differ only in weight, the heavier stays.
fn keep(ways: &mut Vec<Way>, new: Way) {
    match ways.iter().position(|old| old.end == new.end && old.captures == new.captures) {
        Some(old) => ways[old].weight = ways[old].weight.max(new.weight),
        None if ways.len() < MOST_WAYS => ways.push(new),
        None => {}
    }
}

fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase)
}
