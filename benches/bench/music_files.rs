//! A synthetic music library. Albums have ten tracks of two seconds, in MP3, FLAC, M4A or Opus.
//! Every other one embeds a cover in each track, and the rest keep a cover.jpg.

use std::{env, fs, io::Cursor, path::Path};

use lofty::{
    config::WriteOptions,
    file::FileType,
    picture::{MimeType, Picture, PictureType},
    tag::{ItemKey, Tag, TagExt},
};
use rayon::prelude::*;
use skerry_testkit::{Desk, run};

use crate::random;

const TRACKS_PER_ALBUM: usize = 10;
const ALBUMS_PER_ARTIST: usize = 4;
/// Each with its share of ten albums.
const FORMATS: [(&str, usize); 4] = [("mp3", 5), ("flac", 3), ("m4a", 1), ("opus", 1)];
const GENRES: [&str; 6] = ["Rock", "Jazz", "Ambient", "Folk", "Hip-Hop", "Classical"];

/// What ffmpeg made once, and every file is a tagged copy of.
pub struct Blanks {
    cover: Vec<u8>,
    sounds: Vec<(&'static str, Vec<u8>)>,
}

impl Blanks {
    pub fn new(desk: &Desk, scratch: &Path) -> Self {
        Self::made(desk, scratch, "sine=440:d=2", "mandelbrot=s=600x600")
    }

    /// For a library of which only the number of tracks matters.
    pub fn tiny(desk: &Desk, scratch: &Path) -> Self {
        Self::made(desk, scratch, "sine=440:d=0.05:r=8000", "mandelbrot=s=48x48")
    }

    fn made(desk: &Desk, scratch: &Path, sound: &str, cover: &str) -> Self {
        let make = |source: &str, options: &[&str], name: &str| {
            let path = scratch.join(name);
            run(desk
                .command("ffmpeg")
                .args(["-v", "error", "-f", "lavfi", "-i", source])
                .args(options)
                .arg(&path));
            fs::read(path).expect("ffmpeg wrote the file")
        };
        let sounds = FORMATS
            .into_iter()
            .flat_map(|(format, share)| vec![(format, make(sound, &[], &format!("blank.{format}"))); share]);
        Self { sounds: sounds.collect(), cover: make(cover, &["-frames:v", "1", "-q:v", "3"], "cover.jpg") }
    }

    /// Adds the albums that bring a library from one number of tracks to another.
    pub fn grow(&self, library: &Path, from: usize, to: usize) {
        (from / TRACKS_PER_ALBUM..to / TRACKS_PER_ALBUM)
            .into_par_iter()
            .for_each(|album| self.album(library, album));
    }

    /// Makes a library, which becomes this computer's open music.
    pub fn scanned(&self, desk: &Desk, library: &Path, tracks: usize) {
        self.grow(library, 0, tracks);
        // Or writing them out would slow what is measured next.
        desk.command("sync").arg("-f").arg(library).status().expect("sync runs");
        desk.skerry(&["music", "scan", library.to_str().expect("the path is text")]);
        desk.skerry(&["grant", "media", "--node", "This computer"]);
    }

    fn album(&self, library: &Path, index: usize) {
        let mut random = random::numbers(index as u64);
        let (artist, album) = (artist(index / ALBUMS_PER_ARTIST), format!("{} {index}", name(&mut random)));
        let (format, sound) = random.choice(&self.sounds).expect("there are formats");
        let folder = library.join(&artist).join(&album);
        fs::create_dir_all(&folder).expect("the disk has room");

        let mut tag = Tag::new(FileType::from_ext(format).expect("lofty knows it").primary_tag_type());
        tag.insert_text(ItemKey::TrackArtist, artist.clone());
        tag.insert_text(ItemKey::AlbumArtist, artist);
        tag.insert_text(ItemKey::AlbumTitle, album);
        tag.insert_text(ItemKey::Genre, GENRES[random.usize(..GENRES.len())].to_owned());
        tag.insert_text(ItemKey::RecordingDate, random.u32(1960..2027).to_string());
        if index.is_multiple_of(2) {
            let picture = Picture::unchecked(self.cover.clone()).pic_type(PictureType::CoverFront);
            tag.push_picture(picture.mime_type(MimeType::Jpeg).build());
        } else {
            fs::write(folder.join("cover.jpg"), &self.cover).expect("the disk has room");
        }
        for number in 1..=TRACKS_PER_ALBUM {
            let (title, mut file) = (name(&mut random), Cursor::new(sound.clone()));
            tag.insert_text(ItemKey::TrackTitle, title.clone());
            tag.insert_text(ItemKey::TrackNumber, number.to_string());
            tag.save_to(&mut file, WriteOptions::default()).expect("the tag is written");
            fs::write(folder.join(format!("{number:02} {title}.{format}")), file.into_inner())
                .expect("the disk has room");
        }
    }
}

/// The size of library that must feel instant.
pub fn most_songs() -> usize {
    env::var("BENCH_SONGS").map_or(200_000, |songs| songs.parse().expect("BENCH_SONGS is a number"))
}

pub fn artist(index: usize) -> String {
    format!("{} {index}", name(&mut random::numbers(u64::MAX - index as u64)))
}

fn name(random: &mut fastrand::Rng) -> String {
    random::words(random, 2)
}
