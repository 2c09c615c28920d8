//! Buying a peer's item. An untrusted window can only put an offer before the owner; the invoice is
//! asked for and shown in the settings window, and paid from a wallet that Skerry never touches.

mod following;

use std::collections::HashMap;

use parking_lot::Mutex;
use skerry_assistant::{Effect, quoted};
use skerry_nodes::{Bill, Settlement};
use skerry_protocol::{
    ErrorCode, Fact, MediaRef, Offer, Price, Problem, Purchase, PurchaseStage, Purchases, Received, Reply,
    Stake, Update, Wording,
};
use skerry_store::PurchaseRecord;
use tokio_util::task::AbortOnDropHandle;

use crate::{
    Core, Door,
    media::{archipelago, ensure_room},
};

const MOST_PENDING: usize = 20;
const LARGEST_BYTES: u64 = 100_000_000_000;

#[derive(Default)]
pub(crate) struct Buying {
    offer: Mutex<Option<Offer>>,
    followed: Mutex<HashMap<i64, Followed>>,
    /// Held while an invoice is asked for, so that a double click makes one.
    billing: tokio::sync::Mutex<()>,
}

struct Followed {
    stage: PurchaseStage,
    problem: Option<Problem>,
    _task: AbortOnDropHandle<()>,
}

impl Core {
    pub(crate) async fn offer_purchase(&self, media: &MediaRef) -> Reply<()> {
        self.need_windows()?;
        let offer = self.offer_of(media).await?;
        *self.buying.offer.lock() = self.assistant.store.purchase_of(media)?.is_none().then_some(offer);
        self.update(Update::Purchases);
        self.assistant.screen.effect(Effect::OpenPurchases);
        Ok(())
    }

    pub(crate) fn decline_offer(&self) {
        *self.buying.offer.lock() = None;
        self.update(Update::Purchases);
    }

    pub(crate) fn purchases(&self) -> Reply<Purchases> {
        let (records, followed) = (self.assistant.store.purchases()?, self.buying.followed.lock());
        let purchases =
            records.into_iter().rev().map(|PurchaseRecord { id, at, offer, paid, owned, .. }| {
                let (stage, problem) = match followed.get(&id) {
                    _ if owned => (PurchaseStage::Owned, None),
                    Some(followed) => (followed.stage.clone(), followed.problem.clone()),
                    None => (first_stage(paid), None),
                };
                Purchase { id, at, offer, stage, problem }
            });
        Ok(Purchases { offer: self.buying.offer.lock().clone(), purchases: purchases.collect() })
    }

    /// Without `force`, only once the seller has said that it is unpaid.
    async fn drop_purchase(&self, record: &PurchaseRecord, force: bool) -> Reply<()> {
        if !force {
            let (client, bill) = (self.buyer(record)?, self.bill_of(record.id).await?);
            if record.paid || archipelago(&client)?.withdraw(&bill).await? == Settlement::Made {
                self.follow_purchase(record.id)?;
                return Err(Problem::new(
                    ErrorCode::Busy,
                    "This has been paid for, so it is being fetched. Wait for it.",
                ));
            }
        }
        self.buying.followed.lock().remove(&record.id);
        Bill::forget(record.id, &self.config.secrets).await?;
        self.assistant.store.remove_purchase(record.id)?;
        // It is absent unless a download had begun.
        let _ = tokio::fs::remove_file(self.part_of(record.id)).await;
        self.update(Update::Purchases);
        Ok(())
    }

    /// From the listing that the owner saw.
    async fn offer_of(&self, media: &MediaRef) -> Reply<Offer> {
        let refuse = |message| Err(Problem::new(ErrorCode::Invalid, message));
        self.target(media).await?;
        let (MediaRef::Peer { node, .. }, Some(kept)) = (media, self.assistant.content().item(media)?) else {
            return refuse("Only a peer's item can be bought. Choose one that has a price.");
        };
        let (item, seller) = (kept.item, kept.source_name);
        let (price_sats, size_bytes) = match (item.price, item.size_bytes) {
            (Price::Locked { sats, lightning: true }, Some(size)) => (sats, size),
            (Price::Locked { lightning: false, .. }, _) => {
                return refuse(
                    "The seller takes no Lightning payment for this. Buy it in the node's dashboard.",
                );
            }
            (Price::Locked { .. }, None) => {
                return refuse("The seller does not say how large this is. Ask them.");
            }
            (Price::Free | Price::Selling { .. } | Price::Owned, _) => {
                return refuse("There is nothing to pay for this. Play it, or save it.");
            }
        };
        Ok(Offer {
            media: media.clone(),
            node: node.clone(),
            seller,
            file_name: item.file_name,
            size_bytes,
            price_sats,
        })
    }

    /// Room for this and for all else that is pending.
    fn check_room_for(&self, offer: &Offer) -> Reply<()> {
        let over = |message| Err(Problem::new(ErrorCode::Limit, message));
        let pending = self.assistant.store.pending_purchases()?;
        if offer.size_bytes > LARGEST_BYTES {
            return over(format!("Skerry buys files of up to {} GB.", LARGEST_BYTES / 1_000_000_000));
        }
        if pending.len() >= MOST_PENDING {
            return over(format!(
                "{MOST_PENDING} purchases are pending, which is the limit. Cancel one first."
            ));
        }
        let promised: u64 = pending.iter().map(|record| record.offer.size_bytes).sum();
        ensure_room(self.home().path(), promised + offer.size_bytes)
    }

    fn pending_purchase(&self, id: i64) -> Reply<PurchaseRecord> {
        let found = self.assistant.store.purchase(id)?.filter(|record| !record.owned);
        found.ok_or_else(|| {
            Problem::new(ErrorCode::NotFound, "That purchase is no longer pending. See Settings > Purchases.")
        })
    }
}

impl Door {
    /// The invoice is in the keyring before anyone sees it.
    pub(crate) async fn begin_purchase(&self, media: &MediaRef, price_sats: u64) -> Reply<i64> {
        let (core, store) = (&self.core, &self.core.assistant.store);
        core.need_windows()?;
        let _alone = core.buying.billing.lock().await;
        if let Some(begun) = store.purchase_of(media)? {
            return Ok(begun.id);
        }
        let offer = core.offer_of(media).await?;
        let MediaRef::Peer { peer, id, .. } = media else { unreachable!("only a peer's item has an offer") };
        if offer.price_sats != price_sats {
            let message = format!("The price is now {} sats. Look at the item again.", offer.price_sats);
            return Err(Problem::new(ErrorCode::Invalid, message));
        }
        core.check_room_for(&offer)?;
        self.confirm_purchase(&offer, "Ask for an invoice?", "Ask").await?;

        let node = core.record(Some(&offer.node))?;
        let client = core.assistant.fleet.client(&node)?;
        let bill = archipelago(&client)?.bill(peer, id, price_sats).await?;
        let id = store.add_purchase(&node.id, &offer)?;
        if let Err(error) = bill.keep(id, &core.config.secrets).await {
            store.remove_purchase(id)?;
            return Err(error.into());
        }
        core.buying.offer.lock().take_if(|shown| shown.media == *media);
        core.follow_purchase(id)?;
        Ok(id)
    }

    pub(crate) async fn abandon_purchase(&self, id: i64, force: bool) -> Reply<()> {
        let offer = self.core.pending_purchase(id)?.offer;
        self.confirm_purchase(&offer, "Give up this purchase?", "Give up").await?;
        self.core.drop_purchase(&self.core.pending_purchase(id)?, force).await
    }

    async fn confirm_purchase(&self, offer: &Offer, title: &str, verb: &str) -> Reply<()> {
        self.confirm_unless_trusted(Wording {
            node: Some(offer.node.clone()),
            values: vec![
                Fact::new("File", quoted(&offer.file_name)),
                Fact::new("Seller", quoted(&offer.seller)),
                Fact::new("Price", format!("{} sats", offer.price_sats)),
            ],
            ..self.question(Stake::Money, title.to_owned(), verb)
        })
        .await
    }
}

fn first_stage(paid: bool) -> PurchaseStage {
    if paid { PurchaseStage::Fetching { progress: Received::default() } } else { PurchaseStage::Checking }
}
