//! What the music library reads from a node: its own index, its Music folder and its purchases.
//!
//! Unlike other records these are not scrubbed, because their names are needed to fetch the files.
//! The library's readers scrub what they show.

use std::{collections::BTreeMap, ops::Range, time::Duration};

use serde_json::{Value, json};
use skerry_net::{Deadlines, Response};
use skerry_protocol::{ErrorCode, Millis};

use super::{Reads, fields, method::Method};
use crate::{
    NodeError,
    files::{FileKind, FilePath},
};

pub const MUSIC_FOLDER: &str = "Music";

const PAGE: usize = 500;
const MOST_TRACKS: usize = 500_000;
const PART_DEADLINES: Deadlines = Deadlines::within(Duration::from_secs(60));
/// The index's fields, under the names that tags have.
const TAGS: [&str; 7] = ["title", "artist", "album", "album_artist", "track_number", "disc_number", "year"];

pub struct IndexedTrack {
    pub file: MusicFile,
    pub tags: Vec<(&'static str, String)>,
    pub seconds: Option<f64>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum MusicFile {
    /// By its path below the Music folder.
    Own(String),
    Bought(PurchaseId),
}

/// Holds a peer's onion, so it cannot be shown or stored.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct PurchaseId {
    pub(super) onion: String,
    pub(super) content: String,
}

pub struct MusicEntry {
    pub name: String,
    pub is_folder: bool,
    pub size: u64,
    pub modified: Option<Millis>,
}

pub struct Purchase {
    pub id: PurchaseId,
    pub entry: MusicEntry,
}

impl Reads<'_> {
    /// Empty on a node that has no index.
    pub async fn music_index(self) -> Result<Vec<IndexedTrack>, NodeError> {
        let mut tracks = Vec::new();
        for offset in (0..MOST_TRACKS).step_by(PAGE) {
            let page = self
                .optional(Method::MusicTracks, json!({ "limit": PAGE, "offset": offset }), "tracks")
                .await?;
            tracks.extend(page.iter().filter_map(indexed));
            if page.len() < PAGE {
                break;
            }
        }
        Ok(tracks)
    }

    /// Of `folder`, which is below `top`. A node without that `top` has nothing in it.
    pub async fn entries_below(self, top: &str, folder: &str) -> Result<Vec<MusicEntry>, NodeError> {
        let path = FilePath::parse(&format!("{top}/{folder}"))?;
        if let Some((above, name)) = path.split_last().filter(|_| folder.is_empty())
            && !self.folder_entries(&above).await?.iter().any(|entry| entry.name == name)
        {
            return Ok(Vec::new());
        }
        let entries = self.folder_entries(&path).await?.into_iter();
        let entries = entries.map(|entry| MusicEntry {
            is_folder: entry.kind == FileKind::Folder,
            size: entry.size_bytes.unwrap_or_default(),
            modified: entry.modified,
            name: entry.name,
        });
        Ok(entries.collect())
    }

    /// Those that have been downloaded whole, each under a name of its own.
    pub async fn purchases(self) -> Result<BTreeMap<String, Purchase>, NodeError> {
        let purchase = |item: &Value| {
            let name = item["filename"].as_str()?.rsplit(['/', '\\']).next()?.to_owned();
            let (size, modified) = (item["size_bytes"].as_u64()?, fields::time(&item["purchased_at"]));
            let id = PurchaseId::new(&item["onion"], item["content_id"].as_str()?)?;
            let entry = MusicEntry { name, is_folder: false, size, modified };
            (item["download_complete"] != false).then_some(Purchase { id, entry })
        };
        let items = self.optional(Method::OwnedContent, json!({}), "items").await?;
        let mut purchases: Vec<_> = items.iter().filter_map(purchase).collect();
        purchases.sort_by_key(|purchase| purchase.entry.modified);
        let mut named = BTreeMap::new();
        for (purchase, number) in purchases.into_iter().zip(1..) {
            let name = &purchase.entry.name;
            let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
            let is_taken = named.contains_key(name);
            named.insert(
                if is_taken { format!("{stem} ({number}){extension}") } else { name.clone() },
                purchase,
            );
        }
        Ok(named)
    }

    /// At most the bytes of `range`, which is not empty.
    pub async fn music_bytes(self, file: &MusicFile, range: Range<u64>) -> Result<Vec<u8>, NodeError> {
        let header = format!("bytes={}-{}", range.start, range.end - 1);
        let reply = match file {
            MusicFile::Own(path) => self.file_part(&in_music(path)?, &header, PART_DEADLINES).await?,
            MusicFile::Bought(id) => {
                self.0.session.get_under(&id.route(), &[("range", &header)], PART_DEADLINES).await?
            }
        };
        part(reply, range).await
    }

    /// A list that an older node does not offer.
    pub(super) async fn optional(
        self,
        method: Method,
        params: Value,
        list: &str,
    ) -> Result<Vec<Value>, NodeError> {
        match self.0.session.call(method, params).await {
            Ok(reply) => Ok(fields::array(&reply[list])?.to_vec()),
            Err(NodeError::UnknownMethod) => Ok(Vec::new()),
            Err(error) => Err(error),
        }
    }
}

impl PurchaseId {
    /// Both go into a URL, and both are a peer's to choose.
    pub(super) fn new(onion: &Value, content: &str) -> Option<Self> {
        let onion =
            onion.as_str().filter(|onion| onion.strip_suffix(".onion").is_some_and(Self::is_plain))?;
        Self::is_plain(content).then(|| Self { onion: onion.to_owned(), content: content.to_owned() })
    }

    pub(super) fn is_plain(text: &str) -> bool {
        !text.is_empty()
            && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_'))
    }

    pub(super) fn route(&self) -> String {
        format!("/api/peer-content/{}/{}", self.onion, self.content)
    }
}

fn in_music(path: &str) -> Result<FilePath, NodeError> {
    FilePath::parse(&format!("{MUSIC_FOLDER}/{path}"))
}

fn indexed(track: &Value) -> Option<IndexedTrack> {
    let (source, path) = (&track["id"]["source"], track["id"]["path"].as_str()?);
    let file = if source == "OwnLibrary" {
        let path = path.split_once("/filebrowser/")?.1.strip_prefix(MUSIC_FOLDER)?.strip_prefix('/')?;
        in_music(path).ok()?;
        MusicFile::Own(path.to_owned())
    } else {
        MusicFile::Bought(PurchaseId::new(&source["Peer"]["onion"], path.rsplit('/').next()?)?)
    };
    let tag = |name| match &track[name] {
        Value::String(text) => Some((name, text.clone())),
        Value::Number(number) => Some((name, number.to_string())),
        _ => None,
    };
    // Without tags, the index's title is only the file's name.
    let tags = TAGS.into_iter().filter(|_| track["has_tags"] != false).filter_map(tag).collect();
    Some(IndexedTrack { file, tags, seconds: fields::probed(&track["duration_secs"]) })
}

/// A server that ignores the range is refused, since it would send the whole file for each part.
async fn part(reply: Response, range: Range<u64>) -> Result<Vec<u8>, NodeError> {
    let start = format!("bytes {}-", range.start);
    let is_part =
        reply.status() == 206 && reply.headers("content-range").any(|place| place.starts_with(&start));
    let is_whole = reply.status() == 200 && range.start == 0 && reply.media_type() != "text/html";
    if !is_part && !is_whole {
        let message = format!(
            "The node did not send the part that was asked for (HTTP {}). Try again.",
            reply.status()
        );
        return Err(NodeError::Particular(ErrorCode::Node, message));
    }
    Ok(reply.bytes((range.end - range.start) as usize).await?)
}
