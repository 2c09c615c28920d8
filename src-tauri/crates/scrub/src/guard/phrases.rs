//! Seed phrases that a wallet would accept. The scrubber's finders name the candidates, and the
//! checksum decides. It has as few as four bits, so prose must not become a candidate.

use std::collections::{HashMap, HashSet};

use bip39::{Language, Mnemonic};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use crate::{
    findings::Findings,
    seed_lists::{self, STEM},
    seeds::{self, LEAST_VARIETY},
};

const LENGTHS: [usize; 5] = [12, 15, 18, 21, 24];
const LAST_INDEX: usize = 2047;

/// A phrase that is handed over in equal parts, with other words around them.
const PART_LENGTHS: [usize; 4] = [4, 6, 8, 12];
const MOST_CLAUSES_BETWEEN_PARTS: usize = 3;

pub fn has_seed(text: &str) -> bool {
    // As one line, a phrase needs no variety to be named. As it stands, it may be among a log's lines.
    let mut candidates = vec![named_words(&text.replace('\n', " ")), named_words(text)];
    candidates.extend(PART_LENGTHS.iter().flat_map(|&len| joined_parts(text, len)));
    candidates.retain(|words| !words.is_empty());
    !candidates.is_empty()
        && Language::ALL.iter().any(|&language| {
            let list = spellings(language);
            candidates.iter().any(|words| {
                let indexes: Vec<_> = words.iter().map(|word| list.get(word).copied()).collect();
                indexes.split(Option::is_none).any(|run| {
                    let run: Vec<usize> = run.iter().flatten().copied().collect();
                    LENGTHS.iter().flat_map(|&len| run.windows(len)).any(|words| is_valid(language, words))
                })
            })
        })
}

fn named_words(text: &str) -> Vec<String> {
    let mut found = Findings::default();
    seeds::find(text, &mut found);
    seed_lists::find(text, &mut found);
    let words_of = |phrase: std::ops::Range<usize>| {
        let phrase = &text[phrase];
        seed_lists::words(phrase).map(|(word, _)| phrase[word].to_lowercase().nfkd().collect())
    };
    found.secrets().flat_map(words_of).collect()
}

/// The English words of near clauses that each end in `len` listed ones.
fn joined_parts(text: &str, len: usize) -> Vec<Vec<String>> {
    let clauses = text
        .split(['\n', '.', ':', '!', '?'])
        .map(|clause| (clause, seeds::words_in(clause, 0..clause.len(), 0)));
    let mut parts: Vec<(usize, Vec<String>)> = Vec::new();
    for (number, (clause, words)) in clauses.filter(|(_, words)| !words.is_empty()).enumerate() {
        if let Some(part) = words.rchunks_exact(len).next().filter(|part| part.iter().all(|word| word.listed))
        {
            parts.push((number, part.iter().map(|word| clause[word.range.clone()].to_lowercase()).collect()));
        }
    }
    let near = parts.chunk_by(|a, b| b.0 - a.0 <= MOST_CLAUSES_BETWEEN_PARTS + 1);
    near.filter(|parts| parts.len() * len >= seeds::SHORTEST_PHRASE)
        .map(|parts| parts.iter().flat_map(|(_, words)| words.clone()).collect())
        .collect()
}

/// Each word's index by its stem, its letters without accents, and itself. The more exact wins.
fn spellings(language: Language) -> HashMap<String, usize> {
    let words = || seed_lists::word_list(language).iter().zip(0..);
    let plain = |word: &str, most| word.nfkd().filter(|c| !is_combining_mark(*c)).take(most).collect();
    let inexact = [STEM, usize::MAX].map(|most| words().map(move |(word, index)| (plain(word, most), index)));
    inexact.into_iter().flatten().chain(words().map(|(word, index)| (word.nfkd().collect(), index))).collect()
}

fn is_valid(language: Language, indexes: &[usize]) -> bool {
    let is_varied = indexes.iter().collect::<HashSet<_>>().len() >= LEAST_VARIETY;
    // The examples in BIP-39, with which an owner will try the guard, repeat the first or last word.
    let is_example =
        [0, LAST_INDEX].iter().any(|end| indexes[..indexes.len() - 1].iter().all(|index| index == end));
    // LND's aezeed has a checksum of another kind, and starts with a zero byte.
    let is_aezeed = language == Language::English && indexes.len() == 24 && indexes[0] < 8;
    let has_checksum = || {
        let words: Vec<&str> = indexes.iter().map(|&index| seed_lists::word_list(language)[index]).collect();
        Mnemonic::parse_in_normalized(language, &words.join(" ")).is_ok()
    };
    (is_varied || is_example) && (is_aezeed || has_checksum())
}
