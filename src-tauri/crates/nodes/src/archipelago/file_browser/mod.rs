//! An Archipelago node's files, which its File Browser app serves.

mod request;

use std::time::Duration;

use async_trait::async_trait;
use serde_json::Value;
use skerry_net::{Deadlines, NetError, Response};

use self::request::{absent, is_page};
use super::{Archipelago, Reads, fields, rpc::MAX_REPLY_BYTES};
use crate::{
    NodeError,
    files::{Entry, FileKind, FilePath, FileSource, Files, FoundFile, Hits, Listing, Query, SearchGap},
};

/// A search walks the node's whole disk, and a file may come over a slow link.
const LONG_DEADLINE: Duration = Duration::from_secs(30);
const MAX_SEARCH_BYTES: usize = 4 << 20;

struct FileBrowser<'a>(&'a Archipelago);

impl<'a> Reads<'a> {
    pub fn files(self) -> Files<'a> {
        Files::new(FileBrowser(self.0), &self.0.scrubber)
    }

    pub(super) async fn folder_entries(self, folder: &FilePath) -> Result<Vec<Entry>, NodeError> {
        FileBrowser(self.0).entries(folder).await
    }

    pub(super) async fn file_part(
        self,
        file: &FilePath,
        range: &str,
        deadlines: Deadlines,
    ) -> Result<Response, NodeError> {
        FileBrowser(self.0).get_part(&format!("raw/{}", file.for_url()), Some(range), deadlines).await
    }
}

impl FileBrowser<'_> {
    async fn entries(&self, folder: &FilePath) -> Result<Vec<Entry>, NodeError> {
        let reply = self.get(&format!("resources/{}", folder.for_url()), self.0.patience.reply).await?;
        let body = not_a_page(reply)?.bytes(MAX_REPLY_BYTES).await?;
        let parse = move || {
            let folder = fields::parse(&body)?;
            match folder.get("items").ok_or(fields::WRONG_SHAPE)? {
                // Go writes an empty list that way.
                Value::Null => Ok(Vec::new()),
                items => Ok(fields::array(items)?.iter().filter_map(listed).collect()),
            }
        };
        tokio::task::spawn_blocking(parse).await.expect("parsing does not panic")
    }
}

#[async_trait]
impl FileSource for FileBrowser<'_> {
    async fn entry(&self, folder: &FilePath, name: &str) -> Result<Option<Entry>, NodeError> {
        Ok(self.entries(folder).await?.into_iter().find(|entry| entry.name == name))
    }

    async fn list(&self, folder: &FilePath) -> Result<Listing, NodeError> {
        Ok(Listing::capped(self.entries(folder).await?.into_iter()))
    }

    async fn read(&self, file: &FilePath, entry: &Entry, limit: usize) -> Result<Option<Vec<u8>>, NodeError> {
        let reply = self.get(&format!("raw/{}", file.for_url()), LONG_DEADLINE).await?;
        let may_be_dashboard = is_page(&reply) && reply.headers("content-disposition").next().is_none();
        match reply.bytes(limit).await {
            // An HTML file is told from the dashboard by being the size that was listed.
            Ok(bytes) if may_be_dashboard && entry.size_bytes != Some(bytes.len() as u64) => Err(absent()),
            Ok(bytes) => Ok(Some(bytes)),
            Err(NetError::TooLarge { .. }) => Ok(None),
            Err(error) => Err(error.into()),
        }
    }

    async fn open(&self, file: &FilePath) -> Result<FoundFile, NodeError> {
        Ok(FoundFile::OnNode(file.clone().into()))
    }

    /// The app matches any one of several words, so it gets one, and the rest are matched here.
    async fn search(&self, query: &Query) -> Result<Hits, NodeError> {
        let word =
            percent_encoding::utf8_percent_encode(query.longest_word(), percent_encoding::NON_ALPHANUMERIC);
        let mut reply = not_a_page(self.get(&format!("search/?query={word}"), LONG_DEADLINE).await?)?;
        let mut body = Vec::new();
        let is_whole = loop {
            match reply.chunk().await {
                Ok(Some(chunk)) if body.len() + chunk.len() <= MAX_SEARCH_BYTES => body.extend(chunk),
                Ok(None) => break true,
                Ok(Some(_)) | Err(_) => break false,
            }
        };
        let query = query.clone();
        tokio::task::spawn_blocking(move || hits(&body, is_whole, &query))
            .await
            .expect("parsing does not panic")
    }
}

fn not_a_page(reply: Response) -> Result<Response, NodeError> {
    if is_page(&reply) { Err(absent()) } else { Ok(reply) }
}

/// The app follows a link wherever it leads and does not say where, so links are left out.
fn listed(item: &Value) -> Option<Entry> {
    let name = item["name"].as_str().filter(|name| !name.is_empty() && !name.contains('/'))?;
    (item["isSymlink"] != true).then(|| Entry {
        size_bytes: item["size"].as_u64(),
        modified: fields::time(&item["modified"]),
        ..Entry::named(name, kind(&item["isDir"]))
    })
}

/// Older versions send one array; newer ones an object a line, with blank lines to keep alive.
fn hits(body: &[u8], is_whole: bool, query: &Query) -> Result<Hits, NodeError> {
    let records: Vec<Value> = match serde_json::from_slice(body) {
        Ok(Value::Array(records)) => records,
        _ => body.split(|&byte| byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok()).collect(),
    };
    if is_whole && records.is_empty() && !matches!(body.trim_ascii(), b"" | b"[]") {
        return Err(fields::WRONG_SHAPE);
    }
    let mut hits = Hits { gap: (!is_whole).then_some(SearchGap::CutShort), ..Hits::default() };
    for record in records {
        let path = record["path"].as_str().and_then(|path| FilePath::parse(path).ok());
        if let Some((folder, name)) = path.as_ref().and_then(FilePath::split_last)
            && query.fits(name)
            && !hits.add(folder, Entry::named(name, kind(&record["dir"])))
        {
            break;
        }
    }
    Ok(hits)
}

fn kind(is_folder: &Value) -> FileKind {
    if *is_folder == true { FileKind::Folder } else { FileKind::File }
}
