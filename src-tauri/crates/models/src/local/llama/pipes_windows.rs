//! Windows has neither the keeper's shell nor its pipes, so Skerry starts no llama-server there.

use std::{
    fs::{File, OpenOptions},
    io,
    path::Path,
};

pub async fn make_anew(_folder: &Path, _names: [&str; 2]) -> io::Result<()> {
    Err(unsupported())
}

pub fn open(_options: &mut OpenOptions, _path: &Path) -> io::Result<File> {
    Err(unsupported())
}

pub fn let_wait(_pipe: &File) -> io::Result<()> {
    Err(unsupported())
}

fn unsupported() -> io::Error {
    io::Error::new(io::ErrorKind::Unsupported, "Skerry cannot run llama-server on Windows, so install Ollama")
}
