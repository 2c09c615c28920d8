//! A step of the desktop's build script, for builds that `make` did not start, such as `cargo install`.

use std::{env, fs, process::Command};

const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

/// Builds the pages unless this version's are there, so that no program holds another version's.
pub fn ensure_built() {
    let stamp = format!("\"Skerry {}\"", env!("CARGO_PKG_VERSION"));
    let is_built = fs::read_to_string("ui/dist/chat.html").is_ok_and(|page| page.contains(&stamp));
    if is_built || env::var_os("CARGO_FEATURE_BUNDLED_UI").is_none() {
        return;
    }
    for step in [&["ci", "--include=dev"][..], &["run", "build"]] {
        let status = Command::new(NPM).args(step).current_dir("ui").status();
        let status = status.expect("the windows are built with npm: install Node.js 20.19 or later");
        assert!(status.success(), "`npm {}` failed in ui/: its output above says why", step.join(" "));
    }
}
