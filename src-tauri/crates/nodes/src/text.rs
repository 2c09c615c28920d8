//! The one way by which a node's free text enters a record: made plain, scrubbed whole, and only
//! then cut, so that neither a colour code nor a cut can hide a secret from the scrubber.

use std::collections::HashMap;

use skerry_scrub::Scrubber;

/// The longest title, version or other name, in characters.
pub(crate) const NAME: usize = 80;
/// The longest description or error message.
pub(crate) const SENTENCE: usize = 300;
const LOG_LINE: usize = 2_000;

const MAX_LOG_LINES: u32 = 5_000;
/// Enough to reach back to the start of an 8192-bit private key.
const LOG_CONTEXT_LINES: u32 = 128;

/// `None` if there is nothing to show.
pub(crate) fn line(scrubber: &Scrubber, text: &str, longest: usize) -> Option<String> {
    let words = scrubber.outside_text(&plain(text)).split_whitespace().collect::<Vec<_>>().join(" ");
    (!words.is_empty()).then(|| cut(&words, longest))
}

/// A file's whole text, with its lines and spacing kept.
pub(crate) fn document(scrubber: &Scrubber, text: &str) -> String {
    scrubber.outside_text(&plain(text)).into_owned()
}

/// The end of a log, and the lines before it that show where a cut key or seed phrase began.
#[derive(Clone, Copy)]
pub(crate) struct LogWindow {
    pub shown: usize,
    pub fetched: usize,
}

impl LogWindow {
    pub fn of(lines: u32) -> Self {
        let shown = lines.min(MAX_LOG_LINES);
        Self { shown: shown as usize, fetched: (shown + LOG_CONTEXT_LINES) as usize }
    }

    /// The last lines of `fetched`, or those of `wanted` where the newest lines are not the last.
    pub async fn scrub(self, scrubber: &Scrubber, fetched: String, wanted: Option<String>) -> Vec<String> {
        let scrubber = scrubber.clone();
        let work = move || {
            let lines = scrub_log(&scrubber, &plain(&fetched), wanted.as_deref().map(plain).as_deref());
            lines[lines.len().saturating_sub(self.shown)..].iter().map(|line| cut(line, LOG_LINE)).collect()
        };
        tokio::task::spawn_blocking(work).await.expect("scrubbing does not panic")
    }
}

/// The scrubber keeps every line in its place, which is what pairs a line with its scrubbed self.
fn scrub_log(scrubber: &Scrubber, fetched: &str, wanted: Option<&str>) -> Vec<String> {
    let scrubbed = scrubber.outside_text(fetched);
    let Some(wanted) = wanted else {
        return scrubbed.lines().map(str::to_owned).collect();
    };
    let changed: HashMap<_, _> =
        fetched.lines().zip(scrubbed.lines()).filter(|(raw, safe)| raw != safe).collect();
    let alone = scrubber.outside_text(wanted);
    wanted
        .lines()
        .zip(alone.lines())
        .map(|(raw, safe)| (*changed.get(raw).unwrap_or(&safe)).to_owned())
        .collect()
}

/// Drops terminal colour codes, and control characters other than tabs and line ends.
fn plain(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        match character {
            '\x1b' if characters.next_if_eq(&'[').is_some() => {
                while characters.next_if(|c| (' '..='?').contains(c)).is_some() {}
                characters.next_if(|c| ('@'..='~').contains(c));
            }
            '\r' if characters.peek().is_some_and(|next| *next != '\n') => plain.push(' '),
            '\n' | '\t' => plain.push(character),
            _ if character.is_control() => {}
            _ => plain.push(character),
        }
    }
    plain
}

fn cut(text: &str, longest: usize) -> String {
    match text.char_indices().nth(longest) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
