//! The places of a node that are listed one by one, and how their items are named outside.

use serde::{Deserialize, Serialize};
use skerry_nodes::ListedItem;
use skerry_protocol::{ArtworkRef, ContentItem, ContentOrigin, Folder, MediaKind, MediaRef};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) enum Source {
    Folder(Folder),
    Files,
    Shared,
    Purchases,
    Indeehub,
    /// The list of peers, which holds no items.
    Peers,
    /// By its handle.
    Peer(String),
}

impl Source {
    /// Those that every Archipelago node has, in the order in which a copy is preferred.
    pub const OF_A_NODE: [Self; 5] =
        [Self::Files, Self::Shared, Self::Purchases, Self::Indeehub, Self::Peers];

    pub fn id(&self, node: &str) -> String {
        match self {
            Self::Folder(folder) => format!("{node}/folder/{}", folder.name),
            Self::Files => format!("{node}/files"),
            Self::Shared => format!("{node}/shared"),
            Self::Purchases => format!("{node}/purchases"),
            Self::Indeehub => format!("{node}/indeehub"),
            Self::Peers => format!("{node}/peers"),
            Self::Peer(handle) => format!("{node}/peer/{handle}"),
        }
    }

    /// `kept` is the name that a peer chose.
    pub fn name(&self, node: &str, kept: &str) -> String {
        match self {
            Self::Folder(folder) => format!("This computer ({})", folder.name),
            Self::Files => node.to_owned(),
            Self::Shared => format!("Shared by {node}"),
            Self::Purchases => format!("Bought on {node}"),
            Self::Indeehub => "IndeeHub".to_owned(),
            Self::Peers => format!("Peers of {node}"),
            Self::Peer(_) => kept.to_owned(),
        }
    }

    pub fn origin(&self) -> ContentOrigin {
        match self {
            Self::Folder(_) => ContentOrigin::Local,
            Self::Files | Self::Shared => ContentOrigin::Node,
            Self::Purchases => ContentOrigin::Owned,
            Self::Indeehub => ContentOrigin::Indeehub,
            Self::Peers | Self::Peer(_) => ContentOrigin::Peer,
        }
    }

    pub fn can_hold(&self, kind: MediaKind) -> bool {
        match self {
            Self::Folder(_) | Self::Files => !matches!(kind, MediaKind::Song | MediaKind::File),
            Self::Indeehub => kind == MediaKind::Film,
            Self::Shared | Self::Purchases | Self::Peers | Self::Peer(_) => true,
        }
    }

    pub fn media(&self, node: &str, id: &str) -> Option<MediaRef> {
        let node = node.to_owned();
        match self {
            Self::Folder(_) | Self::Files => Some(MediaRef::File { node, path: id.into() }),
            Self::Shared => Some(MediaRef::Shared { node, id: id.into() }),
            Self::Purchases => {
                id.split_once('/').map(|(peer, id)| MediaRef::Peer { node, peer: peer.into(), id: id.into() })
            }
            Self::Peer(peer) => Some(MediaRef::Peer { node, peer: peer.clone(), id: id.into() }),
            Self::Indeehub | Self::Peers => None,
        }
    }

    /// The id that it would have here.
    pub fn id_of(&self, media: &MediaRef) -> Option<String> {
        match (self, media) {
            (Self::Folder(_) | Self::Files, MediaRef::File { path: id, .. })
            | (Self::Shared, MediaRef::Shared { id, .. }) => Some(id.clone()),
            (Self::Purchases, MediaRef::Peer { peer, id, .. }) => Some(format!("{peer}/{id}")),
            (Self::Peer(handle), MediaRef::Peer { peer, id, .. }) if handle == peer => Some(id.clone()),
            _ => None,
        }
    }

    pub fn item(&self, node: &str, listed: ListedItem) -> ContentItem {
        let media = self.media(node, &listed.id);
        let artwork = listed.picture.as_ref().map(|picture| match self.media(node, picture) {
            Some(media) => ArtworkRef::Picture { media },
            None => ArtworkRef::Indeehub { node: node.to_owned(), id: listed.id.clone() },
        });
        let key = media.as_ref().map_or_else(|| format!("{}/{}", self.id(node), listed.id), key);
        record(key, media, artwork, self.id(node), listed)
    }
}

/// A peer's item keeps its key when it is bought, wherever it is then kept.
pub(super) fn key(media: &MediaRef) -> String {
    match media {
        MediaRef::Track { id } => format!("track/{}", id.0),
        MediaRef::File { node, path } => format!("{node}/files/{path}"),
        MediaRef::Shared { node, id } => format!("{node}/shared/{id}"),
        MediaRef::Peer { node, peer, id } => format!("{node}/peer/{peer}/{id}"),
        MediaRef::Owned { id } => format!("owned/{id}"),
    }
}

pub(super) fn record(
    key: String,
    media: Option<MediaRef>,
    artwork: Option<ArtworkRef>,
    source: String,
    listed: ListedItem,
) -> ContentItem {
    let ListedItem {
        kind,
        title,
        year,
        artist,
        folder,
        file_name,
        description,
        size_bytes,
        added,
        price,
        ..
    } = listed;
    let collection = folder.rsplit('/').next().filter(|name| !name.is_empty()).map(str::to_owned);
    ContentItem {
        key,
        media,
        kind,
        title,
        year,
        artist,
        album: None,
        collection,
        description,
        file_name,
        size_bytes,
        duration_secs: None,
        added,
        price,
        artwork,
        source,
    }
}
