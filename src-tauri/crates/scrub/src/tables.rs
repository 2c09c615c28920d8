//! Secrets in tables: the column under a heading that names one, and the cell beside such a name.

use std::ops::Range;

use crate::{
    findings::Findings,
    keys::{self, Key, is_ordinary, is_path, is_placeholder, looks_generated, looks_made_up},
    languages,
    scan::{is_one_of, line_end, lines, skip},
};

const DELIMITERS: [u8; 4] = *b"|\t;,";
const LONGEST_HEADING: usize = 64;

pub fn find(text: &str, found: &mut Findings) {
    let mut table: Option<Table> = None;
    let mut previous = "";
    let mut at = 0;
    while at < text.len() {
        let line = at..line_end(text, at);
        let mut end = line.end;
        if !is_blank_or_rule(&text[line.clone()]) {
            let follows_gap = previous.trim().is_empty();
            // Inside a table, a row that reads like a heading has a password such as `secret`.
            let heading = || Table::headed_by(text, &line, previous);
            if follows_gap && let Some(next) = heading() {
                table = Some(next);
            } else if let Some(row) = table.as_ref().and_then(|open| open.row(text, at, follows_gap, found)) {
                end = row;
            } else {
                table = heading();
            }
            if let Some(value) = beside_name(text, &line) {
                found.secret(value);
            }
        }
        previous = &text[line];
        at = end + if text[end..].starts_with("\r\n") { 2 } else { 1 };
    }
}

/// Whether the cells under this heading of a table are secrets.
pub fn heads_secrets(heading: &str) -> bool {
    announces(heading).is_some_and(|key| key > Key::Doubtful)
}

struct Table {
    delimiter: u8,
    columns: Vec<Option<Key>>,
}

impl Table {
    fn headed_by(text: &str, line: &Range<usize>, previous: &str) -> Option<Self> {
        let own = &text[line.clone()];
        DELIMITERS.into_iter().filter(|delimiter| own.as_bytes().contains(delimiter)).find_map(|delimiter| {
            let count = |line: &str| line.matches(char::from(delimiter)).count();
            if count(previous) == count(own) && !previous.ends_with([':', '.']) && !is_blank_or_rule(previous)
            {
                return None;
            }
            let (cells, _) = cells(&text[..line.end], line.start, delimiter);
            let names: Vec<&str> = cells.into_iter().map(|cell| &text[cell]).collect();
            let is_ruled = delimiter == b'|' && is_above_rule(text, line);
            if !is_ruled && (names.len() < 2 || !names.iter().skip(1).all(|name| is_heading(name))) {
                return None;
            }
            let columns: Vec<_> = names.iter().map(|name| announces(name)).collect();
            let is_pair = !is_ruled
                && matches!(columns[..], [Some(_), None])
                && (delimiter == b'|' || looks_made_up(names[1]));
            let starts_well = is_ruled || names[0].is_empty() || is_heading(names[0]);
            (starts_well && !is_pair && columns.iter().any(Option::is_some))
                .then_some(Self { delimiter, columns })
        })
    }

    /// Where the row ends, or `None` if the table is over.
    fn row(&self, text: &str, start: usize, follows_gap: bool, found: &mut Findings) -> Option<usize> {
        let (cells, end) = cells(text, start, self.delimiter);
        let width = self.columns.len();
        let fits = match self.delimiter {
            b'|' => !follows_gap && text[start..end].contains('|'),
            _ if follows_gap => cells.len() == width && !text[start..end].contains(", "),
            // Exports leave out empty fields at the end of a row.
            _ => cells.len() >= 2,
        };
        // A row of several lines is always taken, so that no text is read twice.
        let is_one_line = end == line_end(text, start);
        if !fits && is_one_line {
            return None;
        }
        self.find_in(text, cells, found);
        if !is_one_line {
            self.find_in_each_line(text, start..end, found);
        }
        Some(end)
    }

    /// A stray quote makes one row of several, which takes their secrets out of their column.
    fn find_in_each_line(&self, text: &str, row: Range<usize>, found: &mut Findings) {
        for line in lines(&text[row.clone()]) {
            let (cells, _) = cells(&text[..row.start + line.end], row.start + line.start, self.delimiter);
            if cells.len() == self.columns.len() {
                let unquoted = |cell: Range<usize>| {
                    let opened = text[cell.clone()].trim_start_matches('"');
                    let start = cell.end - opened.len();
                    start..start + opened.trim_end_matches('"').len()
                };
                self.find_in(text, cells.into_iter().map(unquoted), found);
            }
        }
    }

    fn find_in(&self, text: &str, cells: impl IntoIterator<Item = Range<usize>>, found: &mut Findings) {
        for (cell, key) in cells.into_iter().zip(&self.columns) {
            if key.is_some_and(|key| is_secret(key, &text[cell.clone()])) {
                found.secret(cell);
            }
        }
    }
}

/// The value in a row such as `| password | X |`.
fn beside_name(text: &str, line: &Range<usize>) -> Option<Range<usize>> {
    let own = text[line.clone()].as_bytes();
    let delimiter = DELIMITERS.into_iter().find(|delimiter| own.contains(delimiter))?;
    let (cells, _) = cells(&text[..line.end], line.start, delimiter);
    let [name, cell, rest @ ..] = &cells[..] else { return None };
    let (key, value) = (announces(&text[name.clone()])?, &text[cell.clone()]);
    let is_drawn = own.trim_ascii_start().starts_with(b"|");
    let is_value = if looks_made_up(value) && !value.contains(' ') {
        is_drawn || (rest.is_empty() && key == Key::Password)
    } else {
        // Reference pages describe a setting in the same place.
        let is_remark = value.split(' ').next().is_some_and(is_ordinary) || announces(value).is_some();
        let may_be_words = key == Key::Password || !value.contains(' ');
        is_drawn && rest.is_empty() && may_be_words && !is_remark && !is_above_rule(text, line)
    };
    (is_value && is_secret(key, value)).then(|| cell.clone())
}

/// The contents of a row's cells, and where it ends. A quoted field may hold line breaks.
fn cells(text: &str, start: usize, delimiter: u8) -> (Vec<Range<usize>>, usize) {
    let bytes = text.as_bytes();
    let is_drawn = delimiter == b'|';
    let mut cells = Vec::new();
    let mut at = start;
    loop {
        at = skip(text, at, |byte| byte == b' ');
        let quoted = if is_drawn { None } else { quoted_field(text, at) };
        let mut end = quoted.as_ref().map_or(at, |field| field.end + 1);
        while end < bytes.len() && bytes[end] != delimiter && !matches!(bytes[end], b'\n' | b'\r') {
            end += if is_drawn && bytes[end..].starts_with(b"\\|") { 2 } else { 1 };
        }
        let is_last = bytes.get(end) != Some(&delimiter);
        let is_border = is_drawn && at == end && (is_last || text[start..at].trim_start().is_empty());
        if !is_border {
            cells.push(quoted.unwrap_or_else(|| unadorned(text, at..end)));
        }
        if is_last {
            return (cells, end);
        }
        at = end + 1;
    }
}

fn quoted_field(text: &str, start: usize) -> Option<Range<usize>> {
    let mut at = text[start..].starts_with('"').then_some(start + 1)?;
    loop {
        at += text[at..].find('"')?;
        if !text[at + 1..].starts_with('"') {
            return Some(start + 1..at);
        }
        at += 2;
    }
}

/// Less its padding, and the marks of Markdown's code or bold type.
fn unadorned(text: &str, cell: Range<usize>) -> Range<usize> {
    let content = text[cell.clone()].trim_end_matches(' ');
    let encloses = |mark: &&str| content.strip_prefix(mark).is_some_and(|rest| rest.ends_with(mark));
    let mark = ["`", "**"].into_iter().find(encloses).map_or(0, str::len);
    cell.start + mark..cell.start + content.len() - mark
}

fn is_blank_or_rule(line: &str) -> bool {
    line.bytes().all(|byte| b"|+-=: \t".contains(&byte))
}

fn is_above_rule(text: &str, line: &Range<usize>) -> bool {
    let start = skip(text, line.end, |byte| matches!(byte, b'\n' | b'\r'));
    let next = &text[start..line_end(text, start)];
    next.contains('-') && is_blank_or_rule(next)
}

/// A short name, as against a figure or a clause between commas.
fn is_heading(cell: &str) -> bool {
    const PROSE: &[&str] =
        &["i", "my", "your", "the", "a", "is", "was", "and", "wrong", "invalid", "bad", "no"];
    cell.len() <= LONGEST_HEADING
        && cell.contains(|c: char| c.is_alphabetic() || c == '#')
        && !cell.contains(['=', '{', '[', '"', '<'])
        && cell.matches('(').count() == cell.matches(')').count()
        && !(cell.contains(' ') && cell.split(' ').any(|word| is_one_of(word, PROSE)))
        && cell.split(' ').count() <= 5
}

fn announces(cell: &str) -> Option<Key> {
    const CODES: &[&str] = &["2fa", "otpauth", "cvv", "cvc", "recovery code", "backup code", "security code"];
    if !is_heading(cell) {
        return None;
    }
    let name = cell.split('(').next().unwrap_or(cell).trim_end_matches([' ', ':']);
    let singular = name.strip_suffix("words").map_or(name, |_| &name[..name.len() - 1]);
    if is_one_of(name.trim_end_matches('s'), CODES) {
        return Some(Key::Password);
    }
    languages::classify(name).or_else(|| keys::classify(name)).or_else(|| keys::classify(singular))
}

fn is_secret(key: Key, value: &str) -> bool {
    let is_blank = is_placeholder(value) || is_one_of(value, &["-", "—", "n/a"]);
    !is_blank
        && match key {
            // A chip's pins are numbered too.
            Key::Password => value.len() > 2 || !value.bytes().all(|byte| byte.is_ascii_digit()),
            Key::Token => value.len() >= 6 && !is_ordinary(value) && !is_path(value),
            // A column of keys more often holds names of settings, files or tickets.
            Key::Doubtful => {
                let is_ticket = value.len() < 16 && !value.contains(|c: char| c.is_ascii_lowercase());
                let has_digit = value.contains(|c: char| c.is_ascii_digit());
                let is_name = value.contains([' ', '.']) || (!has_digit && value.contains(['_', '-']));
                looks_generated(value) && !is_ticket && !is_name
            }
        }
}
