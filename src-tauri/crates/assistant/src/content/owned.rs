//! What Skerry itself has bought and stores. It outlasts the node that it was bought through.

use skerry_nodes::ListedItem;
use skerry_protocol::{
    ArtworkRef, ContentItem, ContentOrigin, ContentSource, MediaKind, MediaRef, Price, Reply, SourceState,
};
use skerry_store::{NodeRecord, PurchaseRecord};

use super::{
    Content, Source,
    page::Shelf,
    source::{key, record},
};

impl Content {
    /// Whether anything was bought through a node that has since been removed.
    pub fn has_orphans(&self) -> Reply<bool> {
        Ok(!self.bought_through(None)?.is_empty())
    }

    /// `None` for `node` means the removed ones. There is no shelf until it has an item of the kind.
    pub(super) fn owned_shelf(
        &self,
        node: Option<&NodeRecord>,
        kind: Option<MediaKind>,
    ) -> Reply<Option<Shelf>> {
        let name = node.map(|node| node.name.clone());
        let id = format!("{}/owned", name.as_deref().unwrap_or_default());
        let items = self.bought_through(node)?.into_iter().map(|purchase| self.owned_item(purchase, &id));
        let items: Vec<_> = items.filter(|item| kind.is_none_or(|kind| kind == item.kind)).collect();
        let source = ContentSource {
            id,
            node: name,
            origin: ContentOrigin::Owned,
            name: "Owned".to_owned(),
            state: SourceState::Ready,
            problem: None,
            listed_at: Some(skerry_store::now()),
            items: 0,
        };
        Ok((!items.is_empty()).then_some(Shelf { source, items }))
    }

    fn bought_through(&self, node: Option<&NodeRecord>) -> Reply<Vec<PurchaseRecord>> {
        let (nodes, mut purchases) = (self.0.fleet.nodes()?, self.0.store.purchases()?);
        purchases.retain(|purchase| {
            purchase.owned && nodes.get(&purchase.node).map(|it| &it.id) == node.map(|it| &it.id)
        });
        Ok(purchases)
    }

    /// Its seller's listing, while there is one, says more than its name does.
    fn owned_item(&self, PurchaseRecord { id, offer, at, .. }: PurchaseRecord, source: &str) -> ContentItem {
        let (media, kept) = (MediaRef::Owned { id }, self.item(&offer.media).ok().flatten());
        let listed =
            kept.map_or_else(|| ListedItem::at(&self.0.scrubber, &offer.file_name, ""), |kept| kept.item);
        let picture = match (&offer.media, &listed.picture) {
            _ if listed.is_picture() => Some(media.clone()),
            (MediaRef::Peer { node, peer, .. }, Some(poster)) => {
                Source::Peer(peer.clone()).media(node, poster)
            }
            _ => None,
        };
        let listed =
            ListedItem { size_bytes: Some(offer.size_bytes), added: Some(at), price: Price::Owned, ..listed };
        let artwork = picture.map(|media| ArtworkRef::Picture { media });
        record(key(&offer.media), Some(media), artwork, source.to_owned(), listed)
    }
}
