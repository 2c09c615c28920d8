//! An album's cover as a small JPEG, made when it is first asked for and then kept.

use std::{
    io::{self, Read},
    path::PathBuf,
};

use skerry_protocol::AlbumId;

use super::{Catalog, formats::cover_rank, tags};
use crate::{
    Focus, Thumbnail,
    database::json_column,
    digest::Digest,
    error::{LibraryError, Result},
    folders::{Reader, Source},
};

const LARGEST_PICTURE_BYTES: u64 = 64 << 20;
const FILES_TRIED: u32 = 3;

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
        let kept = Thumbnail::numbered(&self.home, Digest::EMPTY.number(album.0).number(digest));
        if !kept.is_made() {
            pictures.sort_by_key(|(path, _)| (cover_rank(path), path.len()));
            let mut select =
                self.db.prepare("SELECT path, size FROM files WHERE album = ? ORDER BY position LIMIT ?")?;
            let files = select.query_map([album.0, FILES_TRIED.into()], |row| row.try_into())?;
            let files = files.collect::<rusqlite::Result<Vec<Candidate>>>()?;
            // A folder's picture is the cheaper read, but where albums share a folder it is not each one's.
            let candidates = if shelf_albums == 1 { [pictures, files] } else { [files, pictures] }.concat();
            let thumbnail = first_thumbnail(source, &candidates).map_err(LibraryError::CoverAway)?;
            kept.keep(thumbnail.as_deref())?;
        }
        Ok(kept.file()?)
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
        if let Some(thumbnail) = picture.and_then(|picture| Thumbnail::encode(&picture, Focus::Sharp)) {
            return Ok(Some(thumbnail));
        }
    }
    Ok(None)
}
