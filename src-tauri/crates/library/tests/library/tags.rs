use skerry_protocol::ReplayGain;
use skerry_testkit::Audio;

use crate::rig::Rig;

const PLAIN: &str = "title=Tide|artist=A|album=Sea";

/// A second of silence, with these chunks after it.
fn wav(chunks: &[(&[u8; 4], &[u8])]) -> Vec<u8> {
    let format = [&[1, 0, 1, 0][..], &8000u32.to_le_bytes(), &8000u32.to_le_bytes(), &[1, 0, 8, 0]].concat();
    let mut body = [b"WAVE".to_vec(), chunk(b"fmt ", &format), chunk(b"data", &[128; 8000])].concat();
    body.extend(chunks.iter().flat_map(|(id, content)| chunk(id, content)));
    chunk(b"RIFF", &body)
}

fn chunk(id: &[u8; 4], content: &[u8]) -> Vec<u8> {
    [id, &(content.len() as u32).to_le_bytes(), content, &[0][..content.len() % 2]].concat()
}

fn scanned(name: &str, bytes: Vec<u8>) -> Rig {
    let rig = Rig::with(&[]);
    rig.write(name, &bytes);
    rig.scan();
    assert_eq!(std::fs::read(rig.music.join(name)).unwrap(), bytes);
    rig
}

#[test]
fn every_field_is_read() {
    let tags = "title=Tide|artist=The Waves|album=Sea|albumartist=Ocean|discnumber=2/3|tracknumber=4|date=1999-05-01|\
        genre=Folk; Jazz|compilation=1|artistsort=Waves, The|MUSICBRAINZ_ALBUMID=a-1|\
        REPLAYGAIN_TRACK_GAIN=-6.50 dB|replaygain_album_peak=0,98";
    for name in ["a.mp3", "a.FLAC"] {
        let track = scanned(name, Audio::tagged(tags).lasting(3).named(name)).track("Tide");
        assert_eq!((track.album.as_str(), track.album_artist.as_deref()), ("Sea", Some("Ocean")));
        assert_eq!((track.disc, track.track, track.year), (Some(2), Some(4), Some(1999)));
        assert_eq!(track.artists, ["The Waves"]);
        assert_eq!(track.genres, ["Folk", "Jazz"]);
        assert_eq!(track.duration_secs.map(f64::round), Some(3.0));
        assert!(track.compilation);
        assert_eq!(track.sort.artist.as_deref(), Some("Waves, The"));
        assert_eq!(track.musicbrainz.release.as_deref(), Some("a-1"));
        assert_eq!(
            track.replay_gain,
            ReplayGain { track_gain: Some(-6.5), album_peak: Some(0.98), ..Default::default() }
        );
    }
}

#[test]
fn a_bad_frame_costs_nothing_else() {
    let frames: [(&str, &[u8]); 6] = [
        ("TDRC", b"\0not a date"),
        ("TRCK", b"\0A-side"),
        ("COMM", b"\x01eng\x41"),
        ("TPE2", b"\x09"),
        ("APIC", b"\x07"),
        ("TCON", b"\x01\x00\xd8"),
    ];
    for (id, content) in frames {
        let audio = Audio::tagged(PLAIN).with_frame(id, content);
        assert_eq!(scanned("a.mp3", audio.mp3()).albums(), ["A / Sea: Tide"], "{id}");
        assert_eq!(scanned("a.wav", wav(&[(b"id3 ", &audio.id3())])).albums(), ["A / Sea: Tide"], "{id}");
    }
}

#[test]
fn sloppy_frames_are_still_understood() {
    let audio = Audio::tagged("artist=A")
        .with_frame("TIT2", b"\x01T\0i\0d\0e\0")
        .with_frame("TALB", b"\x03Caf\xe9")
        .with_frame("TDRC", b"\x0020010203")
        .with_frame("TCON", b"\0(17)");
    let track = scanned("a.mp3", audio.mp3()).track("Tide");
    assert_eq!(
        (track.album.as_str(), track.year, track.genres),
        ("Café", Some(2001), vec!["Rock".to_owned()])
    );
}

#[test]
fn latin_1_in_a_wav_or_an_ape_tag_is_read() {
    let info = [b"INFO".to_vec(), chunk(b"INAM", b"Tide\0"), chunk(b"IART", b"Ren\xe9\0")].concat();
    assert_eq!(scanned("a.wav", wav(&[(b"LIST", &info)])).track("Tide").artists, ["René"]);

    let items = b"\x04\0\0\0\0\0\0\0Title\0Tide\x04\0\0\0\0\0\0\0Artist\0Ren\xe9";
    let footer = [2000, items.len() as u32 + 32, 2, 0, 0, 0].map(u32::to_le_bytes).concat();
    let mp3 = [&Audio::tagged("").mp3()[..], items, b"APETAGEX", &footer].concat();
    assert_eq!(scanned("a.mp3", mp3).track("Tide").artists, ["René"]);
}

#[test]
fn a_file_is_read_as_what_it_is_whatever_its_extension() {
    assert_eq!(scanned("a.mp3", Audio::tagged(PLAIN).flac()).albums(), ["A / Sea: Tide"]);
}
