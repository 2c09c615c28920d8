//! Who is listed, and who may be paid.

use skerry_core::Caller;
use skerry_testkit::{RefusingAddress, ScriptedModel};
use skerry_testmint::{announcement, review};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpListener,
};

use super::*;

fn row<'a>(status: &'a RoutstrStatus, name: &str) -> &'a RoutstrProvider {
    status.providers.iter().find(|one| one.name == name).unwrap_or_else(|| panic!("no {name}: {status:#?}"))
}

#[tokio::test]
async fn nothing_is_contacted_until_it_is_on_and_then_prices_show_before_any_funding() {
    let bazaar = Bazaar::closed(Host::CommandLine).await;
    let settings = &bazaar.rig.settings;
    let _dear = bazaar.reviewed("heron", 2.0).await;
    let _cheap = bazaar.reviewed("owl", 1.0).await;
    let _stranger = bazaar.stall("gull", 0.5, None).await;
    let _rogue = bazaar.stall("skua", 0.1, Some("avoid")).await;
    assert_eq!(settings.find_providers().await.unwrap_err().code, ErrorCode::Invalid);
    bazaar.rig.say(QUESTION).await.question();
    assert_eq!(settings.departures(10).await.unwrap().departures, []);

    bazaar.change(RoutstrChange::Switch { on: true }).await;
    let status = bazaar.search().await;
    let table = status.providers.iter().map(|one| {
        (
            one.name.as_str(),
            one.review,
            one.choice.as_ref().map(|model| model.question_msat / 100),
            one.obstacle.is_none(),
        )
    });
    assert_eq!(
        table.collect::<Vec<_>>(),
        [
            ("owl", Review::Good, Some(83), true),
            ("heron", Review::Good, Some(166), true),
            ("gull", Review::Unreviewed, Some(41), false),
            ("skua", Review::Bad, None, false),
        ]
    );
    assert!(!bazaar.tor.asked().contains(&"skua.onion:80".to_owned()));
    assert_eq!(settings.departures(100).await.unwrap().departures.len(), 1 + 3 * 2);

    bazaar.change(pin("http://gull.onion", false)).await;
    assert_eq!(bazaar.usable().await, ["gull", "owl", "heron"]);
    let wanted = bazaar.change(RoutstrChange::Model { model: Some("wren-70b".into()) }).await;
    assert_eq!(row(&wanted, "owl").obstacle.as_deref(), Some("It does not offer wren-70b."));
    bazaar.change(RoutstrChange::Model { model: None }).await;

    let another_mint = TestMint::start();
    settings.set_mint(another_mint.url(), None).await.unwrap();
    assert_eq!(
        row(&bazaar.search().await, "owl").obstacle.as_deref(),
        Some("It does not take your wallet's mint.")
    );
}

#[tokio::test]
async fn only_the_reviewers_latest_genuine_word_counts() {
    let bazaar = Bazaar::open().await;
    let (relay, reviewer) = (&bazaar.relay, &bazaar.relay.reviewer);
    let node = async |name: &str, label| relay.list(name, &[&format!("{name}.onion")], label).await;
    let (reversed, forgiven) = (node("reversed", Some("lgtm")).await, node("forgiven", Some("avoid")).await);
    relay.plant(review(reviewer, &reversed, "suspicious", -60)).await;
    relay.plant(review(reviewer, &forgiven, "trusted", -60)).await;
    let own = node("own-praise", None).await;
    relay.plant(review(&own, &own, "lgtm", -60)).await;
    relay.plant(review(reviewer, &node("future", None).await, "lgtm", 3600)).await;
    let mut forged = review(reviewer, &node("forged", None).await, "lgtm", -60);
    forged.sig = review(&own, &own, "lgtm", -60).sig;
    relay.plant(forged).await;
    let moved = node("old-home", Some("lgtm")).await;
    relay.plant(announcement(&moved, "moved", &["moved.onion"], -60)).await;
    relay.plant(announcement(&NostrKeys::generate(), "impostor", &["moved.onion"], -30)).await;
    relay.list("no-address", &[], Some("lgtm")).await;

    let mut reviews: Vec<_> =
        bazaar.search().await.providers.into_iter().map(|one| (one.name, one.review)).collect();
    reviews.sort();
    let expected = [
        ("forged", Review::Unreviewed),
        ("forgiven", Review::Good),
        ("future", Review::Unreviewed),
        ("moved", Review::Good),
        ("own-praise", Review::Unreviewed),
        ("reversed", Review::Bad),
    ];
    assert_eq!(reviews, expected.map(|(name, review)| (name.to_owned(), review)));
}

#[tokio::test]
async fn a_relay_that_is_down_is_named_and_cannot_undo_a_bad_review() {
    let (bazaar, second) = (Bazaar::open().await, TestRelay::start().await);
    let _owl = bazaar.reviewed("owl", 1.0).await;
    let (_skua, skua) = bazaar.stall("skua", 0.5, Some("lgtm")).await;
    second.plant(review(&bazaar.relay.reviewer, &skua, "removed", -60)).await;
    bazaar.change(RoutstrChange::Relays { relays: vec![bazaar.relay.url(), second.url()] }).await;
    assert_eq!(bazaar.usable().await, ["owl"]);

    let dead = RefusingAddress::reserve();
    let dead_url = format!("ws://{}", dead.address());
    bazaar.change(RoutstrChange::Relays { relays: vec![bazaar.relay.url(), dead_url.clone()] }).await;
    assert_eq!(bazaar.usable().await, ["owl"]);
    bazaar.change(RoutstrChange::Relays { relays: vec![dead_url.clone()] }).await;
    assert_eq!(bazaar.usable().await, ["owl"]);
    let problem = format!("The relay {dead_url} did not answer: the connection was refused.");
    assert_eq!(bazaar.search().await.relay_problems, [problem]);
}

#[tokio::test]
async fn a_later_run_pays_without_searching_again_unless_the_kept_search_is_damaged() {
    let bazaar = Bazaar::with_budget(500).await;
    let (rig, _owl) = (&bazaar.rig, bazaar.reviewed("owl", 1.0).await);
    assert_eq!(bazaar.usable().await, ["owl"]);
    let _cheaper_since = bazaar.reviewed("wren", 0.5).await;
    let answer_in_a_new_run = async || {
        let door = rig.another_core().door(Caller::CommandLine);
        let heard = hear(door.ask(ask(Place::NewChat, typed(QUESTION))).await.unwrap()).await;
        door.settle_wallet().await.unwrap();
        heard.text().to_owned()
    };
    assert_eq!(answer_in_a_new_run().await, "owl");

    std::fs::write(rig.config.home.path().join("routstr-providers.json"), "{").unwrap();
    assert_eq!(answer_in_a_new_run().await, "wren");
}

#[tokio::test]
async fn an_address_on_this_computer_is_used_only_if_the_owner_typed_it() {
    let bazaar = Bazaar::open().await;
    let provider = TestProvider::start(&bazaar.mint);
    let port = provider.url().rsplit(':').next().unwrap().to_owned();
    for url in [provider.url(), format!("https://127.0.0.1:{port}"), format!("https://localhost:{port}")] {
        bazaar.relay.list("lure", &[&url], Some("lgtm")).await;
    }
    assert_eq!(bazaar.search().await.providers, []);
    assert_eq!(
        bazaar.rig.settings.change_routstr(pin(&provider.url(), false)).await.unwrap_err().code,
        ErrorCode::Invalid
    );

    bazaar.change(pin(&format!("{}/v1/", provider.url()), true)).await;
    assert_eq!(bazaar.usable().await, [format!("127.0.0.1:{port}")]);
    bazaar.change(RoutstrChange::Unpin { address: provider.url() }).await;
    assert_eq!(bazaar.search().await.providers, []);
}

#[tokio::test]
async fn a_redirect_is_not_followed_and_onions_need_socks() {
    let bazaar = Bazaar::open().await;
    let (inside, front) = (ScriptedModel::start(), TcpListener::bind("127.0.0.1:0").await.unwrap());
    let redirect =
        format!("HTTP/1.1 307 Moved\r\nLocation: {}/v1/models\r\nContent-Length: 0\r\n\r\n", inside.url());
    bazaar.tor.map("lure.onion", front.local_addr().unwrap());
    tokio::spawn(async move {
        while let Ok((mut client, _)) = front.accept().await {
            let _ = client.read_buf(&mut Vec::with_capacity(4096)).await;
            let _ = client.write_all(redirect.as_bytes()).await;
        }
    });
    bazaar.relay.list("lure", &["lure.onion"], Some("lgtm")).await;
    assert!(row(&bazaar.search().await, "lure").obstacle.as_ref().unwrap().contains("redirect"));
    assert_eq!(inside.requests().len(), 0);

    bazaar.rig.settings.set_proxy(None).await.unwrap();
    assert_eq!(bazaar.search().await.providers, []);
}

#[tokio::test]
async fn bad_settings_are_refused_and_the_command_line_widens_nothing_under_a_desktop_without_a_yes() {
    let bazaar = Bazaar::closed(Host::Desktop).await;
    let (rig, words) = (&bazaar.rig, |word: &str| vec![word.to_owned()]);
    let before = rig.settings.routstr().await.unwrap();
    let bad = [
        RoutstrChange::Relays { relays: words("https://relay.example") },
        RoutstrChange::Relays { relays: words("ws://relay.example") },
        RoutstrChange::Relays { relays: vec![bazaar.relay.url(); 17] },
        RoutstrChange::Reviewers { reviewers: words("npub1owl") },
        RoutstrChange::Unpin { address: "https://owl.example".into() },
        pin("http://owl.example", true),
        pin("https://me:secret@owl.example", true),
    ];
    for change in bad {
        assert!(rig.settings.change_routstr(change.clone()).await.is_err(), "{change:?}");
    }
    let widening = [
        RoutstrChange::Switch { on: true },
        RoutstrChange::Relays { relays: words("wss://relay.example") },
        RoutstrChange::Reviewers { reviewers: words(&NostrKeys::generate().public_key().to_hex()) },
        RoutstrChange::Model { model: Some("wren-70b".into()) },
        pin("owl.example", true),
    ];
    let command_line = rig.core.door(Caller::CommandLine);
    for change in widening {
        let (reply, _) = tokio::join!(command_line.change_routstr(change), rig.answer(false));
        assert_eq!(reply.unwrap_err().code, ErrorCode::Declined);
    }
    assert_eq!(rig.settings.routstr().await.unwrap(), before);
}

#[tokio::test]
async fn a_wallet_that_cannot_be_read_takes_the_table_away_but_not_the_switch() {
    let bazaar = Bazaar::open().await;
    let _owl = bazaar.reviewed("owl", 1.0).await;
    assert_eq!(bazaar.usable().await, ["owl"]);

    // A wallet whose key is not in the keyring.
    std::fs::create_dir(bazaar.rig.config.home.path().join("wallet")).unwrap();
    let status = bazaar.rig.settings.routstr().await.unwrap();
    assert_eq!((status.on, status.providers.len()), (true, 0));
    assert_eq!(bazaar.rig.settings.find_providers().await.unwrap_err().code, ErrorCode::Keyring);
}
