use std::fs;

use skerry_protocol::*;
use skerry_testkit::{Audio, Fault, SimItem, planted};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};

use crate::rig::{NODE, Rig, body, get, recording};

async fn all_tracks(rig: &Rig) -> Vec<Track> {
    rig.settings.scan_music(None, false).await.unwrap();
    let query = serde_json::from_str(r#"{ "text": "", "offset": 0, "limit": 100 }"#).unwrap();
    rig.chat.music_tracks(query, None).await.unwrap().items
}

#[tokio::test]
async fn every_source_serves_the_whole_and_each_kind_of_range() {
    let (rig, film) = (Rig::start().await, recording(300_000));
    let folder = rig.scratch.path().join("Films");
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("here.mp4"), &film).unwrap();
    rig.settings.add_folder(folder.to_str().unwrap().into()).await.unwrap();
    rig.settings
        .set_access(Some("this-computer".into()), vec![Category::Media], Access::Local)
        .await
        .unwrap();
    rig.node.share(SimItem::new("own.mp4", &film).priced(900));
    let sources = [
        rig.listed("here.mp4").await.media.unwrap(),
        rig.node_file("Photos/a b#c?.mp4", &film),
        rig.listed("own.mp4").await.media.unwrap(),
        rig.peers_file("theirs.mp4", &film, None).await,
    ];

    for media in sources {
        let url = rig.play(&media).await.unwrap();
        assert!(rig.played(&media).await == film, "{media:?}");
        for (asked, part) in [
            ("bytes=5-9", 5..10),
            ("bytes=299000-", 299_000..300_000),
            ("bytes=-7", 299_993..300_000),
            ("bytes=299999-999999", 299_999..300_000),
        ] {
            let reply = get(&url, &[("range", asked)]).await;
            let place = format!("bytes {}-{}/300000", part.start, part.end - 1);
            assert_eq!(
                (reply.status().as_u16(), &reply.headers()["content-range"]),
                (206, &place.parse().unwrap())
            );
            assert_eq!(reply.headers()["content-type"], "video/mp4");
            assert!(body(reply).await == film[part], "{media:?} {asked}");
        }
        let beyond = get(&url, &[("range", "bytes=300000-")]).await;
        assert_eq!(beyond.status(), 416);
        assert_eq!(beyond.headers()["content-range"], "bytes */300000");
        assert_eq!(get(&url, &[("range", "pages=1")]).await.status(), 200);
    }
    assert_eq!(rig.node.writes(), []);
}

#[tokio::test]
async fn indexed_tracks_play_from_a_folder_the_node_and_its_purchases() {
    let rig = Rig::start().await;
    let song = |title: &str| Audio::tagged(&format!("title={title}|artist=Ines Varga|album={title}")).flac();
    let folder = rig.scratch.path().join("Songs");
    fs::create_dir_all(folder.join("2019")).unwrap();
    fs::write(folder.join("2019/one.flac"), song("Here")).unwrap();
    rig.settings.add_folder(folder.to_str().unwrap().into()).await.unwrap();
    rig.settings
        .set_access(Some("this-computer".into()), vec![Category::Media], Access::Local)
        .await
        .unwrap();
    rig.node.put_file("Music/two.flac", song("There"));
    rig.node.put_purchase("same.flac", song("Bought"));
    rig.node.put_purchase("same.flac", song("Bought too"));

    let tracks = all_tracks(&rig).await;
    for title in ["Here", "There", "Bought", "Bought too"] {
        let id = tracks.iter().find(|track| track.title == title).unwrap().id;
        assert!(rig.played(&MediaRef::Track { id }).await == song(title), "{title}");
    }
}

#[tokio::test]
async fn an_address_tells_nothing_and_answers_only_under_its_own_host() {
    let rig = Rig::start().await;
    let media = rig.peers_file("tide.flac", b"the song", None).await;
    let url = rig.play(&media).await.unwrap();
    let (origin, handle) = url.rsplit_once('/').unwrap();
    let host = origin.strip_prefix("http://").unwrap();

    assert!(host.starts_with("127.0.0.1:") && u128::from_str_radix(handle, 16).is_ok() && handle.len() == 32);
    assert_eq!(rig.play(&media).await.unwrap(), url);
    let reply = get(&url, &[]).await;
    let headers = format!("{:?}", reply.headers());
    assert!(
        headers.contains("nosniff") && !headers.contains("cookie") && !headers.contains(planted::PEER_ONION)
    );
    assert_eq!(get(&format!("{origin}/{}", "0".repeat(32)), &[]).await.status(), 404);
    assert_eq!(get(&url, &[("host", "rebound.example")]).await.status(), 403);

    // As the webviews' proxy, it is asked for other servers by their whole address.
    rig.node.forget_requests();
    let other = rig.node.address();
    for (line, named, status) in [
        (format!("GET {url}"), host.to_owned(), "200"),
        (format!("GET http://{other}/{handle}"), other.to_string(), "403"),
        (format!("GET http://{other}/{handle}"), host.to_owned(), "403"),
        (format!("CONNECT {other}"), other.to_string(), "403"),
        (format!("POST /{handle}"), host.to_owned(), "403"),
    ] {
        let (mut stream, mut said) = (TcpStream::connect(host).await.unwrap(), [0; 12]);
        stream.write_all(format!("{line} HTTP/1.1\r\nHost: {named}\r\n\r\n").as_bytes()).await.unwrap();
        stream.read_exact(&mut said).await.unwrap();
        assert_eq!(String::from_utf8_lossy(&said), format!("HTTP/1.1 {status}"), "{line}");
    }
    assert_eq!(rig.node.requests().len(), 1, "only the first reached the node");
}

#[tokio::test]
async fn pages_and_drawings_get_no_address_and_media_alone_reveals_no_other_file() {
    let rig = Rig::start().await;
    let disguised = rig.node_file("Photos/page.png", b"<script>alert(1)</script>");
    let (page, missing) = (rig.node_file("Photos/page.html", b"<p>"), "Photos/pag.png".to_owned());

    assert_eq!(get(&rig.play(&disguised).await.unwrap(), &[]).await.headers()["content-type"], "image/png");
    assert_eq!(rig.play(&page).await.unwrap_err().code, ErrorCode::Closed);
    assert_eq!(rig.chat.save_media(page.clone()).await.unwrap_err().code, ErrorCode::Closed);
    let wanted = MediaUse::Play { media: MediaRef::File { node: NODE.into(), path: missing } };
    let problem = rig.chat.check_media(wanted).await.unwrap_err();
    assert!(problem.code == ErrorCode::NotFound && !problem.message.contains("page"), "{problem}");

    rig.set(Category::Files, Access::Local).await;
    for media in [page, rig.peers_file("logo.svg", b"<svg/>", None).await] {
        assert_eq!(rig.play(&media).await.unwrap_err().code, ErrorCode::Invalid);
    }
    let outside = MediaRef::File { node: NODE.into(), path: "Photos/../../x.png".into() };
    assert_eq!(get(&rig.play(&outside).await.unwrap(), &[]).await.status(), 404);
}

#[tokio::test]
async fn closing_media_cuts_a_running_stream_and_opening_it_again_revives_no_address() {
    let rig = Rig::start().await;
    let media = rig.node_file("Photos/long.mp4", &recording(4_000_000));
    let url = rig.play(&media).await.unwrap();
    rig.node.limit_speed(10_000.0);
    let mut running = get(&url, &[]).await;
    running.chunk().await.unwrap();

    rig.set(Category::Media, Access::Closed).await;

    assert!(running.bytes().await.is_err());
    assert_eq!(rig.play(&media).await.unwrap_err().code, ErrorCode::Closed);
    rig.set(Category::Media, Access::Local).await;
    assert_eq!(get(&url, &[]).await.status(), 404);
    assert_eq!(get(&rig.play(&media).await.unwrap(), &[]).await.status(), 200);
}

#[tokio::test]
async fn a_broken_link_is_mended_unseen_and_a_dead_node_is_named() {
    let (rig, film) = (Rig::start().await, recording(500_000));
    let media = rig.peers_file("film.webm", &film, None).await;
    rig.node.break_download_after(100_000);
    rig.node.break_download_after(70_000);
    rig.node.expire_sessions();

    assert!(rig.played(&media).await == film);
    let ranges: Vec<_> =
        rig.node.requests().into_iter().filter_map(|mut sent| sent.headers.remove("range")).collect();
    assert!(ranges.ends_with(&["bytes=100000-499999".into(), "bytes=170000-499999".into()]), "{ranges:?}");

    let (url, wanted) = (rig.play(&media).await.unwrap(), MediaUse::Play { media });
    rig.node.fail_everything(Fault::Dashboard);
    assert_eq!(get(&url, &[]).await.status(), 502);
    rig.node.go_down();
    assert_eq!(rig.chat.check_media(wanted).await.unwrap_err().code, ErrorCode::Offline);
}

#[tokio::test]
async fn an_address_follows_its_node_to_a_new_one() {
    let rig = Rig::start().await;
    let url = rig.play(&rig.node_file("Photos/film.mp4", b"film")).await.unwrap();
    body(get(&url, &[]).await).await;
    let by_name = format!("localhost:{}", rig.node.address().port());

    rig.settings.set_addresses(NODE.into(), vec![format!("http://{by_name}")], None, true).await.unwrap();

    assert_eq!(body(get(&url, &[]).await).await, b"film");
    assert_eq!(rig.node.requests().last().unwrap().headers["host"], by_name);
}

#[tokio::test]
async fn a_priced_song_gives_only_its_start() {
    let (rig, song) = (Rig::start().await, recording(900_000));
    let media = rig.peers_file("tide.mp3", &song, Some(500)).await;

    let preview = rig.address(MediaUse::Preview { media: media.clone() }).await.unwrap();

    assert!(body(get(&preview, &[]).await).await == song[..512 << 10]);
    assert!(body(get(&preview, &[("range", "bytes=8-11")]).await).await == song[8..12]);
    assert_eq!(rig.node.count("content.preview-peer"), 1);
    let refusal = rig.chat.check_media(MediaUse::Play { media }).await.unwrap_err();
    assert_eq!(refusal.message, "This has a price. Buy it first.");
}
