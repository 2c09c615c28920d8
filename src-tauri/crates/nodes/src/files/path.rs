//! A path below a node's top folder. No value of this type can spell a way out of it.

use std::fmt;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode, utf8_percent_encode};

use super::invalid;
use crate::NodeError;

const LONGEST_BYTES: usize = 4096;
const DEEPEST: usize = 40;
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct FilePath(Vec<String>);

impl FilePath {
    pub const TOP: Self = Self(Vec::new());

    /// Names are literal: a `%` is a percent sign. A leading `/` means the top. What was given is
    /// not repeated in an error, as it may hold a secret.
    pub fn parse(text: &str) -> Result<Self, NodeError> {
        let names: Vec<_> = text.split('/').filter(|name| !matches!(*name, "" | ".")).collect();
        if text.len() > LONGEST_BYTES || names.len() > DEEPEST {
            return Err(invalid(format!(
                "A path can have {DEEPEST} names and {LONGEST_BYTES} bytes at most. Give a shorter one."
            )));
        }
        if !names.iter().all(|name| is_plain(name)) {
            return Err(invalid(
                "A path cannot hold \"..\", a backslash or a NUL, even encoded. Give it from the top folder \
                 down, such as Documents/notes.txt.",
            ));
        }
        Ok(Self(names.into_iter().map(str::to_owned).collect()))
    }

    /// `None` for a name that `parse` would not have let in.
    pub fn join(&self, name: &str) -> Option<Self> {
        let fits = self.0.len() < DEEPEST && name.len() <= LONGEST_BYTES && is_plain(name);
        fits.then(|| Self([&self.0[..], &[name.to_owned()]].concat()))
    }

    pub fn names(&self) -> &[String] {
        &self.0
    }

    /// Its folder and its own name, or `None` for the top.
    pub fn split_last(&self) -> Option<(Self, &str)> {
        self.0.split_last().map(|(name, folder)| (Self(folder.to_vec()), name.as_str()))
    }

    /// The text of the path to `name` in this folder, whatever that name holds.
    pub fn spelled_with(&self, name: &str) -> String {
        if self.0.is_empty() { name.to_owned() } else { format!("{self}/{name}") }
    }

    pub fn for_url(&self) -> String {
        self.0.iter().map(|name| utf8_percent_encode(name, ESCAPED).to_string()).collect::<Vec<_>>().join("/")
    }
}

impl fmt::Display for FilePath {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.join("/"))
    }
}

/// Also after any number of decodings, since a proxy on the way may add one of its own.
fn is_plain(name: &str) -> bool {
    let mut decoded = name.as_bytes().to_vec();
    while let std::borrow::Cow::Owned(again) = percent_decode(&decoded).into() {
        decoded = again;
    }
    let climbs = decoded.split(|byte| b"/\\".contains(byte)).any(|part| part == b"..");
    !(matches!(name, "" | ".") || name.contains(['/', '\\']) || climbs || decoded.contains(&0))
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, sample::select, test_runner::RngSeed};
    use url::Url;

    use super::*;

    const PIECES: &[&str] = &[
        "/", "/", "/", ".", "..", "%2e", "%2E", "%252e", "%25", "%", "2e", "%2f", "%5c", "\\", "\0", "%00",
        "a", "日", " ", "\t", "#", "?",
    ];

    fn decoded(text: &str) -> String {
        percent_decode(text.as_bytes()).decode_utf8_lossy().into_owned()
    }

    #[test]
    fn odd_but_honest_names_are_kept_as_they_are() {
        let path = FilePath::parse("/a b#c?.md//./100%.txt/..x/").unwrap();
        assert_eq!(path.names(), ["a b#c?.md", "100%.txt", "..x"]);
        assert_eq!(path.for_url(), "a%20b%23c%3F.md/100%25.txt/..x");
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 4000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn a_path_that_parses_stays_below_its_root_however_often_it_is_decoded(
            pieces in prop::collection::vec(select(PIECES), 0..7),
        ) {
            if let Ok(path) = FilePath::parse(&pieces.concat()) {
                let mut sent = path.for_url();
                let url = Url::parse(&format!("http://node.invalid/root/{sent}")).unwrap();
                prop_assert_eq!(decoded(url.path()), format!("/root/{path}"));
                for _ in 0..5 {
                    sent = decoded(&sent);
                    prop_assert!(!sent.contains('\0') && sent.split(['/', '\\']).all(|part| part != ".."));
                }
                prop_assert!(std::path::Path::new(&path.to_string()).is_relative());
                prop_assert_eq!(FilePath::parse(&path.to_string()).unwrap(), path);
            }
        }
    }
}
