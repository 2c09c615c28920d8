//! One page of the kept listings, searched, filtered and sorted. It contacts nothing.

use std::{cmp::Reverse, collections::HashMap};

use jiff::Timestamp;
use skerry_library::text::{Words, fold};
use skerry_nodes::ListedItem;
use skerry_protocol::{
    ContentItem, ContentOrigin, ContentPage, ContentQuery, ContentSort, ContentSource, ErrorCode,
    MAX_PAGE_ITEMS, MediaKind, Price, Reply, SourceState, Track,
};
use skerry_store::{Listing, NodeRecord};

use super::{Content, Source, blocking};

/// A source with its items of the kind that was asked for.
pub(super) struct Shelf {
    pub source: ContentSource,
    pub items: Vec<ContentItem>,
}

impl Content {
    /// `nodes` are those that the caller may see. What was bought through a removed node counts as
    /// this computer's, and is also shown when the query names no node.
    pub async fn page(&self, nodes: &[NodeRecord], query: ContentQuery) -> Reply<ContentPage> {
        let podcasts = match query.kind {
            None | Some(MediaKind::Podcast) => self.indexed_podcasts(nodes).await?,
            Some(_) => Vec::new(),
        };
        let (content, nodes) = (self.clone(), nodes.to_vec());
        blocking(move || Ok(page(content.shelves(&nodes, &query, podcasts)?, &query))).await
    }

    fn shelves(
        &self,
        nodes: &[NodeRecord],
        query: &ContentQuery,
        mut podcasts: Vec<Track>,
    ) -> Reply<Vec<Shelf>> {
        let (kind, mut shelves) = (query.kind, Vec::new());
        if query.node.is_none() || nodes.iter().any(|node| node.remote.is_none()) {
            shelves.extend(self.owned_shelf(None, kind)?);
        }
        for node in nodes {
            shelves.extend(self.owned_shelf(Some(node), kind)?);
            let listings = self.listings(node)?;
            let knows_peers = listings.iter().any(|kept| matches!(kept.source, Source::Peer(_)));
            for kept in listings.iter().filter(|kept| kind.is_none_or(|kind| kept.source.can_hold(kind))) {
                let source = self.describe(node, kept);
                // It stands in for the peers until they are known.
                if kept.source == Source::Peers && (knows_peers || source.state == SourceState::Ready) {
                    continue;
                }
                let listed = self.0.store.listed_items::<ListedItem>(&node.id, &kept.source, kind)?;
                let mut items = self.podcasts_in(&node.name, &kept.source, &mut podcasts);
                items.extend(
                    listed
                        .into_iter()
                        .filter(|item| !item.is_artwork)
                        .map(|item| kept.source.item(&node.name, item)),
                );
                shelves.push(Shelf { source, items });
            }
        }
        Ok(shelves)
    }

    fn describe(&self, node: &NodeRecord, kept: &Listing<Source>) -> ContentSource {
        let is_loading = kept.checked_at.is_none() || self.0.refreshes.is_loading(&node.id, &kept.source);
        let (state, problem) = match &kept.problem {
            _ if is_loading => (SourceState::Loading, None),
            None => (SourceState::Ready, kept.gap.clone()),
            Some(problem) if problem.code == ErrorCode::Offline => {
                (SourceState::Unreachable, Some(problem.message.clone()))
            }
            Some(problem) => (SourceState::Failed, Some(problem.message.clone())),
        };
        ContentSource {
            id: kept.source.id(&node.name),
            node: Some(node.name.clone()),
            origin: kept.source.origin(),
            name: kept.source.name(&node.name, &kept.name),
            state,
            problem,
            listed_at: kept.listed_at,
            items: 0,
        }
    }
}

fn page(mut shelves: Vec<Shelf>, query: &ContentQuery) -> ContentPage {
    unlock_bought(&mut shelves);
    let words = Words::of(&query.text);
    for Shelf { source, items } in &mut shelves {
        let peer = if source.origin == ContentOrigin::Peer { fold(&source.name) } else { String::new() };
        items.retain(|item| words.is_empty() || words.are_in(&[&searched(item), &peer]));
        source.items = items.len() as u32;
    }
    let sources = shelves.iter().map(|shelf| shelf.source.clone()).collect();
    shelves.retain(|Shelf { source, .. }| {
        query.origin.is_none_or(|origin| origin == source.origin)
            && query.source.as_ref().is_none_or(|id| *id == source.id)
    });

    let words_of = |item: &ContentItem| match query.sort {
        ContentSort::Name if !item.file_name.is_empty() => fold(&item.file_name),
        _ => fold(&item.title),
    };
    let mut items: Vec<_> = each_once(shelves).into_iter().map(|item| (words_of(&item), item)).collect();
    let figure = |item: &ContentItem| match query.sort {
        ContentSort::Title | ContentSort::Name => None,
        ContentSort::Added => item.added,
        ContentSort::Year => item.year.map(i64::from),
        ContentSort::Size => item.size_bytes.map(u64::cast_signed),
    };
    items.sort_by(|(a_words, a), (b_words, b)| {
        let by_figure = Reverse(figure(a)).cmp(&Reverse(figure(b)));
        by_figure.then_with(|| natord::compare(a_words, b_words)).then_with(|| a.key.cmp(&b.key))
    });
    let total = items.len() as u32;
    let shown = items.into_iter().skip(query.offset as usize).take(query.limit.min(MAX_PAGE_ITEMS) as usize);
    ContentPage { items: shown.map(|(_, item)| item).collect(), total, sources }
}

/// An image's year is that of its file.
fn searched(item: &ContentItem) -> String {
    let taken = item
        .added
        .filter(|_| item.kind == MediaKind::Image)
        .and_then(|at| Timestamp::from_millisecond(at).ok());
    let year = item.year.map(|year| year.to_string()).or(taken.map(|at| at.strftime("%Y").to_string()));
    let parts = [&item.artist, &item.collection, &item.description, &year].into_iter().flatten();
    fold(
        &[&item.title, &item.file_name]
            .into_iter()
            .chain(parts)
            .map(String::as_str)
            .collect::<Vec<_>>()
            .join(" "),
    )
}

/// A seller's own listing shows what was bought from it as owned, and plays the bought copy.
fn unlock_bought(shelves: &mut [Shelf]) {
    let owned = shelves.iter().filter(|shelf| shelf.source.origin == ContentOrigin::Owned).rev();
    let bought: HashMap<_, _> =
        owned.flat_map(|shelf| &shelf.items).map(|item| (item.key.clone(), item.clone())).collect();
    let sellers = shelves.iter_mut().filter(|shelf| shelf.source.origin == ContentOrigin::Peer);
    for item in sellers.flat_map(|shelf| &mut shelf.items) {
        if let Some(copy) = bought.get(&item.key) {
            (item.price, item.media) = (Price::Owned, copy.media.clone());
            item.artwork = copy.artwork.clone().or(item.artwork.take());
        }
    }
}

/// A node may hold one file three times: among its files, as shared, and as bought. The first stays,
/// and learns what the others know.
fn each_once(shelves: Vec<Shelf>) -> Vec<ContentItem> {
    let mut kept: Vec<ContentItem> = Vec::new();
    let (mut by_key, mut by_file) = (HashMap::new(), HashMap::new());
    for Shelf { source, items } in shelves {
        let (first, is_the_nodes) =
            (kept.len(), matches!(source.origin, ContentOrigin::Node | ContentOrigin::Owned));
        for item in items {
            let file = is_the_nodes.then(|| (source.node.clone(), item.file_name.clone(), item.size_bytes));
            let same_file = file.as_ref().and_then(|file| by_file.get(file)).filter(|&&index| index < first);
            let index = by_key.get(&item.key).or(same_file).copied().unwrap_or(kept.len());
            by_key.insert(item.key.clone(), index);
            by_file.extend(file.map(|file| (file, index)));
            match kept.get_mut(index) {
                None => kept.push(item),
                Some(twin) => {
                    twin.price = if twin.price == Price::Free { item.price } else { twin.price };
                    twin.description = twin.description.take().or(item.description);
                    twin.artwork = twin.artwork.take().or(item.artwork);
                }
            }
        }
    }
    kept
}
