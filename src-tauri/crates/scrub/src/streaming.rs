//! Scrubs text that arrives in pieces. It holds back only what the next piece could still turn into
//! a secret: an unfinished word, words that could start a seed phrase, and the line after a label.

use crate::{
    Reach, Scrubber,
    findings::Handles,
    keys::{self, Key},
    languages,
    scan::{self, LOOKAHEAD},
    seed_lists, seeds,
};

/// Released text that is still searched, since it may hold a label or a table's heading.
const LEAST_CONTEXT: usize = 2 * LOOKAHEAD;
const MOST_CONTEXT: usize = 4096;
const LONGEST_LISTED_WORD: usize = 12;

pub struct Streaming {
    scrubber: Scrubber,
    /// The end of what was released, then what is held.
    text: String,
    released: usize,
    /// Much held text is looked at again only when it has doubled, which keeps the time linear.
    next_look: usize,
}

impl Scrubber {
    /// For a reply as it streams. It removes what [`Scrubber::secrets`] does.
    pub fn streaming(&self) -> Streaming {
        Streaming { scrubber: self.clone(), text: String::new(), released: 0, next_look: 0 }
    }
}

impl Streaming {
    /// What may be shown now, which may be nothing.
    pub fn push(&mut self, piece: &str) -> String {
        self.text.push_str(piece);
        if self.released == 0
            && let Some(opening) = opening_len(&self.text)
        {
            self.released = opening;
            return self.text[..opening].to_owned() + &self.push("");
        }
        let held = self.text.len() - self.released;
        if held < self.next_look {
            return String::new();
        }
        let shown = self.release(self.settled_len());
        let held = self.text.len() - self.released;
        self.next_look = if held > LEAST_CONTEXT { 2 * held } else { 0 };
        self.forget_context();
        shown
    }

    /// The rest, once no more will come.
    pub fn finish(mut self) -> String {
        self.release(self.text.len())
    }

    fn settled_len(&self) -> usize {
        let whole = &self.text[..whole_words_len(&self.text)];
        if whole.len() <= self.released {
            return self.released;
        }
        let open = [seeds::open_run(whole), seed_lists::open_run(whole), after_label(whole)];
        open.into_iter().flatten().min().unwrap_or(whole.len())
    }

    fn release(&mut self, mut end: usize) -> String {
        if end <= self.released {
            return String::new();
        }
        let mut found = self.scrubber.find_through_hidden(&self.text, Reach::Secrets);
        if let Some(cut) = found.secrets().find(|secret| secret.start < end && end < secret.end) {
            end = cut.start.max(self.released);
        }
        found.keep_within(self.released..end);
        let shown = &self.text[self.released..end];
        self.released = end;
        found.replace_in(shown, &mut Handles::default()).unwrap_or_else(|| shown.to_owned())
    }

    /// Keeps the paragraph while it may be a table, whose lines are short.
    fn forget_context(&mut self) {
        let before = &self.text[..self.text.floor_char_boundary(self.released.saturating_sub(LEAST_CONTEXT))];
        let is_long_line = before.len() - before.rfind('\n').unwrap_or(0) > LEAST_CONTEXT;
        let start = if is_long_line { before.len() } else { before.rfind("\n\n").unwrap_or(0) };
        let start = self.text.ceil_char_boundary(start.max(self.released.saturating_sub(MOST_CONTEXT)));
        self.text.drain(..start);
        self.released -= start;
    }
}

/// A first word such as "The" goes out at once: the wait for it is the one that people feel.
fn opening_len(text: &str) -> Option<usize> {
    let word = text.trim_start();
    let rest = word.strip_prefix(char::is_uppercase)?.trim_start_matches(char::is_lowercase);
    let is_word = !rest.starts_with(char::is_alphanumeric) && word.len() - rest.len() <= LONGEST_LISTED_WORD;
    is_word.then_some(text.len() - rest.len())
}

fn whole_words_len(text: &str) -> usize {
    let whole = text.trim_end_matches(|c: char| !c.is_whitespace()).len();
    let last = &text[whole..];
    let ends_sentence = last.strip_suffix(['.', ',', '!', '?', '。', '，']).is_some_and(|word| {
        word.len() <= LOOKAHEAD / 4 && word.chars().skip(1).all(|c| c.is_alphabetic() && !c.is_uppercase())
    });
    // Some scripts have no spaces, and no key is written in them.
    let is_unspaced =
        last.ends_with(|c: char| !c.is_ascii()) && last.chars().nth(LONGEST_LISTED_WORD).is_some();
    if ends_sentence || is_unspaced { text.len() } else { whole }
}

/// Only the end of a line shows how much after "password" is one. Under such a heading, any line may be a row.
fn after_label(text: &str) -> Option<usize> {
    let paragraph = text.rfind("\n\n").unwrap_or(0);
    let names = scan::runs(&text[paragraph..], |byte| byte.is_ascii_alphanumeric() || byte == b'_');
    let names = names.map(|name| paragraph + name.start..paragraph + name.end);
    let english = names.filter(|name| keys::classify(&text[name.clone()]) > Some(Key::Doubtful));
    let other = languages::password_names(&text[paragraph..]).map(|end| paragraph + end);
    let line = text.rfind('\n').map_or(0, |at| at + 1);
    let starts = english.map(|name| name.end).chain(other).map(|end| end.max(line));
    starts.filter(|start| text.len() - start <= LOOKAHEAD).min()
}
