//! Every entry's phrasings, and the questions that can be put to them.

use crate::{
    Reading,
    notation::{AnyOrder, Lexicon, Pattern, Phrasings},
    reading,
    sample::Sampler,
    search::{Search, Way},
};

/// Any order is costly to try, and a longer request is hardly an everyday one.
const MOST_IN_ANY_ORDER: usize = 24;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Read,
    /// Only words in order can be one, within a narrower frame and with no doubtful mark.
    Write,
    /// Ranks below what a tool can do, so that "note: close the channel" is a note.
    Refusal,
}

pub struct Matcher {
    lexicon: Lexicon,
    entries: Vec<(Kind, Phrasings)>,
}

impl Matcher {
    /// `lexicon` must define `<soft>`, `<filler>`, `<veto>`, `<opening>`, `<closing>`,
    /// `<write_opening>` and `<write_closing>`. Panics on a malformed line.
    pub fn new(lexicon: &[&'static str], entries: impl IntoIterator<Item = (Kind, &'static str)>) -> Self {
        let mut shared = Lexicon::default();
        lexicon.iter().for_each(|source| drop(shared.read(source)));
        let entries: Vec<_> = entries.into_iter().map(|(kind, source)| (kind, shared.read(source))).collect();
        let is_loose_write =
            |(kind, file): &(Kind, Phrasings)| *kind == Kind::Write && !file.any_order.is_empty();
        assert!(!entries.iter().any(is_loose_write), "a write's words must be in order");
        Self { lexicon: shared, entries }
    }

    /// Every reading that accounts for every word, the best first. `nodes` are the names of nodes.
    pub fn readings(&self, text: &str, nodes: &[&str]) -> Vec<Reading> {
        let search = Search::new(text, &self.lexicon, nodes);
        let (takes_any_order, filler) = (self.takes_any_order(&search), self.filler());
        let mut readings = Vec::new();
        for (entry, (kind, file)) in self.entries.iter().enumerate() {
            let mut ways = self.in_order(&search, *kind, file);
            if takes_any_order {
                let tolerated: Vec<_> = file.also.iter().chain([&filler]).collect();
                ways.extend(file.any_order.iter().flat_map(|line| search.cover(line, &tolerated)));
            }
            readings.extend(
                ways.iter().filter_map(|way| Reading::of(entry, *kind, way, &search.sentence, nodes)),
            );
        }
        reading::ranked(readings)
    }

    /// Whether more typing could still give `draft` a reading. A refusal does not count, since any
    /// remark may come before one.
    pub fn may_begin(&self, draft: &str, nodes: &[&str], is_app: &dyn Fn(&str) -> bool) -> bool {
        let whole_words = draft.trim_end_matches(|c: char| !c.is_whitespace() && !matches!(c, '?' | '!'));
        let search = Search::of_draft(whole_words, &self.lexicon, nodes);
        let (takes_any_order, filler) = (self.takes_any_order(&search), self.filler());
        self.entries.iter().filter(|(kind, _)| *kind != Kind::Refusal).any(|(kind, file)| {
            let fits = |line: &AnyOrder| {
                let parts = line.required.iter().chain(&line.tolerated).chain(&file.also).chain([&filler]);
                search.is_made_of(&parts.collect::<Vec<_>>(), is_app)
            };
            !self.in_order(&search, *kind, file).is_empty()
                || takes_any_order && file.any_order.iter().any(fits)
        })
    }

    /// For each entry, the strength of the `topic:` and `hint:` lines that the text touches, whatever else it says.
    pub fn hints(&self, text: &str) -> Vec<usize> {
        let search = Search::new(text, &self.lexicon, &[]);
        let is_heard =
            |(_, cue): &&(usize, Pattern)| search.positions().any(|at| !search.ways(cue, at).is_empty());
        let strength =
            |file: &Phrasings| file.cues.iter().filter(is_heard).map(|(strength, _)| strength).sum();
        self.entries.iter().map(|(_, file)| strength(file)).collect()
    }

    /// The entry's `offer:` requests.
    pub fn offers(&self, entry: usize) -> &[&'static str] {
        &self.entries[entry].1.offers
    }

    /// A request made from one of the entry's in-order lines. `pick` chooses a number below its argument.
    pub fn sample(&self, entry: usize, pick: &mut dyn FnMut(usize) -> usize) -> String {
        let lines = &self.entries[entry].1.in_order;
        let line = &lines[pick(lines.len())];
        Sampler { lexicon: &self.lexicon, pick }.request(line)
    }

    fn takes_any_order(&self, search: &Search) -> bool {
        let veto = self.lexicon.term("<veto>");
        search.positions().len() <= MOST_IN_ANY_ORDER
            && !search.positions().any(|at| search.term(veto, at).iter().any(Way::is_written))
    }

    fn filler(&self) -> Pattern {
        Pattern::Term(self.lexicon.term("<filler>"))
    }

    fn in_order(&self, search: &Search, kind: Kind, file: &Phrasings) -> Vec<Way> {
        let [opening, closing] = match kind {
            Kind::Write => ["<write_opening>", "<write_closing>"],
            Kind::Read | Kind::Refusal => ["<opening>", "<closing>"],
        }
        .map(|name| Pattern::Repeat(self.lexicon.term(name)));
        let starts = search.ways(&opening, 0);
        let bodies: Vec<_> = file.in_order.iter().flat_map(|line| search.after(&starts, line)).collect();
        let mut ways = search.after(&bodies, &closing);
        ways.retain(|way| search.is_complete(way));
        ways
    }
}
