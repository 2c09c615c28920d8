//! A node's files, for reading only. Real names and contents stay in this module: what leaves it
//! has been scrubbed, but for a file opened for the owner to play or save. No file is ever altered.

mod decode;
mod documents;
mod local;
mod names;
mod path;
mod place;
mod reader;
mod source;

use std::collections::HashMap;

pub use decode::scrubbed_text;
pub use documents::Document;
pub use local::{PickedFolders, pickable};
pub(crate) use names::shown_path;
pub use names::unused_name;
pub(crate) use path::FilePath;
use skerry_protocol::Millis;
use skerry_scrub::Scrubber;
pub(crate) use source::{Entry, FileSource, Hits, Listing, Query};

use crate::{NodeError, RemoteFile, error::invalid};

pub struct Files<'a> {
    source: Box<dyn FileSource + 'a>,
    scrubber: Scrubber,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FileKind {
    Folder,
    File,
    /// A pipe, socket or device, or a name that is not Unicode. It is never opened.
    Special,
}

/// Why a search may have missed something.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SearchGap {
    CutShort,
    UnreadableFolder,
}

#[derive(Debug, Clone, PartialEq)]
pub struct ShownPath {
    /// Empty for the top.
    pub text: String,
    /// Whether `text` leads back here. Scrubbing can make two names alike.
    pub opens: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub struct FileItem {
    pub path: ShownPath,
    pub kind: FileKind,
    pub size_bytes: Option<u64>,
    pub modified: Option<Millis>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct FolderContents {
    pub path: ShownPath,
    /// Folders first, each kind in natural order.
    pub items: Vec<FileItem>,
    /// Whether the folder holds more than Skerry reads of one.
    pub cut_short: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub struct FoundFiles {
    pub items: Vec<FileItem>,
    pub gap: Option<SearchGap>,
}

pub enum FoundFile {
    Here(std::fs::File),
    OnNode(RemoteFile),
}

impl ShownPath {
    pub fn name(&self) -> &str {
        self.text.rsplit('/').next().unwrap_or_default()
    }

    /// `None` for the top.
    pub fn folder(&self) -> Option<Self> {
        let text = self.text.rsplit_once('/').map_or("", |(folder, _)| folder).to_owned();
        (!self.text.is_empty()).then_some(Self { text, opens: self.opens })
    }
}

impl<'a> Files<'a> {
    pub(crate) fn new(source: impl FileSource + 'a, scrubber: &Scrubber) -> Self {
        Self { source: Box::new(source), scrubber: scrubber.clone() }
    }

    pub async fn list(&self, folder: &str) -> Result<FolderContents, NodeError> {
        let place = self.locate(&FilePath::parse(folder)?).await?;
        let path = self.show(&place.path).await?;
        if place.entry.kind != FileKind::Folder {
            return Err(invalid(format!("{:?} is a file, not a folder. Read it instead.", path.text)));
        }
        let Listing { entries, cut_short } = self.source.list(&place.path).await?;
        let folder = path.clone();
        let items = self.scrubbing(move |scrubber| items_in(scrubber, &folder, entries)).await;
        Ok(FolderContents { path, items, cut_short })
    }

    /// Finds names that hold every word. Only the owner may match on what the scrubber hides:
    /// anyone else could spell a secret out, letter by letter.
    pub async fn search(&self, words: &str, by_owner: bool) -> Result<FoundFiles, NodeError> {
        let query = Query::parse(words)?;
        let Hits { found, gap } = self.source.search(&query).await?;
        let show_all = move |scrubber: &Scrubber| {
            let shown = found.iter().map(|(folder, entry)| {
                let real = folder.spelled_with(&entry.name);
                let text = names::shown_path(scrubber, &real);
                item(entry, ShownPath { opens: text == real && folder.join(&entry.name).is_some(), text })
            });
            sorted(shown.filter(|item| by_owner || query.fits(item.path.name())).collect())
        };
        Ok(FoundFiles { items: self.scrubbing(show_all).await, gap })
    }

    /// Unscrubbed, so never for a model.
    pub async fn open(&self, file: &str) -> Result<FoundFile, NodeError> {
        let place = self.locate(&FilePath::parse(file)?).await?;
        if place.entry.kind != FileKind::File {
            return Err(invalid("That is not an ordinary file. Choose another."));
        }
        self.source.open(&place.path).await
    }

    /// A large file or folder takes too long to scrub on an async thread.
    async fn scrubbing<T: Send + 'static>(&self, work: impl FnOnce(&Scrubber) -> T + Send + 'static) -> T {
        let scrubber = self.scrubber.clone();
        tokio::task::spawn_blocking(move || work(&scrubber)).await.expect("scrubbing does not panic")
    }
}

fn items_in(scrubber: &Scrubber, folder: &ShownPath, entries: Vec<Entry>) -> Vec<FileItem> {
    let shown: Vec<_> = entries.iter().map(|entry| names::shown(scrubber, &entry.name)).collect();
    let mut alike = HashMap::<_, usize>::new();
    shown.iter().for_each(|name| *alike.entry(name).or_default() += 1);
    let show = |(entry, name): (&Entry, &String)| {
        let joined = if folder.text.is_empty() { name.clone() } else { format!("{}/{name}", folder.text) };
        // A secret may span a folder's name and a file's, and a call's arguments are scrubbed too.
        let text = scrubber.outside_text(&joined).into_owned();
        let is_told_apart = *name == entry.name || alike[name] == 1;
        let can_be_named = FilePath::parse(&joined).is_ok() && FilePath::TOP.join(&entry.name).is_some();
        item(
            entry,
            ShownPath { opens: folder.opens && is_told_apart && can_be_named && text == joined, text },
        )
    };
    sorted(entries.iter().zip(&shown).map(show).collect())
}

fn item(entry: &Entry, path: ShownPath) -> FileItem {
    let size_bytes = entry.size_bytes.filter(|_| entry.kind == FileKind::File);
    FileItem { path, kind: entry.kind, size_bytes, modified: entry.modified }
}

fn sorted(mut items: Vec<FileItem>) -> Vec<FileItem> {
    items.sort_by(|a, b| {
        let by_kind = (a.kind != FileKind::Folder).cmp(&(b.kind != FileKind::Folder));
        let (a, b) = (&a.path.text, &b.path.text);
        by_kind.then_with(|| natord::compare_ignore_case(a, b)).then_with(|| a.cmp(b))
    });
    items
}
