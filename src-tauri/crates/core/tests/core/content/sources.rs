use std::fs;

use skerry_core::Effect;
use skerry_protocol::{MediaKind::*, *};
use skerry_testkit::{Audio, BOATHOUSE, SimApp, SimItem};
use tempfile::TempDir;

use super::{fresh, kept, of_kind, open_this_computer, source, titles};
use crate::rig::{NODE, Rig};

async fn add_folder(rig: &Rig, files: &[(&str, &[u8])]) -> (TempDir, Folder) {
    let scratch = TempDir::new().unwrap();
    for (path, content) in files {
        let path = scratch.path().join("Home").join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
    open_this_computer(rig).await;
    let folder = rig.settings.add_folder(scratch.path().join("Home").to_str().unwrap().into()).await.unwrap();
    (scratch, folder)
}

#[tokio::test]
async fn films_of_every_source_are_searched_sorted_filtered_and_paged() {
    let rig = Rig::granting(&[Category::Media]).await;
    let _folder = add_folder(&rig, &[("Été (2019).mp4", b"local"), (".cache/Hidden.mp4", b"hidden")]).await;
    rig.node.put_file("Films/Salt.Road.2024.1080p.mkv", "the longest");
    rig.node.peer_shares(BOATHOUSE, SimItem::new("Kelp.2025.mkv", "k").described("Below the fjord"));
    rig.node.put_indeehub_film("Driftwood", 2020, "A plank.", "", b"");

    let page = fresh(&rig, of_kind(Film)).await;
    assert_eq!(titles(&page), ["Driftwood", "Été", "Kelp", "Salt Road"]);
    let file = |node: &str, path: &str| Some(MediaRef::File { node: node.into(), path: path.into() });
    assert_eq!(page.items[0].media, None);
    assert_eq!(page.items[1].media, file("This computer", "Home/Été (2019).mp4"));
    assert_eq!(page.items[3].media, file(NODE, "Films/Salt.Road.2024.1080p.mkv"));

    rig.node.forget_requests();
    let films = || of_kind(Film);
    let cases = [
        (ContentQuery { sort: ContentSort::Year, ..films() }, &["Kelp", "Salt Road", "Driftwood", "Été"][..]),
        (ContentQuery { sort: ContentSort::Size, ..films() }, &["Salt Road", "Été", "Kelp", "Driftwood"]),
        (ContentQuery { text: "ETE 2019".into(), ..films() }, &["Été"]),
        (ContentQuery { text: "fjord".into(), ..films() }, &["Kelp"]),
        (ContentQuery { text: "boathouse".into(), ..films() }, &["Kelp"]),
        (ContentQuery { origin: Some(ContentOrigin::Indeehub), ..films() }, &["Driftwood"]),
        (ContentQuery { source: Some(source(&page, "Boathouse").id.clone()), ..films() }, &["Kelp"]),
        (ContentQuery { node: Some("This computer".into()), ..films() }, &["Été"]),
        (ContentQuery { offset: 1, limit: 2, ..films() }, &["Été", "Kelp"]),
    ];
    for (query, expected) in cases {
        assert_eq!(titles(&kept(&rig, query.clone()).await), expected, "{query:?}");
    }
    rig.chat.refresh_content(None, false).await.unwrap();
    assert_eq!(rig.node.targets(), [""; 0]);
}

#[tokio::test]
async fn sorting_by_name_goes_by_the_file_and_not_by_the_title_read_from_it() {
    let rig = Rig::granting(&[Category::Media]).await;
    rig.node.peer_shares(BOATHOUSE, SimItem::new("02 - Anchor.mp3", "a"));
    rig.node.peer_shares(BOATHOUSE, SimItem::new("01 - Buoy.mp3", "b"));

    assert_eq!(titles(&fresh(&rig, of_kind(Song)).await), ["Anchor", "Buoy"]);
    let by_name = ContentQuery { sort: ContentSort::Name, ..of_kind(Song) };
    assert_eq!(titles(&kept(&rig, by_name).await), ["Buoy", "Anchor"]);
}

#[tokio::test]
async fn the_owners_priced_file_is_listed_once_and_never_locked() {
    let rig = Rig::granting(&[Category::Media]).await;
    rig.node.put_file("Films/Thaw.mkv", "thaw");
    rig.node.share(SimItem::new("Films/Thaw.mkv", "thaw").priced(900));
    rig.node.share(SimItem::new("Only shared.mkv", "only").priced(5));
    let page = fresh(&rig, of_kind(Film)).await;
    let prices: Vec<_> = page.items.iter().map(|item| item.price).collect();
    assert_eq!(prices, [Price::Selling { sats: 5 }, Price::Selling { sats: 900 }]);
    assert!(page.items.iter().all(|item| item.playable().is_some()));
}

#[tokio::test]
async fn a_podcast_is_audio_with_that_genre_or_in_such_a_folder() {
    let rig = Rig::granting(&[Category::Media]).await;
    let audio = |tags| Audio::tagged(tags).mp3();
    let (filed, song) = (audio("title=Filed"), audio("title=My podcast song"));
    let _folder = add_folder(&rig, &[("Podcasts/a.mp3", &filed), ("b.mp3", &song)]).await;
    rig.node.put_file("Music/Talk/a.mp3", audio("title=Tagged|album=Talk|genre=Podcast"));
    rig.node.put_file("Podcasts/Show/Outside music.m4a", "audio");
    rig.node.peer_shares(BOATHOUSE, SimItem::new("podcasts/Shared.opus", "audio"));
    rig.settings.scan_music(None, false).await.unwrap();
    assert_eq!(titles(&fresh(&rig, of_kind(Podcast)).await), ["Filed", "Outside music", "Shared", "Tagged"]);
}

#[tokio::test]
async fn an_unplugged_folder_keeps_its_films_and_a_removed_one_does_not() {
    let rig = Rig::granting(&[]).await;
    let (scratch, folder) = add_folder(&rig, &[("Kelp.mkv", b"kelp")]).await;
    fresh(&rig, of_kind(Film)).await;
    drop(scratch);
    let page = fresh(&rig, of_kind(Film)).await;
    assert_eq!((titles(&page), page.sources[0].state), (vec!["Kelp"], SourceState::Unreachable));
    rig.settings.remove_folder(folder.name).await.unwrap();
    assert_eq!(kept(&rig, of_kind(Film)).await.total, 0);
}

#[tokio::test]
async fn an_older_node_and_a_stopped_file_browser_cost_only_their_own_items() {
    let rig = Rig::granting(&[Category::Media]).await;
    rig.node.share(SimItem::new("Thaw.mkv", "thaw"));
    ["content.owned-list", "content.indeehub-projects"]
        .into_iter()
        .for_each(|method| rig.node.remove_method(method));
    rig.node.edit_app("filebrowser", SimApp::stop);
    let page = fresh(&rig, of_kind(Film)).await;
    let failing: Vec<_> =
        page.sources.iter().filter(|source| source.problem.is_some()).map(|source| &source.name).collect();
    assert_eq!(titles(&page), ["Thaw"]);
    assert_eq!(failing, [NODE]);
}

#[tokio::test]
async fn closed_media_is_neither_listed_nor_shown() {
    let rig = Rig::granting(&[Category::Media]).await;
    rig.node.share(SimItem::new("Thaw.mkv", "thaw"));
    assert_eq!(fresh(&rig, of_kind(Film)).await.total, 1);
    rig.set(&[Category::Media], Access::Closed).await;
    rig.node.forget_requests();
    assert_eq!(rig.chat.content(of_kind(Film)).await.unwrap_err().code, ErrorCode::Closed);
    assert_eq!(rig.chat.open_indeehub(NODE.into()).await.unwrap_err().code, ErrorCode::Closed);
    open_this_computer(&rig).await;
    assert_eq!(fresh(&rig, of_kind(Film)).await.total, 0);
    assert_eq!(rig.node.targets(), [""; 0]);
}

#[tokio::test]
async fn indeehub_opens_on_the_nodes_own_host() {
    let rig = Rig::desktop(&[Category::Media]).await;
    let mut effects = rig.core.effects();
    rig.chat.open_indeehub(NODE.into()).await.unwrap();
    let page = format!("{}/app/indeedhub/", rig.node.url());
    assert_eq!(effects.try_recv().unwrap(), Effect::OpenLink(page.parse().unwrap()));
}

#[tokio::test]
async fn an_image_is_found_by_the_year_of_its_file() {
    let rig = Rig::granting(&[]).await;
    let (_scratch, folder) = add_folder(&rig, &[("old.jpg", b"old"), ("new.jpg", b"new")]).await;
    let summer_of_2001 = std::time::UNIX_EPOCH + std::time::Duration::from_secs(995_000_000);
    fs::File::open(format!("{}/old.jpg", folder.path)).unwrap().set_modified(summer_of_2001).unwrap();
    assert_eq!(titles(&fresh(&rig, ContentQuery { text: "2001".into(), ..of_kind(Image) }).await), ["old"]);
}
