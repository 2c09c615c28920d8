//! The `skerry` command: one more front door to the core. It decides nothing about trust.

mod answering;
mod args;
mod backend;
mod commands;
mod confirm;
mod exit;
mod input;
mod output;
mod readable;
mod secret_input;
mod spinner;
#[cfg_attr(windows, path = "terminal_windows.rs")]
mod terminal;

use std::process::ExitCode;

use clap::Parser;
use skerry_protocol::{ErrorCode, Problem, Reply};
use tokio::runtime::Builder;

use crate::{
    args::{Cli, Command},
    commands::MusicCommand,
    exit::Exit,
    output::Output,
};

fn main() -> ExitCode {
    if let Some(exit) = skerry_terminal::keeper::run_if_asked().or_else(skerry_documents::run_if_asked) {
        return exit;
    }
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) => return refuse(error),
    };
    let out = Output::new(cli.json);
    let exit = run(cli, &out).and_then(|exit| out.finish().map(|()| exit)).unwrap_or_else(|problem| {
        out.problem(&problem);
        problem.code.into()
    });
    ExitCode::from(exit as u8)
}

fn run(cli: Cli, out: &Output) -> Reply<Exit> {
    // Threads cost a short command more than they save it.
    let mut builder = match cli.command {
        Command::Serve { .. } | Command::Music(MusicCommand::Tracks { album: None }) => {
            Builder::new_multi_thread()
        }
        _ => Builder::new_current_thread(),
    };
    let runtime = builder.enable_all().build().map_err(|error| {
        Problem::new(
            ErrorCode::Limit,
            format!("Skerry could not start ({error}). Close other programs, then try again."),
        )
    })?;
    let exit = runtime.block_on(commands::run(cli, out));
    // A read of standard input may still be waiting, and would hold up an orderly shutdown.
    runtime.shutdown_background();
    exit
}

/// A script that asked for JSON gets JSON even for a wrong command line.
fn refuse(error: clap::Error) -> ExitCode {
    if !error.use_stderr() || !std::env::args_os().any(|arg| arg == "--json") {
        error.exit();
    }
    let text = error.to_string();
    let summary = text.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
    let summary = summary.split_whitespace().collect::<Vec<_>>().join(" ");
    Output::new(true).problem(&Problem::new(ErrorCode::Invalid, format!("{summary}. See `skerry --help`.")));
    ExitCode::from(Exit::Invalid as u8)
}
