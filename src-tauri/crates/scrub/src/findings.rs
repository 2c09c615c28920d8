//! What the finders found, and the text with each finding replaced.

use std::{collections::HashMap, ops::Range};

use crate::{REDACTED, hidden::Unhidden};

/// Something public that still says whose node this is.
#[derive(Clone, Copy, PartialEq)]
pub enum Identifier {
    Onion,
    Ip,
    Mac,
    Pubkey,
    Npub,
    Did,
    Xpub,
    Address,
    Invoice,
    Txid,
}

/// In the order of [`Identifier`].
const HANDLE_NAMES: [&str; 10] =
    ["onion", "ip", "mac", "pubkey", "npub", "did", "xpub", "address", "invoice", "txid"];

#[derive(Clone, Default)]
pub struct Findings(Vec<Finding>);

#[derive(Clone)]
struct Finding {
    range: Range<usize>,
    /// `None` for a secret.
    identifier: Option<Identifier>,
}

/// Numbers each kind's values in the order in which they first appear.
#[derive(Default)]
pub struct Handles([HashMap<String, usize>; HANDLE_NAMES.len()]);

impl Findings {
    pub fn secret(&mut self, range: Range<usize>) {
        if !range.is_empty() {
            self.0.push(Finding { range, identifier: None });
        }
    }

    pub fn identifier(&mut self, kind: Identifier, range: Range<usize>) {
        self.0.push(Finding { range, identifier: Some(kind) });
    }

    pub fn keep_only_secrets(&mut self) {
        self.0.retain(|finding| finding.identifier.is_none());
    }

    /// In order, and with overlapping ones joined.
    pub fn secrets(&self) -> impl Iterator<Item = Range<usize>> + use<> {
        self.clone().merged().into_iter().filter(|found| found.identifier.is_none()).map(|found| found.range)
    }

    /// Cuts them to `part` of the text, and counts from its start.
    pub fn keep_within(&mut self, part: Range<usize>) {
        let inside = |at: usize| at.clamp(part.start, part.end) - part.start;
        self.relocate(|range| inside(range.start)..inside(range.end));
        self.0.retain(|found| !found.range.is_empty());
    }

    pub fn absorb(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    pub fn relocate(&mut self, to: impl Fn(&Range<usize>) -> Range<usize>) {
        for finding in &mut self.0 {
            finding.range = to(&finding.range);
        }
    }

    /// `None` if nothing changes.
    pub fn replace_in(mut self, text: &str, handles: &mut Handles) -> Option<String> {
        self.0.retain(|finding| !within_stand_in(text, &finding.range));
        if self.0.is_empty() {
            return None;
        }
        let mut scrubbed = String::with_capacity(text.len());
        let mut copied = 0;
        for Finding { range, identifier } in self.merged() {
            scrubbed.push_str(&text[copied..range.start]);
            copied = range.end;
            match identifier {
                Some(kind) => scrubbed.push_str(&handles.of(kind, &text[range])),
                None => redact_lines(&text[range], &mut scrubbed),
            }
        }
        scrubbed.push_str(&text[copied..]);
        (scrubbed != text).then_some(scrubbed)
    }

    /// Overlapping findings become one, which is a secret unless an identifier covers it all.
    fn merged(mut self) -> Vec<Finding> {
        self.0.sort_by_key(|found| {
            (found.range.start, usize::MAX - found.range.end, found.identifier.is_some())
        });
        self.0.dedup_by(|next, kept| {
            let overlaps = next.range.start < kept.range.end;
            if overlaps && next.range.end > kept.range.end {
                *kept = Finding { range: kept.range.start..next.range.end, identifier: None };
            }
            overlaps
        });
        self.0
    }
}

impl Handles {
    fn of(&mut self, kind: Identifier, value: &str) -> String {
        let value = Unhidden::of(value).map_or_else(|| value.to_owned(), |unhidden| unhidden.joined);
        let seen = &mut self.0[kind as usize];
        let next = seen.len() + 1;
        let number = seen.entry(value.to_ascii_lowercase()).or_insert(next);
        format!("[{}-{number}]", HANDLE_NAMES[kind as usize])
    }
}

/// The length of the `[redacted]` or handle with which the text starts.
pub fn stand_in_len(text: &[u8]) -> Option<usize> {
    if text.starts_with(REDACTED.as_bytes()) {
        return Some(REDACTED.len());
    }
    let inner = text.strip_prefix(b"[")?;
    let number =
        HANDLE_NAMES.iter().find_map(|name| inner.strip_prefix(name.as_bytes())?.strip_prefix(b"-"))?;
    let digits = number.iter().take(8).take_while(|byte| byte.is_ascii_digit()).count();
    (digits > 0 && number.get(digits) == Some(&b']')).then(|| text.len() - number.len() + digits + 1)
}

fn within_stand_in(text: &str, range: &Range<usize>) -> bool {
    const LONGEST: usize = "[address-12345678]".len();
    (range.start.saturating_sub(LONGEST)..=range.start)
        .any(|at| stand_in_len(&text.as_bytes()[at..]).is_some_and(|len| range.end <= at + len))
}

fn redact_lines(secret: &str, scrubbed: &mut String) {
    for line in secret.split_inclusive('\n') {
        let content = line.trim_end_matches(['\r', '\n']);
        if !content.is_empty() {
            scrubbed.push_str(REDACTED);
        }
        scrubbed.push_str(&line[content.len()..]);
    }
}
