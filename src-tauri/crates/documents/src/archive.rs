//! A ZIM archive. It is mapped, not read, so one of any size costs only what is looked at.

use skerry_protocol::reading::{Article, Extract, Titles};
use zim::{DirectoryEntry, MimeType, Namespace, Zim};

use crate::{Outcome, damaged, html, unmarked};

/// Well within the reader's time, on a slow disk too.
const ENTRIES_AT_ONCE: u32 = 100_000;

pub fn titles(from: u32) -> Outcome<Titles> {
    let (archive, namespace) = open()?;
    let entries = archive.namespace_range(namespace).map_err(damaged)?;
    let start = from.max(entries.start);
    let end = start.saturating_add(ENTRIES_AT_ONCE).min(entries.end);
    let mut articles = Vec::new();
    for index in start..end {
        let entry = archive.get_by_url_index(index).map_err(damaged)?;
        let title = if entry.title.is_empty() { entry.url.replace('_', " ") } else { entry.title.clone() };
        let name = entry.url.clone();
        // A redirect is another title of its article.
        if archive.resolve(entry).is_ok_and(|target| is_page(&target)) {
            articles.push(Article { title, name });
        }
    }
    Ok(Titles { articles, next: (end < entries.end).then_some(end) })
}

/// `name` may also be the title of a wiki's article.
pub fn article(name: &str) -> Outcome<Extract> {
    let (archive, namespace) = open()?;
    let named = |name: &str| archive.get_by_path(namespace, name).transpose();
    let entry = named(name).or_else(|| named(&name.replace(' ', "_")));
    let entry = entry.map(|entry| archive.resolve(entry?)).transpose().map_err(damaged)?;
    text(&archive, entry)
        .unwrap_or_else(|| Err("is no article of that archive. Search for its title.".into()))
}

pub fn main_page() -> Outcome<Extract> {
    let (archive, _) = open()?;
    let page = text(&archive, archive.main_page().map_err(damaged)?);
    let page =
        page.unwrap_or_else(|| Err("is an archive with no main page. Search for a title in it.".into()))?;
    Ok(Extract {
        gaps: Some("This is the archive's main page. Search for a title to read an article.".into()),
        ..page
    })
}

/// Archives made before 2021 keep their articles in a namespace of their own.
fn open() -> Outcome<(Zim, Namespace)> {
    let archive = Zim::new("/dev/stdin").map_err(damaged)?;
    let is_old = archive.namespace_range(Namespace::UserContent).map_err(damaged)?.is_empty();
    Ok((archive, if is_old { Namespace::Articles } else { Namespace::UserContent }))
}

fn is_page(entry: &DirectoryEntry) -> bool {
    matches!(&entry.mime_type, MimeType::Type(kind) if kind.starts_with("text/html"))
}

fn text(archive: &Zim, entry: Option<DirectoryEntry>) -> Option<Outcome<Extract>> {
    let content = archive.entry_content(&entry.filter(is_page)?).transpose()?;
    let text =
        content.and_then(|content| content.with(|page| html::body_text(&String::from_utf8_lossy(page))));
    Some(text.map(unmarked).map_err(damaged))
}
