//! The node's own music index, and what it has bought.

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use serde_json::{Value, json};

use super::files::ranged;
use super::methods::{Answer, Call, Method, read};
use super::planted::ONION;
use super::{Received, SimNode, State};

pub(super) const METHODS: &[Method] =
    &[read("music.list-tracks", list_tracks), read("content.owned-list", list_owned)];

#[derive(Default)]
pub(super) struct SimMusic {
    /// Empty until a test fills it, as on a node that has never indexed.
    tracks: Vec<Value>,
    /// Each with its file name. Its content id is its place here.
    purchases: Vec<(String, Bytes)>,
}

impl SimNode {
    /// `path` is from the top of File Browser. `tags` has any of the index's fields.
    pub fn index_track(&self, path: &str, tags: Value) {
        let mut track = json!({
            "id": { "source": "OwnLibrary", "path": format!("/var/lib/archipelago/filebrowser/{path}") },
            "title": path.rsplit('/').next(), "artist": null, "album": null, "album_artist": null,
            "track_number": null, "disc_number": null, "year": null, "duration_secs": null,
            "has_tags": true, "content_hash": null,
        });
        for (key, value) in tags.as_object().expect("tags are an object") {
            track[key] = value.clone();
        }
        self.state.edit(|state| state.music.tracks.push(track));
    }

    pub fn put_purchase(&self, filename: &str, content: impl AsRef<[u8]>) {
        let purchase = (filename.to_owned(), Bytes::copy_from_slice(content.as_ref()));
        self.state.edit(|state| state.music.purchases.push(purchase));
    }
}

pub(super) fn route(state: &mut State, request: &Received, signed_in: bool) -> Option<Response> {
    let (onion, id) = request.target().strip_prefix("/api/peer-content/")?.split_once('/')?;
    let purchase =
        id.strip_prefix("bought-").and_then(|index| state.music.purchases.get(index.parse::<usize>().ok()?));
    Some(match purchase.filter(|_| onion == ONION) {
        _ if !signed_in => StatusCode::UNAUTHORIZED.into_response(),
        Some((_, content)) => ranged(content, request),
        None => StatusCode::BAD_REQUEST.into_response(),
    })
}

fn list_tracks(call: &mut Call) -> Answer {
    let (limit, offset) = (call.number_or("limit", 100).clamp(1, 500), call.number_or("offset", 0));
    let all = &call.state.music.tracks;
    let tracks: Vec<_> = all.iter().skip(offset as usize).take(limit as usize).collect();
    Ok(json!({ "tracks": tracks, "total": all.len(), "limit": limit, "offset": offset, "scanned_at": null }))
}

fn list_owned(call: &mut Call) -> Answer {
    let item = |(index, (filename, content)): (usize, &(String, Bytes))| {
        json!({
            "onion": ONION, "content_id": format!("bought-{index}"), "filename": filename,
            "mime_type": "application/octet-stream", "size_bytes": content.len(), "paid_sats": 500,
            "ecash_backend": "cashu", "purchased_at": "2026-09-01T10:00:00Z", "download_complete": true,
        })
    };
    let items = call.state.music.purchases.iter().enumerate().map(item).chain(call.state.market.owned());
    Ok(json!({ "items": items.collect::<Vec<_>>() }))
}
