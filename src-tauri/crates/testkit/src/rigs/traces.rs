//! Looks through every byte of a folder for something that should be gone.

use std::{
    fs,
    io::ErrorKind,
    path::{Path, PathBuf},
};

/// Short and unlike any other text, so that it is whole even in a trigram index that shares prefixes.
pub const MARKER: &str = "ᚠᚢ";

/// The files under `folder` that hold [`MARKER`], as it is or as an address spells it.
pub fn traces_in(folder: &Path) -> Vec<PathBuf> {
    let in_address: String = MARKER.bytes().map(|byte| format!("%{byte:02X}")).collect();
    let holds_it = |file: &PathBuf| {
        let text = text_of(file);
        text.contains(MARKER) || text.contains(&in_address)
    };
    files_under(folder).into_iter().filter(holds_it).collect()
}

/// Every file under `folder` as one text, to search for what must not be in it.
pub fn text_under(folder: &Path) -> String {
    let text: String = files_under(folder).iter().map(|file| text_of(file)).collect();
    assert!(!text.is_empty(), "nothing is kept under {}", folder.display());
    text
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths
        .flat_map(|path| match path.is_dir() {
            true => files_under(&path),
            false => Vec::from_iter(path.is_file().then_some(path)),
        })
        .collect()
}

/// A running program may remove a file after it was listed.
fn text_of(file: &Path) -> String {
    match fs::read(file) {
        Err(error) if error.kind() == ErrorKind::NotFound => String::new(),
        read => String::from_utf8_lossy(&read.unwrap()).into_owned(),
    }
}
