//! Bytes into text: UTF-8, or whatever a byte-order mark says. Nothing is guessed.

use skerry_scrub::Scrubber;

/// Each message follows the file's name.
#[derive(Debug, thiserror::Error)]
pub(super) enum NotText {
    #[error(
        "is a binary file, not text. Open it in a program for its kind. If it is UTF-16 text with no \
         byte-order mark, save it as UTF-8."
    )]
    Binary,
    #[error(
        "is not valid {encoding} text, from line {line} on. It is damaged, or in an older encoding such \
         as Windows-1252. Save it as UTF-8, then read it again."
    )]
    Malformed { encoding: &'static str, line: usize },
}

/// A whole file as it may be shown, or else a sentence that follows its name.
pub fn scrubbed_text(scrubber: &Scrubber, bytes: &[u8]) -> Result<String, String> {
    text(bytes).map(|raw| crate::text::document(scrubber, &raw)).map_err(|why| why.to_string())
}

/// With every line end made `\n`.
pub(super) fn text(bytes: &[u8]) -> Result<String, NotText> {
    let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let is_foreign_to_text = |c: char| c.is_ascii_control() && !c.is_ascii_whitespace() && c != '\x1b';
    if text.contains('\0') || is_malformed && text.contains(is_foreign_to_text) {
        return Err(NotText::Binary);
    }
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    if is_malformed {
        let line = text.lines().take_while(|line| !line.contains(char::REPLACEMENT_CHARACTER)).count() + 1;
        return Err(NotText::Malformed { encoding: encoding.name(), line });
    }
    Ok(text)
}
