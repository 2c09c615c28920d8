//! IP and MAC addresses, told apart from version numbers and clock times.
//! Loopback and "any" addresses stay: they identify nobody, and explain many failures.

use std::{
    net::{Ipv4Addr, Ipv6Addr},
    ops::Range,
};

use crate::{
    findings::{Findings, Identifier},
    scan::{before, is_one_of, runs, starts_with_any_case},
};

pub fn find(text: &str, found: &mut Findings) {
    for run in runs(text, |byte| byte.is_ascii_digit() || byte == b'.').filter(|run| run.len() >= 7) {
        if let Some(range) = ipv4(text, run) {
            found.identifier(Identifier::Ip, range);
        }
    }
    for run in runs(text, |byte| byte.is_ascii_alphanumeric() || matches!(byte, b':' | b'.')) {
        if let Some(range) = readings(text, run, ':').find(|range| is_ipv6(&text[range.clone()])) {
            found.identifier(Identifier::Ip, range);
        }
    }
    for separator in [b':', b'-'] {
        for run in
            runs(text, |byte| byte.is_ascii_alphanumeric() || byte == separator).filter(|run| run.len() >= 17)
        {
            let separator = char::from(separator);
            if let Some(range) =
                readings(text, run, separator).find(|range| is_mac(&text[range.clone()], separator))
            {
                found.identifier(Identifier::Mac, range);
            }
        }
    }
}

fn ipv4(text: &str, run: Range<usize>) -> Option<Range<usize>> {
    let dotted = text[run.clone()].trim_start_matches('.');
    let start = run.end - dotted.len();
    let dotted = dotted.trim_end_matches('.');
    let end = start + dotted.len();
    let address: Ipv4Addr = dotted.parse().ok()?;
    let is_mask = address.octets()[0] == 255;
    let stays = address.is_loopback() || address.is_unspecified() || is_mask;
    (!stays
        && !is_version(address, before(text, start, 40), &text[end..])
        && !is_upgrade(address, text, start..end))
    .then_some(start..end)
}

fn is_version(address: Ipv4Addr, lead_in: &str, rest: &str) -> bool {
    let has_port_or_prefix = matches!(rest.as_bytes(), [b':' | b'/', b'0'..=b'9', ..]);
    if has_port_or_prefix || matches!(address.octets(), [192, 168, ..]) {
        return false;
    }
    let mut words =
        lead_in.rsplit(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).peekable();
    let last = words.peek().copied().unwrap_or_default();
    // As in a user agent's `Chrome/120.0.6.1`.
    let follows_product = lead_in.strip_suffix('/').is_some_and(|rest| rest.ends_with(last))
        && last.starts_with(|c: char| c.is_ascii_uppercase());
    let ends_topic = |word: &str| {
        word.contains(|c: char| c.is_ascii_digit())
            || is_one_of(
                word,
                &["at", "on", "from", "for", "by", "ip", "addr", "address", "host", "peer", "client"],
            )
    };
    follows_product
        || address.octets()[3] == 0
        || last.eq_ignore_ascii_case("v")
        || words
            .take_while(|word| !ends_topic(word))
            .any(|word| is_one_of(word, &["version", "ver", "release", "build"]))
}

/// "Upgrading nextcloud from 30.0.8.1". Addresses also follow "from" and "to", so the numbers must be
/// small and the line must not speak of the network.
fn is_upgrade(address: Ipv4Addr, text: &str, range: Range<usize>) -> bool {
    const VERBS: &[&str] = &["upgrad", "downgrad", "install", "initializing", "version"];
    const NETWORK_STEMS: &[&str] = &[
        "addr",
        "client",
        "conn",
        "gateway",
        "host",
        "http",
        "peer",
        "record",
        "request",
        "resolver",
        "rout",
        "server",
        "socket",
        "websocket",
    ];
    const NETWORK_WORDS: &[&str] = &["ip", "ipv4", "dns", "ddns", "at", "on", "by", "via", "for"];
    let rest = &text[range.end..];
    let [major, minor @ ..] = address.octets();
    let has_port_or_path = matches!(rest.as_bytes(), [b'/', ..] | [b':', b'0'..=b'9', ..]);
    if major >= 100 || minor.iter().any(|part| *part >= 32) || address.is_private() || has_port_or_path {
        return false;
    }
    let starts = |word: &str, stems: &[&str]| stems.iter().any(|stem| starts_with_any_case(word, stem));
    let words: Vec<&str> = before(text, range.start, 80)
        .split_whitespace()
        .map(|word| word.trim_matches(|c: char| !c.is_ascii_alphanumeric()))
        .collect();
    let last = words.last().copied().unwrap_or_default();
    let is_step = is_one_of(last, &["to", ""]) || rest.starts_with(" to ") || rest.starts_with(" -> ");
    // An update may come from an address, and an installer may fetch from one.
    let is_verb = |word: &&str| match last {
        _ if starts(word, &["updat"]) => is_step,
        "from" | "to" if starts(word, &["install", "initializing"]) => false,
        _ => starts(word, VERBS),
    };
    let Some(verb) = words.iter().rposition(is_verb) else { return false };
    let is_domain = |word: &str| word.contains('.') && word.ends_with(|c: char| c.is_ascii_alphabetic());
    let is_network =
        |word: &&str| starts(word, NETWORK_STEMS) || is_one_of(word, NETWORK_WORDS) || is_domain(word);
    let reach = if is_step || last == "from" { 6 } else { 2 };
    words.len() - verb <= reach && !words[verb.saturating_sub(1)..].iter().any(is_network)
}

/// The run, then the same without a label in front (`addr:`), a port behind, or both.
fn readings(text: &str, run: Range<usize>, separator: char) -> impl Iterator<Item = Range<usize>> {
    let word = text[run.clone()].trim_end_matches('.');
    let word = word.strip_suffix(separator).filter(|rest| !rest.ends_with(separator)).unwrap_or(word);
    let cuts = word.find(separator).zip(word.rfind(separator)).filter(|(first, last)| first < last);
    let (start, end) = (run.start, run.start + word.len());
    cuts.into_iter().flat_map(move |(first, last)| {
        let (unlabelled, portless) = (start + first + 1, start + last);
        [start..end, unlabelled..end, start..portless, unlabelled..portless]
    })
}

fn is_ipv6(word: &str) -> bool {
    // `add::face` is a path in source code, and eight bare pairs are a fingerprint.
    let is_plausible =
        word.contains(|c: char| c.is_ascii_digit()) && word.split(':').any(|group| group.len() > 2);
    is_plausible
        && word.parse::<Ipv6Addr>().is_ok_and(|address| {
            let address = address.to_canonical();
            !address.is_loopback() && !address.is_unspecified()
        })
}

fn is_mac(word: &str, separator: char) -> bool {
    word.len() == 17
        && word
            .split(separator)
            .all(|pair| pair.len() == 2 && pair.bytes().all(|byte| byte.is_ascii_hexdigit()))
}
