//! Tells a model file from any other by its first bytes. Only loading it proves that it is whole.

use std::{
    fs::{self, File, Metadata},
    io::{self, Read},
    path::Path,
};

use super::{LocalError, error::quotable_path};

const MAGIC: &[u8] = b"GGUF";

pub fn check(path: &Path) -> Result<Metadata, LocalError> {
    let unreadable =
        |why: io::Error| LocalError::Unreadable { path: quotable_path(path), why: why.kind().to_string() };
    let metadata = fs::metadata(path).map_err(unreadable)?;
    let mut start = Vec::new();
    // Opening a pipe would wait for ever.
    if metadata.is_file() {
        File::open(path)
            .and_then(|file| file.take(MAGIC.len() as u64).read_to_end(&mut start))
            .map_err(unreadable)?;
    }
    if start == MAGIC { Ok(metadata) } else { Err(LocalError::NotGguf(quotable_path(path))) }
}
