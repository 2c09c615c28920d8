use std::{fs, io::Cursor};

use image::{ImageFormat, RgbImage};
use skerry_testkit::Audio;

use crate::rig::Rig;

fn png(width: u32, height: u32) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    RgbImage::new(width, height).write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

fn cover_size(rig: &Rig, title: &str) -> Option<(u32, u32)> {
    let path = rig.catalog().cover(rig.track(title).album_id, &rig.folder()).unwrap();
    path.map(|path| image::image_dimensions(path).unwrap())
}

#[test]
fn a_cover_comes_from_the_tags_or_the_folder() {
    let rig = Rig::with(&[("Set/CD1/1.mp3", "title=Set"), ("Bare/1.mp3", "title=Bare")]);
    rig.write("Set/cover.jpg", "not a picture");
    rig.write("Set/Folder.PNG", png(800, 20));
    for name in ["a/a.mp3", "b/b.flac"] {
        rig.write(name, Audio::tagged(&format!("title={name}")).with_picture(&png(30, 20)).named(name));
    }
    rig.scan();
    assert!(!rig.home.join("covers").exists());
    let sizes = ["Set", "a/a.mp3", "b/b.flac", "Bare"].map(|title| cover_size(&rig, title));
    assert_eq!(sizes, [Some((400, 10)), Some((30, 20)), Some((30, 20)), None]);
}

#[test]
fn a_thumbnail_follows_a_new_cover_and_outlasts_its_drive() {
    let rig = Rig::with(&[("Sea/1.mp3", "title=Tide")]);
    assert_eq!(cover_size(&rig, "Tide"), None);
    rig.write("Sea/front.png", png(8, 8));
    rig.scan();
    assert_eq!(cover_size(&rig, "Tide"), Some((8, 8)));
    fs::remove_dir_all(&rig.music).unwrap();
    rig.scan();
    assert_eq!(cover_size(&rig, "Tide"), Some((8, 8)));
}
