use skerry_protocol::{MusicOrder, MusicQuery};

use crate::rig::{Rig, query};

fn rig() -> Rig {
    Rig::with(&[
        ("1/1.mp3", "title=Jóga|artist=Björk|album=Homogenic|genre=Electronic"),
        ("2/1.mp3", "title=Группа крови|artist=Кино|album=Ёлка"),
        ("3/1.flac", "title=夜に駆けるメロディ|artist=ＹＯＡＳＯＢＩ|album=Book"),
        ("4/1.flac", "title=月亮代表我的心|artist=鄧麗君|album=Best"),
        ("5/1.mp3", "title=Don’t Go Back|artist=AC/DC|album=Back in Black|tracknumber=1"),
        ("5/2.mp3", "title=Hells Bells|artist=AC/DC|genre=Rock & Roll|album=Back in Black|tracknumber=2"),
        ("5/3.mp3", "title=Back|artist=AC/DC|album=Back in Black|tracknumber=3"),
        ("6/1.mp3", "title=Straße 100%|artist=!!!|album=Myth"),
    ])
}

#[test]
fn search_is_blind_to_case_accents_and_script() {
    let rig = rig();
    let cases = [
        ("JOGA", "Jóga"),
        ("bjo\u{308}rk - jo", "Jóga"),
        ("electro", "Jóga"),
        ("КРОВ", "Группа крови"),
        ("елка", "Группа крови"),
        ("駆", "夜に駆けるメロディ"),
        ("めろ yoasobi", "夜に駆けるメロディ"),
        ("代表", "月亮代表我的心"),
        ("我", "月亮代表我的心"),
        ("don't acdc", "Don’t Go Back"),
        ("ac/dc ell", "Hells Bells"),
        ("rock and roll", "Hells Bells"),
        ("strasse", "Straße 100%"),
        ("!!!", "Straße 100%"),
        ("back", "Back, Don’t Go Back, Hells Bells"),
        ("%", ""),
        ("\" OR 1", ""),
        ("joga bells", ""),
    ];
    for (text, expected) in cases {
        let found = rig.catalog().tracks(&query(text), None).unwrap().items;
        assert_eq!(
            found.into_iter().map(|track| track.title).collect::<Vec<_>>().join(", "),
            expected,
            "{text}"
        );
    }
}

#[test]
fn albums_and_artists_are_searched_and_lead_to_each_other() {
    let rig = rig();
    let catalog = rig.catalog();
    let artists = catalog.artists(&query("acd")).unwrap().items;
    assert_eq!((artists.len(), artists[0].albums, artists[0].tracks), (1, 1, 3));
    let albums = catalog.albums(&query(""), Some(artists[0].id)).unwrap();
    assert_eq!(albums, catalog.albums(&query("black"), None).unwrap());
    assert_eq!(albums.total, 1);
    assert_eq!(catalog.albums(&query("electronic"), None).unwrap().items[0].title, "Homogenic");
}

#[test]
fn pages_add_up_to_the_whole() {
    let rig = rig();
    // Enough that picking out one page leaves the others unsorted.
    for number in 0..60 {
        rig.put(&format!("{}/b{number}.mp3", number % 7), &format!("title=b{}", number * 37 % 50));
    }
    rig.scan();
    let orders = [None, Some(MusicOrder::Title), Some(MusicOrder::Year), Some(MusicOrder::Added)];
    for (text, order) in ["", "b"].into_iter().flat_map(|text| orders.map(|order| (text, order))) {
        let catalog = rig.catalog();
        let page = |offset, limit| {
            catalog.tracks(&MusicQuery { offset, limit, order, ..query(text) }, None).unwrap()
        };
        let (whole, pages) = (page(0, u32::MAX), [0, 25, 50, 75, u32::MAX].map(|offset| page(offset, 25)));
        assert!(pages.iter().all(|page| page.total == whole.total) && whole.total > 60);
        assert_eq!(pages.map(|page| page.items).concat(), whole.items, "{text:?} {order:?}");
    }
}

#[test]
fn tracks_and_albums_come_in_the_order_asked_for_with_or_without_a_search() {
    let rig = Rig::with(&[
        ("1/1.mp3", "title=Tide two|artist=Ash|album=Zenith|date=1990|tracknumber=1"),
        ("1/2.mp3", "title=Ébb|artist=Ash|album=Zenith|date=1990|tracknumber=2"),
        ("2/1.mp3", "title=Tide|artist=Birch|album=Autumn"),
        ("3/1.mp3", "title=A tide|artist=Cedar|album=Moor|date=2020"),
    ]);
    let listed = |text, order| {
        let (catalog, query) = (rig.catalog(), MusicQuery { order, ..query(text) });
        let tracks = catalog.tracks(&query, None).unwrap().items.into_iter().map(|track| track.title);
        let albums = catalog.albums(&query, None).unwrap().items.into_iter().map(|album| album.title);
        tracks.chain(albums).collect::<Vec<_>>().join(", ")
    };

    assert_eq!(listed("", None), "Tide two, Ébb, Tide, A tide, Zenith, Autumn, Moor");
    assert_eq!(listed("", Some(MusicOrder::Title)), "A tide, Ébb, Tide, Tide two, Autumn, Moor, Zenith");
    assert_eq!(listed("", Some(MusicOrder::Year)), "A tide, Tide two, Ébb, Tide, Moor, Zenith, Autumn");
    assert_eq!(listed("tide", None), "Tide, Tide two, A tide");
    assert_eq!(listed("tide", Some(MusicOrder::Title)), "A tide, Tide, Tide two");
    assert_eq!(listed("tide", Some(MusicOrder::Year)), "A tide, Tide two, Tide");
}

#[test]
fn a_root_that_is_not_named_shows_nothing() {
    let rig = rig();
    let (track, blind) = (rig.track("Jóga"), rig.library.catalog(&[]).unwrap());
    assert_eq!(blind.tracks(&query("joga"), None).unwrap().total, 0);
    assert_eq!(blind.tracks(&query(""), Some(track.album_id)).unwrap().total, 0);
    assert_eq!(blind.artists(&query("")).unwrap().total, 0);
    assert_eq!(blind.track(track.id).unwrap(), None);
}
