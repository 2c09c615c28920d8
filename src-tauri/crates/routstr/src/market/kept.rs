//! The last search on disk, so that runs of the command line share it and a bad review outlives a restart.
//! It is only a cache: without it the next turn searches again.

use std::{
    fs,
    io::{self, Write},
    path::Path,
};

use tempfile::NamedTempFile;

use super::Survey;

const FILE: &str = "routstr-providers.json";

pub(super) fn read(folder: &Path) -> Option<Survey> {
    serde_json::from_slice(&fs::read(folder.join(FILE)).ok()?).ok()
}

pub(super) fn write(folder: &Path, survey: &Survey) {
    let replace = || -> io::Result<()> {
        let mut file = NamedTempFile::new_in(folder)?;
        file.write_all(&serde_json::to_vec(survey)?)?;
        file.persist(folder.join(FILE))?;
        Ok(())
    };
    if let Err(error) = replace() {
        tracing::warn!(%error, "could not keep the search for providers");
    }
}
