//! Pictures as small JPEGs, kept in the data folder under a cap.

use std::{
    fs,
    io::{self, Cursor},
    path::{Path, PathBuf},
};

use image::{
    DynamicImage, ImageDecoder, ImageReader, Limits, codecs::jpeg::JpegEncoder, imageops::FilterType,
};

use crate::digest::Digest;

const SIDE: u32 = 400;
/// All that is left of a blurred picture, so no sharpening brings it back.
const BLURRED_SIDE: u32 = 12;
const QUALITY: u8 = 85;
const LARGEST_DECODED_BYTES: u64 = 256 << 20;
/// In each of 256 folders, so that making room never lists the whole cache.
const MOST_PER_FOLDER: usize = 100;

/// The place of one thumbnail, made or not.
pub struct Thumbnail(PathBuf);

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Focus {
    Sharp,
    Blurred,
}

impl Thumbnail {
    /// `key` differs whenever the picture does.
    pub fn of(home: &Path, key: &str) -> Self {
        Self::numbered(home, Digest::EMPTY.text(key))
    }

    pub(crate) fn numbered(home: &Path, digest: Digest) -> Self {
        let name = format!("{:016x}", digest.finish());
        Self(home.join("covers").join(&name[..2]).join(format!("{name}.jpg")))
    }

    pub fn is_made(&self) -> bool {
        self.0.exists()
    }

    /// `None` if it turned out to have no picture.
    pub fn file(self) -> io::Result<Option<PathBuf>> {
        Ok((fs::metadata(&self.0)?.len() > 0).then_some(self.0))
    }

    pub fn remove(self) -> io::Result<()> {
        if self.is_made() { fs::remove_file(self.0) } else { Ok(()) }
    }

    /// An empty file remembers that there is none.
    pub fn keep(&self, jpeg: Option<&[u8]>) -> io::Result<()> {
        let folder = self.0.parent().expect("a thumbnail is in a folder");
        fs::create_dir_all(folder)?;
        let mut kept: Vec<_> = fs::read_dir(folder)?.flatten().collect();
        kept.sort_by_cached_key(|file| {
            std::cmp::Reverse(file.metadata().and_then(|file| file.modified()).ok())
        });
        for oldest in kept.iter().skip(MOST_PER_FOLDER - 1) {
            // Another process may be making room too.
            let _ = fs::remove_file(oldest.path());
        }
        let mut unfinished = tempfile::NamedTempFile::new_in(folder)?;
        io::Write::write_all(&mut unfinished, jpeg.unwrap_or_default())?;
        unfinished.persist(&self.0).map(drop).map_err(|failure| failure.error)
    }

    /// Always encoded anew, so that a window never decodes a stranger's bytes.
    pub fn encode(picture: &[u8], focus: Focus) -> Option<Vec<u8>> {
        let mut limits = Limits::default();
        limits.max_alloc = Some(LARGEST_DECODED_BYTES);
        let mut reader = ImageReader::new(Cursor::new(picture)).with_guessed_format().ok()?;
        reader.limits(limits);
        let mut decoder =
            reader.into_decoder().ok().filter(|it| it.total_bytes() <= LARGEST_DECODED_BYTES)?;
        let orientation = decoder.orientation();
        let mut image = DynamicImage::from_decoder(decoder).ok()?;
        let side = image.width().max(image.height());
        if focus == Focus::Blurred {
            let side = side.min(SIDE);
            image = image.thumbnail(BLURRED_SIDE, BLURRED_SIDE).resize(side, side, FilterType::Gaussian);
        } else if side > SIDE {
            image = image.thumbnail(SIDE, SIDE);
        }
        if let Ok(orientation) = orientation {
            image.apply_orientation(orientation);
        }
        let mut jpeg = Vec::new();
        JpegEncoder::new_with_quality(&mut jpeg, QUALITY).encode_image(&image.into_rgb8()).ok()?;
        Some(jpeg)
    }
}
