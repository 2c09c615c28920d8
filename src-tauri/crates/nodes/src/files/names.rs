//! Names as they are shown and compared.

use skerry_scrub::Scrubber;
use unicode_normalization::UnicodeNormalization;

use super::FilePath;

const LONGEST: usize = 255;

/// A name for a newly picked folder that can start a path and is none of `taken`, in any case.
pub fn unused_name(scrubber: &Scrubber, wanted: &str, taken: &[&str]) -> String {
    let is_usable = FilePath::TOP.join(wanted).is_some() && shown(scrubber, wanted) == wanted;
    let base = if is_usable { wanted } else { "Folder" };
    let (mut name, mut number) = (base.to_owned(), 1);
    while taken.iter().any(|other| folded(other) == folded(&name)) {
        number += 1;
        name = format!("{base} {number}");
    }
    name
}

/// Scrubbed, and with no character that could start a new line or disguise the extension.
pub(super) fn shown(scrubber: &Scrubber, name: &str) -> String {
    let misleads = |c: char| {
        c.is_control()
            || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let scrubbed = scrubber.outside_text(name);
    scrubbed
        .chars()
        .take(LONGEST)
        .map(|c| if misleads(c) { char::REPLACEMENT_CHARACTER } else { c })
        .collect()
}

/// Scrubbed name by name and then whole, as a secret may be in one name or span several.
pub(crate) fn shown_path(scrubber: &Scrubber, path: &str) -> String {
    let names: Vec<_> = path.split('/').map(|name| shown(scrubber, name)).collect();
    scrubber.outside_text(&names.join("/")).into_owned()
}

/// The same for names that differ only in case, or in how an accent or a space is encoded.
pub(super) fn folded(name: &str) -> String {
    if name.is_ascii() {
        name.to_ascii_lowercase()
    } else {
        name.nfkc().flat_map(char::to_lowercase).collect()
    }
}
