//! Seed phrases: twelve or more words of the English BIP-39 list, which LND's aezeed shares.
//! The checksum is not asked for, because a mistyped phrase is as good as the real one to a thief.

use std::{
    collections::{HashMap, HashSet},
    hash::{DefaultHasher, Hash, Hasher},
    ops::Range,
    sync::LazyLock,
};

use bip39::Language;

use crate::{findings::Findings, scan, seed_lists::word_list};

pub const SHORTEST_PHRASE: usize = 12;

/// Logs repeat themselves and phrases hardly do, so one that spans lines must have this many different words.
pub const LEAST_VARIETY: usize = 9;

/// How many other lines may come between two lines of a phrase.
const MOST_INTERLEAVED: usize = 3;

static LIST: LazyLock<Vec<u64>> =
    LazyLock::new(|| word_list(Language::English).iter().copied().map(pack).collect());

#[derive(Clone)]
pub struct Word {
    pub range: Range<usize>,
    pub line: usize,
    pub packed: u64,
    pub listed: bool,
}

pub fn find(text: &str, found: &mut Findings) {
    if text.len() < SHORTEST_PHRASE * "act ".len() - 1 {
        return;
    }
    let mut run = Run::default();
    let mut templates = Templates::default();
    for (line, range) in scan::lines(text).enumerate() {
        let words = words_in(text, range, line);
        words.iter().for_each(|word| run.push(word, found));
        templates.push(words, found);
    }
    run.end(found);
    templates.open.into_iter().for_each(|template| template.end(found));
}

/// Where the words start that end the text and could go on to be a phrase.
pub fn open_run(text: &str) -> Option<usize> {
    let mut run = Run::default();
    words_in(text, 0..text.len(), 0).iter().for_each(|word| run.push(word, &mut Findings::default()));
    run.start()
}

/// Leaves out whatever has a digit in it: numbering, times and ids.
pub fn words_in(text: &str, line: Range<usize>, number: usize) -> Vec<Word> {
    let runs = scan::runs(&text[line.clone()], |byte| byte.is_ascii_alphanumeric());
    runs.map(|run| line.start + run.start..line.start + run.end)
        .filter(|range| text[range.clone()].bytes().all(|byte| byte.is_ascii_alphabetic()))
        .map(|range| {
            let packed = pack(&text[range.clone()]);
            let listed = (3..=8).contains(&range.len()) && LIST.binary_search(&packed).is_ok();
            Word { range, line: number, packed, listed }
        })
        .collect()
}

/// A word's first eight letters as a number that sorts as the word does. No listed word is longer.
fn pack(word: &str) -> u64 {
    word.bytes()
        .zip((0..8).rev())
        .fold(0, |packed, (letter, place)| packed | u64::from(letter | 0x20) << (8 * place))
}

/// Listed words that follow one another, but for one that may be mistyped.
#[derive(Default)]
pub struct Run {
    words: Vec<Word>,
    stray: Option<usize>,
}

impl Run {
    pub fn push(&mut self, word: &Word, found: &mut Findings) {
        if word.listed {
            return self.words.push(word.clone());
        }
        // Short words are what prose is made of.
        let could_be_typo = word.range.len() >= 4 && word.packed != pack("redacted");
        let since_stray = self.stray.map_or(0, |stray| stray + 1);
        if !could_be_typo || since_stray == self.words.len() {
            return self.end(found);
        }
        if self.stray.is_some() {
            if self.is_phrase() {
                return self.end(found);
            }
            self.words.drain(..since_stray);
        }
        self.stray = Some(self.words.len());
        self.words.push(word.clone());
    }

    pub fn start(&self) -> Option<usize> {
        self.words.first().map(|word| word.range.start)
    }

    fn is_phrase(&self) -> bool {
        let words = &self.words;
        words.len() >= SHORTEST_PHRASE
            && (words.windows(SHORTEST_PHRASE).any(|words| words[0].line == words[SHORTEST_PHRASE - 1].line)
                || variety(words) >= LEAST_VARIETY)
    }

    pub fn end(&mut self, found: &mut Findings) {
        self.words.pop_if(|word| !word.listed);
        if self.is_phrase() {
            for line in self.words.chunk_by(|a, b| a.line == b.line) {
                found.secret(line[0].range.start..line[line.len() - 1].range.end);
            }
        }
        self.words.clear();
        self.stray = None;
    }
}

/// Finds a phrase that is logged a few words at a time, as lines that differ only in listed words.
#[derive(Default)]
struct Templates {
    open: Vec<Template>,
    previous_line: Vec<Word>,
}

struct Template {
    /// A hash of the words that are not listed.
    frame: u64,
    lines: usize,
    last_line: usize,
    words: Vec<Word>,
    /// The listed words that end the line before: a phrase may start behind its heading.
    lead_in: Vec<Word>,
}

impl Templates {
    fn push(&mut self, words: Vec<Word>, found: &mut Findings) {
        let Some(line) = words.first().map(|word| word.line) else { return };
        for ended in self.open.extract_if(.., |template| line - template.last_line > MOST_INTERLEAVED + 1) {
            ended.end(found);
        }
        let listed: Vec<Word> = words.iter().filter(|word| word.listed).cloned().collect();
        if !listed.is_empty() {
            let mut hasher = DefaultHasher::new();
            words.iter().filter(|word| !word.listed).for_each(|word| word.packed.hash(&mut hasher));
            let frame = hasher.finish();
            if let Some(template) = self.open.iter_mut().find(|template| template.frame == frame) {
                template.lines += 1;
                template.last_line = line;
                template.words.extend(listed);
            } else {
                let tail =
                    self.previous_line.iter().rposition(|word| !word.listed).map_or(0, |last| last + 1);
                let lead_in = self.previous_line.split_off(tail);
                self.open.push(Template { frame, lines: 1, last_line: line, words: listed, lead_in });
            }
        }
        self.previous_line = words;
    }
}

impl Template {
    fn end(mut self, found: &mut Findings) {
        if self.lines < 2 || self.words.len() + self.lead_in.len() < SHORTEST_PHRASE {
            return;
        }
        let mut lines_with = HashMap::<u64, HashSet<usize>>::new();
        for word in &self.words {
            lines_with.entry(word.packed).or_default().insert(word.line);
        }
        // A listed word that is on every line, such as `error`, belongs to the frame.
        // On so few lines, though, a phrase may have a word or two there by chance.
        lines_with.retain(|_, lines| lines.len() == self.lines);
        if self.lines > 3 || lines_with.len() > 2 {
            self.words.retain(|word| !lines_with.contains_key(&word.packed));
        }
        let per_line = self.words.len().div_ceil(self.lines);
        let heading_ends =
            self.lead_in.last().is_some_and(|word| ["seed", "phrase"].map(pack).contains(&word.packed));
        if let Some(start) = self.lead_in.len().checked_sub(per_line).filter(|_| !heading_ends) {
            self.words.extend(self.lead_in.drain(start..));
        }
        let variety = variety(&self.words);
        if self.words.len() >= SHORTEST_PHRASE && variety >= LEAST_VARIETY && variety * 3 >= self.words.len()
        {
            self.words.into_iter().for_each(|word| found.secret(word.range));
        }
    }
}

fn variety(words: &[Word]) -> usize {
    words.iter().map(|word| word.packed).collect::<HashSet<_>>().len()
}
