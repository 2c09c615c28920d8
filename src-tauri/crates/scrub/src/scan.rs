//! Small steps over text that the finders share.

use std::ops::Range;

/// How far a finder may look without consuming what it saw. This keeps the time linear.
pub const LOOKAHEAD: usize = 128;

/// The longest stretches of ASCII bytes in a class. The letter of a written-out `\n`, `\r` or `\t`
/// belongs to none, because JSON logs put one right before a word.
pub fn runs(text: &str, class: impl Fn(u8) -> bool) -> impl Iterator<Item = Range<usize>> {
    let bytes = text.as_bytes();
    let mut at = 0;
    std::iter::from_fn(move || {
        let escaped = |at: usize| at > 0 && bytes[at - 1] == b'\\' && matches!(bytes[at], b'n' | b'r' | b't');
        while at < bytes.len() && (!class(bytes[at]) || escaped(at)) {
            at += 1;
        }
        let start = at;
        while at < bytes.len() && class(bytes[at]) {
            at += 1;
        }
        (start < at).then_some(start..at)
    })
}

/// The first offset from `start` whose byte is not in the class.
pub fn skip(text: &str, start: usize, class: impl Fn(u8) -> bool) -> usize {
    start + text.as_bytes()[start..].iter().take_while(|&&byte| class(byte)).count()
}

pub fn skip_blanks(text: &str, start: usize) -> usize {
    skip(text, start, |byte| matches!(byte, b' ' | b'\t'))
}

pub fn line_end(text: &str, start: usize) -> usize {
    skip(text, start, |byte| !matches!(byte, b'\n' | b'\r'))
}

/// Each line's range, without its line break.
pub fn lines(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut next = 0;
    text.split_inclusive('\n').map(move |line| {
        let start = next;
        next += line.len();
        start..start + line.trim_end_matches(['\n', '\r']).len()
    })
}

/// Up to `most` bytes that come before `end` on its line.
pub fn before(text: &str, end: usize, most: usize) -> &str {
    let near = &text[text.ceil_char_boundary(end.saturating_sub(most))..end];
    near.rsplit('\n').next().unwrap_or(near)
}

/// The text from `start` to the next white space, cut at [`LOOKAHEAD`].
pub fn word_at(text: &str, start: usize) -> &str {
    let near = &text[start..text.floor_char_boundary(start + LOOKAHEAD)];
    &near[..skip(near, 0, |byte| !byte.is_ascii_whitespace())]
}

pub fn ends_line(text: &str, at: usize) -> bool {
    word_at(text, skip_blanks(text, at)).is_empty()
}

pub fn starts_with_any_case(text: &str, prefix: &str) -> bool {
    text.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix))
}

pub fn ends_with_any_case(text: &str, suffix: &str) -> bool {
    let start = text.len().checked_sub(suffix.len());
    start.and_then(|start| text.get(start..)).is_some_and(|end| end.eq_ignore_ascii_case(suffix))
}

pub fn is_one_of(word: &str, list: &[&str]) -> bool {
    list.iter().any(|listed| listed.eq_ignore_ascii_case(word))
}

pub fn is_base58(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() && !b"0OIl".contains(&byte)
}

pub fn is_base64(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'/' | b'-' | b'_')
}
