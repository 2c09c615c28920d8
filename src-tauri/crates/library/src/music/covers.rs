//! An album's cover as a small JPEG, made when it is first asked for and then kept.

use std::{
    fs,
    io::{self, Cursor, Read},
    path::{Path, PathBuf},
};

use image::{ImageReader, Limits, codecs::jpeg::JpegEncoder};
use skerry_protocol::AlbumId;

use super::{Catalog, formats::cover_rank, tags};
use crate::{
    database::json_column,
    digest::Digest,
    error::{LibraryError, Result},
    folders::{Reader, Source},
};

const SIDE: u32 = 400;
const QUALITY: u8 = 85;
const LARGEST_PICTURE_BYTES: u64 = 64 << 20;
const LARGEST_DECODED_BYTES: u64 = 256 << 20;
const FILES_TRIED: u32 = 3;
/// In each of 256 folders, so that making room never lists the whole cache.
const MOST_PER_FOLDER: usize = 100;

/// A path below the root, and its size.
type Candidate = (String, u64);

impl Catalog<'_> {
    /// `source` is that of the album's root. It is not touched if the thumbnail is already made.
    pub fn cover(&self, album: AlbumId, source: &dyn Source) -> Result<Option<PathBuf>> {
        let (digest, mut pictures, shelf_albums): (i64, Vec<Candidate>, u32) = self.db.query_row(
            "SELECT digest, pictures, (SELECT count(*) FROM albums WHERE shelf = shelves.id)
             FROM shelves WHERE id = (SELECT shelf FROM albums WHERE id = ?)",
            [album.0],
            |row| Ok((row.get(0)?, json_column(row, 1)?, row.get(2)?)),
        )?;
        let name = format!("{:016x}", Digest::EMPTY.number(album.0).number(digest).finish());
        let path = self.home.join("covers").join(&name[..2]).join(format!("{name}.jpg"));
        if !path.exists() {
            pictures.sort_by_key(|(path, _)| (cover_rank(path), path.len()));
            let mut select =
                self.db.prepare("SELECT path, size FROM files WHERE album = ? ORDER BY position LIMIT ?")?;
            let files = select.query_map([album.0, FILES_TRIED.into()], |row| row.try_into())?;
            let files = files.collect::<rusqlite::Result<Vec<Candidate>>>()?;
            // A folder's picture is the cheaper read, but where albums share a folder it is not each one's.
            let candidates = if shelf_albums == 1 { [pictures, files] } else { [files, pictures] }.concat();
            let thumbnail = first_thumbnail(source, &candidates).map_err(LibraryError::CoverAway)?;
            // An empty file remembers that there is none.
            keep(&path, &thumbnail.unwrap_or_default())?;
        }
        Ok((fs::metadata(&path)?.len() > 0).then_some(path))
    }
}

fn first_thumbnail(source: &dyn Source, candidates: &[Candidate]) -> io::Result<Option<Vec<u8>>> {
    for (path, size) in candidates {
        if *size == 0 {
            return Err(io::Error::other("only an index lists its files"));
        }
        let file = source.open(path)?;
        let picture = if cover_rank(path).is_none() {
            tags::picture(&*file, *size, path)?
        } else if *size <= LARGEST_PICTURE_BYTES {
            let mut bytes = vec![0; *size as usize];
            Reader::new(&*file, *size).read_exact(&mut bytes)?;
            Some(bytes)
        } else {
            None
        };
        if let Some(thumbnail) = picture.as_deref().and_then(thumbnail) {
            return Ok(Some(thumbnail));
        }
    }
    Ok(None)
}

/// Always encoded anew, so that a window never decodes a stranger's bytes.
fn thumbnail(picture: &[u8]) -> Option<Vec<u8>> {
    let mut limits = Limits::default();
    limits.max_alloc = Some(LARGEST_DECODED_BYTES);
    let mut reader = ImageReader::new(Cursor::new(picture)).with_guessed_format().ok()?;
    reader.limits(limits);
    let mut image = reader.decode().ok()?;
    if image.width().max(image.height()) > SIDE {
        image = image.thumbnail(SIDE, SIDE);
    }
    let mut jpeg = Vec::new();
    JpegEncoder::new_with_quality(&mut jpeg, QUALITY).encode_image(&image.into_rgb8()).ok()?;
    Some(jpeg)
}

fn keep(path: &Path, thumbnail: &[u8]) -> io::Result<()> {
    let folder = path.parent().expect("a thumbnail is in a folder");
    fs::create_dir_all(folder)?;
    let mut kept: Vec<_> = fs::read_dir(folder)?.flatten().collect();
    kept.sort_by_cached_key(|file| std::cmp::Reverse(file.metadata().and_then(|file| file.modified()).ok()));
    for oldest in kept.iter().skip(MOST_PER_FOLDER - 1) {
        // Another process may be making room too.
        let _ = fs::remove_file(oldest.path());
    }
    let mut unfinished = tempfile::NamedTempFile::new_in(folder)?;
    io::Write::write_all(&mut unfinished, thumbnail)?;
    unfinished.persist(path).map(drop).map_err(|failure| failure.error)
}
