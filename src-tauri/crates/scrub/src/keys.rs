//! Which names announce a secret, and which values could be one.

use crate::scan::{ends_with_any_case, is_one_of};

/// How surely a name announces a secret.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Key {
    /// Often names something harmless, so the value must look generated.
    Doubtful,
    /// Its value is generated, but the word also turns up in error messages.
    Token,
    /// Its value may be any word, or several.
    Password,
}

const PASSWORD_ENDINGS: &[&str] = &["password", "passwd", "passphrase", "rpcpass", "mnemonic", "seedphrase"];
const PASSWORD_WORDS: &[&str] = &["pw", "psk", "pin", "passcode"];
const TOKEN_ENDINGS: &[&str] = &[
    "secret",
    "token",
    "macaroon",
    "rpcauth",
    "credential",
    "credentials",
    "authorization",
    "cookie",
    "preimage",
    "apikey",
    "privkey",
    "privatekey",
    "secretkey",
    "accesskey",
    "authkey",
    "dbpass",
];
const TOKEN_WORDS: &[&str] = &["pass", "pwd", "otp", "totp", "jwt", "csrf", "nsec", "xprv", "wif", "rune"];
const DOUBTFUL_WORDS: &[&str] = &[
    "key",
    "auth",
    "session",
    "sessionid",
    "phpsessid",
    "sid",
    "sig",
    "signature",
    "seed",
    "salt",
    "remember",
    "bearer",
];
const SECRET_KEY_KINDS: &[&str] = &[
    "api",
    "private",
    "priv",
    "secret",
    "access",
    "auth",
    "encryption",
    "signing",
    "master",
    "admin",
    "app",
    "license",
    "shared",
    "preshared",
    "recovery",
    "session",
    "wallet",
];
const PUBLIC_KEY_KINDS: &[&str] =
    &["public", "pub", "primary", "foreign", "cache", "sort", "identity", "node"];
/// Endings that say how a secret is written, as in `macaroon_hex`.
const FORM_WORDS: &[&str] = &["hex", "hash", "base", "b", "value", "plain", "phrase", "words", "string"];

pub fn classify(name: &str) -> Option<Key> {
    let (mut rest, mut word) = last_word(name);
    if is_one_of(word, FORM_WORDS) {
        (rest, word) = last_word(rest);
    }
    let ends_in = |endings: &[&str]| endings.iter().any(|ending| ends_with_any_case(word, ending));
    if word.len() < 2 {
        None
    } else if word.eq_ignore_ascii_case("key") {
        match last_word(rest).1 {
            kind if is_one_of(kind, SECRET_KEY_KINDS) => Some(Key::Token),
            kind if is_one_of(kind, PUBLIC_KEY_KINDS) => None,
            _ => Some(Key::Doubtful),
        }
    } else if ends_in(PASSWORD_ENDINGS) || is_one_of(word, PASSWORD_WORDS) {
        Some(Key::Password)
    } else if ends_in(TOKEN_ENDINGS) || is_one_of(word, TOKEN_WORDS) {
        Some(Key::Token)
    } else {
        is_one_of(word, DOUBTFUL_WORDS).then_some(Key::Doubtful)
    }
}

/// Splits off the last word of a name in snake, kebab, dotted or camel case.
fn last_word(name: &str) -> (&str, &str) {
    let name = name.trim_end_matches(|c: char| !c.is_ascii_alphabetic());
    let bytes = name.as_bytes();
    let starts_word = |at: &usize| {
        let (previous, first) = (bytes[at - 1], bytes[*at]);
        !previous.is_ascii_alphabetic() || (previous.is_ascii_lowercase() && first.is_ascii_uppercase())
    };
    name.split_at((1..bytes.len()).rev().find(starts_word).unwrap_or(0))
}

/// Says that there is no value, or where the value is kept.
pub fn is_placeholder(value: &str) -> bool {
    const WORDS: &[&str] = &[
        "true",
        "false",
        "null",
        "nil",
        "none",
        "yes",
        "no",
        "undefined",
        "<nil>",
        "<none>",
        "<empty>",
        "{",
        "{}",
        "[]",
    ];
    is_one_of(value, WORDS) || value.starts_with("${") || value.bytes().all(|byte| byte == b'*')
}

pub fn is_path(value: &str) -> bool {
    let rooted = ["/", "./", "../", "~/"].iter().any(|root| value.starts_with(root));
    // Base64 can start with a slash too, but it is rich in capitals.
    rooted && value.bytes().filter(u8::is_ascii_uppercase).count() * 6 < value.len()
}

/// Is no word of any language: it mixes letters with digits or symbols, or capitals in oddly.
pub fn looks_made_up(value: &str) -> bool {
    let count = |class: fn(&u8) -> bool| value.bytes().filter(class).count();
    let marks = count(|byte| byte.is_ascii_digit() || b"!@#$%^&*+=~".contains(byte));
    let capitals = count(u8::is_ascii_uppercase);
    let oddly_cased = capitals >= 3 && capitals * 4 >= value.len() && count(u8::is_ascii_lowercase) >= 2;
    let hyphenated = count(|byte| matches!(byte, b'-' | b'_')) >= 2 && value.len() >= 16;
    value.len() >= 6
        && count(u8::is_ascii_alphabetic) > 0
        && (marks > 0 || oddly_cased || hyphenated)
        && !is_path(value)
        && !value.contains("://")
}

pub fn looks_generated(value: &str) -> bool {
    value.len() >= 10
        && looks_made_up(value)
        && value.bytes().any(|byte| !matches!(byte, b'a'..=b'z' | b'-' | b'_'))
}

/// A word that starts a remark about a secret, as in "password: incorrect".
pub fn is_ordinary(word: &str) -> bool {
    const WORDS: &str = "a about absent access again already also always an and any are argument as at authentication bad \
        be because been being below blank both broken but by can can't cannot case command connection context correct \
        could default denied did different disabled do does empty enabled eof error expected expired failed failure \
        file fine flag for forbidden forgotten found from given gone good has have here how i if illegal in \
        inappropriate incorrect insecure invalid is isn't it it's its just kept known long lost malformed mandatory \
        may mismatch missing must my necessary needed never new no none not now null of off ok okay old on one only \
        open operation option optional or our out permission please present read request required reset revoked right \
        rpc safe same secure see sent set short should shown signature so still strong success successful that the \
        their then there this timeout to today too try unable unauthorized unavailable unexpected unknown unset up use user \
        valid value verification very was weak what when where which why will with would written wrong yes you your";
    let word = word.trim_matches(|c: char| c.is_ascii_punctuation());
    word.is_empty() || WORDS.split(' ').any(|listed| listed.eq_ignore_ascii_case(word))
}
