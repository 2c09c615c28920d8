use serde_json::json;
use skerry_protocol::{MediaKind::Film, SourceState::*, *};
use skerry_testkit::{BOATHOUSE, NAMELESS_PEER, NORTH_PIER, PeerAnswer, SimItem, planted};

use super::{fresh, kept, of_kind, source, titles};
use crate::rig::{NODE, Rig, update_where};

async fn rig_with_films() -> Rig {
    let rig = Rig::desktop(&[Category::Media]).await;
    rig.node.peer_shares(BOATHOUSE, SimItem::new("Kelp.2025.mkv", "kelp"));
    rig.node.peer_shares(NORTH_PIER, SimItem::new("Winter Ferry.mp4", "ferry").priced(500));
    rig
}

fn states(page: &ContentPage) -> [SourceState; 3] {
    ["Boathouse", "North Pier", "Peer 3"].map(|name| source(page, name).state)
}

#[tokio::test]
async fn each_peer_shows_as_it_answers() {
    let rig = rig_with_films().await;
    rig.node.set_peer_answer(BOATHOUSE, PeerAnswer::Withheld);
    rig.node.set_peer_answer(NAMELESS_PEER, PeerAnswer::Unreachable);
    let (mut updates, core) = (rig.core.updates(), rig.core.clone());
    let refresh =
        tokio::spawn(
            async move { core.door(skerry_core::Caller::ChatWindow).refresh_content(None, false).await },
        );

    let page = loop {
        update_where(&mut updates, |update| *update == Update::Content).await;
        let page = kept(&rig, of_kind(Film)).await;
        if page.total > 0 && states(&page) == [Loading, Ready, Unreachable] {
            break page;
        }
    };
    assert_eq!(titles(&page), ["Winter Ferry"]);
    assert_eq!(page.items[0].price, Price::Locked { sats: 500, lightning: true });
    assert_eq!(source(&page, "Peer 3").listed_at, None);

    rig.node.set_peer_answer(BOATHOUSE, PeerAnswer::Items);
    refresh.await.unwrap().unwrap();
    assert_eq!(titles(&kept(&rig, of_kind(Film)).await), ["Kelp", "Winter Ferry"]);
}

#[tokio::test]
async fn a_malformed_reply_costs_only_that_peer_and_a_malformed_row_only_itself() {
    let rig = rig_with_films().await;
    let row = |id, access| json!({ "id": id, "filename": "Odd.mkv", "size_bytes": "big", "access": access });
    let unusable = [
        row("../../rpc", json!("free")),
        row("a", json!({ "paid": { "price_sats": -1 } })),
        row("b", json!(null)),
    ];
    for reply in [
        json!(null),
        json!([1]),
        json!({ "items": "none" }),
        json!({ "items": [7, null] }),
        json!({ "items": unusable }),
    ] {
        rig.node.set_peer_answer(NAMELESS_PEER, PeerAnswer::Raw(reply.clone()));
        let page = fresh(&rig, of_kind(Film)).await;
        assert_eq!((states(&page), page.total), ([Ready, Ready, Failed], 2), "{reply}");
    }

    let ecash_only = row("c", json!({ "paid": { "price_sats": 9, "accepted": ["ecash"] } }));
    rig.node.set_peer_answer(NAMELESS_PEER, PeerAnswer::Raw(json!({ "items": [7, ecash_only, ecash_only] })));
    let page = fresh(&rig, of_kind(Film)).await;
    assert_eq!(titles(&page), ["Kelp", "Odd", "Winter Ferry"]);
    assert_eq!(
        (page.items[1].price, page.items[1].size_bytes),
        (Price::Locked { sats: 9, lightning: false }, None)
    );
    assert_eq!(source(&page, "Peer 3").problem.as_deref(), Some("1 of its entries could not be read."));
}

#[tokio::test]
async fn the_last_listing_outlasts_its_peer_its_node_and_a_restart() {
    let rig = rig_with_films().await;
    let before = fresh(&rig, of_kind(Film)).await;
    rig.node.set_peer_answer(BOATHOUSE, PeerAnswer::Unreachable);
    let page = fresh(&rig, of_kind(Film)).await;
    assert_eq!((states(&page), &page.items), ([Unreachable, Ready, Ready], &before.items));
    assert_eq!(source(&page, "Boathouse").listed_at, source(&before, "Boathouse").listed_at);

    rig.node.go_down();
    let restarted = rig.another_core().door(skerry_core::Caller::ChatWindow);
    restarted.refresh_content(None, true).await.unwrap();
    let page = restarted.content(of_kind(Film)).await.unwrap();
    assert_eq!(page.items, before.items);
    assert!(page.sources.iter().all(|source| source.state == Unreachable), "{page:#?}");
}

#[tokio::test]
async fn peers_that_were_never_listed_are_unreachable_and_a_former_peer_is_forgotten() {
    let rig = rig_with_films().await;
    rig.node.peer_shares(NAMELESS_PEER, SimItem::new("Gone.mkv", "gone"));
    rig.node.go_down();
    assert_eq!(source(&fresh(&rig, of_kind(Film)).await, "Peers of attic").state, Unreachable);
    rig.node.come_up();
    assert_eq!(titles(&fresh(&rig, of_kind(Film)).await), ["Gone", "Kelp", "Winter Ferry"]);
    rig.node.drop_last_peer();
    assert_eq!(titles(&fresh(&rig, of_kind(Film)).await), ["Kelp", "Winter Ferry"]);
}

#[tokio::test]
async fn no_onion_or_secret_reaches_the_window_or_the_disk() {
    let rig = rig_with_films().await;
    let leaky = SimItem::new(&format!("{}/at {}.mkv", planted::XPRV, planted::PIER_ONION), "x");
    rig.node.peer_shares(NORTH_PIER, leaky.described(planted::SEED_PHRASE));
    rig.node.put_purchase("Bought.mkv", "bought");
    let page = fresh(&rig, of_kind(Film)).await;
    assert_eq!(page.total, 4);
    assert_eq!(rig.node.secrets_in(json!(page).to_string()), [""; 0]);
    for file in ["skerry.db", "skerry.db-wal"] {
        assert_eq!(rig.node.secrets_in(std::fs::read(rig.core.home().path().join(file)).unwrap()), [""; 0]);
    }
}

#[tokio::test]
async fn what_the_node_has_bought_is_owned_and_listed_once() {
    let rig = rig_with_films().await;
    rig.node.put_purchase("Thaw.mkv", "thaw");
    rig.node.edit_peer(NAMELESS_PEER, |peer| peer.onion = planted::ONION);
    let offer = SimItem::new("Thaw.mkv", "thaw").priced(500).described("Ice goes.");
    rig.node.peer_shares(NAMELESS_PEER, SimItem { id: "bought-0".into(), ..offer });
    let thaw = ContentQuery { text: "thaw".into(), ..of_kind(Film) };
    for origin in [None, Some(ContentOrigin::Peer)] {
        let page = fresh(&rig, ContentQuery { origin, ..thaw.clone() }).await;
        let [film] = &page.items[..] else { panic!("not one film: {page:#?}") };
        assert_eq!((film.price, film.description.as_deref()), (Price::Owned, Some("Ice goes.")));
    }
}

#[tokio::test]
async fn a_stored_purchase_takes_the_offers_place_and_outlasts_the_node() {
    let rig = rig_with_films().await;
    let ferry = || ContentQuery { text: "ferry".into(), ..of_kind(Film) };
    let locked = fresh(&rig, ferry()).await.items.remove(0);
    let offer = Offer {
        media: locked.media.unwrap(),
        node: NODE.into(),
        seller: "North Pier".into(),
        file_name: locked.file_name,
        size_bytes: 5,
        price_sats: 500,
    };
    let store = skerry_store::Store::open(rig.core.home()).unwrap();
    let id = store.add_purchase(&store.nodes().unwrap()[1].id, &offer).unwrap();
    assert_eq!(kept(&rig, ferry()).await.items[0].price, locked.price);

    store.mark_owned(id).unwrap();
    let shown = async |origin| {
        let items = kept(&rig, ContentQuery { origin, ..ferry() }).await.items;
        items.into_iter().map(|item| (item.key, item.price, item.media)).collect::<Vec<_>>()
    };
    let owned = [(locked.key, Price::Owned, Some(MediaRef::Owned { id }))];
    for origin in [None, Some(ContentOrigin::Peer), Some(ContentOrigin::Owned)] {
        assert_eq!(shown(origin).await, owned, "{origin:?}");
    }
    rig.settings.remove_node(NODE.into(), false).await.unwrap();
    assert_eq!(shown(None).await, owned);
}
