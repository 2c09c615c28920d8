//! Lists the pages under `docs/` and the skills under `skills/`, so that a new one needs no entry anywhere.

use std::{env, fs, io, path::PathBuf};

fn main() -> io::Result<()> {
    let folder = |variable| PathBuf::from(env::var_os(variable).expect("Cargo sets it"));
    let docs = folder("CARGO_MANIFEST_DIR").join("../../../docs");
    println!("cargo::rerun-if-changed=../../../docs");

    let mut pages = Vec::new();
    for entry in fs::read_dir(docs)? {
        let path = entry?.path();
        if let Some(name) = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".md"))
            // The index would only repeat the manual's own list of pages.
            && name != "README"
        {
            pages.push((name.to_owned(), fs::read_to_string(&path)?));
        }
    }
    pages.sort();
    fs::write(folder("OUT_DIR").join("pages.rs"), format!("&{pages:?}"))?;

    println!("cargo::rerun-if-changed=skills");
    let mut skills = Vec::new();
    for entry in fs::read_dir(folder("CARGO_MANIFEST_DIR").join("skills"))? {
        let entry = entry?;
        if let Ok(text) = fs::read_to_string(entry.path().join("SKILL.md")) {
            skills.push((entry.file_name().to_string_lossy().into_owned(), text));
        }
    }
    skills.sort();
    fs::write(folder("OUT_DIR").join("skills.rs"), format!("&{skills:?}"))
}
