//! Script in the chat window reaches no address.

use std::net::{Ipv4Addr, TcpListener};

use serde_json::{Value, json};

use crate::harness::{Rig, Window, until};

const WAYS_OUT: &str = include_str!("scripts/ways-out.js");

/// Returns the listener that this attempt, and no other, aims at.
async fn attempt(window: &Window<'_>, way: &str) -> TcpListener {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    listener.set_nonblocking(true).unwrap();
    let url = format!("http://{}/?note=1", listener.local_addr().unwrap());
    window.run(WAYS_OUT, json!({ "way": way, "url": url })).await;
    window.press("F8").await;
    listener
}

#[tokio::test]
async fn no_way_out_of_an_unsealed_window_works_in_the_chat_window() {
    let rig = Rig::granting(&["system"]).await;
    let app = rig.launch().await;
    let chat = app.chat().await;
    let ways: Vec<String> = serde_json::from_value(chat.run(WAYS_OUT, Value::Null).await).unwrap();
    // From its first use on, the media port accepts the connections that it gets as the proxy.
    chat.invoke("everyday", json!({ "request": { "type": "media_addresses", "wanted": [] } })).await.unwrap();

    let mut listeners = Vec::new();
    for way in &ways {
        listeners.push((way, attempt(&chat, way).await));
        chat.wait_until("return window.tried === args", json!(way)).await;
    }

    // The control. While it runs, the attempts above have more than the time that they need.
    for way in &ways {
        let unsealed = rig.launch_unsealed_window().await;
        let listener = attempt(&unsealed.window("localhost", "Empty").await, way).await;
        until(&format!("{way:?} to get out of an unsealed window"), async || listener.accept().ok()).await;
    }

    listeners.retain(|(_, listener)| listener.accept().is_ok());
    assert_eq!(listeners.iter().map(|(way, _)| way.as_str()).collect::<Vec<_>>(), [""; 0]);
    assert_eq!(app.window_count().await, 1);
    assert_eq!(rig.desk.browsed(), [""; 0]);
    assert_eq!(
        chat.run("return window.tried", Value::Null).await,
        json!(ways.last()),
        "the page was replaced"
    );
}

/// The system's player goes by a file's content, whatever type it is served as.
#[tokio::test]
async fn a_playlist_that_poses_as_a_film_leads_nowhere() {
    let (rig, listener) =
        (Rig::granting(&["media"]).await, TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap());
    listener.set_nonblocking(true).unwrap();
    let segment = format!("http://{}/1.ts", listener.local_addr().unwrap());
    let playlist = format!("#EXTM3U\n#EXT-X-TARGETDURATION:9\n#EXTINF:9,\n{segment}\n#EXT-X-ENDLIST\n");
    rig.node.put_file("Photos/film.mp4", playlist);
    let app = rig.launch().await;
    let chat = app.chat().await;
    let wanted =
        json!({ "use": "play", "media": { "from": "file", "node": "attic", "path": "Photos/film.mp4" } });
    let request = json!({ "request": { "type": "media_addresses", "wanted": [wanted] } });
    let address = chat.invoke("everyday", request).await.unwrap();

    let load = "window.film = Object.assign(document.createElement('video'), { src: args, preload: 'auto' })";
    chat.run(load, address[0]["url"].clone()).await;
    chat.wait_until("return !!window.film.error", Value::Null).await;

    assert!(rig.node.count("/app/filebrowser/api/raw/Photos/film.mp4") > 1, "the player never read it");
    assert!(listener.accept().is_err());
}

/// These do not lead to a port that a test could listen on, so they must be absent altogether.
#[tokio::test]
async fn name_prefetching_and_peer_connections_are_switched_off() {
    let offered = "return {
        prefetch: document.createElement('link').relList.supports('dns-prefetch'),
        media: 'mediaDevices' in navigator,
        peers: 'RTCPeerConnection' in window,
        transport: 'WebTransport' in window,
    }";
    let rig = Rig::granting(&[]).await;
    let (app, unsealed) = (rig.launch().await, rig.launch_unsealed_window().await);

    let control = unsealed.window("localhost", "Empty").await.run(offered, Value::Null).await;
    assert_eq!((&control["prefetch"], &control["media"]), (&json!(true), &json!(true)));
    assert_eq!(
        app.chat().await.run(offered, Value::Null).await,
        json!({ "prefetch": false, "media": false, "peers": false, "transport": false })
    );
}
