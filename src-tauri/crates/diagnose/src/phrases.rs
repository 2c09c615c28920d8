//! Finds any of many phrases in a line at once, whatever its case and punctuation.
//!
//! Phrases are separated by `|`. In one, `corrupt*` stands for any word that begins so, and `..`
//! for up to [`LONGEST_GAP`] other words.

use std::collections::HashMap;

const LONGEST_GAP: usize = 10;
/// Phrases are filed under this many of their first letters.
const KEY_LETTERS: usize = 3;

pub struct Phrases<T> {
    by_start: HashMap<&'static str, Vec<(Vec<&'static str>, T)>>,
}

/// A line in lower case, with one space between words. `OutOfMemoryError` is four words.
pub fn normal(line: &str) -> String {
    let mut words = String::with_capacity(line.len());
    let mut previous = ' ';
    for c in line.chars().filter(|c| !matches!(c, '\'' | '’')) {
        let begins_word = !previous.is_ascii_alphanumeric() || previous.is_lowercase() && c.is_uppercase();
        if c.is_ascii_alphanumeric() {
            if begins_word && !words.is_empty() {
                words.push(' ');
            }
            words.push(c.to_ascii_lowercase());
        }
        previous = c;
    }
    words
}

impl<T: Copy + PartialEq> Phrases<T> {
    pub fn new(lists: impl IntoIterator<Item = (&'static str, T)>) -> Self {
        let mut by_start: HashMap<_, Vec<_>> = HashMap::new();
        for (list, meaning) in lists {
            for phrase in list.split('|') {
                let parts: Vec<_> = phrase.split_whitespace().collect();
                if let Some(first) = parts.first() {
                    by_start.entry(key(first)).or_default().push((parts, meaning));
                }
            }
        }
        Self { by_start }
    }

    /// The meaning of every match, once for each word at which one begins. `words` are [`normal`].
    pub fn find(&self, words: &[&str]) -> Vec<T> {
        let mut found = Vec::new();
        for (at, word) in words.iter().enumerate() {
            let here = found.len();
            for (parts, meaning) in self.by_start.get(key(word)).into_iter().flatten() {
                if begins_with(&words[at..], parts) && !found[here..].contains(meaning) {
                    found.push(*meaning);
                }
            }
        }
        found
    }
}

fn key(word: &str) -> &str {
    word.get(..KEY_LETTERS).unwrap_or(word)
}

fn begins_with(words: &[&str], parts: &[&str]) -> bool {
    match (parts, words) {
        ([], _) => true,
        (_, []) => false,
        (["..", rest @ ..], _) => {
            (0..words.len().min(LONGEST_GAP + 1)).any(|skipped| begins_with(&words[skipped..], rest))
        }
        ([part, rest @ ..], [word, following @ ..]) => {
            part.strip_suffix('*').map_or(word == part, |stem| word.starts_with(stem))
                && begins_with(following, rest)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn phrases_match_whole_words_across_case_and_punctuation() {
        let phrases = Phrases::new([("out of memory | oom", 1), ("cant .. corrupt*", 2)]);
        let find = |line| phrases.find(&normal(line).split(' ').collect::<Vec<_>>());
        assert_eq!(find("java.lang.OutOfMemoryError"), [1]);
        assert_eq!(find("Can't open the file: Corruption (OOM)"), [2, 1]);
        assert_eq!(find("the room can't be found"), [0; 0]);
    }
}
