//! What the node and its peers share, and IndeeHub's films.

mod pictures;
mod sample;

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
pub use pictures::landscape;
use serde_json::{Value, json};

use super::methods::{Answer, Call, Method, read};
use super::planted::{PEER_ONION, PIER_ONION, STRANGER_ONION};
use super::{Received, SimNode, State};

pub(super) const METHODS: &[Method] = &[
    read("content.list-mine", list_mine),
    read("content.browse-peer", browse_peer),
    read("content.indeehub-projects", list_projects),
];

/// The node's peers, by their place in its federation.
pub const BOATHOUSE: usize = 0;
pub const NORTH_PIER: usize = 1;
pub const NAMELESS_PEER: usize = 2;

pub(super) struct SimContent {
    pub mine: Vec<SimItem>,
    pub peers: Vec<SimPeer>,
    projects: Vec<Value>,
    /// By their paths below the app.
    posters: Vec<(String, Bytes)>,
}

pub struct SimPeer {
    pub name: Option<String>,
    pub onion: &'static str,
    pub items: Vec<SimItem>,
    pub answer: PeerAnswer,
}

#[derive(Debug, Clone, PartialEq)]
pub enum PeerAnswer {
    Items,
    Unreachable,
    /// Not until this is changed.
    Withheld,
    /// Relayed as it is.
    Raw(Value),
}

#[derive(Clone)]
pub struct SimItem {
    pub id: String,
    pub filename: String,
    pub mime_type: String,
    pub description: String,
    pub bytes: Bytes,
    pub price_sats: Option<u64>,
}

impl Default for SimContent {
    fn default() -> Self {
        let peer = |(name, onion): (Option<&str>, _)| SimPeer {
            name: name.map(str::to_owned),
            onion,
            items: Vec::new(),
            answer: PeerAnswer::Items,
        };
        let peers =
            [(Some("Boathouse"), PEER_ONION), (Some("North Pier"), PIER_ONION), (None, STRANGER_ONION)];
        Self { mine: Vec::new(), peers: peers.map(peer).into(), projects: Vec::new(), posters: Vec::new() }
    }
}

impl SimItem {
    /// Free, and of the generic type.
    pub fn new(filename: &str, bytes: impl AsRef<[u8]>) -> Self {
        Self {
            id: uuid::Uuid::new_v4().to_string(),
            filename: filename.to_owned(),
            mime_type: "application/octet-stream".to_owned(),
            description: String::new(),
            bytes: Bytes::copy_from_slice(bytes.as_ref()),
            price_sats: None,
        }
    }

    pub fn priced(self, sats: u64) -> Self {
        Self { price_sats: Some(sats), ..self }
    }

    pub fn described(self, description: &str) -> Self {
        Self { description: description.to_owned(), ..self }
    }

    fn as_a_peer_sees_it(&self) -> Value {
        json!({
            "id": self.id, "filename": self.filename, "mime_type": self.mime_type,
            "size_bytes": self.bytes.len(), "description": self.description,
            "access": self.price_sats.map_or(json!("free"), |sats| json!({ "paid": { "price_sats": sats } })),
        })
    }
}

impl SimNode {
    /// Returns its id.
    pub fn share(&self, item: SimItem) -> String {
        let id = item.id.clone();
        self.state.edit(|state| state.content.mine.push(item));
        id
    }

    /// Returns its id.
    pub fn peer_shares(&self, peer: usize, item: SimItem) -> String {
        let id = item.id.clone();
        self.edit_peer(peer, |peer| peer.items.push(item));
        id
    }

    pub fn edit_peer(&self, peer: usize, edit: impl FnOnce(&mut SimPeer)) {
        self.state.edit(|state| edit(&mut state.content.peers[peer]));
    }

    pub fn set_peer_answer(&self, peer: usize, answer: PeerAnswer) {
        self.edit_peer(peer, |peer| peer.answer = answer);
    }

    pub fn drop_last_peer(&self) {
        self.state.edit(|state| state.content.peers.pop());
    }

    /// `poster` is listed as it is. `picture` is served at that path below the app.
    pub fn put_indeehub_film(&self, title: &str, year: u32, synopsis: &str, poster: &str, picture: &[u8]) {
        let project = json!({
            "id": title, "title": title, "synopsis": synopsis, "poster": poster, "year": year,
            "mime_type": "video/mp4",
        });
        self.state.edit(|state| {
            state.content.projects.push(project);
            state.content.posters.push((poster.to_owned(), Bytes::copy_from_slice(picture)));
        });
    }
}

impl SimContent {
    pub fn holds_back(&self, request: &Received) -> bool {
        self.peers
            .iter()
            .any(|peer| peer.answer == PeerAnswer::Withheld && request.params["onion"] == peer.onion)
    }
}

pub(super) fn route(state: &mut State, request: &Received, signed_in: bool) -> Option<Response> {
    let path = request.target().strip_prefix("/app/indeedhub")?;
    Some(match state.content.posters.iter().find(|(poster, _)| poster == path) {
        _ if !signed_in => StatusCode::UNAUTHORIZED.into_response(),
        Some((_, picture)) => picture.clone().into_response(),
        None => StatusCode::NOT_FOUND.into_response(),
    })
}

fn list_mine(call: &mut Call) -> Answer {
    let item = |item: &SimItem| {
        let mut item = item.as_a_peer_sees_it();
        item["availability"] = "allpeers".into();
        item["added_at"] = "2026-08-14T09:30:00Z".into();
        item
    };
    Ok(json!({ "items": call.state.content.mine.iter().map(item).collect::<Vec<_>>() }))
}

fn browse_peer(call: &mut Call) -> Answer {
    let onion = call.text("onion")?;
    let peer = call.state.content.peers.iter().find(|peer| peer.onion == onion);
    match peer.map(|peer| (&peer.answer, &peer.items)) {
        Some((PeerAnswer::Items, items)) => {
            let items: Vec<_> = items.iter().map(SimItem::as_a_peer_sees_it).collect();
            Ok(json!({ "items": items, "transport": "tor" }))
        }
        Some((PeerAnswer::Raw(reply), _)) => Ok(reply.clone()),
        _ => Err("Failed to connect to peer".to_owned()),
    }
}

fn list_projects(call: &mut Call) -> Answer {
    let items = &call.state.content.projects;
    Ok(json!({ "count": items.len(), "items": items }))
}
