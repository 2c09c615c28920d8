use std::fs;

use skerry_protocol::{MediaKind::*, *};
use skerry_testkit::{BOATHOUSE, FileHost, SimItem, TINY_PNG, landscape};

use super::{fresh, of_kind, titles};
use crate::rig::Rig;

async fn thumbnail(rig: &Rig, item: &ContentItem) -> Reply<Vec<u8>> {
    let file = rig.core.artwork_file(item.artwork.as_ref().expect("it has artwork")).await?;
    Ok(fs::read(file).unwrap())
}

/// The greatest step in brightness between two pixels, one above the other.
fn sharpest_edge(jpeg: &[u8]) -> u8 {
    let grey = image::load_from_memory(jpeg).unwrap().into_luma8();
    let below = grey.iter().skip(grey.width() as usize);
    grey.iter().zip(below).map(|(above, below)| above.abs_diff(*below)).max().unwrap()
}

#[tokio::test]
async fn a_poster_is_shrunk_encoded_anew_and_kept_but_only_for_open_media() {
    let rig = Rig::granting(&[Category::Media]).await;
    let poster = [&landscape("Kelp", 20, 800)[..], b"<script>"].concat();
    rig.node.peer_shares(BOATHOUSE, SimItem::new("Kelp.mkv", "kelp"));
    rig.node.peer_shares(BOATHOUSE, SimItem::new("Kelp.png", poster));
    let film = fresh(&rig, of_kind(Film)).await.items.remove(0);
    assert!(!titles(&fresh(&rig, of_kind(Image)).await).contains(&"Kelp"));

    let jpeg = thumbnail(&rig, &film).await.unwrap();
    let picture = image::load_from_memory_with_format(&jpeg, image::ImageFormat::Jpeg).unwrap();
    assert_eq!((picture.width(), picture.height()), (10, 400));
    assert!(!String::from_utf8_lossy(&jpeg).contains("<script>"));

    rig.node.go_down();
    assert_eq!(thumbnail(&rig, &film).await.unwrap(), jpeg);
    rig.set(&[Category::Media], Access::Closed).await;
    assert_eq!(thumbnail(&rig, &film).await.unwrap_err().code, ErrorCode::Closed);
}

#[tokio::test]
async fn a_priced_image_is_blurred_unless_it_is_the_owners() {
    let rig = Rig::granting(&[Category::Media]).await;
    let photo = |name| SimItem::new(name, landscape("Aurora", 96, 96)).priced(150);
    rig.node.share(photo("Aurora, mine.png"));
    rig.node.peer_shares(BOATHOUSE, photo("Aurora, theirs.png"));
    let page = fresh(&rig, ContentQuery { text: "aurora".into(), ..of_kind(Image) }).await;
    let mine = sharpest_edge(&thumbnail(&rig, &page.items[0]).await.unwrap());
    let theirs = sharpest_edge(&thumbnail(&rig, &page.items[1]).await.unwrap());
    assert!(theirs < mine / 3, "{theirs} against {mine}");
}

#[tokio::test]
async fn what_is_no_picture_or_too_large_has_no_thumbnail_until_it_is_replaced() {
    let rig = Rig::granting(&[Category::Media]).await;
    let odd = || ContentQuery { text: "odd".into(), ..of_kind(Image) };
    let mut huge = TINY_PNG.to_vec();
    huge.resize((32 << 20) + 1, 0);
    for content in [&b"<svg onload=alert(1)>"[..], &TINY_PNG[..40], &huge] {
        rig.node.put_file("Photos/odd.png", content);
        let image = fresh(&rig, odd()).await.items.remove(0);
        assert_eq!(thumbnail(&rig, &image).await.unwrap_err().code, ErrorCode::NotFound);
    }
    rig.node.put_file("Photos/odd.png", TINY_PNG);
    assert!(thumbnail(&rig, &fresh(&rig, odd()).await.items[0]).await.unwrap().starts_with(b"\xff\xd8"));
}

#[tokio::test]
async fn an_indeehub_poster_comes_only_from_below_that_app() {
    let (rig, elsewhere) = (Rig::granting(&[Category::Media]).await, FileHost::start());
    let outside = elsewhere.put("a.png", TINY_PNG);
    let posters = [
        "/posters/a.png",
        &outside,
        outside.trim_start_matches("http:"),
        "../../health",
        "%2e%2e/health",
        "",
    ];
    for (number, poster) in posters.into_iter().enumerate() {
        rig.node.put_indeehub_film(&format!("Film {number}"), 2024, "", poster, TINY_PNG);
    }
    let page = fresh(&rig, of_kind(Film)).await;
    let with_artwork: Vec<_> = page.items.iter().map(|film| film.artwork.is_some()).collect();
    assert_eq!(with_artwork, [true, false, false, false, false, false]);
    assert!(thumbnail(&rig, &page.items[0]).await.unwrap().starts_with(b"\xff\xd8"));
}
