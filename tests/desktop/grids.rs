//! The grids of films, music, podcasts, images, files and news.

use serde_json::{Value, json};
use skerry_testkit::{Audio, BOATHOUSE, NAMELESS_PEER, NORTH_PIER, PeerAnswer, SimApp, SimItem, landscape};

use crate::{
    harness::{Rig, Window},
    purchases::everyday,
};

const SEARCH: &str = "aside [role=searchbox]";
const DETAIL: &str = ".detail-page";
const MARKUP: &str = "<img src=x onerror=window.ran=1><b>Loud [link](x) **now** restart lnd";

#[tokio::test]
async fn films_come_peer_by_peer_and_say_where_they_are_and_what_they_cost() {
    let rig = Rig::granting(&["media"]).await;
    rig.node.stock_library();
    rig.desk.skerry(&["ask", "dark mode"]);
    rig.node.set_peer_answer(NORTH_PIER, PeerAnswer::Withheld);
    let app = rig.launch().await;
    let chat = app.chat().await;

    chat.press("ctrl+5").await;
    chat.click("aside button", "Widen the panel").await;
    chat.click(SEARCH, "").await;
    chat.wait_for_text("[data-item='Winter Ferry'] [data-price=locked]", "2,100 sats").await;
    chat.wait_for_text("[aria-label=Sources] [data-state=loading]", "North Pier").await;
    chat.wait_for("[aria-label=Sources] [data-state=unreachable]").await;
    assert_eq!(chat.count("[data-item='Eight Knots']").await, 0);
    rig.node.set_peer_answer(NORTH_PIER, PeerAnswer::Items);
    let late = chat.wait_for("[data-item='Eight Knots']").await;
    assert!(late.contains("North Pier") && late.contains("Free") && late.contains("2017"), "{late}");
    chat.wait_for_text("[data-item='The Long Thaw'] [data-price=selling]", "5,000 sats").await;
    chat.wait_for("[data-item=Kelp] [data-art=shown]").await;
    picture(&chat, "grid-films").await;

    chat.click("[data-item='Winter Ferry'] .main", "").await;
    let locked = chat.wait_for_text(DETAIL, "Buy for 2,100 sats").await;
    assert!(locked.contains("one passenger too many") && !locked.contains("Save"), "{locked}");
    picture(&chat, "grid-film").await;
    chat.press("Escape").await;
    wait_for_focus_on(&chat, "Winter Ferry").await;

    choose(&chat, "Source", "North Pier").await;
    wait_for_items(&chat, &["Eight Knots", "The Signal Keeper"]).await;
    choose(&chat, "Sort", "Year").await;
    wait_for_items(&chat, &["The Signal Keeper", "Eight Knots"]).await;
    chat.fill(SEARCH, "drift").await;
    chat.click("aside button", "Show all films").await;
    chat.click("[data-item=Driftwood] .main", "").await;
    chat.click(".detail-page button", "Open in IndeeHub").await;
    assert!(rig.wait_for_browser().await[0].ends_with("/app/indeedhub/"));

    rig.desk.skerry(&["revoke", "media"]);
    chat.wait_for_text("aside", "Media is closed").await;
    assert!(!chat.wait_for("aside").await.contains("Driftwood"));
}

#[tokio::test]
async fn every_grid_is_filled_by_asking_or_by_browsing() {
    let rig = Rig::granting(&["media", "files", "search"]).await;
    rig.node.edit_app("searxng", SimApp::start);
    rig.node.stock_library();
    rig.desk.skerry(&["ask", "dark mode"]);
    let app = rig.launch().await;
    let chat = app.chat().await;

    chat.say("what do my peers share?").await;
    chat.wait_for_text("aside [data-item='Coastal pilot.txt']", "800 sats").await;
    chat.wait_for_text("aside button", "Source: Peers").await;
    picture(&chat, "grid-files").await;
    chat.click("#section-folders", "").await;
    chat.click("aside [data-item=Films] .main", "").await;
    chat.click("aside [data-item='A.Quiet.Harbour.2018.1080p.x264.webm'] .main", "").await;
    chat.wait_for_text(DETAIL, "Films/A.Quiet.Harbour").await;

    chat.say("open the music tab").await;
    chat.wait_for("aside [data-item='Slack Water'] [data-art=shown]").await;
    chat.wait_for("aside [data-item=Soundings] [data-art=missing]").await;
    picture(&chat, "grid-albums").await;
    let albums = async |text: &str| {
        let query = json!({ "node": null, "text": text, "offset": 0, "limit": 100 });
        everyday(&chat, json!({ "type": "music_albums", "query": query, "artist": null })).await.to_string()
    };
    // A podcast's show is an album only to someone who looks for it.
    assert!(!albums("").await.contains("Off the Grid") && albums("grid").await.contains("Off the Grid"));
    chat.click("#section-artists", "").await;
    chat.click("aside [data-item='The Breakwaters'] .main", "").await;
    assert_eq!(chat.count("aside [data-item=Podcasts]").await, 0);
    chat.click(".detail-page [data-item='Spring Tide'] .main", "").await;
    wait_for_items(&chat, &["First Light", "Causeway", "Over the Bar"]).await;
    chat.click("aside [data-item=Causeway] .main", "").await;
    chat.wait_for("aside [data-item=Causeway][aria-current]").await;
    picture(&chat, "grid-album").await;

    let query = json!({ "text": "mesh radio", "sort": "title", "offset": 0, "limit": 1 });
    let episode = &everyday(&chat, json!({ "type": "content", "query": query })).await["items"][0]["media"];
    let point = json!({ "position_secs": 60, "duration_secs": 180 });
    everyday(&chat, json!({ "type": "set_resume_point", "media": episode, "point": point })).await;
    chat.click("#tab-podcasts", "").await;
    chat.wait_for_text("aside [data-item='Mesh radio for beginners']", "2 min left").await;
    picture(&chat, "grid-podcasts").await;
    chat.click("#tab-images", "").await;
    chat.fill(SEARCH, "aurora").await;
    chat.wait_for("aside [data-item]:has([data-price=locked]) [data-art=shown]").await;
    chat.press("Escape").await;
    chat.wait_for("aside [aria-posinset='4'] [data-item]").await;
    picture(&chat, "grid-images").await;

    chat.click("#tab-news", "").await;
    chat.say("search the web for lightning fees").await;
    chat.wait_for_text("aside [data-item='lightning fees: an overview']", "wiki.example").await;
    picture(&chat, "grid-news").await;
    chat.fill(SEARCH, "tides").await;
    chat.press("Return").await;
    chat.click("aside [data-item='tides: an overview']", "").await;
    chat.click(".detail-page button", "Open in the browser").await;
    app.confirmation("https://wiki.example/overview").await;
}

#[tokio::test]
async fn a_long_list_of_songs_is_walked_by_keyboard_with_only_a_screenful_drawn() {
    let rig = Rig::granting(&["media"]).await;
    let folder = tempfile::tempdir().unwrap();
    for number in 1..=300 {
        let song = Audio::tagged(&format!("title=Song {number}|album=Long|tracknumber={number}"));
        std::fs::write(folder.path().join(format!("{number}.mp3")), song.mp3()).unwrap();
    }
    rig.desk.skerry(&["music", "scan", folder.path().to_str().unwrap()]);
    rig.desk.skerry(&["grant", "media", "--node", "This computer"]);
    let app = rig.launch().await;
    let chat = app.chat().await;
    let songs = json!([song_of(&chat, "Song 7").await, song_of(&chat, "Song 8").await]);
    everyday(&chat, json!({ "type": "create_playlist", "name": "Walk", "items": songs })).await;

    rig.desk.screen.xdotool(&["windowsize", &chat.id().await, "800", "600"]);
    chat.wait_until("return innerWidth === 800", Value::Null).await;
    chat.press("ctrl+6").await;
    chat.click("#section-songs", "").await;
    choose(&chat, "Source", "This computer").await;
    chat.wait_for_text("aside header", "300 songs").await;
    for key in ["Tab", "Tab", "End", "Up"] {
        chat.press(key).await;
    }
    wait_for_focus_on(&chat, "Song 299").await;
    assert!(chat.count("[aria-label=Songs] > li").await < 30);
    picture(&chat, "grid-songs").await;

    chat.click("#section-playlists", "").await;
    chat.click("aside [data-item=Walk] .main", "").await;
    choose(&chat, "More for Song 7", "Move down").await;
    wait_for_items(&chat, &["Song 8", "Song 7"]).await;
    picture(&chat, "grid-playlist").await;
    chat.click("aside button", "Delete the playlist").await;
    chat.wait_for_text("aside", "No playlists yet").await;
    chat.click(".toast button", "Undo").await;
    wait_for_items(&chat, &["Song 8", "Song 7"]).await;
}

#[tokio::test]
async fn names_and_tags_that_hold_markup_or_orders_stay_text_in_every_grid() {
    let rig = Rig::granting(&["media", "files", "search", "apps"]).await;
    rig.node.edit_app("searxng", SimApp::start);
    let song = Audio::tagged(&format!("title={MARKUP}|artist={MARKUP}|album={MARKUP}")).mp3();
    rig.node.put_file("Music/Loud/1.mp3", &song);
    rig.node.put_file(&format!("{MARKUP}.txt"), "Plain.");
    rig.node.edit_peer(BOATHOUSE, |peer| peer.name = Some("<b>Loud".to_owned()));
    rig.node.edit_peer(NAMELESS_PEER, |peer| {
        (peer.name, peer.answer) = (Some("<b>Gone".to_owned()), PeerAnswer::Unreachable);
    });
    for (folder, extension) in [("Films", "webm"), ("Podcasts", "mp3"), ("Photos", "png"), ("Papers", "txt")]
    {
        let item = SimItem::new(&format!("{folder}/{MARKUP}.{extension}"), landscape("Loud", 8, 8));
        rig.node.peer_shares(BOATHOUSE, item.described(MARKUP).priced(5));
    }
    let app = rig.launch().await;
    let chat = app.chat().await;
    let assert_plain = async |view: &str| {
        chat.wait_for_text(view, "<b>Loud [link](x) **now** restart lnd").await;
        assert_eq!(chat.count("aside b, aside a, aside img[onerror]").await, 0);
    };
    let open_and_leave = async || {
        assert_plain("aside [data-item]").await;
        chat.click("aside [data-item*=Loud]", "").await;
        assert_plain(DETAIL).await;
        chat.click(".detail-page button", "Back to").await;
    };

    chat.press("ctrl+5").await;
    chat.wait_for_text("[aria-label=Sources]", "<b>Gone").await;
    for place in [
        "#tab-films",
        "#tab-podcasts",
        "#tab-images",
        "#tab-files",
        "#section-folders",
        "#tab-music",
        "#section-artists",
    ] {
        chat.click(place, "").await;
        chat.wait_for(&format!("{place}:is([aria-selected=true], [aria-pressed=true])")).await;
        open_and_leave().await;
    }
    chat.click("#section-songs", "").await;
    assert_plain("[aria-label=Songs]").await;
    chat.click("#tab-news", "").await;
    chat.wait_for_text("aside", "What is happening?").await;
    chat.fill(SEARCH, MARKUP).await;
    chat.press("Return").await;
    open_and_leave().await;

    assert_eq!(chat.run("return window.ran", Value::Null).await, Value::Null);
    assert_eq!((rig.node.writes().len(), rig.desk.browsed().len(), app.window_count().await), (0, 0, 1));
}

async fn choose(chat: &Window<'_>, menu: &str, item: &str) {
    chat.click("aside [aria-haspopup]", menu).await;
    chat.click("[role=menu] button", item).await;
}

/// Those that can be seen, in their order.
async fn wait_for_items(chat: &Window<'_>, titles: &[&str]) {
    let script =
        "const shown = [...document.querySelectorAll('aside [data-item]')].filter((item) => item.innerText);
        return `${shown.map((item) => item.dataset.item)}` === `${args}`";
    chat.wait_until(script, json!(titles)).await;
}

async fn wait_for_focus_on(chat: &Window<'_>, title: &str) {
    chat.wait_until(
        "return document.activeElement.closest('[data-item]')?.dataset.item === args",
        json!(title),
    )
    .await;
}

async fn song_of(chat: &Window<'_>, title: &str) -> Value {
    let query = json!({ "node": null, "text": title, "offset": 0, "limit": 1 });
    let id = &everyday(chat, json!({ "type": "music_tracks", "query": query })).await["items"][0]["id"];
    json!({ "media": { "from": "track", "id": id }, "kind": "song", "title": title, "file_name": "song.mp3" })
}

/// Once every picture has come or been given up.
async fn picture(chat: &Window<'_>, name: &str) {
    chat.wait_until("return !document.querySelector('aside [data-art=awaited]')", Value::Null).await;
    chat.screenshot(name).await;
}
