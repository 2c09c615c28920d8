//! Secrets that follow their name: settings, flags, query strings and headers.

use std::ops::Range;

use crate::{
    commands,
    findings::{Findings, stand_in_len},
    keys::{self, Key, is_ordinary, is_path, is_placeholder, looks_generated, looks_made_up},
    markup, prose,
    scan::{before, ends_line, ends_with_any_case, is_one_of, line_end, runs, skip, skip_blanks, word_at},
};

const AUTH_SCHEMES: &[&str] =
    &["bearer", "basic", "token", "digest", "negotiate", "nostr", "l402", "lsat", "apikey"];

pub fn find(text: &str, found: &mut Findings) {
    let mut consumed = 0;
    for name in runs(text, |byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | b'.')) {
        if name.start >= consumed
            && let Some(value) = commands::secret_after(text, &name).or_else(|| secret_after(text, name))
        {
            consumed = value.end;
            found.secret(value);
        }
    }
}

/// A name, and the text around it.
pub struct Label<'a> {
    pub text: &'a str,
    pub name: Range<usize>,
    pub key: Key,
}

#[derive(Clone, Copy, PartialEq)]
enum Joint {
    /// `name=value`, or a quoted name: only a program writes these.
    Assignment,
    /// `name: value` or `--name value`, which error messages also use.
    Loose,
}

fn secret_after(text: &str, name: Range<usize>) -> Option<Range<usize>> {
    match &text[name.clone()] {
        "-u" | "--user" => login_password(text, skip_blanks(text, name.end)),
        "Basic" | "basic" => basic_credentials(text, skip_blanks(text, name.end)),
        "key" if text[..name.start].ends_with("did:") => None,
        full_stop if full_stop.ends_with('.') => None,
        word => {
            let label = Label { text, name, key: keys::classify(word)? };
            if let Some(field) = markup::value_field(&label)
                && let Some((_, start)) = field.joint()
            {
                return markup::element_content(&field).or_else(|| field.value(Joint::Assignment, start));
            }
            if let Some(content) = markup::element_content(&label) {
                return Some(content);
            }
            match label.joint() {
                Some((joint, start)) => label.value(joint, start),
                None => prose::secret_after(&label),
            }
        }
    }
}

impl Label<'_> {
    fn word(&self) -> &str {
        &self.text[self.name.clone()]
    }

    pub fn lead_in(&self) -> &str {
        before(self.text, self.name.start, 40)
    }

    fn starts_line(&self) -> bool {
        matches!(self.lead_in().trim(), "" | "-" | "export")
    }

    /// How the name is joined to a value, and where that starts.
    fn joint(&self) -> Option<(Joint, usize)> {
        let text = self.text;
        let closed =
            skip(text, self.name.end, |byte| matches!(byte, b'"' | b'\'' | b'\\' | b'*' | b'`' | b']'));
        let quoted = text[self.name.end..closed].contains(['"', '\'']);
        let at = skip_blanks(text, closed);
        let is_flag = self.word().starts_with('-');
        let (joint, len) = match &text.as_bytes()[at..] {
            [b'=', b'>' | b'=', ..] | [b':', b'=', ..] => (Joint::Assignment, 2),
            [b'=', ..] => (Joint::Assignment, 1),
            [b'%', b'3', b'D' | b'd', ..] => (Joint::Assignment, 3),
            [b':', b':', ..] => return None,
            [b':', ..] if quoted && self.lead_in().ends_with(['"', '\'']) => (Joint::Assignment, 1),
            [b':', ..] if self.lead_in().ends_with('/') => return None,
            [b':', b'*', b'*', b' ', ..] => (Joint::Loose, 3),
            [b':', ..] => (Joint::Loose, 1),
            [b'>', ..] if self.lead_in().ends_with('<') => (Joint::Assignment, 1),
            [b',', ..] if quoted => {
                let in_call = self.lead_in().trim_end_matches(['"', '\'', ' ']).ends_with('(');
                (is_flag || in_call).then_some((Joint::Assignment, 1))?
            }
            [first, ..] if is_flag && at > closed && *first != b'-' => (Joint::Loose, 0),
            _ => return None,
        };
        let start = skip_blanks(text, at + len);
        // In `password= user=bob` the value is empty.
        let empty = at == closed && text[at..].starts_with("= ") && word_at(text, start).contains('=');
        (!empty).then_some((joint, start))
    }

    fn value(&self, joint: Joint, start: usize) -> Option<Range<usize>> {
        let text = self.text;
        let head = word_at(text, start);
        if matches!(head, "" | "|" | "|-" | ">" | ">-") {
            return self.value_below(start + head.len(), !head.is_empty());
        }
        let start = start + usize::from(head.starts_with("[\"") || head.starts_with("['"));
        if let Some(quote) = Quote::at(text, start) {
            let inner = word_at(text, quote.content).split(['"', '\'', '\\']).next().unwrap_or_default();
            let is_secret = match self.key {
                Key::Doubtful => looks_generated(inner),
                Key::Token | Key::Password => !inner.starts_with("${") && !self.names_a_file(inner),
            };
            return is_secret.then(|| quote.inside(text));
        }
        if let Some(header) = self.header_value(start, head) {
            return Some(header);
        }
        let first = &head[..self.bare_len(head)];
        if is_placeholder(first) || self.names_a_file(first) || is_stand_in(head) || head.starts_with("{\"") {
            return None;
        }
        let ends_line = ends_line(text, start + head.len());
        let is_secret = match (self.key, joint) {
            (Key::Doubtful, _) => looks_generated(first),
            (_, Joint::Assignment) => true,
            (Key::Password, Joint::Loose) => !is_ordinary(first) || prose::is_passphrase(text, start),
            (Key::Token, Joint::Loose) => {
                let alone = ends_line || self.word().starts_with('-');
                looks_made_up(first) || (alone && first.len() >= 6 && !is_ordinary(first))
            }
        };
        is_secret.then(|| start..self.bare_end(start))
    }

    fn names_a_file(&self, value: &str) -> bool {
        self.key != Key::Password && is_path(value)
    }

    /// A YAML block, or a value that a program prints on a line of its own.
    fn value_below(&self, after: usize, is_block: bool) -> Option<Range<usize>> {
        let start = skip(self.text, after, |byte| byte.is_ascii_whitespace());
        let word = word_at(self.text, start);
        let alone = ends_line(self.text, start + word.len());
        let is_setting = word.trim_end_matches('=').contains(['=', ':']);
        let is_secret = is_block || (alone && !is_setting && looks_made_up(word));
        (self.key > Key::Doubtful && is_secret && !is_stand_in(word))
            .then(|| start..line_end(self.text, start))
    }

    /// Every cookie of a `Cookie` header, and all that follows the scheme in `Authorization`.
    fn header_value(&self, start: usize, head: &str) -> Option<Range<usize>> {
        let start = if ends_with_any_case(self.word(), "cookie") && head.contains('=') {
            start
        } else if ends_with_any_case(self.word(), "authorization") && is_one_of(head, AUTH_SCHEMES) {
            skip_blanks(self.text, start + head.len())
        } else {
            return None;
        };
        let enclosing = self.lead_in().trim_end_matches(char::is_alphanumeric).bytes().last();
        let closer = enclosing.filter(|byte| matches!(byte, b'"' | b'\''));
        Some(start..skip(self.text, start, |byte| !matches!(byte, b'\n' | b'\r') && Some(byte) != closer))
    }

    /// In a settings file a password runs to the end of its line, spaces included.
    fn bare_end(&self, start: usize) -> usize {
        let end = start + self.bare_len(&self.text[start..]);
        let next = word_at(self.text, skip_blanks(self.text, end));
        let is_setting = self.key == Key::Password && self.starts_line() && !self.word().starts_with('-');
        if is_setting && !next.contains('=') && !next.starts_with('#') {
            line_end(self.text, start)
        } else {
            end
        }
    }

    fn bare_len(&self, value: &str) -> usize {
        let stops: &[u8] = match self.lead_in().bytes().last() {
            Some(b'?' | b'&') => b"&#",
            Some(b'<') => b"<",
            Some(b'"') if self.text[self.name.end..].starts_with(['"', '\\']) => b",}",
            _ => b"",
        };
        bare_len(value, stops)
    }
}

/// How much of the text is one unquoted value, less the punctuation that closes around it.
pub fn bare_len(text: &str, stops: &[u8]) -> usize {
    let bytes = text.as_bytes();
    let ends = |at: &usize| {
        let closes_quote = matches!(bytes[*at], b'"' | b'\'' | b'`')
            && bytes.get(at + 1).is_none_or(|next| next.is_ascii_whitespace() || b",;.:)]}".contains(next));
        bytes[*at].is_ascii_whitespace() || stops.contains(&bytes[*at]) || closes_quote
    };
    let value = &text[..(0..bytes.len()).find(ends).unwrap_or(bytes.len())];
    let unopened = [('(', ')'), ('[', ']'), ('{', '}')]
        .map(|(open, close)| if value.contains(open) { ',' } else { close });
    value.trim_end_matches(|c| matches!(c, ',' | ';' | '.' | '\\') || unopened.contains(&c)).len()
}

pub fn bare_value(text: &str, start: usize) -> Range<usize> {
    start..start + bare_len(&text[start..], b"")
}

pub fn is_stand_in(word: &str) -> bool {
    stand_in_len(word.as_bytes()).is_some_and(|len| !word[len..].starts_with(char::is_alphanumeric))
}

/// The opening of a quoted value, which may itself be escaped once or more.
pub struct Quote {
    pub content: usize,
    closer: char,
    backslashes: usize,
}

impl Quote {
    pub fn at(text: &str, start: usize) -> Option<Self> {
        let mark = skip(text, start, |byte| byte == b'\\');
        let opener = text[mark..].chars().next()?;
        let closer = match opener {
            '"' | '\'' | '`' => opener,
            '“' => '”',
            '‘' => '’',
            _ => return None,
        };
        Some(Self { content: mark + opener.len_utf8(), closer, backslashes: mark - start })
    }

    pub fn inside(&self, text: &str) -> Range<usize> {
        self.content..self.end(text)
    }

    /// Where the content ends: at the closing quote, or else with the line.
    pub fn end(&self, text: &str) -> usize {
        // Each level of escaping doubles the content's own backslashes.
        let period = 2 * (self.backslashes + 1);
        let mut backslashes = 0;
        let mut chars = text[self.content..].char_indices().peekable();
        while let Some((offset, c)) = chars.next() {
            if c == '\n' || c == '\r' {
                return self.content + offset;
            }
            if c == self.closer && backslashes % period == self.backslashes {
                // YAML and SQL double a single quote to escape it.
                if c != '\'' || chars.next_if(|&(_, next)| next == '\'').is_none() {
                    return self.content + offset - self.backslashes;
                }
            }
            backslashes = if c == '\\' { backslashes + 1 } else { 0 };
        }
        text.len()
    }
}

/// curl's `-u name:password`, but not a container's `--user 1000:1000`.
fn login_password(text: &str, start: usize) -> Option<Range<usize>> {
    let (name, password) = word_at(text, start).split_once(':')?;
    let is_group = password == name || password.bytes().all(|byte| byte.is_ascii_digit());
    let start = start + name.len() + 1;
    (!is_group && !is_stand_in(password)).then(|| bare_value(text, start))
}

fn basic_credentials(text: &str, start: usize) -> Option<Range<usize>> {
    let is_encoded = |byte: u8| byte.is_ascii_alphanumeric() || b"+/=".contains(&byte);
    let word = word_at(text, start);
    let encoded = &word[..skip(word, 0, is_encoded)];
    (encoded.len() >= 8 && encoded.len().is_multiple_of(4) && looks_made_up(encoded))
        .then(|| start..skip(text, start, is_encoded))
}
