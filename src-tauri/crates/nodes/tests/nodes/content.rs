use proptest::{prelude::*, sample::select, test_runner::RngSeed};
use skerry_nodes::{BareFile, ListedItem, ListedItems, MOST_LISTED, kind_of};
use skerry_protocol::MediaKind::{self, *};
use skerry_scrub::Scrubber;

fn item(path: &str) -> ListedItem {
    ListedItem::at(&Scrubber::default(), path, "")
}

fn listed(paths: impl IntoIterator<Item = impl Into<String>>) -> ListedItems {
    let file = |path: String| BareFile { path, size_bytes: None, modified: None };
    ListedItems::of_files(&Scrubber::default(), paths.into_iter().map(Into::into).map(file).collect(), None)
}

#[test]
fn a_films_name_gives_its_title_and_year() {
    let fixtures = [
        ("Salt.Road.2024.1080p.mkv", "Salt Road", Some(2024)),
        ("Films/Salt_Road_2024.mp4", "Salt Road", Some(2024)),
        ("Salt Road (2024) [Extended].mkv", "Salt Road", Some(2024)),
        ("Salt Road - 2024.mkv", "Salt Road", Some(2024)),
        ("Salt.Road.2024.Extended.BluRay.x264-GRP.mkv", "Salt Road", Some(2024)),
        ("Salt.Road.WEB-DL.mkv", "Salt Road", None),
        ("Dr. Tide (1962).avi", "Dr. Tide", Some(1962)),
        ("1917.mkv", "1917", None),
        ("1917.2019.2160p.mkv", "1917", Some(2019)),
        ("Harbour.2249.2017.mkv", "Harbour 2249", Some(2017)),
        ("Harbour 2249.mkv", "Harbour 2249", None),
        ("Holiday 2024 day two.mp4", "Holiday 2024 day two", None),
        ("Skerries.2021.S01E02.720p.mkv", "Skerries S01E02", Some(2021)),
        ("潮騒.1954.mkv", "潮騒", Some(1954)),
        ("....mkv", "....mkv", None),
    ];
    for (path, title, year) in fixtures {
        let item = item(path);
        assert_eq!((item.kind, item.title.as_str(), item.year), (Film, title, year), "{path}");
    }
}

#[test]
fn a_songs_name_gives_its_title_and_artist() {
    let fixtures = [
        ("Music/03 - Fog Choir - Landfall.flac", "Landfall", Some("Fog Choir")),
        ("01 Low_tide.mp3", "Low tide", None),
        ("12. Cairn.opus", "Cairn", None),
        ("99 Gulls.mp3", "99 Gulls", None),
    ];
    for (path, title, artist) in fixtures {
        let item = item(path);
        assert_eq!((item.kind, item.title.as_str(), item.artist.as_deref()), (Song, title, artist), "{path}");
    }
}

#[test]
fn the_extension_decides_only_when_the_type_is_generic() {
    const GENERIC: &str = "application/octet-stream";
    let fixtures: [(&str, &str, MediaKind); 15] = [
        ("a.m4a", GENERIC, Song),
        ("a.AAC", GENERIC, Song),
        ("a.opus", GENERIC, Song),
        ("a.wma", GENERIC, Song),
        ("a.mkv", "", Film),
        ("a.webp", GENERIC, Image),
        ("a", "Video/MP4; codecs=avc1", Film),
        ("a.webm", "audio/webm", Song),
        ("Podcasts/Pier Radio/a.mp3", "audio/mpeg", Podcast),
        ("Music/podcasts.mp3", "audio/mpeg", Song),
        ("a.mp4", "text/html", File),
        ("a.svg", GENERIC, File),
        ("a.png", "image/svg+xml", File),
        ("main.ts", "", File),
        ("a.m3u", "", File),
    ];
    for (path, media_type, kind) in fixtures {
        assert_eq!(kind_of(path, media_type), kind, "{path} as {media_type}");
    }
}

#[test]
fn a_poster_belongs_to_its_film_and_is_no_image_of_its_own() {
    let paths =
        ["F/a.mkv", "F/A.jpg", "F/b.mkv", "F/c/c.mkv", "F/c/poster.png", "P/a.jpg", "P/b.gif", "M/cover.jpg"];
    let items = listed(paths).items;
    let pictures: Vec<_> = items
        .iter()
        .filter(|item| !item.is_artwork)
        .map(|item| (item.id.as_str(), item.picture.as_deref()))
        .collect();
    let expected = [
        ("F/a.mkv", Some("F/A.jpg")),
        ("F/b.mkv", None),
        ("F/c/c.mkv", Some("F/c/poster.png")),
        ("P/a.jpg", Some("P/a.jpg")),
        ("P/b.gif", None),
    ];
    assert_eq!(pictures, expected);
}

#[test]
fn a_listing_past_the_limit_says_so() {
    let ListedItems { items, gap } = listed(std::iter::repeat_n("a.gif", MOST_LISTED + 1));
    assert_eq!((items.len(), gap.as_deref()), (MOST_LISTED, Some("Only its first 50000 items are listed.")));
}

const PIECES: &[&str] =
    &[".", " ", "_", "-", " - ", "(", ")", "2024", "01", "1080p", "S1E2", "é", "潮", "\n", "\u{202e}", "a"];

proptest! {
    #![proptest_config(ProptestConfig { cases: 500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_name_gives_a_title_on_one_line(
        pieces in prop::collection::vec(select(PIECES), 0..8),
        extension in select(&[".mkv", ".mp3", ".jpg", ".pdf"][..]),
    ) {
        let title = item(&(pieces.concat() + extension)).title;
        prop_assert!(!title.is_empty() && !title.contains(['\n', '\u{202e}']), "{:?}", title);
    }
}
