//! The bytes of what a node has or can reach, a stated range at a time, and buying them from a peer.

mod bill;
mod buying;
mod inline;

use std::{ops::Range, time::Duration};

use serde_json::json;
use skerry_net::{Bytes, Deadlines, NetError, Response};
use skerry_protocol::ErrorCode;

pub use self::{bill::Bill, buying::Settlement, inline::InlineData};
use super::{PurchaseId, Reads, method::Method};
use crate::{NodeError, error::fault, files::FilePath};

/// A peer may be behind Tor, and a film may be watched for hours.
const DEADLINES: Deadlines = Deadlines {
    first_byte: Duration::from_secs(60),
    idle: Duration::from_secs(60),
    total: Duration::from_secs(24 * 3600),
};

/// It may hold a peer's onion, so it cannot be shown or stored.
#[derive(Clone)]
pub struct RemoteFile(Route);

#[derive(Clone)]
enum Route {
    FileBrowser(FilePath),
    Shared(String),
    Peer(PurchaseId),
}

/// Gives exactly the bytes that were asked for, or an error.
pub struct Part {
    reply: Response,
    left: u64,
}

impl RemoteFile {
    /// By its real path from the top of File Browser.
    pub fn at(path: &str) -> Result<Self, NodeError> {
        Ok(FilePath::parse(path)?.into())
    }

    pub fn shared(id: &str) -> Result<Self, NodeError> {
        PurchaseId::is_plain(id).then(|| Self(Route::Shared(id.to_owned()))).ok_or_else(gone)
    }
}

impl From<FilePath> for RemoteFile {
    fn from(path: FilePath) -> Self {
        Self(Route::FileBrowser(path))
    }
}

impl From<PurchaseId> for RemoteFile {
    fn from(id: PurchaseId) -> Self {
        Self(Route::Peer(id))
    }
}

impl Reads<'_> {
    pub async fn peer_file(self, peer: &str, id: &str) -> Result<RemoteFile, NodeError> {
        Ok(self.peer_item(peer, id).await?.into())
    }

    /// Asks for the first byte, since not every build knows a range from the end.
    pub async fn size_of(self, file: &RemoteFile) -> Result<u64, NodeError> {
        let reply = self.ranged(file, "bytes=0-0").await?;
        if reply.status() == 416 { Ok(0) } else { Ok(placed(&reply)?.1) }
    }

    /// `range` is not empty. It fails if the file is no longer `size` bytes long.
    pub async fn part_of(self, file: &RemoteFile, range: Range<u64>, size: u64) -> Result<Part, NodeError> {
        let reply = self.ranged(file, &format!("bytes={}-{}", range.start, range.end - 1)).await?;
        if placed(&reply)? != (range.start, size) {
            return Err(fault("The file has changed, or the node sent another part of it. Try again."));
        }
        Ok(Part { reply, left: range.end - range.start })
    }

    /// At most `limit` bytes of what the peer shows for nothing. An image comes as sharp as it was sent.
    pub async fn peer_preview(self, peer: &str, id: &str, limit: usize) -> Result<Vec<u8>, NodeError> {
        let PurchaseId { onion, content } = self.peer_item(peer, id).await?;
        let params = json!({ "onion": onion, "content_id": content });
        let mut data = self.0.inline(Method::PreviewPeer, params, DEADLINES).await?;
        let mut preview = Vec::new();
        while let Some(bytes) = data.next().await? {
            preview.extend(bytes);
            if preview.len() >= limit {
                preview.truncate(limit);
                return Ok(preview);
            }
        }
        match data.result() {
            Ok(_) if !preview.is_empty() => Ok(preview),
            Ok(_) | Err(NodeError::Refused(_)) => Err(fault(
                "The peer gave no preview of this. It may have none, or be out of reach. Try again later.",
            )),
            Err(error) => Err(error),
        }
    }

    async fn peer_item(self, peer: &str, id: &str) -> Result<PurchaseId, NodeError> {
        PurchaseId::new(&self.peer_onion(peer).await?.into(), id).ok_or_else(gone)
    }

    async fn ranged(self, file: &RemoteFile, range: &str) -> Result<Response, NodeError> {
        let path = match &file.0 {
            Route::FileBrowser(path) => return self.file_part(path, range, DEADLINES).await,
            Route::Shared(id) => format!("/content/{id}"),
            Route::Peer(id) => id.route(),
        };
        let reply = self.0.session.get_under(&path, &[("range", range)], DEADLINES).await?;
        Err(match reply.status() {
            200 | 206 | 416 => return Ok(reply),
            402 => fault("This has a price. Buy it first."),
            403 => fault("This is not shared with you. Its owner can change that in their dashboard."),
            404 => gone(),
            409 => fault("The node has lost its copy of this purchase. Download it again in the dashboard."),
            429 => NodeError::RateLimited,
            502 | 504 if matches!(file.0, Route::Peer(_)) => peer_away(),
            status => fault(format!("The node did not send the file (HTTP {status}). Try again.")),
        })
    }
}

impl Part {
    pub async fn next(&mut self) -> Result<Option<Bytes>, NodeError> {
        if self.left == 0 {
            return Ok(None);
        }
        let mut chunk = self.reply.chunk().await?.ok_or(NetError::Broken)?;
        chunk.truncate(self.left.try_into().unwrap_or(usize::MAX));
        self.left -= chunk.len() as u64;
        Ok(Some(chunk))
    }
}

/// Where the reply's body starts in the file, and the file's size.
fn placed(reply: &Response) -> Result<(u64, u64), NodeError> {
    let read = || match reply.status() {
        206 => {
            let (range, size) =
                reply.headers("content-range").next()?.strip_prefix("bytes ")?.split_once('/')?;
            Some((range.split_once('-')?.0.parse().ok()?, size.parse().ok()?))
        }
        // A page is the dashboard, which stands in for any path that the node does not know.
        200 if reply.media_type() != "text/html" => {
            Some((0, reply.headers("content-length").next()?.parse().ok()?))
        }
        _ => None,
    };
    read().ok_or_else(|| fault("The node sent something other than the file. Try again, or update the node."))
}

fn peer_away() -> NodeError {
    NodeError::Particular(
        ErrorCode::Offline,
        "The node cannot reach that peer now. Try again later.".to_owned(),
    )
}

fn gone() -> NodeError {
    NodeError::Particular(ErrorCode::NotFound, "That is no longer shared. Refresh the listing.".to_owned())
}
