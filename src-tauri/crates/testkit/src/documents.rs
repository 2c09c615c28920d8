//! Documents that LibreOffice, libzim and ffmpeg wrote. `documents/make.sh` has their text.

use std::{fs, path::Path};

/// Each with its file name.
pub fn real_documents() -> Vec<(String, Vec<u8>)> {
    let made = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("documents/made"))
        .expect("they are committed");
    let read = |file: fs::DirEntry| {
        (file.file_name().to_string_lossy().into_owned(), fs::read(file.path()).expect("it can be read"))
    };
    made.flatten().map(read).collect()
}
