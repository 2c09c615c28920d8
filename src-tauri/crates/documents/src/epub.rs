//! A book's files in reading order.

use std::io::Cursor;

use rbook::Epub;
use skerry_protocol::reading::{Extract, Spot};

use crate::{DAMAGED, Outcome, damaged, gaps, html, joined};

const ENCRYPTED: &str = "is encrypted with DRM. Use a copy without it.";
const ONLY_PICTURES: &str = "has no text, only pictures.";

pub fn read(bytes: Vec<u8>) -> Outcome<Extract> {
    // A contents list or a date that is out of order costs no text.
    let book =
        Epub::options().skip_toc(true).skip_metadata(true).read(Cursor::new(bytes)).map_err(damaged)?;
    // Books without DRM have this list too, for their fonts.
    let encrypted = book.read_resource_str("/META-INF/encryption.xml").unwrap_or_default();
    let (mut parts, mut missing) = (Vec::new(), Vec::new());
    for (entry, number) in book.spine().iter().zip(1..) {
        let file = entry.manifest_entry();
        if file.is_some_and(|file| encrypted.contains(file.href().as_str().trim_start_matches('/'))) {
            return Err(ENCRYPTED.to_owned());
        }
        match file.and_then(|file| file.read_str().ok()) {
            Some(page) => parts.push((Spot::Section(number), html::body_text(&page))),
            None => missing.push(number),
        }
    }
    let gaps = gaps(&missing, parts.len() + missing.len(), "sections");
    let extract = Extract { gaps, ..joined(parts, "\n") };
    match (extract.text.is_empty(), missing.is_empty()) {
        (false, _) => Ok(extract),
        (true, true) => Err(ONLY_PICTURES.to_owned()),
        (true, false) => Err(DAMAGED.to_owned()),
    }
}
