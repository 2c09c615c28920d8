//! Films, podcasts, images and shared files, from every source of a node. Whoever reads through it
//! has checked the grants; a refresh checks them itself, and contacts no node whose media is closed.

mod owned;
mod page;
mod podcasts;
mod refresh;
mod source;

use std::sync::Arc;

use skerry_nodes::{ListedItem, Node};
use skerry_protocol::{ErrorCode, MediaKind, MediaRef, Problem, Reply};
use skerry_store::{Listing, NodeRecord, Preference};

pub(crate) use self::refresh::Refreshes;
use self::source::Source;
use crate::Assistant;

#[derive(Clone)]
pub struct Content(Arc<Assistant>);

/// An item as it was last listed.
pub struct KeptItem {
    pub item: ListedItem,
    /// For a peer's item, that peer's name.
    pub source_name: String,
}

impl Assistant {
    pub fn content(self: &Arc<Self>) -> Content {
        Content(self.clone())
    }
}

impl Content {
    /// It contacts nothing. What the node has bought is found there, and not at its seller.
    pub fn item(&self, media: &MediaRef) -> Reply<Option<KeptItem>> {
        let Some(node) = self.node_of(media)? else { return Ok(None) };
        for Listing { source, name, .. } in self.listings(&node)? {
            if let Some(id) = source.id_of(media)
                && let Some(item) = self.0.store.listed_item(&node.id, &source, &id)?
            {
                return Ok(Some(KeptItem { item, source_name: name }));
            }
        }
        Ok(None)
    }

    /// The IndeeHub film with this id.
    pub fn indeehub_film(&self, node: &NodeRecord, id: &str) -> Reply<Option<ListedItem>> {
        Ok(self.0.store.listed_item(&node.id, &Source::Indeehub, id)?)
    }

    /// The files in the same folder of the same source, each with its name. A film's subtitles are among them.
    pub async fn beside(&self, media: &MediaRef) -> Reply<Vec<(String, MediaRef)>> {
        let Some(node) = self.node_of(media)? else { return Ok(Vec::new()) };
        if let MediaRef::File { path, .. } = media {
            let client = self.0.fleet.client(&node)?;
            let files = match &*client {
                Node::Archipelago(client) => client.reads().files(),
                Node::ThisComputer(_) => self.0.picked_files()?,
            };
            let items = files.list(path.rsplit_once('/').map_or("", |(folder, _)| folder)).await?.items;
            let named = items.into_iter().map(|item| {
                (
                    item.path.name().to_owned(),
                    MediaRef::File { node: node.name.clone(), path: item.path.text },
                )
            });
            return Ok(named.collect());
        }
        let Some(KeptItem { item: own, .. }) = self.item(media)? else { return Ok(Vec::new()) };
        let mut beside = Vec::new();
        for Listing { source, .. } in
            self.listings(&node)?.into_iter().filter(|it| it.source.id_of(media).is_some())
        {
            let items = self.0.store.listed_items::<ListedItem>(&node.id, &source, Some(MediaKind::File))?;
            let items = items.into_iter().filter(|item| item.folder == own.folder);
            beside
                .extend(items.filter_map(|item| Some((item.file_name, source.media(&node.name, &item.id)?))));
        }
        Ok(beside)
    }

    fn node_of(&self, media: &MediaRef) -> Reply<Option<NodeRecord>> {
        match media {
            MediaRef::File { node, .. } | MediaRef::Shared { node, .. } | MediaRef::Peer { node, .. } => {
                Ok(Some(self.0.fleet.nodes()?.choose(Some(node))?.clone()))
            }
            MediaRef::Track { .. } | MediaRef::Owned { .. } => Ok(None),
        }
    }

    /// Without the folders that are no longer picked.
    fn listings(&self, node: &NodeRecord) -> Reply<Vec<Listing<Source>>> {
        let (mut listings, picked) =
            (self.0.store.listings(&node.id)?, self.0.store.preference(Preference::FOLDERS)?);
        listings
            .retain(|listing| !matches!(&listing.source, Source::Folder(folder) if !picked.contains(folder)));
        Ok(listings)
    }
}

async fn blocking<T: Send + 'static>(work: impl FnOnce() -> Reply<T> + Send + 'static) -> Reply<T> {
    tokio::task::spawn_blocking(work).await.map_err(broke)?
}

fn broke(_: tokio::task::JoinError) -> Problem {
    Problem::new(ErrorCode::Storage, "The listing broke off. Try again.")
}
