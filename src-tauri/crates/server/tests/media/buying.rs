use std::fs;

use serde_json::json;
use skerry_core::{Caller, Core, Effect};
use skerry_protocol::*;
use skerry_testkit::{Build, Fault, MARKER, SimInvoices, landscape, text_under, traces_in};

use crate::rig::{NODE, Rig, recording, until};

const PRICE: u64 = 500;

async fn shop(build: Build, content: &[u8]) -> (Rig, MediaRef) {
    let rig = Rig::start().await;
    rig.node.behave_as(build);
    let media = rig.peers_file("Salt.Road.2024.mp4", content, Some(PRICE)).await;
    (rig, media)
}

async fn purchase_where(core: &Core, holds: impl Fn(&Purchase) -> bool) -> Purchase {
    let settings = core.door(Caller::SettingsWindow);
    until(core, async || settings.purchases().await.unwrap().purchases.into_iter().find(&holds)).await
}

async fn invoice_shown(core: &Core) -> String {
    match purchase_where(core, |one| matches!(one.stage, PurchaseStage::Unpaid { .. })).await.stage {
        PurchaseStage::Unpaid { invoice, .. } => invoice,
        _ => unreachable!(),
    }
}

async fn owned(core: &Core) -> MediaRef {
    MediaRef::Owned { id: purchase_where(core, |one| one.stage == PurchaseStage::Owned).await.id }
}

async fn goes_from_locked_to_owned(build: Build, length: usize) {
    let film = recording(length);
    let (rig, media) = shop(build, &film).await;
    let mut effects = rig.core.effects();

    rig.chat.offer_purchase(media.clone()).await.unwrap();
    assert_eq!((effects.try_recv().unwrap(), rig.node.writes()), (Effect::OpenPurchases, Vec::new()));
    let offer = rig.settings.purchases().await.unwrap().offer.unwrap();
    assert_eq!((offer.price_sats, offer.size_bytes), (PRICE, length as u64));
    let (id, again) =
        tokio::join!(rig.settings.buy(media.clone(), PRICE), rig.settings.buy(media.clone(), PRICE));
    assert_eq!(id.unwrap(), again.unwrap());
    let invoice = invoice_shown(&rig.core).await;
    rig.node.pay(&invoice);

    let copy = owned(&rig.core).await;
    assert_eq!(rig.node.invoices(), [invoice.as_str()]);
    let listed = rig.listed("Salt.Road.2024.mp4").await;
    assert_eq!(listed.price, Price::Owned);
    assert!(rig.played(&listed.media.unwrap()).await == film);
    let kept = text_under(rig.core.home().path());
    assert!(!kept.contains(&invoice) && !kept.contains(".onion"));
    rig.settings.remove_node(NODE.into(), false).await.unwrap();
    rig.node.go_down();
    assert!(rig.played(&copy).await == film);
}

#[tokio::test]
async fn an_older_node_sends_the_purchase_in_its_reply() {
    goes_from_locked_to_owned(Build::Older, 700_001).await;
}

#[tokio::test]
async fn a_later_node_keeps_a_copy_which_is_fetched() {
    goes_from_locked_to_owned(Build::Later, 300_000).await;
}

#[tokio::test]
async fn the_newest_node_buys_by_an_operation() {
    goes_from_locked_to_owned(Build::Newest, 300_000).await;
}

#[tokio::test]
async fn an_invoice_that_is_not_for_exactly_this_purchase_is_never_shown() {
    let (rig, media) = shop(Build::Later, b"film").await;
    let honest = SimInvoices::default;
    for (terms, words) in [
        (SimInvoices { times_the_price: Some(10), ..honest() }, "asks for 5000 sats, not 500"),
        (SimInvoices { times_the_price: None, ..honest() }, "names no amount"),
        (SimInvoices { on_testnet: true, ..honest() }, "test network"),
        (SimInvoices { under_another_hash: true, ..honest() }, "another payment"),
        (SimInvoices { lasting_secs: 0, ..honest() }, "has expired"),
    ] {
        rig.node.issue_invoices(terms);
        let problem = rig.settings.buy(media.clone(), PRICE).await.unwrap_err();
        assert!(problem.message.contains(words), "{problem}");
    }
    rig.node.fail_once("content.request-invoice", Fault::Result(json!({ "bolt11": "<b>pay me</b>" })));
    assert!(rig.settings.buy(media, PRICE).await.unwrap_err().message.contains("not a valid"));
    assert_eq!(rig.settings.purchases().await.unwrap().purchases, []);
}

#[tokio::test]
async fn no_invoice_is_asked_for_without_room_the_listed_price_and_open_media() {
    let (rig, media) = shop(Build::Later, b"film").await;
    let MediaRef::Peer { id, .. } = &media else { unreachable!() };
    assert_eq!(rig.settings.buy(media.clone(), PRICE - 1).await.unwrap_err().code, ErrorCode::Invalid);

    let huge = json!({
        "id": id, "filename": "huge.mp4", "size_bytes": u64::MAX, "access": { "paid": { "price_sats": PRICE } },
    });
    rig.node.fail_always("content.browse-peer", Fault::Result(json!({ "items": [huge] })));
    rig.listed("huge.mp4").await;
    assert_eq!(rig.settings.buy(media.clone(), PRICE).await.unwrap_err().code, ErrorCode::Limit);

    rig.set(Category::Media, Access::Closed).await;
    assert_eq!(rig.chat.offer_purchase(media.clone()).await.unwrap_err().code, ErrorCode::Closed);
    assert_eq!(rig.settings.buy(media, PRICE).await.unwrap_err().code, ErrorCode::Closed);
    assert_eq!(rig.node.writes(), []);
}

#[test]
fn a_purchase_paid_while_skerry_was_off_is_fetched_despite_a_lost_reply() {
    let run = || tokio::runtime::Runtime::new().unwrap();
    let (rig, invoice) = run().block_on(async {
        let (rig, media) = shop(Build::Later, b"the film").await;
        rig.settings.buy(media, PRICE).await.unwrap();
        let invoice = invoice_shown(&rig.core).await;
        (rig, invoice)
    });
    rig.node.pay(&invoice);
    rig.node.fail_once("content.download-peer-invoice", Fault::ReplyLost);

    let core = Core::open(rig.config.clone()).unwrap();
    let copy = run().block_on(async {
        core.resume_purchases();
        owned(&core).await
    });

    let MediaRef::Owned { id } = copy else { unreachable!() };
    assert_eq!(fs::read(core.home().owned_file(id)).unwrap(), b"the film");
    assert_eq!((rig.node.invoices().len(), rig.node.count("content.download-peer-invoice")), (1, 1));
}

#[tokio::test]
async fn cancelling_withdraws_an_unpaid_invoice_but_never_a_paid_one() {
    let (rig, media) = shop(Build::Newest, b"film").await;
    let id = rig.settings.buy(media.clone(), PRICE).await.unwrap();
    rig.settings.cancel_purchase(id, false).await.unwrap();
    assert_eq!(
        (rig.node.count("content.invoice-cancel"), rig.settings.purchases().await.unwrap().purchases),
        (1, vec![])
    );

    let id = rig.settings.buy(media, PRICE).await.unwrap();
    rig.node.pay(&invoice_shown(&rig.core).await);

    assert_eq!(rig.settings.cancel_purchase(id, false).await.unwrap_err().code, ErrorCode::Busy);
    assert_eq!(owned(&rig.core).await, MediaRef::Owned { id });
}

#[tokio::test]
async fn an_expired_invoice_is_hidden_and_a_late_payment_is_still_honoured() {
    let (rig, media) = shop(Build::Older, b"film").await;
    rig.node.issue_invoices(SimInvoices { lasting_secs: 3, ..SimInvoices::default() });
    let id = rig.settings.buy(media, PRICE).await.unwrap();

    purchase_where(&rig.core, |one| one.stage == PurchaseStage::Lapsed).await;
    rig.node.pay(&rig.node.invoices()[0]);
    rig.settings.retry_purchase(id).await.unwrap();

    assert_eq!(owned(&rig.core).await, MediaRef::Owned { id });
}

#[tokio::test]
async fn a_purchase_in_a_reply_is_not_bound_by_the_limit_on_replies() {
    // As base64 it is just over 64 MiB.
    let film = recording(1 << 20).repeat(49);
    let (rig, media) = shop(Build::Older, &film).await;
    let id = rig.settings.buy(media, PRICE).await.unwrap();
    rig.node.pay(&rig.node.invoices()[0]);

    owned(&rig.core).await;

    assert!(fs::read(rig.core.home().owned_file(id)).unwrap() == film);
}

#[tokio::test]
async fn an_erased_purchase_leaves_the_disk_its_thumbnail_the_playlists_and_the_queue() {
    let (rig, name) = (Rig::start().await, format!("Dawn {MARKER}.png"));
    let media = rig.peers_file(&name, &landscape("dawn", 64, 42), Some(PRICE)).await;
    let id = rig.settings.buy(media, PRICE).await.unwrap();
    rig.node.pay(&invoice_shown(&rig.core).await);
    let copy = owned(&rig.core).await;
    let thumbnail = rig.core.artwork_file(&ArtworkRef::Picture { media: copy.clone() }).await.unwrap();
    let playable = |media: MediaRef, name: &str| -> Playable {
        serde_json::from_value(json!({ "media": media, "kind": "song", "title": name, "file_name": name }))
            .unwrap()
    };
    let items = vec![playable(copy.clone(), &name), playable(rig.node_file("a.mp3", b"song"), "a.mp3")];
    let queue = (0..).zip(items.clone()).map(|(place, item)| Queued { place, item, preview: false });
    rig.chat.save_queue(queue.collect()).await.unwrap();
    rig.chat.create_playlist("Mixed".into(), items).await.unwrap();
    // With the node goes the seller's listing, which names the file too.
    rig.settings.remove_node(NODE.into(), false).await.unwrap();
    rig.set(Category::Media, Access::Local).await;

    rig.settings.erase(Erasable::Purchase(id)).await.unwrap();

    assert!(
        !thumbnail.exists() && !rig.core.home().owned_file(id).exists() && rig.play(&copy).await.is_err()
    );
    let playlist = rig.chat.playlists().await.unwrap().remove(0);
    assert_eq!((playlist.length, rig.chat.playlist_items(playlist.id).await.unwrap().len()), (1, 1));
    rig.chat.player_state().await.unwrap();
    assert_eq!(traces_in(rig.core.home().path()), [] as [std::path::PathBuf; 0]);
}
