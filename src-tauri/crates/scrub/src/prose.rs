//! Secrets given in a sentence: "my password is X", "generated password for admin: X".

use std::ops::Range;

use crate::{
    keys::{Key, is_ordinary, is_placeholder, looks_made_up},
    labelled::{Label, Quote, bare_len, bare_value, is_stand_in},
    scan::{is_one_of, skip_blanks, word_at},
};

/// How many words may lie between the name and its value, and how many a passphrase may have.
const MOST_WORDS: usize = 8;

pub fn secret_after(label: &Label) -> Option<Range<usize>> {
    let text = label.text;
    let gap = [" ", "\t", "'s ", "’s "].into_iter().find(|gap| text[label.name.end..].starts_with(gap))?;
    let next = skip_blanks(text, label.name.end + gap.len());
    let dash = word_at(text, next);
    if matches!(dash, "-" | "–" | "—" | "->" | "→")
        && let Some(value) = after_dash(label, skip_blanks(text, next + dash.len()))
    {
        return Some(value);
    }
    let stated = stated_value(text, next).or(gap.contains('s').then_some(next));
    let start = stated.unwrap_or(next);
    if let Some(quote) = Quote::at(text, start) {
        let is_secret = label.key == Key::Password || looks_made_up(word_at(text, quote.content));
        return (is_secret && label.key > Key::Doubtful).then(|| quote.inside(text));
    }
    let head = word_at(text, start);
    let word = &head[..bare_len(head, b"")];
    if is_stand_in(head) || is_placeholder(word) {
        return None;
    }
    let whole = || bare_value(text, start);
    let made_up = looks_made_up(word.trim_end_matches(['!', '?'])) && !word.starts_with('(');
    // With no "is" to vouch for it, the next word is more often another field: `token user=bob`.
    let is_field = stated.is_none() && word.trim_end_matches('=').contains(['=', ':']);
    let is_bearer = text[label.name.clone()].eq_ignore_ascii_case("bearer");
    match label.key {
        _ if is_field => None,
        Key::Doubtful if is_bearer => made_up.then(whole),
        Key::Doubtful => {
            let is_vouched_for = stated.is_some() || label.lead_in().to_lowercase().ends_with("api ");
            (made_up && is_vouched_for && word.len() >= 16).then(whole)
        }
        Key::Token => (made_up && (stated.is_some() || word.len() >= 12)).then(whole),
        Key::Password if made_up => Some(whole()),
        Key::Password => stated.and_then(|start| plain_password(text, start)),
    }
}

/// Several words that read as no remark, even if the first could start one.
pub fn is_passphrase(text: &str, start: usize) -> bool {
    let words = clause(text, start);
    words.len() >= 4 && !words[1..].iter().any(|word| is_remark(&text[word.clone()]))
}

/// Notes put a dash before a value, but titles and messages put one before a remark.
fn after_dash(label: &Label, start: usize) -> Option<Range<usize>> {
    const TITLES: &[&str] =
        &["forgot", "change", "enter", "reset", "lost", "wrong", "invalid", "incorrect", "your"];
    let text = label.text;
    let head = word_at(text, start);
    let word = &head[..bare_len(head, b"")];
    if label.key == Key::Doubtful || is_stand_in(head) || is_placeholder(word) {
        return None;
    }
    let is_password = label.key == Key::Password;
    if let Some(quote) = Quote::at(text, start) {
        return (is_password || looks_made_up(word)).then(|| quote.inside(text));
    }
    if looks_made_up(word) {
        return Some(bare_value(text, start));
    }
    let is_title = label.lead_in().split_whitespace().any(|word| is_one_of(word, TITLES));
    plain_password(text, start).filter(|_| is_password && !is_title && !is_ordinary(word))
}

/// Where the value starts after "is", "was set to", "for admin:" and the like.
fn stated_value(text: &str, mut at: usize) -> Option<usize> {
    const VERBS: &[&str] = &["is", "was", "is:", "was:", "to", "to:"];
    const LINKS: &[&str] = &["now", "set", "reset", "changed", "has", "been", "still", "->", "-"];
    let mut in_aside = false;
    let mut stated = false;
    for index in 0..MOST_WORDS {
        let word = word_at(text, at);
        in_aside |= index == 0 && (is_one_of(word, &["for", "of", "on", "i", "we"]) || word.starts_with('('));
        if is_one_of(word, VERBS) || (in_aside && !stated && word.ends_with(':')) {
            stated = true;
        } else if word.is_empty() || !(is_one_of(word, LINKS) || (in_aside && !stated)) {
            break;
        }
        at = skip_blanks(text, at + word.len());
    }
    stated.then_some(at)
}

/// A password of plain words. It must fill its clause, and not read as a remark.
fn plain_password(text: &str, start: usize) -> Option<Range<usize>> {
    let words = clause(text, start);
    let follows_to = text[..start].trim_end().ends_with(" to");
    let is_secret = match words.as_slice() {
        [] => false,
        [only] => !is_remark(&text[only.clone()]),
        // "the password to unlock wallets"
        _ if follows_to => false,
        several => !several.iter().any(|word| is_remark(&text[word.clone()])) || is_passphrase(text, start),
    };
    let is_purpose =
        follows_to && is_one_of(&text[words.first()?.clone()], &["continue", "unlock", "login", "proceed"]);
    (is_secret && !is_purpose).then_some(start..words.last()?.end)
}

/// The words up to the next punctuation, conjunction or line break.
fn clause(text: &str, mut at: usize) -> Vec<Range<usize>> {
    const CONJUNCTIONS: &[&str] = &["and", "but", "so", "or", "if", "please", "can", "could", "why", "for"];
    let mut words = Vec::new();
    while words.len() < MOST_WORDS {
        let word = word_at(text, at);
        let bare = word.trim_end_matches(['.', ',', ';', ':', '?', ')', '"']);
        if bare.is_empty() || is_one_of(bare, CONJUNCTIONS) {
            break;
        }
        words.push(at..at + bare.len());
        if bare.len() < word.len() {
            break;
        }
        at = skip_blanks(text, at + word.len());
    }
    words
}

fn is_remark(word: &str) -> bool {
    let word = word.trim_end_matches('!');
    let is_inflected =
        ["ed", "ing", "ly", "able", "ible", "ive", "n't"].iter().any(|ending| word.ends_with(ending));
    is_ordinary(word)
        || is_inflected
        || word.len() < 3
        || word.starts_with(['/', '[', '('])
        || word.contains("://")
}
