//! Subtitle files beside a film.

use skerry_protocol::*;
use skerry_testkit::SimItem;

use crate::rig::{NODE, Rig};

const SRT: &str =
    "1\n00:00:01,000 --> 00:00:02,500\n<i>Où est</i>\nle sel ?\n\n2\n00:01:03,000 --> 00:01:04,000\nLà.\n";
const VTT: &str = "WEBVTT\n\nNOTE a draft\n\n00:01.000 --> 00:02.500 line:90%\n<v Ines>Où est\nle sel ?\n\n01:03.000 --> 01:04.000\nLà.\n";
const ASS: &str = "[Script Info]\nScriptType: v4.00+\n\n[Events]\n\
    Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text\n\
    Dialogue: 0,0:01:03.00,0:01:04.00,Default,,0,0,0,,Là.\n\
    Dialogue: 0,0:00:01.00,0:00:02.50,Default,,0,0,0,,{\\i1}Où est{\\i0}\\Nle sel ?\n";

fn expected() -> Vec<Cue> {
    let cue = |start_ms, end_ms, text: &str| Cue { start_ms, end_ms, text: text.into() };
    vec![cue(1000, 2500, "Où est\nle sel ?"), cue(63_000, 64_000, "Là.")]
}

async fn beside_a_film(rig: &Rig, files: &[(&str, Vec<u8>)]) -> Reply<Vec<Subtitles>> {
    rig.node.put_file("Films/Salt Road.mp4", "film");
    for (name, bytes) in files {
        rig.node.put_file(&format!("Films/{name}"), bytes);
    }
    rig.chat.subtitles(MediaRef::File { node: NODE.into(), path: "Films/Salt Road.mp4".into() }).await
}

#[tokio::test]
async fn every_format_and_way_of_saving_gives_the_same_cues() {
    let files = [
        ("Salt Road.srt", SRT.into()),
        ("Salt Road.web.vtt", VTT.into()),
        ("Salt Road.styled.ass", ASS.into()),
        ("Salt Road.misnamed.srt", VTT.into()),
        ("SALT ROAD.windows.SRT", format!("\u{feff}{}", SRT.replace('\n', "\r\n")).into()),
        ("Salt Road.mac.srt", SRT.replace('\n', "\r").into()),
        ("Salt Road.wide.srt", format!("\u{feff}{SRT}").encode_utf16().flat_map(u16::to_le_bytes).collect()),
        (
            "Salt Road.padded.srt",
            format!("\n\n{}", SRT.replace("\n\n", "\n\n\n").replace('\n', " \n")).into(),
        ),
        ("Salt Road.stops.srt", SRT.replace(',', ".").trim_end().into()),
        ("Salt Road 2.srt", SRT.into()),
        ("Salt Road.nfo", SRT.into()),
    ];
    let found = beside_a_film(&Rig::granting(&[Category::Media]).await, &files).await.unwrap();
    let labels: Vec<_> = found.iter().map(|file| file.label.as_str()).collect();
    assert_eq!(labels, ["mac", "misnamed", "padded", "SRT", "stops", "styled", "web", "wide", "windows"]);
    for file in found {
        assert_eq!((file.cues, file.problem), (expected(), None), "{}", file.label);
    }
}

#[tokio::test]
async fn a_bad_file_says_why_and_costs_only_itself() {
    let files = [
        ("Salt Road.a.srt", SRT.chars().map(|latin| latin as u8).collect()),
        ("Salt Road.b.srt", "no times here".into()),
        ("Salt Road.c.srt", SRT.repeat(30_000).into()),
        ("Salt Road.d.srt", SRT.into()),
    ];
    let rig = Rig::granting(&[Category::Media]).await;
    let found = beside_a_film(&rig, &files).await.unwrap();
    for (file, why) in found.iter().zip(["Save it as UTF-8", "no subtitles with times", "2 MiB"]) {
        assert!(file.problem.as_ref().unwrap().contains(why), "{file:?}");
    }
    assert_eq!(found[3].cues, expected());

    rig.set(&[Category::Media], Access::Closed).await;
    assert_eq!(beside_a_film(&rig, &[]).await.unwrap_err().code, ErrorCode::Closed);
}

#[tokio::test]
async fn a_peers_film_has_that_peers_subtitles() {
    let rig = Rig::desktop(&[Category::Media]).await;
    rig.node.peer_shares(0, SimItem::new("Night.Ferry.2021.mkv", "film"));
    rig.node.peer_shares(0, SimItem::new("Night.Ferry.2021.fr.srt", SRT));
    rig.node.peer_shares(1, SimItem::new("Night.Ferry.2021.de.srt", SRT));
    let film = crate::player::played(&rig, "play Night Ferry").await.remove(0);
    assert_eq!(film.kind, MediaKind::Film);
    let found = rig.chat.subtitles(film.media).await.unwrap();
    assert_eq!(found, [Subtitles { label: "fr".into(), cues: expected(), problem: None }]);
}
