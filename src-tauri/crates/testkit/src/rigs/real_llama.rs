//! Real llama-server for Skerry to start, and the tiny real model.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use parking_lot::MutexGuard;
use tempfile::TempDir;

use super::process::Stranger;
use super::real_ollama::{ONE_AT_A_TIME, cache, weights};

/// Notes each start. A temperature of zero makes the replies repeatable, and on a busy machine one
/// thread is faster than many.
const WRAPPER: &str = r#"#!/bin/sh
here=$(dirname "$0")
echo $$ >>"$here/starts"
[ ! -e "$here/template" ] || set -- "$@" --chat-template-file "$here/template"
PATH="$here/installed:$PATH" exec llama-server "$@" --temp 0 --threads 1
"#;

pub struct RealLlama {
    folder: TempDir,
    _turn: MutexGuard<'static, ()>,
}

impl RealLlama {
    /// Waits until no other test in this process has a real model.
    pub fn install() -> Self {
        let folder = TempDir::with_prefix("llama-").expect("a scratch folder is made");
        let llama = Self { folder, _turn: ONE_AT_A_TIME.lock() };
        std::os::unix::fs::symlink(cache().join("llama/bin"), llama.folder.path().join("installed"))
            .and_then(|()| fs::write(llama.program(), WRAPPER))
            .and_then(|()| fs::set_permissions(llama.program(), fs::Permissions::from_mode(0o700)))
            .expect("the wrapper is written");
        llama
    }

    pub fn program(&self) -> String {
        self.folder.path().join("wrapper").display().to_string()
    }

    /// From its next start, the model answers a question about the disk by calling `disk_status`.
    pub fn coach(&self) {
        fs::write(self.folder.path().join("template"), include_str!("../../interop/coaching.jinja"))
            .expect("the template is written");
    }

    pub fn model_file(&self) -> String {
        weights().display().to_string()
    }

    pub fn starts(&self) -> Vec<Stranger> {
        let ids = fs::read_to_string(self.folder.path().join("starts")).unwrap_or_default();
        ids.lines().map(|id| Stranger(id.parse().expect("a process id"))).collect()
    }
}
