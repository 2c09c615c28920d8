//! Writes requests from phrasings, so that a property can be tried on all that they allow.

use crate::{
    notation::{Edge, Lexicon, Pattern},
    slot::Shape,
};

pub(crate) struct Sampler<'a> {
    pub lexicon: &'a Lexicon,
    pub pick: &'a mut dyn FnMut(usize) -> usize,
}

impl Sampler<'_> {
    pub fn request(&mut self, pattern: &Pattern) -> String {
        self.words(pattern)
            .join(" ")
            .replace(" ,", ",")
            .replace(" :", ":")
            .trim_matches([',', ' '])
            .to_owned()
    }

    fn words(&mut self, pattern: &Pattern) -> Vec<&'static str> {
        match pattern {
            Pattern::Word(word) => vec![word],
            Pattern::Sequence(patterns) => patterns.iter().flat_map(|pattern| self.words(pattern)).collect(),
            Pattern::Either(patterns) => {
                let chosen = (self.pick)(patterns.len());
                self.words(&patterns[chosen])
            }
            Pattern::Term(term) | Pattern::Repeat(term) => self.words(&self.lexicon.terms[*term]),
            Pattern::Slot(slot) => match slot.shape {
                Shape::App => vec!["jellyfin"],
                Shape::Other => vec!["heron"],
                Shape::Node => vec!["attic"],
                Shape::Number => vec!["20"],
                Shape::File => vec!["plan.txt"],
                Shape::Words | Shape::Label | Shape::Rest => vec!["blue", "heron"],
                Shape::Headline => Vec::new(),
            },
            Pattern::Edge(Edge::Clause) => vec![","],
            Pattern::Edge(Edge::Colon) => vec![":"],
            Pattern::Edge(_) | Pattern::Set(..) => Vec::new(),
        }
    }
}
