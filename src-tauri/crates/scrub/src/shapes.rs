//! Values that their shape gives away: keys, tokens, and public identifiers.
//! A long opaque value that is nothing known is taken for a secret.

use std::ops::Range;

use crate::{
    findings::{Findings, Identifier},
    scan::{LOOKAHEAD, before, is_base58, is_base64, runs, skip, starts_with_any_case},
};

/// 128 bits in hex. Shorter values are far more often ids than secrets.
const OPAQUE_LEN: usize = 32;

pub const ECASH_PREFIXES: [&str; 2] = ["cashuA", "cashuB"];

/// Prefixes that issuers put on their keys, and the least that follows.
const TOKEN_PREFIXES: &[(&str, usize)] = &[
    ("sk-", 16),
    ("sk_live_", 10),
    ("sk_test_", 10),
    ("rk_live_", 10),
    ("whsec_", 16),
    ("gsk_", 20),
    ("xai-", 20),
    ("ghp_", 20),
    ("gho_", 20),
    ("ghu_", 20),
    ("ghs_", 20),
    ("ghr_", 20),
    ("github_pat_", 20),
    ("glpat-", 16),
    ("xoxb-", 10),
    ("xoxp-", 10),
    ("xoxa-", 10),
    ("xapp-", 10),
    ("hf_", 20),
    ("npm_", 20),
    ("tskey-", 16),
    ("AKIA", 16),
    ("ASIA", 16),
    ("AIza", 30),
    ("AGE-SECRET-KEY-1", 20),
    // A JSON Web Token, an ecash token, and LND's macaroon in base64 and hex.
    ("eyJ", 16),
    (ECASH_PREFIXES[0], 16),
    (ECASH_PREFIXES[1], 16),
    ("AgEDbG5k", 8),
    ("0201036c6e64", 8),
    ("0201036C6E64", 8),
];

enum Shape {
    Secret,
    Identifier(Identifier),
    /// Says nothing about the owner: a block hash, an image digest, a commit.
    Public,
}

pub fn find(text: &str, found: &mut Findings) {
    let mut consumed = 0;
    for run in runs(text, is_base64).filter(|run| run.len() >= 14) {
        let mut explained = false;
        for piece in runs(&text[run.clone()], |byte| byte.is_ascii_alphanumeric()) {
            let piece = run.start + piece.start..run.start + piece.end;
            if piece.start < consumed {
                continue;
            }
            if let Some(end) = prefixed_token_end(text, piece.start) {
                consumed = end;
                found.secret(piece.start..end);
                continue;
            }
            let Some(shape) = shape_of(text, &piece) else { continue };
            // Base64 can hold a short stretch that passes for an address by chance.
            explained |= !matches!(shape, Shape::Secret) && (piece.len() >= 40 || piece == run);
            match shape {
                Shape::Secret => found.secret(piece),
                Shape::Identifier(kind) => found.identifier(kind, with_affixes(text, kind, piece)),
                Shape::Public => {}
            }
        }
        if !explained && let Some(end) = opaque_base64_end(text, &run) {
            found.secret(run.start..end);
        }
    }
}

fn opaque_base64_end(text: &str, run: &Range<usize>) -> Option<usize> {
    let encoded = &text[run.clone()];
    let end = skip(text, run.end, |byte| byte == b'=').min(run.end + 2);
    // Padding that fits the length is evidence enough, unless it is the `=` of `name=value`.
    let is_padded = end > run.end
        && (end - run.start).is_multiple_of(4)
        && encoded.len() >= 22
        && encoded.contains(|c: char| c.is_ascii_uppercase())
        && encoded.contains(|c: char| c.is_ascii_lowercase())
        && (end == run.end + 2 || encoded.len() >= 43)
        && !text[end..].starts_with(char::is_alphanumeric);
    (is_padded || (encoded.len() >= OPAQUE_LEN && is_random_base64(encoded))).then_some(end)
}

fn prefixed_token_end(text: &str, start: usize) -> Option<usize> {
    let (prefix, least) = TOKEN_PREFIXES.iter().find(|(prefix, _)| text[start..].starts_with(prefix))?;
    let is_dotted = *prefix == "eyJ";
    let in_token = |byte: u8| is_base64(byte) || byte == b'=' || (is_dotted && byte == b'.');
    let body = start + prefix.len();
    let near = text.as_bytes()[body..].iter().take(LOOKAHEAD).take_while(|&&byte| in_token(byte));
    let is_words = near.clone().all(|byte| matches!(byte, b'a'..=b'z' | b'-' | b'_' | b'/'))
        && near.clone().any(|byte| !byte.is_ascii_lowercase());
    (near.count() >= *least && !is_words)
        .then(|| start + text[start..skip(text, body, in_token)].trim_end_matches('.').len())
}

fn shape_of(text: &str, piece: &Range<usize>) -> Option<Shape> {
    let word = &text[piece.clone()];
    let len = word.len();
    if len < 16 {
        return None;
    }
    let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| starts_with_any_case(word, prefix));
    let is_base58 = word.bytes().all(is_base58);
    let is_base32 = word.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'2'..=b'7'));
    let is_extended = |kind: &str| len >= 100 && &word[1..4] == kind;
    let hex = word.strip_prefix("0x").unwrap_or(word);
    let kind = if starts_with_any_case(&text[piece.end..], ".onion")
        || (len == 56 && is_base32 && word.ends_with('d'))
    {
        Identifier::Onion
    } else if did_prefix(text, piece.start).is_some() {
        Identifier::Did
    } else if hex.len() >= OPAQUE_LEN && hex.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        return hex_shape(text, piece, hex);
    } else if is_extended("prv") || starts(&["nsec1", "ncryptsec1", "xprv", "yprv", "zprv", "tprv"]) {
        return Some(Shape::Secret);
    } else if is_extended("pub") {
        Identifier::Xpub
    } else if len >= 50 && starts(&["npub1", "nprofile1"]) {
        Identifier::Npub
    } else if len >= 40 && starts(&["lnbc", "lntb", "lnurl1", "lno1", "lni1"]) {
        Identifier::Invoice
    } else if (len >= 39 && starts(&["bc1", "tb1", "bcrt1", "sp1q"]))
        || ((26..=35).contains(&len) && is_base58 && word.starts_with(['1', '3']) && is_random_base64(word))
    {
        Identifier::Address
    } else {
        let is_wif = is_base58 && wif_len(word.as_bytes()[0]) == Some(len);
        let holds_hex = || runs(word, |byte| byte.is_ascii_hexdigit()).any(|run| run.len() >= 64);
        return (is_wif || (len >= OPAQUE_LEN && (is_random(word) || holds_hex()))).then_some(Shape::Secret);
    };
    Some(Shape::Identifier(kind))
}

/// How long a Bitcoin private key is that starts with this character.
pub fn wif_len(first: u8) -> Option<usize> {
    match first {
        b'5' | b'9' => Some(51),
        b'K' | b'L' | b'c' => Some(52),
        _ => None,
    }
}

/// A txid and a private key look alike, so only the words around one can tell them apart.
fn hex_shape(text: &str, piece: &Range<usize>, hex: &str) -> Option<Shape> {
    let lead_in = before(text, piece.start, 24).to_ascii_lowercase();
    let label = lead_in.trim_end_matches(|c: char| !c.is_ascii_alphanumeric());
    let labelled = |names: &[&str]| names.iter().any(|name| label.ends_with(name));
    let output_index = text[piece.end..].strip_prefix(':').map_or(0, |rest| {
        let digits = skip(rest, 0, |byte| byte.is_ascii_digit());
        if rest[digits..].starts_with(char::is_alphabetic) { 0 } else { digits }
    });
    Some(match hex.len() {
        64 if hex.starts_with("00000000") || lead_in.ends_with("sha256:") => Shape::Public,
        40 if labelled(&["commit", "commit_hash", "revision", "rev"]) => Shape::Public,
        64 if (1..=5).contains(&output_index)
            || labelled(&["tx", "txid", "txhash", "tx_hash", "txn", "transaction"]) =>
        {
            Shape::Identifier(Identifier::Txid)
        }
        64 if labelled(&["pubkey", "pub_key", "public key", "public_key"]) => {
            Shape::Identifier(Identifier::Pubkey)
        }
        66 if hex.starts_with("02") || hex.starts_with("03") => Shape::Identifier(Identifier::Pubkey),
        ..64 if hex.bytes().all(|byte| byte.is_ascii_digit()) => return None,
        _ => Shape::Secret,
    })
}

fn with_affixes(text: &str, kind: Identifier, piece: Range<usize>) -> Range<usize> {
    match kind {
        Identifier::Onion if starts_with_any_case(&text[piece.end..], ".onion") => {
            piece.start..piece.end + ".onion".len()
        }
        Identifier::Did => did_prefix(text, piece.start).unwrap_or(piece.start)..piece.end,
        _ => piece,
    }
}

/// Where the `did:method:` that ends at `end` starts.
fn did_prefix(text: &str, end: usize) -> Option<usize> {
    let method = text[..end].strip_suffix(':')?;
    method.trim_end_matches(|c: char| c.is_ascii_lowercase()).strip_suffix("did:").map(str::len)
}

/// Both cases are well represented, which sets it apart from a path with an id in it.
pub fn is_random_base64(run: &str) -> bool {
    let is_common = |class: fn(&u8) -> bool| run.bytes().filter(class).count() * 8 >= run.len();
    is_common(u8::is_ascii_uppercase) && is_common(u8::is_ascii_lowercase) && is_random(run)
}

/// Names and paths keep to one kind of character for a word at a time; random text does not.
fn is_random(run: &str) -> bool {
    let is_switch = |pair: &&[u8]| {
        let (a, b) = (pair[0], pair[1]);
        let both_count = a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric();
        both_count
            && (a.is_ascii_digit() != b.is_ascii_digit()
                || (a.is_ascii_lowercase() && b.is_ascii_uppercase()))
    };
    let switches = run.as_bytes().windows(2).filter(is_switch).count();
    let in_words: usize =
        runs(run, |byte| byte.is_ascii_lowercase()).map(|word| word.len()).filter(|len| *len >= 3).sum();
    let is_one_case = !run.contains(|c: char| c.is_ascii_uppercase());
    switches * 6 >= run.len() && (is_one_case || in_words * 100 < run.len() * 55)
}
