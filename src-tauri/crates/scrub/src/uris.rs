//! Credentials inside addresses, and addresses that are credentials.

use std::ops::Range;

use crate::{
    findings::Findings,
    keys::looks_made_up,
    labelled::bare_value,
    scan::{before, ends_with_any_case, skip},
};

/// Whoever holds one of these holds the wallet, the signer or the second factor.
const SECRET_SCHEMES: &[&str] = &[
    "lndconnect",
    "walletconnect",
    "nostrconnect",
    "bunker",
    "lndhub",
    "lightning-rest",
    "clnrest",
    "otpauth",
];

const LONGEST_AUTHORITY: usize = 512;

pub fn find(text: &str, found: &mut Findings) {
    find_in_go_data_sources(text, found);
    let mut consumed = 0;
    for (colon, _) in text.match_indices(':') {
        let Some(slashes) = ["://", ":\\/\\/"].iter().find(|slashes| text[colon..].starts_with(**slashes))
        else {
            continue;
        };
        let start = colon + slashes.len();
        if start < consumed {
            continue;
        }
        let scheme = before(text, colon, 16);
        if SECRET_SCHEMES.iter().any(|secret| ends_with_any_case(scheme, secret)) {
            if !text[start..].starts_with(crate::REDACTED) {
                consumed = bare_value(text, start).end;
                found.secret(start..consumed);
            }
        } else if let Some(range) =
            credential(&text[start..text.floor_char_boundary(start + LONGEST_AUTHORITY)])
        {
            found.secret(start + range.start..start + range.end);
        }
    }
}

/// `name:password@tcp(host)`, which has no scheme.
fn find_in_go_data_sources(text: &str, found: &mut Findings) {
    for (at, _) in text.match_indices("@tcp(") {
        let login = before(text, at, LONGEST_AUTHORITY).rsplit(' ').next().unwrap_or_default();
        if let Some((_, password)) = login.split_once(':') {
            found.secret(at - password.len()..at);
        }
    }
}

/// The password in `name:password@host`, or the token in `token@host`.
fn credential(address: &str) -> Option<Range<usize>> {
    let address = &address[..skip(address, 0, |byte| !byte.is_ascii_whitespace() && byte != b'"')];
    let authority = address.split(['/', '?', '#']).next()?;
    let Some(colon) = authority.find(':').filter(|colon| !authority[..*colon].contains('[')) else {
        let token = &authority[..authority.rfind('@')?];
        return (token.len() >= 16 && looks_made_up(token)).then_some(0..token.len());
    };
    let is_port =
        authority[colon + 1..].trim_end_matches(['\\', ',']).bytes().all(|byte| byte.is_ascii_digit());
    // Passwords are often pasted in with their slashes unescaped.
    let at = authority.rfind('@').or_else(|| address.find('@').filter(|_| !is_port))?;
    (colon < at).then_some(colon + 1..at)
}
