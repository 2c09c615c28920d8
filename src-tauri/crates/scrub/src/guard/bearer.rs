//! Ecash and private keys: whoever reads one owns what it stands for. No word boundary is asked for.

use crate::{
    findings::Findings,
    pem,
    scan::{before, is_base58, is_base64, runs, skip},
    shapes::{ECASH_PREFIXES, is_random_base64, wif_len},
};

/// Each prefix, and the least that follows it.
const BECH32_KEYS: [(&str, usize); 3] = [("nsec1", 58), ("ncryptsec1", 58), ("age-secret-key-1", 58)];
/// What follows the `prv` of `xprv`, `zprv` and their like.
const EXTENDED_KEY_BODY: usize = 107;
const LEAST_ECASH_BODY: usize = 40;
const HEX_KEY_LABELS: [&str; 4] = ["privatekey", "privkey", "secretkey", "nsec"];

pub fn has_ecash(text: &str) -> bool {
    let mut bodies = ECASH_PREFIXES.iter().flat_map(|prefix| bodies_after(text, prefix, LEAST_ECASH_BODY));
    bodies.any(|body| {
        // The start of a JSON object with a quoted name, or of a small CBOR map.
        let opens_token = ["eyJ", "ew", "o2F", "pGF"].iter().any(|start| body.starts_with(start));
        body.bytes().all(is_base64) && (opens_token || is_random_base64(body))
    })
}

/// `text` has no white space.
pub fn has_private_key(text: &str) -> bool {
    let lower = text.to_ascii_lowercase();
    let is_bech32 = |byte: u8| byte.is_ascii_alphanumeric() && !b"1bio".contains(&byte);
    BECH32_KEYS
        .iter()
        .any(|&(prefix, len)| bodies_after(&lower, prefix, len).any(|body| body.bytes().all(is_bech32)))
        || bodies_after(text, "prv", EXTENDED_KEY_BODY).any(|body| body.bytes().all(is_base58))
        || runs(text, is_base58).any(|run| has_wif(&text[run]))
        || has_labelled_hex(&lower)
}

/// Markers around `[redacted]`, or in a sentence about them, are no key.
pub fn has_pem_key(text: &str) -> bool {
    let mut found = Findings::default();
    pem::find(text, &mut found);
    found.secrets().any(|body| runs(&text[body], is_base64).any(|line| line.len() >= pem::FULL_LINE))
}

fn bodies_after<'a>(text: &'a str, prefix: &'a str, len: usize) -> impl Iterator<Item = &'a str> {
    text.match_indices(prefix).filter_map(move |(at, _)| text[at + prefix.len()..].get(..len))
}

/// By its checksum, because any long signature has a stretch of the right shape.
fn has_wif(run: &str) -> bool {
    let mut shaped = run.bytes().enumerate().filter_map(|(at, first)| run.get(at..at + wif_len(first)?));
    shaped.any(|key| bs58::decode(key).with_check(None).into_vec().is_ok())
}

/// With no label, 64 hex digits are more likely a hash.
fn has_labelled_hex(lower: &str) -> bool {
    let is_hex = |byte: u8| byte.is_ascii_hexdigit();
    runs(lower, is_hex).filter(|run| run.len() >= 64).any(|run| {
        // A label may end in hex letters of its own.
        let start = skip(lower, run.start, |byte| matches!(byte, b'a'..=b'f')).min(run.start + 2);
        let lead_in = before(lower, start, 24).replace(['_', '-'], "");
        HEX_KEY_LABELS.iter().any(|label| lead_in.contains(label))
    })
}
