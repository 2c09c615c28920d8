//! The node's lists of bare items. A peer's are relayed unchecked, so no field is taken on trust.

use serde_json::{Value, json};
use skerry_protocol::Price;
use skerry_scrub::Scrubber;

use crate::{
    ListedItem, ListedItems, NodeError,
    archipelago::{PurchaseId, Reads, fields, method::Method},
};

const LONGEST_ID: usize = 128;
const LONGEST_PATH: usize = 1024;

impl Reads<'_> {
    pub async fn shared_items(self) -> Result<ListedItems, NodeError> {
        let rows = self.optional(Method::SharedContent, json!({}), "items").await?;
        let own = |scrubber: &Scrubber, row: &Value| {
            let item = offered(scrubber, row)?;
            let price = match item.price {
                Price::Locked { sats, .. } => Price::Selling { sats },
                price => price,
            };
            Some(ListedItem { price, ..item })
        };
        // The node serves an item that is for nobody not even to its owner.
        self.adapt(rows.into_iter().filter(|row| row["availability"] != "nobody").collect(), own).await
    }

    /// Those that the node has downloaded whole.
    pub async fn bought_items(self) -> Result<ListedItems, NodeError> {
        let mut rows = self.optional(Method::OwnedContent, json!({}), "items").await?;
        rows.retain(|row| row["download_complete"] != false);
        for row in rows.iter_mut().filter(|row| row.is_object()) {
            row["peer"] = self.0.peers.learn(&row["onion"]).into();
        }
        let bought = |scrubber: &Scrubber, row: &Value| {
            Some(ListedItem {
                id: format!("{}/{}", row["peer"].as_str()?, content_id(&row["content_id"])?),
                added: fields::time(&row["purchased_at"]),
                price: Price::Owned,
                ..described(scrubber, row)?
            })
        };
        self.adapt(rows, bought).await
    }

    /// A malformed row costs only itself, but a list of nothing else is not an empty one.
    pub(super) async fn adapt(
        self,
        rows: Vec<Value>,
        item: fn(&Scrubber, &Value) -> Option<ListedItem>,
    ) -> Result<ListedItems, NodeError> {
        let scrubber = self.0.scrubber.clone();
        let work = move || {
            let mut unreadable = 0;
            let items = rows.iter().filter_map(|row| {
                let item = item(&scrubber, row);
                unreadable += usize::from(item.is_none());
                item
            });
            let mut listed = ListedItems::new(items, None);
            if unreadable > 0 && unreadable == rows.len() {
                return Err(fields::WRONG_SHAPE);
            }
            if unreadable > 0 {
                listed.gap.get_or_insert(format!("{unreadable} of its entries could not be read."));
            }
            Ok(listed)
        };
        tokio::task::spawn_blocking(work).await.expect("scrubbing does not panic")
    }
}

/// Priced as a buyer sees it.
pub(super) fn offered(scrubber: &Scrubber, row: &Value) -> Option<ListedItem> {
    Some(ListedItem {
        id: content_id(&row["id"])?.to_owned(),
        added: fields::time(&row["added_at"]),
        price: price(&row["access"])?,
        ..described(scrubber, row)?
    })
}

fn described(scrubber: &Scrubber, row: &Value) -> Option<ListedItem> {
    let path = row["filename"].as_str().filter(|path| path.len() <= LONGEST_PATH)?.replace('\\', "/");
    let item = ListedItem::at(scrubber, &path, row["mime_type"].as_str().unwrap_or_default());
    (!item.title.is_empty()).then(|| ListedItem {
        description: fields::sentence(scrubber, &row["description"]),
        size_bytes: row["size_bytes"].as_u64(),
        ..item
    })
}

/// It goes into a URL.
fn content_id(id: &Value) -> Option<&str> {
    id.as_str().filter(|id| id.len() <= LONGEST_ID && PurchaseId::is_plain(id))
}

/// `None` for terms that are not understood, which must not pass for free.
fn price(access: &Value) -> Option<Price> {
    if access == "free" || access == "peersonly" {
        return Some(Price::Free);
    }
    let accepted = access["paid"]["accepted"].as_array().map(Vec::as_slice).unwrap_or_default();
    let lightning = accepted.is_empty() || accepted.iter().any(|way| way == "lightning");
    Some(Price::Locked { sats: access["paid"]["price_sats"].as_u64()?, lightning })
}
