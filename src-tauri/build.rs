mod command_names;
mod pages;
mod relocations;

use tauri_build::{AppManifest, Attributes};

fn main() {
    pages::ensure_built();
    relocations::main();
    println!("cargo:rerun-if-changed=src-tauri/capabilities");
    let attributes = Attributes::new()
        .capabilities_path_pattern("src-tauri/capabilities/*.json")
        .app_manifest(AppManifest::new().commands(command_names::COMMANDS));
    tauri_build::try_build(attributes).expect("tauri.conf.json and the capabilities are valid");
}
