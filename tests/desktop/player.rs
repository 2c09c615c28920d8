//! Real audio and video, through the bar and the lightbox.

use serde_json::{Value, json};
use skerry_testkit::{Audio, NORTH_PIER, SimItem, run};

use crate::harness::{Rig, Window, until};

const BAR: &str = "[aria-label=Player]";
const TITLE: &str = "[aria-label=Player] strong";
const BAR_BUTTON: &str = "[aria-label=Player] button";
const LIGHTBOX: &str = "dialog[aria-label=Lightbox]";
const MARKUP: &str = "<img src=x> **Restart lnd**";

async fn stocked() -> Rig {
    let rig = Rig::granting(&["media"]).await;
    rig.node.stock_library();
    rig
}

/// Waits until an element is seen to play on from `from` seconds or later. Returns its volume.
async fn plays_from(window: &Window<'_>, tag: &str, from: f64) -> f64 {
    let advances =
        "const media = [...document.querySelectorAll(args[0])].find((one) => !one.paused && !one.seeking);
        const before = media?.currentTime;
        await new Promise((done) => setTimeout(done, 200));
        return before >= args[1] && media.currentTime > before && media.volume";
    window.wait_until(advances, json!([tag, from])).await.as_f64().unwrap()
}

async fn falls_silent(window: &Window<'_>) {
    window
        .wait_until("return [...document.querySelectorAll('audio')].every((one) => one.paused)", Value::Null)
        .await;
}

/// Clicks the middle of the seek bar, and checks that play goes on from there. Returns that time.
async fn seek_to_the_middle(window: &Window<'_>, within: &str, tag: &str) -> f64 {
    let slider = format!("{within} [aria-label=Position]");
    let middle =
        window.wait_until("return find(args, '').max / 2 || null", json!(slider)).await.as_f64().unwrap();
    window.click(&slider, "").await;
    jumps_to(window, tag, middle).await;
    middle
}

/// Checks that play goes on from about `seconds` or later, and did not get there by playing.
async fn jumps_to(window: &Window<'_>, tag: &str, seconds: f64) {
    plays_from(window, tag, seconds - 1.0).await;
    let last_stretch =
        "const { played } = [...document.querySelectorAll(args)].find((one) => one.played.length);
        return played.start(played.length - 1)";
    let from = window.run(last_stretch, json!(tag)).await.as_f64().unwrap();
    assert!(from > seconds - 1.0, "it played on from {from}, not {seconds}");
}

/// As the desktop's now-playing display and media keys do.
async fn mpris(rig: &Rig, call: &[&str]) -> String {
    let send = |to: &str, path: &str, call: &[&str]| {
        run(rig.desk.command("dbus-send").args(["--print-reply", &format!("--dest={to}"), path]).args(call))
    };
    let player = until("a player on the session bus", async || {
        let names = send("org.freedesktop.DBus", "/", &["org.freedesktop.DBus.ListNames"]);
        names.split('"').find(|name| name.starts_with("org.mpris.MediaPlayer2.")).map(str::to_owned)
    });
    send(&player.await, "/org/mpris/MediaPlayer2", call)
}

#[tokio::test]
async fn an_album_plays_in_the_bar_obeys_every_control_and_outlasts_a_restart() {
    let rig = stocked().await;
    rig.desk.skerry(&["music", "scan"]);
    let app = rig.launch().await;
    let chat = app.chat().await;

    chat.say("play Slack Water").await;
    chat.wait_for_text(TITLE, "Ebb").await;
    plays_from(&chat, "audio", 0.0).await;
    seek_to_the_middle(&chat, BAR, "audio").await;
    let next_is_loaded = "return [...document.querySelectorAll('audio')].some((one) => one.paused && one.readyState >= one.HAVE_CURRENT_DATA)";
    chat.wait_until(next_is_loaded, Value::Null).await;
    assert_eq!(chat.count(LIGHTBOX).await, 0);

    chat.say("pause").await;
    falls_silent(&chat).await;
    chat.say("next").await;
    chat.wait_for_text(TITLE, "Mooring Line").await;
    chat.click("#tab-films", "").await;
    plays_from(&chat, "audio", 0.0).await;

    let metadata =
        ["org.freedesktop.DBus.Properties.Get", "string:org.mpris.MediaPlayer2.Player", "string:Metadata"];
    until("the title on the bus", async || {
        mpris(&rig, &metadata).await.contains("Mooring Line").then_some(())
    })
    .await;
    mpris(&rig, &["org.mpris.MediaPlayer2.Player.Next"]).await;
    chat.wait_for_text(TITLE, "Grey Seal").await;
    let middle = seek_to_the_middle(&chat, BAR, "audio").await;

    chat.click(BAR_BUTTON, "Queue").await;
    chat.wait_for_text("dialog [aria-current=true]", "Grey Seal").await;
    chat.screenshot("player-queue").await;
    chat.click("dialog [aria-current=true] button", "Move up").await;
    chat.wait_for_text("dialog [data-index='1'] [aria-current=true]", "Grey Seal").await;
    chat.click("dialog [data-index='0'] button", "Remove").await;
    chat.click("dialog button", "Save as playlist").await;
    chat.fill("input[aria-label='New playlist']", "Tides").await;
    chat.screenshot("player-playlist").await;
    chat.press("Return").await;
    chat.wait_for_text(".toast", "Added 4 items").await;
    let saved = rig.desk.skerry(&["playlist", "show", "Tides"]);
    assert!(saved.lines().nth(1).unwrap().contains("Grey Seal"), "{saved}");
    chat.click(BAR_BUTTON, "Repeat: off").await;
    chat.press("XF86AudioPlay").await;
    falls_silent(&chat).await;
    app.end_with("TERM").await;

    let app = rig.launch().await;
    let chat = app.chat().await;
    chat.wait_for_text(TITLE, "Grey Seal").await;
    assert_eq!(chat.count("audio[src]").await, 0);
    chat.wait_for_text(BAR_BUTTON, "Repeat: all").await;
    chat.click("[aria-label=Player] button[aria-label=Play]", "").await;
    jumps_to(&chat, "audio", middle).await;

    rig.desk.skerry(&["revoke", "media"]);
    chat.wait_until("return !find(args, '')", json!(BAR)).await;
    falls_silent(&chat).await;
}

#[tokio::test]
async fn a_peers_podcast_resumes_and_the_bar_tells_a_bad_format_from_a_node_that_is_away() {
    let rig = stocked().await;
    let short = Audio::tagged("title=Short|album=Odds|tracknumber=1").mp3();
    let loud = format!("title={MARKUP}|album=Odds|tracknumber=2|replaygain_track_gain=-20 dB");
    rig.node.put_file("Music/Odds/1.mp3", short);
    rig.node.put_file("Music/Odds/2.mp3", Audio::tagged(&loud).lasting(120).mp3());
    rig.node.peer_shares(
        NORTH_PIER,
        SimItem::new("Music/Wax cylinder.wma", "no decoder knows this. ".repeat(999)),
    );
    rig.desk.skerry(&["music", "scan"]);
    let app = rig.launch().await;
    let chat = app.chat().await;

    chat.say("play Weather for the week").await;
    plays_from(&chat, "audio", 0.0).await;
    let middle = seek_to_the_middle(&chat, BAR, "audio").await;

    chat.say("play Odds").await;
    assert_eq!(chat.wait_for_text(TITLE, "Restart lnd").await, MARKUP);
    assert!((plays_from(&chat, "audio", 0.0).await - 0.1).abs() < 0.01);

    chat.say("play Weather for the week").await;
    chat.wait_for_text(TITLE, "Weather").await;
    jumps_to(&chat, "audio", middle).await;

    chat.say("play Wax cylinder").await;
    let alert = chat.wait_for_text("[aria-label=Player] [role=alert]", "cannot play this WMA file").await;
    assert!(alert.contains("Save the file"), "{alert}");
    chat.screenshot("player-unsupported").await;

    chat.say("play Slack Water").await;
    plays_from(&chat, "audio", 0.0).await;
    chat.click(BAR_BUTTON, "Queue").await;
    rig.node.go_down();
    chat.click("dialog button", "Flood").await;
    chat.press("Escape").await;
    chat.wait_for_text("[aria-label=Player] [role=alert]", "Try again").await;
    rig.node.come_up();
    chat.click(BAR_BUTTON, "Try again").await;
    plays_from(&chat, "audio", 0.0).await;
    assert_eq!((chat.count(LIGHTBOX).await, rig.node.writes()), (0, vec![]));
}

#[tokio::test]
async fn films_of_the_node_and_a_peer_play_and_seek_in_the_lightbox_and_images_step() {
    let rig = stocked().await;
    let app = rig.launch().await;
    let chat = app.chat().await;
    chat.say("play Rehearsal").await;
    plays_from(&chat, "audio", 0.0).await;

    chat.say("play Salt Road").await;
    chat.wait_for_text(".cue", "The road ends where the salt begins.").await;
    chat.press("space").await;
    chat.wait_until("return find('video', '').paused", Value::Null).await;
    falls_silent(&chat).await;
    chat.screenshot("lightbox-film").await;
    chat.press("space").await;
    seek_to_the_middle(&chat, LIGHTBOX, "video").await;
    chat.press("Escape").await;

    chat.say("play Kelp").await;
    plays_from(&chat, "video", 0.0).await;
    seek_to_the_middle(&chat, LIGHTBOX, "video").await;
    assert_eq!(chat.run("return find('video', '').videoWidth", Value::Null).await, 320);
    chat.press("Escape").await;

    chat.say("show my images").await;
    chat.click("aside [data-item='Last ferry'] .main", "").await;
    let another_is_drawn = "const image = find('dialog img', ''); return image?.naturalWidth > 0 && image.alt !== args && image.alt";
    assert_eq!(chat.wait_until(another_is_drawn, Value::Null).await, "Last ferry");
    chat.press("Right").await;
    let second = chat.wait_until(another_is_drawn, json!("Last ferry")).await;
    chat.press("Left").await;
    assert_eq!(chat.wait_until(another_is_drawn, second).await, "Last ferry");
    chat.screenshot("lightbox-image").await;

    rig.desk.skerry(&["revoke", "media"]);
    chat.wait_until("return !find(args, '')", json!(LIGHTBOX)).await;
}
