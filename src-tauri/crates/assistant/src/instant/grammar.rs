//! Every tool's phrasings, and the ways in which a whole sentence fits them. No I/O.

use std::{collections::HashSet, sync::LazyLock};

use serde_json::{Map, Value};

use super::{
    pattern::{Captured, Captures, Pattern, Terms},
    sentence::{self, Sentence, Word},
    terms,
};
use crate::tools::{self, Tool};

/// A name with one of these in it is a clause that the phrasing did not account for.
const NEVER_IN_A_NAME: &[&str] = &[
    "after",
    "all",
    "and",
    "anything",
    "are",
    "at",
    "before",
    "but",
    "dont",
    "every",
    "everything",
    "i",
    "if",
    "in",
    "is",
    "it",
    "later",
    "never",
    "no",
    "not",
    "on",
    "one",
    "or",
    "that",
    "them",
    "then",
    "this",
    "to",
    "unless",
    "until",
    "when",
    "with",
    "you",
];
const MOST_NAME_WORDS: usize = 3;

pub(super) static GRAMMAR: LazyLock<Grammar> = LazyLock::new(Grammar::build);

pub(super) struct Grammar {
    opening: Pattern,
    closing: Pattern,
    tools: Vec<Phrasings>,
    known_words: HashSet<&'static str>,
}

struct Phrasings {
    tool: &'static Tool,
    pattern: Pattern,
    words: HashSet<&'static str>,
}

/// One way to understand a sentence. `app` and `node` in `args` are still as typed.
pub(super) struct Reading {
    pub tool: &'static Tool,
    pub args: Map<String, Value>,
}

impl Grammar {
    fn build() -> Self {
        let mut shared = Terms::default();
        shared.read(terms::SHARED);
        let (opening, closing) = (shared.parse(terms::OPENING), shared.parse(terms::CLOSING));
        let phrasings = |tool: &'static Tool| {
            let pattern = shared.clone().read(&tool.about.phrasings.lines().collect::<Vec<_>>());
            let mut words = HashSet::new();
            pattern.each_word(&mut |word| words.extend([word]));
            Phrasings { tool, pattern, words }
        };
        let tools: Vec<_> = tools::all().iter().map(phrasings).collect();
        let mut known_words: HashSet<_> = tools.iter().flat_map(|tool| &tool.words).copied().collect();
        for pattern in [&opening, &closing] {
            pattern.each_word(&mut |word| known_words.extend([word]));
        }
        Self { opening, closing, tools, known_words }
    }

    /// Every reading that accounts for every word.
    pub fn readings(&self, text: &str) -> Vec<Reading> {
        let Some(sentence) = Sentence::read(text, |word| self.known_words.contains(word)) else {
            return Vec::new();
        };
        let words = &sentence.words;
        let mut readings: Vec<Reading> = Vec::new();
        self.opening.each_match(words, 0, &mut Captures::new(), &mut |start, got| {
            for Phrasings { tool, pattern, .. } in &self.tools {
                pattern.each_match(words, start, got, &mut |end, got| {
                    self.closing.each_match(words, end, got, &mut |end, got| {
                        if end == words.len()
                            && let Some(new) = reading(tool, &sentence, got)
                            && !readings
                                .iter()
                                .any(|old| old.tool.about.name == tool.about.name && old.args == new.args)
                        {
                            readings.push(new);
                        }
                    });
                });
            }
        });
        readings
    }

    /// All tools, those whose phrasings share the rarest words with the text first.
    pub fn nearest(&self, text: &str) -> Vec<&'static Tool> {
        let said: Vec<Word> =
            sentence::words(text, |word| self.known_words.contains(word)).take(100).collect();
        let mut scores = vec![0.0; self.tools.len()];
        for word in &said {
            let uses = |tool: &Phrasings| tool.words.iter().any(|known| word.reads_as(known));
            let users: Vec<_> = (0..self.tools.len()).filter(|&index| uses(&self.tools[index])).collect();
            users
                .iter()
                .for_each(|&index| scores[index] += word.text.len() as f64 / users.len().pow(2) as f64);
        }
        let mut ranked: Vec<_> = self.tools.iter().map(|phrasings| phrasings.tool).zip(scores).collect();
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
        ranked.into_iter().map(|(tool, _)| tool).collect()
    }
}

fn reading(tool: &'static Tool, sentence: &Sentence, captures: &Captures) -> Option<Reading> {
    let mut args = Map::new();
    for (name, captured) in captures {
        let value = match captured {
            Captured::Fixed(value) => Value::from(*value),
            Captured::Number(number) => Value::from(*number),
            Captured::Name(positions) => {
                Some(sentence.as_typed(positions)).filter(|name| could_be_a_name(name))?.into()
            }
        };
        args.insert((*name).to_owned(), value);
    }
    let is_favour = args.shift_remove("favour").is_some();
    let is_doubtful = sentence.has_other_marks || sentence.has_question_mark && !is_favour;
    (!(tool.writes() && is_doubtful)).then_some(Reading { tool, args })
}

fn could_be_a_name(name: &str) -> bool {
    let words: Vec<_> =
        name.split_whitespace().map(|word| word.to_lowercase().replace(['\'', '’'], "")).collect();
    let is_part_of_a_clause =
        |word: &String| NEVER_IN_A_NAME.contains(&word.as_str()) || word.ends_with([',', '.', '?', '!']);
    words.len() <= MOST_NAME_WORDS
        && (name.eq_ignore_ascii_case("this computer") || !words.iter().any(is_part_of_a_clause))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_example_is_read_as_its_own_tool() {
        for tool in tools::all() {
            let readings = GRAMMAR.readings(&tool.about.example.replace("APP", "lnd"));
            assert!(
                readings.iter().any(|reading| reading.tool.about.name == tool.about.name),
                "{}",
                tool.about.example
            );
        }
    }

    #[test]
    fn no_phrasing_has_a_word_that_a_sentence_cannot_hold() {
        for word in &GRAMMAR.known_words {
            let read: Vec<_> = sentence::words(word, |_| true).map(|word| word.text).collect();
            assert_eq!(read, [*word]);
        }
    }
}
