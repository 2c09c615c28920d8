//! The command line's build script, and a step of the desktop's.

use std::{env, process::Command};

/// Packs the 3 MB table of relocations that every start would read. glibc loads that from 2.36 on.
pub fn main() {
    println!("cargo::rerun-if-env-changed=TARGET");
    let glibc = Command::new("getconf").arg("GNU_LIBC_VERSION").output().map(|found| found.stdout);
    let glibc = String::from_utf8(glibc.unwrap_or_default()).unwrap_or_default();
    let minor = glibc.trim().strip_prefix("glibc 2.").and_then(|minor| minor.parse::<u32>().ok());
    if minor >= Some(36) && env::var("HOST") == env::var("TARGET") {
        println!("cargo::rustc-link-arg=-Wl,-z,pack-relative-relocs");
    }
}
