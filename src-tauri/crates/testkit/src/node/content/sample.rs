//! A made-up library, for work on the grids and for their screenshots.

use super::{BOATHOUSE, NAMELESS_PEER, NORTH_PIER, PeerAnswer, SimItem, landscape};
use crate::{Audio, SimNode};

/// Made by `ffmpeg -f lavfi -i gradients=s=320x180:r=10:d=12:seed=7:speed=0.02 -pix_fmt yuv420p
/// -b:v 12k -g 20 -c:v libvpx clip.webm`.
const CLIP: &[u8] = include_bytes!("clip.webm");

const OWN_FILMS: [&str; 5] = [
    "Salt.Road.2024.1080p",
    "The.Long.Thaw.2021.2160p.BluRay",
    "Northern Crossing (2019)",
    "Lanterns.at.Dusk.2023.720p",
    "A.Quiet.Harbour.2018.1080p.x264",
];
/// Each with its synopsis and price.
const PEERS_FILMS: [(usize, &str, &str, Option<u64>); 4] = [
    (
        BOATHOUSE,
        "Winter.Ferry.2022.1080p",
        "The last boat of the season carries one passenger too many.",
        Some(2_100),
    ),
    (BOATHOUSE, "Kelp.2025.1080p", "A year below the surface of a northern fjord.", None),
    (NORTH_PIER, "The Signal Keeper (2020)", "A lighthouse gets an answer.", Some(500)),
    (NORTH_PIER, "Eight.Knots.2017.720p", "Two rivals share one old sailing boat.", None),
];
const INDEEHUB_FILMS: [(&str, u32, &str); 2] = [
    ("Driftwood", 2025, "A boatbuilder traces a plank back to the ship that lost it."),
    ("Midnight Sun", 2024, "Seventy days without a night, told by those who cannot sleep."),
];
/// The artist, the album, its year and its songs.
const ALBUMS: [(&str, &str, u32, &str); 6] = [
    ("The Breakwaters", "Slack Water", 2022, "Ebb|Mooring Line|Grey Seal|Slack Water|Flood"),
    ("The Breakwaters", "Spring Tide", 2025, "First Light|Causeway|Over the Bar"),
    ("Tern Quartet", "Blue Hour", 2019, "Blue Hour|Night Ferry|Moment's Calm|Lazy Gull"),
    ("Polar Static", "Aurora Tapes", 2023, "Solar Wind|Green Curtain|Long Wave"),
    ("Fog Choir", "Soundings", 2020, "Five Fathoms|Bell Buoy|Landfall"),
    ("Granite & Moss", "Outer Islands", 2024, "Skerries|Cairn|Heather Fire"),
];
const EPISODES: [(&str, &str); 4] = [
    ("Off the Grid", "Running a node on solar"),
    ("Off the Grid", "Mesh radio for beginners"),
    ("Harbour Stories", "The night of the great storm"),
    ("Harbour Stories", "A pilot's last crossing"),
];
const PHOTOS: [&str; 6] =
    ["First light", "Outer skerries", "Ridge walk", "Moonrise", "Fog lifting", "Last ferry"];

impl SimNode {
    /// Some of each kind have no picture, and one peer is unreachable.
    pub fn stock_library(&self) {
        self.stock_films();
        self.stock_audio();
        ["0412", "0413"]
            .iter()
            .for_each(|blank| self.remove_file(&format!("Photos/Harbour/IMG_{blank}.jpg")));
        for name in PHOTOS {
            self.put_file(&format!("Photos/Islands/{name}.png"), landscape(name, 400, 280));
        }
        let photo = |name: &str| SimItem::new(&format!("Photos/{name}.png"), landscape(name, 400, 280));
        self.peer_shares(BOATHOUSE, photo("Aurora over the sound").priced(150));
        self.peer_shares(NORTH_PIER, photo("Morning calm"));
        self.share(SimItem::new("Documents/Node runner's checklist.md", "# Checklist\n").priced(1_000));
        self.peer_shares(BOATHOUSE, SimItem::new("Documents/Tide tables.csv", "day,high,low\n"));
        let guide = SimItem::new("Documents/Coastal pilot.txt", "Keep the cairn to port.\n".repeat(9_000));
        self.peer_shares(
            NORTH_PIER,
            guide.described("Anchorages and passages of the outer islands.").priced(800),
        );
        self.set_peer_answer(NAMELESS_PEER, PeerAnswer::Unreachable);
    }

    fn stock_films(&self) {
        let poster = |name: &str| landscape(name, 260, 390);
        for (index, name) in OWN_FILMS.into_iter().enumerate() {
            self.put_file(&format!("Films/{name}.webm"), CLIP);
            if index % 3 != 2 {
                self.put_file(&format!("Films/{name}.png"), poster(name));
            }
        }
        let subtitles = "1\n00:00:01,000 --> 00:00:06,000\nThe road ends where the salt begins.\n";
        self.put_file(&format!("Films/{}.srt", OWN_FILMS[0]), subtitles);
        self.share(SimItem::new(&format!("Films/{}.webm", OWN_FILMS[1]), CLIP).priced(5_000));
        for (index, (peer, name, synopsis, price_sats)) in PEERS_FILMS.into_iter().enumerate() {
            let film = SimItem::new(&format!("Films/{name}.webm"), CLIP).described(synopsis);
            self.peer_shares(peer, SimItem { price_sats, ..film });
            if index < 3 {
                self.peer_shares(peer, SimItem::new(&format!("Films/{name}.png"), poster(name)));
            }
        }
        for (index, (title, year, synopsis)) in INDEEHUB_FILMS.into_iter().enumerate() {
            self.put_indeehub_film(title, year, synopsis, &format!("/posters/{index}.png"), &poster(title));
        }
    }

    fn stock_audio(&self) {
        let silence =
            |tags: &str, title: &str| Audio::tagged(tags).lasting(40 + 7 * title.len() as u64).mp3();
        for (index, (artist, album, year, songs)) in ALBUMS.into_iter().enumerate() {
            for (title, number) in songs.split('|').zip(1..) {
                let tags =
                    format!("title={title}|artist={artist}|album={album}|date={year}|tracknumber={number}");
                self.put_file(
                    &format!("Music/{artist}/{album}/{number:02} {title}.mp3"),
                    silence(&tags, title),
                );
            }
            if index != 4 {
                self.put_file(&format!("Music/{artist}/{album}/cover.png"), landscape(album, 300, 300));
            }
        }
        for (show, title) in EPISODES {
            let tags = format!("title={title}|album={show}|genre=Podcast");
            self.put_file(&format!("Music/Podcasts/{show}/{title}.mp3"), silence(&tags, title));
        }
        self.put_file("Music/Podcasts/Off the Grid/cover.png", landscape("Off the Grid", 300, 300));
        let audio = |path: &str| SimItem::new(path, silence("", "ten letters"));
        self.peer_shares(BOATHOUSE, audio("Music/Tern Quartet - Live at the Boathouse.mp3").priced(300));
        self.peer_shares(NORTH_PIER, audio("Music/Fog Choir - Rehearsal.mp3"));
        self.peer_shares(NORTH_PIER, audio("Podcasts/Pier Radio/Weather for the week.mp3"));
    }
}
