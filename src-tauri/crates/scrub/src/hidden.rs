//! Sees past colour codes and invisible characters. One may sit inside a secret or be all that
//! parts it from the next word, so the text is searched both ways.

use std::ops::Range;

use unicode_general_category::{GeneralCategory, get_general_category};

pub struct Unhidden {
    /// The text without what is hidden.
    pub joined: String,
    /// The text with spaces in its place, byte for byte.
    pub spaced: String,
    /// For each gap, its offset in `joined` and the bytes removed up to and including it.
    gaps: Vec<(usize, usize)>,
}

impl Unhidden {
    /// `None` if nothing is hidden.
    pub fn of(text: &str) -> Option<Self> {
        let mut hidden = hidden_ranges(text).peekable();
        hidden.peek()?;
        let (mut joined, mut spaced, mut gaps) = (String::new(), String::new(), Vec::new());
        for range in hidden {
            let visible = &text[spaced.len()..range.start];
            joined.push_str(visible);
            spaced.push_str(visible);
            spaced.extend(range.map(|_| ' '));
            gaps.push((joined.len(), spaced.len() - joined.len()));
        }
        let rest = &text[spaced.len()..];
        Some(Self { joined: joined + rest, spaced: spaced + rest, gaps })
    }

    /// Where a range of `joined` is in the original text.
    pub fn original(&self, range: &Range<usize>) -> Range<usize> {
        let removed_before = |offset: usize| {
            let passed = self.gaps.partition_point(|&(at, _)| at <= offset);
            self.gaps[..passed].last().map_or(0, |&(_, removed)| removed)
        };
        range.start + removed_before(range.start)..range.end + removed_before(range.end - 1)
    }
}

fn hidden_ranges(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let plain = |byte: &u8| matches!(byte, b' '..=b'[' | b']'..=b'~' | b'\n' | b'\r' | b'\t');
            let start = at + text.as_bytes()[at..].iter().position(|byte| !plain(byte))?;
            let first = text[start..].chars().next()?;
            let escape = escape_len(&text[start..]);
            at = start + escape.unwrap_or(first.len_utf8());
            if escape.is_some() || is_invisible(first) {
                return Some(start..at);
            }
        }
    })
}

/// A terminal control sequence, raw or as a JSON log spells it.
fn escape_len(text: &str) -> Option<usize> {
    let openers = ["\x1b[", "\x1b(", "\u{9b}", "\\u001b[", "\\u001B[", "\\x1b[", "\\033["];
    let rest = openers.iter().find_map(|opener| text.strip_prefix(opener))?.as_bytes();
    let parameters = rest.iter().take(64).take_while(|byte| matches!(byte, b'0'..=b'?')).count();
    rest.get(parameters)?.is_ascii_alphabetic().then(|| text.len() - rest.len() + parameters + 1)
}

fn is_invisible(c: char) -> bool {
    use GeneralCategory::{Control, Format, SpaceSeparator};
    let draws_nothing = matches!(
        c,
        '\u{34f}' | '\u{115f}' | '\u{1160}' | '\u{3164}' | '\u{ffa0}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}'
    );
    draws_nothing || matches!(get_general_category(c), Control | Format | SpaceSeparator)
}
