//! Private keys in PEM armour. A log's tail may hold only one end of a key, so each end is
//! followed on its own.

use std::ops::Range;

use crate::{findings::Findings, scan};

/// An RSA key of 8,192 bits takes about a hundred lines.
const MOST_LINES: usize = 128;

/// Writers wrap at 64 or 70 columns; only a key's last line is shorter.
pub const FULL_LINE: usize = 40;

const TITLE: &str = "PRIVATE KEY";

pub fn find(text: &str, found: &mut Findings) {
    if !text.contains(TITLE) {
        return;
    }
    let markers: Vec<Marker> =
        text.match_indices(TITLE).filter_map(|(at, _)| Marker::around(text, at)).collect();
    for (index, marker) in markers.iter().enumerate() {
        let previous = index.checked_sub(1).map(|index| &markers[index]);
        let next = markers.get(index + 1);
        if marker.begins {
            let body = marker.range.end..next.map_or(text.len(), |next| next.range.start);
            if next.is_some_and(|next| !next.begins) && text[body.clone()].lines().nth(MOST_LINES).is_none() {
                found.secret(body);
            } else {
                follow_begin(text, body, found);
            }
        } else {
            follow_end(text, previous.map_or(0, |previous| previous.range.end)..marker.range.start, found);
        }
    }
}

struct Marker {
    range: Range<usize>,
    begins: bool,
}

impl Marker {
    fn around(text: &str, title: usize) -> Option<Self> {
        let lead_in = scan::before(text, title, 32);
        let (opening, kind) = lead_in.split_at(lead_in.rfind("--")? + 2);
        let begins = kind.trim_start().starts_with("BEGIN ");
        let start = title - lead_in.len() + opening.trim_end_matches('-').len();
        let rest = &text[title + TITLE.len()..];
        let rest = rest.strip_prefix(" BLOCK").unwrap_or(rest);
        let end = text.len() - rest.len() + rest.bytes().take(5).take_while(|byte| *byte == b'-').count();
        // The dashes of a marker that follows at once are not counted twice.
        let start = start.max((title - kind.len()).saturating_sub(5));
        (begins || kind.trim_start().starts_with("END ")).then_some(Self { range: start..end, begins })
    }
}

fn follow_begin(text: &str, body: Range<usize>, found: &mut Findings) {
    let mut started = false;
    for (index, word) in last_words(text, body).enumerate() {
        match word.len() {
            FULL_LINE.. => started = true,
            // Headers such as `Proc-Type` may come before the key.
            _ if !started && index < 4 => continue,
            len if started && len % 4 == 0 => return found.secret(word),
            _ => return,
        }
        found.secret(word);
    }
}

fn follow_end(text: &str, body: Range<usize>, found: &mut Findings) {
    let mut words: Vec<_> = last_words(text, body).collect();
    // What stands before the marker on its own line is a log's prefix, unless it is the key itself.
    words.pop_if(|word| word.len() < FULL_LINE && !text[word.clone()].ends_with('='));
    if let Some(last) = words.pop_if(|word| word.len() % 4 == 0) {
        found.secret(last);
    }
    while let Some(word) = words.pop_if(|word| word.len() >= FULL_LINE) {
        found.secret(word);
    }
}

/// The base64 with which each line ends, so that a log's prefix is left alone.
/// A written-out `\n` ends a line too.
fn last_words(text: &str, body: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let mut start = body.start;
    let lines = text.get(body).unwrap_or_default().split('\n');
    lines.flat_map(|line| line.split("\\n").enumerate()).map(move |(index, line)| {
        start += usize::from(index > 0);
        let content = line.trim_end_matches(['\r', ' ', '"', '\'', ',']);
        let prefix = content.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || "+/=".contains(c));
        let word = start + prefix.len()..start + content.len();
        start += line.len() + 1;
        word
    })
}
