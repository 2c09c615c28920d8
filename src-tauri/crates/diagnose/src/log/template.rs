//! Groups the lines that are one message with different times, numbers and names in it.

use std::collections::HashMap;

/// A hash of a word that is part of a message, not a value in it.
pub type Word = u64;

/// This many messages that differ only in a few rare words are one message with a name in it.
const FEWEST_VARIANTS: usize = 5;
/// What follows is a payload or a whole stack on one line.
pub const BYTES_READ: usize = 600;

pub struct Template {
    pub words: Vec<Word>,
    /// Where it occurs, in order.
    pub lines: Vec<usize>,
}

pub fn group(log: &[String]) -> Vec<Template> {
    let mut templates: Vec<Template> = Vec::new();
    let mut known = HashMap::new();
    let mut words = Vec::new();
    for (at, line) in log.iter().enumerate() {
        words.clear();
        fixed_words(line, &mut words);
        let index = *known.entry(fingerprint(words.iter().copied())).or_insert_with(|| {
            templates.push(Template { words: words.clone(), lines: Vec::new() });
            templates.len() - 1
        });
        templates[index].lines.push(at);
    }
    merge_variants(templates)
}

fn merge_variants(templates: Vec<Template>) -> Vec<Template> {
    let mut uses: HashMap<Word, usize> = HashMap::new();
    for word in templates.iter().flat_map(|template| &template.words) {
        *uses.entry(*word).or_default() += 1;
    }
    let mut families: HashMap<u64, Vec<Template>> = HashMap::new();
    for template in templates {
        let shared: Vec<_> =
            template.words.iter().copied().filter(|word| uses[word] >= FEWEST_VARIANTS).collect();
        // A shared prefix of level and module is not enough to make two messages one.
        let mostly_shared = shared.len() >= 4 && shared.len() * 3 >= template.words.len() * 2;
        let family = fingerprint(if mostly_shared { &shared } else { &template.words }.iter().copied());
        families.entry(family).or_default().push(template);
    }
    let mut merged = Vec::new();
    for mut family in families.into_values() {
        if family.len() >= FEWEST_VARIANTS {
            let others: Vec<_> = family.drain(1..).flat_map(|variant| variant.lines).collect();
            family[0].lines.extend(others);
            family[0].lines.sort_unstable();
        }
        merged.append(&mut family);
    }
    merged.sort_unstable_by_key(|template| template.lines[0]);
    merged
}

fn fixed_words(line: &str, words: &mut Vec<Word>) {
    let line = &line.as_bytes()[..line.len().min(BYTES_READ)];
    let mut at = 0;
    while at < line.len() {
        let start = at;
        let (mut hash, mut has_digit) = (EMPTY_HASH, false);
        while let Some(byte) = line.get(at).filter(|byte| byte.is_ascii_alphanumeric() || !byte.is_ascii()) {
            hash = mix(hash, u64::from(*byte));
            has_digit |= byte.is_ascii_digit();
            at += 1;
        }
        let token = &line[start..at];
        if has_digit {
            words.extend(failed_status(&line[..start], token));
        } else if !token.is_empty() && !is_value(token) {
            words.push(hash);
        }
        at += 1;
    }
}

/// In a request log, the status is all that tells a failure from a success.
fn failed_status(before: &[u8], token: &[u8]) -> Option<Word> {
    let ([b'5', b'0', _] | b"401") = token else { return None };
    let lead_ins: [&[u8]; 6] = [b"\" ", b"| ", b"=> ", b"code ", b"code: ", b"status="];
    lead_ins.iter().any(|lead_in| before.ends_with(lead_in)).then_some(Word::from(token[0]))
}

/// Parts of a date, the scrubber's handles, and ids that happen to have no digit.
fn is_value(token: &[u8]) -> bool {
    const CALENDAR: &[u8] = b"JanFebMarAprMayJunJulAugSepOctNovDecMonTueWedThuFriSatSun";
    match token.len() {
        2 => matches!(token, b"AM" | b"PM" | b"ip"),
        3 => CALENDAR.chunks(3).any(|name| name == token),
        8 if token == b"redacted" => true,
        length => {
            let humps = token.windows(2).filter(|pair| pair[0] >= b'a' && pair[1] < b'a').count();
            length >= 4 && token.iter().all(u8::is_ascii_hexdigit) || length >= 8 && humps * 4 > length
        }
    }
}

const EMPTY_HASH: u64 = 0xcbf2_9ce4_8422_2325;

/// One step of FNV-1a. A collision costs no more than one line of evidence.
fn mix(hash: u64, value: u64) -> u64 {
    (hash ^ value).wrapping_mul(0x0100_0000_01b3)
}

fn fingerprint(words: impl Iterator<Item = Word>) -> u64 {
    words.fold(EMPTY_HASH, |hash, word| mix(hash.rotate_left(17), word))
}
