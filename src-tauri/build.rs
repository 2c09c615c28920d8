mod pages;
mod relocations;

use tauri_build::{AppManifest, Attributes};

/// Without this list every window may call every command. With it, a window may call only those
/// that its file in `capabilities/` names.
const COMMANDS: &[&str] = &[
    "ask",
    "close_window",
    "confirm",
    "desktop",
    "dismiss_quick",
    "everyday",
    "manage",
    "move_to_main",
    "open_settings",
    "pick_backup",
    "pick_folder",
    "pick_model_file",
    "ready",
    "report_unsaved",
    "save_chat",
    "settings_changed",
    "subscribe",
    "terminal",
];

fn main() {
    pages::ensure_built();
    relocations::main();
    println!("cargo:rerun-if-changed=src-tauri/capabilities");
    let attributes = Attributes::new()
        .capabilities_path_pattern("src-tauri/capabilities/*.json")
        .app_manifest(AppManifest::new().commands(COMMANDS));
    tauri_build::try_build(attributes).expect("tauri.conf.json and the capabilities are valid");
}
