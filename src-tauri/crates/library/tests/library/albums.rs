use crate::rig::{Rig, query};

#[track_caller]
fn check(files: &[(&str, &str)], albums: &[&str]) -> Rig {
    let rig = Rig::with(files);
    assert_eq!(rig.albums(), albums);
    rig
}

#[test]
fn many_artists_and_years_under_one_name_are_one_compilation() {
    let files = [
        ("Mix/1.mp3", "title=One|artist=A|album=Summer|tracknumber=1|date=1971"),
        ("Mix/2.mp3", "title=Two|artist=B|album=Summer|tracknumber=2|date=1985"),
        ("Mix/3.mp3", "title=Three|artist=C|album=Summer|tracknumber=3|date=2002"),
    ];
    let rig = check(&files, &["Various Artists / Summer: One, Two, Three"]);
    assert!(rig.track("Two").compilation);
    assert_eq!(rig.track("Two").year, Some(1985));
    assert_eq!(rig.artists(), ["A", "B", "C"]);
}

#[test]
fn disc_folders_in_any_format_are_one_album_in_disc_order() {
    for [first, second] in [
        ["W/CD1", "W/CD2"],
        ["W/Disc 9", "W/disc 10 - Live"],
        ["W (Disc 1)", "W [CD 2]"],
        ["W/Disc I", "W/Disc II"],
        ["W/CD1of2", "W/CD2of2"],
        ["W/Digital Media 01", "W/Digital Media 02"],
    ] {
        let (first, second) = (format!("{first}/z.flac"), format!("{second}/a.mp3"));
        let files = [
            (first.as_str(), "title=Opening|artist=A|album=Wall|tracknumber=7"),
            (second.as_str(), "title=Closing|artist=A|album=Wall (Disc 2)|tracknumber=1|discnumber=1/1"),
        ];
        let rig = check(&files, &["A / Wall: Opening, Closing"]);
        assert_eq!(rig.catalog().albums(&query(""), None).unwrap().items[0].discs, 2);
    }
}

#[test]
fn discs_that_share_a_folder_are_told_apart_by_their_files_names() {
    let files = [
        ("Mix/1-01 a.mp3", "title=One|artist=A|album=Summer|tracknumber=1"),
        ("Mix/1-02 b.mp3", "title=Two|artist=B|album=Summer|tracknumber=2"),
        ("Mix/2-01 c.mp3", "title=Three|artist=B|album=Summer|tracknumber=1"),
        ("Mix/2-02 d.mp3", "title=Four|artist=A|album=Summer|tracknumber=2"),
    ];
    check(&files, &["Various Artists / Summer: One, Two, Three, Four"]);
}

#[test]
fn a_records_sides_play_in_the_order_of_their_files() {
    let files = [
        ("LP/A1 Zenith.flac", "title=Zenith|artist=A|album=Sky|tracknumber=A1"),
        ("LP/A2 Noon.flac", "title=Noon|artist=A|album=Sky|tracknumber=A2"),
        ("LP/B1 Dusk.flac", "title=Dusk|artist=A|album=Sky|tracknumber=B1"),
    ];
    check(&files, &["A / Sky: Zenith, Noon, Dusk"]);
}

#[test]
fn duets_stay_with_the_artist_who_is_on_them_all() {
    let files = [
        ("D/1.mp3", "title=One|artist=A & B|album=Duets|tracknumber=1"),
        ("D/2.mp3", "title=Two|artist=A with C|album=Duets|tracknumber=2"),
        ("D/3.mp3", "title=Three|artist=A|album=Duets|tracknumber=3"),
    ];
    check(&files, &["A / Duets: One, Two, Three"]);
}

#[test]
fn two_artists_greatest_hits_are_two_albums_even_in_one_folder() {
    for [first, second] in [["A/Hits/1.mp3", "B/Hits/1.mp3"], ["All/a.mp3", "All/b.mp3"]] {
        let files = [
            (first, "title=One|artist=A|album=Greatest Hits|tracknumber=1"),
            (second, "title=Uno|artist=B|album=Greatest Hits|tracknumber=1"),
        ];
        check(&files, &["A / Greatest Hits: One", "B / Greatest Hits: Uno"]);
    }
}

#[test]
fn editions_in_separate_folders_are_two_albums() {
    let tags = "title=One|artist=A|album=Blue|tracknumber=1";
    check(&[("A/Blue/1.mp3", tags), ("A/Blue (Remaster)/1.flac", tags)], &["A / Blue: One"; 2]);
}

#[test]
fn copies_in_two_formats_are_one_track_with_the_lossless_source_first() {
    let tags = "title=One|artist=A|album=Blue|tracknumber=1";
    for [lossy, lossless] in
        [["B/1.MP3", "B/one.flac"], ["B/MP3/1.mp3", "B/FLAC/1.flac"], ["B [MP3 320]/1.mp3", "B/1.flac"]]
    {
        let rig = check(&[(lossy, tags), (lossless, tags)], &["A / Blue: One"]);
        let formats: Vec<_> = rig.track("One").sources.into_iter().map(|source| source.format).collect();
        assert_eq!(formats, ["flac", "mp3"]);
    }
}

#[test]
fn a_guest_does_not_split_an_album() {
    for guest in ["A feat. B", "A feat B", "A (Ft. B)", "A; B", "B; A", "A|artist=B"] {
        let second = format!("title=Two|artist={guest}|album=Blue|tracknumber=2");
        for name in ["B/2.mp3", "B/2.flac"] {
            let files = [("B/1.mp3", "title=One|artist=A|album=Blue|tracknumber=1"), (name, &second)];
            let rig = check(&files, &["A / Blue: One, Two"]);
            assert_eq!(rig.artists(), ["A", "B"], "{guest} in {name}");
        }
    }
}

#[test]
fn a_name_with_a_slash_or_an_ampersand_is_one_artist() {
    let rig = Rig::with(&[
        ("1/1.mp3", "title=1|artist=AC/DC"),
        ("2/1.flac", "title=2|artist=Simon & Garfunkel"),
        ("3/1.mp3", "title=3|artist=Little Feat & Friends"),
    ]);
    assert_eq!(rig.artists(), ["AC/DC", "Little Feat & Friends", "Simon & Garfunkel"]);
}

#[test]
fn case_spaces_and_composition_split_nothing() {
    let files = [
        ("H/a.mp3", "title=Three|artist=Björk|album=Début Album|tracknumber=3/12"),
        ("H/b.flac", "title=Ten|artist= BJO\u{308}RK |album=de\u{301}but  album |tracknumber=10/12"),
        ("H/c.flac", "title=Two|artist=Björk|album=Début Album|tracknumber=02"),
    ];
    let rig = check(&files, &["Björk / Début Album: Two, Three, Ten"]);
    assert_eq!(rig.artists(), ["Björk"]);
    assert_eq!(rig.track("Three").track, Some(3));
}

#[test]
fn a_track_that_lacks_its_album_or_album_artist_stays_with_its_neighbours() {
    let files = [
        ("A/Blue/1.mp3", "title=One|artist=A|albumartist=A|album=Blue|tracknumber=1"),
        ("A/Blue/2.mp3", "title=Two|artist=Guest|album=Blue|tracknumber=2"),
        ("A/Blue/03 Three.mp3", ""),
    ];
    check(&files, &["A / Blue: One, Two, Three"]);
}

#[test]
fn files_with_no_readable_tags_are_named_from_their_paths() {
    let rig = Rig::with(&[("Nina/1965 - Pastel/CD2/03 - Sinnerman.MP3", ""), ("Bo - Diddley.flac", "")]);
    rig.write("Nina/1965 - Pastel/CD1/01. Be My Husband.WMA", "anything");
    rig.write("Ike/...And More/1-02 Two.dsf", "anything");
    rig.scan();
    assert_eq!(
        rig.albums(),
        ["Bo / Music: Diddley", "Ike / ...And More: Two", "Nina / Pastel: Be My Husband, Sinnerman"]
    );
    let track = rig.track("Sinnerman");
    assert_eq!((track.disc, track.track), (Some(2), Some(3)));
}
