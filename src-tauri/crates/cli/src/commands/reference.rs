//! What shells and `man` are told about the commands. None of it opens the data folder.

use std::{fs, path::Path};

use clap::CommandFactory;
use clap_complete::Shell;
use skerry_protocol::{ErrorCode, Problem, Reply};

use crate::{args::Cli, exit::Exit, output::Output};

pub fn completions(shell: Shell, out: &Output) -> Exit {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "skerry", &mut script);
    out.text(&String::from_utf8_lossy(&script));
    Exit::Ok
}

pub fn man_pages(folder: &Path) -> Reply<Exit> {
    let written = fs::create_dir_all(folder).and_then(|()| clap_mangen::generate_to(Cli::command(), folder));
    written.map(|()| Exit::Ok).map_err(|error| {
        let message = format!("The pages could not be written ({}). Name another folder.", error.kind());
        Problem::new(ErrorCode::Storage, message)
    })
}
