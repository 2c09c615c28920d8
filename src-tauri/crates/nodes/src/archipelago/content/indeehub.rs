//! IndeeHub's films. The node gives no stream for them, so they open in the app itself.

use std::time::Duration;

use percent_encoding::percent_decode_str;
use serde_json::{Value, json};
use skerry_protocol::{ErrorCode, MediaKind, Price};
use url::Url;

use crate::{
    ListedItem, ListedItems, MOST_LISTED, NodeError, Outage,
    archipelago::{Reads, method::Method},
    files::FilePath,
};

const APP: &str = "indeedhub";
const APP_PATH: &str = "/app/indeedhub/";
const POSTER_DEADLINE: Duration = Duration::from_secs(20);

impl Reads<'_> {
    pub async fn indeehub_films(self) -> Result<ListedItems, NodeError> {
        let rows = self.optional(Method::IndeehubProjects, json!({}), "items").await?;
        // An app that is down lists nothing, like one that has nothing.
        if rows.is_empty() && self.listed_outage(APP).await? == Some(Outage::Stopped) {
            let message = "IndeeHub is not running. Say \"start indeedhub\" to start it.";
            return Err(NodeError::Particular(ErrorCode::Offline, message.to_owned()));
        }
        let film = |row: &Value| {
            Some(ListedItem {
                id: self.0.peers.digest(&row["id"].to_string()),
                kind: MediaKind::Film,
                title: self.name(&row["title"])?,
                year: row["year"].as_u64().and_then(|year| year.try_into().ok()),
                artist: None,
                folder: String::new(),
                file_name: String::new(),
                description: self.sentence(&row["synopsis"]),
                size_bytes: None,
                added: None,
                price: Price::Free,
                picture: row["poster"].as_str().and_then(below_the_app),
                is_artwork: false,
            })
        };
        Ok(ListedItems { items: rows.iter().filter_map(film).take(MOST_LISTED).collect(), gap: None })
    }

    pub fn indeehub_page(self) -> Url {
        self.0.session.rpc.client.base().join(APP_PATH).expect("the path is valid")
    }

    /// `picture` is a film's. `None` if the app has no such file.
    pub async fn indeehub_poster(self, picture: &str, limit: usize) -> Result<Option<Vec<u8>>, NodeError> {
        let path = format!("{APP_PATH}{}", FilePath::parse(picture)?.for_url());
        let reply = self.0.session.get(&path, &[], POSTER_DEADLINE).await?;
        match reply.status() {
            200 => Ok(Some(reply.bytes(limit).await?)),
            404 => Ok(None),
            status => Err(NodeError::Refused(format!("HTTP {status}"))),
        }
    }
}

/// `None` for a poster on any other host, or outside the app: the request carries the node's sign-in.
fn below_the_app(poster: &str) -> Option<String> {
    let poster =
        Some(poster).filter(|poster| !poster.starts_with("//") && !poster.contains([':', '?', '#']))?;
    let poster = percent_decode_str(poster.strip_prefix(APP_PATH).unwrap_or(poster)).decode_utf8().ok()?;
    Some(FilePath::parse(&poster).ok()?.to_string()).filter(|path| !path.is_empty())
}
