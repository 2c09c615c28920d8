//! The desktop shell: windows, and the commands that join them to the core. It decides nothing.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod autostart;
mod commands;
mod errand;
mod export;
mod folder_picker;
mod links;
mod native_text;
mod notifications;
mod programs;
mod relay;
#[cfg(target_os = "linux")]
mod session_bus;
mod shortcut;
mod start;
mod theme;
mod tray;
mod unsaved;
mod watching;
mod webkit_switches;
mod windows;

use std::{process::ExitCode, thread};

use clap::Parser;
use skerry_core::{Config, Core, Host};
use skerry_protocol::Reply;
use skerry_server::{Claim, Desktop};
use tauri::{AppHandle, Manager, RunEvent, async_runtime::block_on};
use tauri_plugin_dialog::{DialogExt, MessageDialogKind};

/// Manage an Archipelago node by conversation.
#[derive(Parser)]
#[command(
    version,
    after_help = "Environment:
  SKERRY_HOME  The data folder. Each one has its own instance and keyring entries
  OLLAMA_HOST  Where Ollama listens
  DOCKER_HOST  The Podman or Docker whose containers are this computer's apps

For the command line, see `skerry --help`."
)]
struct Arguments {
    /// Open the quick-ask window, in the running app if there is one
    #[arg(long)]
    quick: bool,
    /// Start in the tray, with no window
    #[arg(long, conflicts_with = "quick")]
    hidden: bool,
    /// Print "ready" once the chat window can be used, and "quick ready" each time quick-ask can
    #[arg(long)]
    print_ready: bool,
}

impl Arguments {
    fn shows_chat(&self) -> bool {
        !self.quick && !self.hidden
    }
}

fn main() -> ExitCode {
    webkit_switches::set();
    let arguments = Arguments::parse();
    let claimed = match claim() {
        Ok((_, Claim::Taken(_))) if arguments.hidden => return ExitCode::SUCCESS,
        Ok((_, Claim::Taken(running))) if arguments.quick => {
            return exit_code(block_on(running.show_quick_ask()));
        }
        Ok((_, Claim::Taken(running))) => return exit_code(block_on(running.show_window())),
        Ok((config, Claim::Ours(desktop))) => Ok((config, desktop)),
        Err(problem) => Err(problem),
    };
    // The database opens while the window system starts.
    let opening = thread::spawn(|| claimed.and_then(|(config, desktop)| Ok((Core::open(config)?, desktop))));

    let app = tauri::Builder::default()
        .plugin(tauri_plugin_dialog::init())
        .manage(arguments)
        .manage(unsaved::Edits::default())
        .invoke_handler(tauri::generate_handler![
            commands::ask,
            commands::close_window,
            commands::confirm,
            commands::desktop,
            commands::dismiss_quick,
            commands::everyday,
            commands::manage,
            commands::move_to_main,
            commands::open_settings,
            commands::pick_backup,
            commands::pick_folder,
            commands::pick_model_file,
            commands::ready,
            commands::report_unsaved,
            commands::save_chat,
            commands::settings_changed,
            commands::subscribe,
            commands::terminal,
        ])
        .setup(|app| {
            let opened = opening.join().expect("opening the core does not panic");
            if let Err(problem) = opened.and_then(|(core, desktop)| start::start(app.handle(), core, desktop))
            {
                give_up(app.handle(), &problem.message);
            }
            Ok(())
        })
        .build(tauri::generate_context!());
    exit_code(app.map(|app| app.run(on_event)).map_err(windows::problem))
}

fn claim() -> Reply<(Config, Claim)> {
    let config = Config::from_env(Host::Desktop)?;
    let claim = Desktop::claim(&config.home)?;
    Ok((config, claim))
}

fn on_event(app: &AppHandle, event: RunEvent) {
    match event {
        RunEvent::WindowEvent { label, event, .. } => windows::on_event(app, &label, &event),
        RunEvent::ExitRequested { api, .. } => unsaved::save_before_exit(app, &api),
        RunEvent::Exit => {
            windows::chat::remember_placement(app);
            if let Some(core) = app.try_state::<Core>() {
                block_on(core.close());
            }
        }
        _ => {}
    }
}

/// Someone who started the app from a menu sees no standard error.
fn give_up(app: &AppHandle, message: &str) {
    eprintln!("{message}");
    let message = native_text::quote_commands(message);
    let dialog = app.dialog().message(message).title("Skerry cannot start").kind(MessageDialogKind::Error);
    dialog.show(|_| std::process::exit(1));
}

fn exit_code(outcome: Reply<()>) -> ExitCode {
    outcome.map_or_else(
        |problem| {
            eprintln!("{problem}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
