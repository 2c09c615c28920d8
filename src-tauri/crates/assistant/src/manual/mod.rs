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

#[cfg(test)]
mod tests {
    use std::{collections::BTreeSet, path::Path};

    use pulldown_cmark::{Event, Options, Parser, Tag};

    use super::*;

    const INDEX: &str = include_str!("../../../../../docs/README.md");

    fn links(markdown: &str) -> impl Iterator<Item = String> {
        Parser::new_ext(markdown, Options::ENABLE_TABLES).filter_map(|event| match event {
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                Some(dest_url.into_string())
            }
            _ => None,
        })
    }

    #[test]
    fn the_index_lists_every_page() {
        let files: BTreeSet<_> = SOURCES.iter().map(|(name, _)| format!("{name}.md")).collect();
        assert_eq!(links(INDEX).collect::<BTreeSet<_>>(), files);
    }

    #[test]
    fn every_link_leads_to_a_file_or_a_heading() {
        let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../docs");
        let mut broken = Vec::new();
        for (name, markdown) in SOURCES {
            for link in links(markdown).filter(|link| !link.contains("://")) {
                let address = if link.starts_with('#') { format!("{name}{link}") } else { link };
                let is_there = match address.contains('#') {
                    true => matches!(find(&address), Some((_, Some(_)))),
                    false => docs.join(&address).exists(),
                };
                broken.extend((!is_there).then(|| format!("{name}.md: {address}")));
            }
        }
        assert!(broken.is_empty(), "{broken:#?}");
    }
}
