//! The one adapter from bare files and items to records, for either kind of node.

mod kinds;
mod titles;

use std::collections::{HashMap, HashSet};

pub use kinds::kind_of;
use serde::{Deserialize, Serialize};
use skerry_protocol::{MediaKind, Millis, Price};
use skerry_scrub::Scrubber;

use self::titles::{Named, split_extension};
use crate::files::shown_path;

/// Of one source.
pub const MOST_LISTED: usize = 50_000;
/// The formats of which a thumbnail can be made.
const THUMBNAILED: [&str; 4] = ["jpg", "jpeg", "png", "webp"];
const POSTER_NAMES: [&str; 4] = ["poster", "cover", "folder", "front"];

/// Its text has been scrubbed. It does not name its node, which may be renamed while it is kept.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ListedItem {
    /// Within its source: a path, a content id, or for a purchase `PEER/ID`.
    pub id: String,
    pub kind: MediaKind,
    pub title: String,
    pub year: Option<u32>,
    pub artist: Option<String>,
    pub folder: String,
    pub file_name: String,
    pub description: Option<String>,
    pub size_bytes: Option<u64>,
    pub added: Option<Millis>,
    pub price: Price,
    /// The id of its picture in the same source. For IndeeHub, a path below the app.
    pub picture: Option<String>,
    /// A poster or a cover, which is no image of its own.
    pub is_artwork: bool,
}

/// What one source holds.
#[derive(Debug, Default)]
pub struct ListedItems {
    pub items: Vec<ListedItem>,
    /// Why it may not be all.
    pub gap: Option<String>,
}

/// A file under its real path, from the top of the node's files.
pub struct BareFile {
    pub path: String,
    pub size_bytes: Option<u64>,
    pub modified: Option<Millis>,
}

impl ListedItem {
    /// A free item whose id is its path. `media_type` may be empty.
    pub fn at(scrubber: &Scrubber, path: &str, media_type: &str) -> Self {
        let (kind, shown) = (kind_of(path, media_type), shown_path(scrubber, path));
        let (folder, file_name) = shown.rsplit_once('/').unwrap_or(("", &shown));
        let Named { title, year, artist } = Named::of(file_name, kind);
        Self {
            kind,
            title,
            year,
            artist,
            folder: folder.to_owned(),
            file_name: file_name.to_owned(),
            description: None,
            size_bytes: None,
            added: None,
            price: Price::Free,
            picture: None,
            is_artwork: false,
            id: shown,
        }
    }

    /// Whether a thumbnail can be made of it.
    pub fn is_picture(&self) -> bool {
        let extension = split_extension(&self.file_name).1;
        self.kind == MediaKind::Image && THUMBNAILED.iter().any(|known| known.eq_ignore_ascii_case(extension))
    }

    fn stem(&self) -> String {
        split_extension(&self.file_name).0.to_lowercase()
    }
}

impl ListedItems {
    pub fn of_files(scrubber: &Scrubber, files: Vec<BareFile>, gap: Option<String>) -> Self {
        let item = |BareFile { path, size_bytes, modified }| ListedItem {
            size_bytes,
            added: modified,
            ..ListedItem::at(scrubber, &path, "")
        };
        Self::new(files.into_iter().map(item), gap)
    }

    /// Caps the items and gives each its picture.
    pub(crate) fn new(mut items: impl Iterator<Item = ListedItem>, gap: Option<String>) -> Self {
        let mut kept: Vec<_> = items.by_ref().take(MOST_LISTED).collect();
        let gap = items.next().map(|_| format!("Only its first {MOST_LISTED} items are listed.")).or(gap);

        let place = |item: &ListedItem, stem: &str| (item.folder.clone(), stem.to_owned());
        // A priced picture is for sale in its own right.
        let posters: HashMap<_, _> = kept
            .iter()
            .filter(|item| item.is_picture() && item.price == Price::Free)
            .map(|item| (place(item, &item.stem()), item.id.clone()))
            .collect();
        let mut used = HashSet::new();
        for item in &mut kept {
            item.picture = match item.kind {
                MediaKind::Image => item.is_picture().then(|| item.id.clone()),
                MediaKind::File => None,
                MediaKind::Film | MediaKind::Song | MediaKind::Podcast => {
                    let own = [item.stem(), format!("{}-poster", item.stem())];
                    let mut names = own.iter().map(String::as_str).chain(POSTER_NAMES);
                    let poster = names.find_map(|name| posters.get(&place(item, name)));
                    used.extend(poster);
                    poster.cloned()
                }
            };
        }
        for item in kept.iter_mut().filter(|item| item.kind == MediaKind::Image && item.price == Price::Free)
        {
            item.is_artwork = used.contains(&item.id) || POSTER_NAMES.contains(&item.stem().as_str());
        }
        Self { items: kept, gap }
    }
}
