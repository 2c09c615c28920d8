//! Skerry's manual: the pages under `docs/`, built into the binary and parsed on first use.

mod page;
mod search;

use std::sync::LazyLock;

pub(crate) use page::{Page, Section};
pub(crate) use search::{Hit, covers, search};

/// Each page's name and Markdown, from `build.rs`.
const SOURCES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/pages.rs"));

static PAGES: LazyLock<Vec<Page>> =
    LazyLock::new(|| SOURCES.iter().map(|(name, markdown)| Page::parse(name, markdown)).collect());

pub(crate) fn pages() -> &'static [Page] {
    &PAGES
}

/// `address` is a page's name, file name or title, and perhaps `#` and a heading.
pub(crate) fn find(address: &str) -> Option<(&'static Page, Option<&'static Section>)> {
    let (name, heading) = address.split_once('#').unwrap_or((address, ""));
    let name = page::anchor(name.trim().trim_start_matches("docs/").trim_end_matches(".md"));
    let page = pages().iter().find(|page| page.name == name || page::anchor(&page.title) == name)?;
    let heading = page::anchor(heading);
    Some((page, page.sections.iter().skip(1).find(|section| page::anchor(&section.heading) == heading)))
}
