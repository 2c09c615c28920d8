//! Lets the core ask the owner's login shell which agents are installed. No window may use the plugin.

use std::{
    env, io,
    sync::{Arc, OnceLock},
};

use skerry_terminal::{Computer, Launch};
use tauri::AppHandle;
use tauri_plugin_shell::{ShellExt, process::CommandEvent};

const MOST_PRINTED: usize = 1024 * 1024;

pub fn computer(app: &AppHandle) -> Computer {
    let app = app.clone();
    let is_text = |(name, value): (std::ffi::OsString, std::ffi::OsString)| {
        Some((name.into_string().ok()?, value.into_string().ok()?))
    };
    Computer {
        program_folder: env::current_exe().unwrap_or_default().with_file_name(""),
        inherited: env::vars_os().filter_map(is_text).collect(),
        run: Arc::new(move |launch| Box::pin(printed(app.clone(), launch))),
    }
}

async fn printed(
    app: AppHandle,
    Launch { program, args, environment, folder }: Launch,
) -> io::Result<Vec<u8>> {
    // On first use, so that no launch pays for it.
    static LOADED: OnceLock<bool> = OnceLock::new();
    if !LOADED.get_or_init(|| app.plugin(tauri_plugin_shell::init()).is_ok()) {
        return Err(io::Error::other("the shell plugin did not load"));
    }
    let command = app.shell().command(program).args(args).env_clear().envs(environment).current_dir(folder);
    let (mut events, _child) = command.set_raw_out(true).spawn().map_err(io::Error::other)?;
    let mut printed = Vec::new();
    while let Some(event) = events.recv().await {
        if let (CommandEvent::Stdout(bytes), ..MOST_PRINTED) = (event, printed.len()) {
            printed.extend(bytes);
        }
    }
    Ok(printed)
}
