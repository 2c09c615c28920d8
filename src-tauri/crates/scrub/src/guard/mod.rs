//! The last look at a request before it leaves.
//!
//! The scrubber guesses, because a wrong guess costs it a word. Here one would stop a whole chat, so
//! the guard asks for proof: an exact value, a checksum, or a prefix with a body to match. That is
//! also why no field needs an exemption, a model's opaque signatures included.

mod bearer;
mod decoded;
mod phrases;

use std::fmt;

use url::Url;

use self::decoded::Decoded;
use crate::{Scrubber, findings::Findings, hidden::Unhidden};

/// What a request must not carry out. It holds no part of the secret.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Leak {
    KnownSecret,
    Ecash,
    PrivateKey,
    SeedPhrase,
}

impl Scrubber {
    pub fn find_leak(&self, url: &Url, body: Option<&str>) -> Option<Leak> {
        let request = Decoded::of(url, body);
        let mut readings = request.speech.values().map(String::as_str).chain([request.everything.as_str()]);
        let seen = |text: &str| match Unhidden::of(text) {
            Some(unhidden) => self.leak_in(&unhidden.joined).or_else(|| self.leak_in(&unhidden.spaced)),
            None => self.leak_in(text),
        };
        readings.find_map(seen).or(request.has_pem_key.then_some(Leak::PrivateKey))
    }

    fn leak_in(&self, text: &str) -> Option<Leak> {
        // A long value may be wrapped over lines, or continued in the next message.
        let unwrapped: String = text.split_whitespace().collect();
        let is_known = |text: &str| {
            let mut found = Findings::default();
            self.remembered.read().find(text, &mut found);
            found.secrets().next().is_some()
        };
        if is_known(text) || is_known(&unwrapped) {
            Some(Leak::KnownSecret)
        } else if bearer::has_ecash(text) {
            Some(Leak::Ecash)
        } else if bearer::has_private_key(&unwrapped) {
            Some(Leak::PrivateKey)
        } else {
            phrases::has_seed(text).then_some(Leak::SeedPhrase)
        }
    }
}

impl fmt::Display for Leak {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::KnownSecret => "a key or token from Skerry's keyring",
            Self::Ecash => "an ecash token",
            Self::PrivateKey => "a private key",
            Self::SeedPhrase => "a seed phrase",
        })
    }
}
