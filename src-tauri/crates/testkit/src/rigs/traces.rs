//! Looks through every byte of a folder for something that should be gone.

use std::{
    fs,
    path::{Path, PathBuf},
};

/// Short and unlike any other text, so that it is whole even in a trigram index that shares prefixes.
pub const MARKER: &str = "ᚠᚢ";

/// The files under `folder` that hold [`MARKER`], as it is or as an address spells it.
pub fn traces_in(folder: &Path) -> Vec<PathBuf> {
    let in_address: String = MARKER.bytes().map(|byte| format!("%{byte:02X}")).collect();
    let holds_it = |file: &Path| {
        let bytes = fs::read(file).unwrap();
        let text = String::from_utf8_lossy(&bytes);
        text.contains(MARKER) || text.contains(&in_address)
    };
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths
        .flat_map(|path| match path.is_dir() {
            true => traces_in(&path),
            false => Vec::from_iter((path.is_file() && holds_it(&path)).then_some(path)),
        })
        .collect()
}
