//! Page by page, so that one page that cannot be read costs only itself.

use std::panic::{AssertUnwindSafe, catch_unwind};

use pdf_extract::{Document, PlainTextOutput, output_doc_page};
use skerry_protocol::reading::{Extract, Spot};

use crate::{DAMAGED, Outcome, damaged, gaps, joined, one_line};

const ENCRYPTED: &str = "is encrypted. Save a copy without its password.";
const SCANNED: &str = "has no text, as in a scan. Give it a text layer with an OCR program.";

pub fn read(bytes: &[u8]) -> Outcome<Extract> {
    // Loading decrypts a file whose password only forbids printing or copying.
    let document = Document::load_mem(bytes).map_err(|error| match error {
        pdf_extract::Error::Decryption(_) | pdf_extract::Error::InvalidPassword => ENCRYPTED.to_owned(),
        other => damaged(other),
    })?;
    if document.is_encrypted() {
        return Err(ENCRYPTED.to_owned());
    }
    let pages: Vec<_> =
        document.get_pages().into_keys().map(|number| (number, page(&document, number))).collect();
    let is_blank = |text: &Option<String>| text.as_ref().is_none_or(|text| text.trim().is_empty());
    let missing: Vec<_> =
        pages.iter().filter(|(_, text)| is_blank(text)).map(|(number, _)| *number).collect();
    if missing.len() == pages.len() {
        let was_parsed = pages.iter().any(|(_, text)| text.is_some());
        return Err(if was_parsed { SCANNED } else { DAMAGED }.to_owned());
    }
    let gaps = gaps(&missing, pages.len(), "pages");
    let parts = pages.into_iter().filter_map(|(number, text)| Some((Spot::Page(number), text?)));
    Ok(Extract { gaps, ..joined(parts, "\n") })
}

fn page(document: &Document, number: u32) -> Option<String> {
    let mut text = String::new();
    let read = || output_doc_page(document, &mut PlainTextOutput::new(&mut text), number);
    catch_unwind(AssertUnwindSafe(read)).ok()?.ok()?;
    // Justified lines come with runs of spaces.
    Some(text.lines().map(one_line).collect::<Vec<_>>().join("\n"))
}
