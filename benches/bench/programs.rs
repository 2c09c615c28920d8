//! Where the measured programs are, and running one to its end.

use std::{env, path::PathBuf, process::Command, time::Instant};

use tempfile::TempDir;

pub fn folder() -> PathBuf {
    let this_program = env::current_exe().expect("the program has a path");
    this_program.ancestors().nth(2).expect("examples are in the build folder").to_owned()
}

/// Not in the system's scratch folder, which may be memory and too small.
pub fn roomy_scratch() -> TempDir {
    TempDir::new_in(folder()).expect("a scratch folder is made")
}

pub fn output(command: &mut Command) -> String {
    timed(command).1
}

/// Milliseconds from start to exit, and what it printed.
pub fn timed(command: &mut Command) -> (f64, String) {
    try_timed(command).unwrap_or_else(|why| panic!("{command:?} failed: {why}"))
}

pub fn try_timed(command: &mut Command) -> Result<(f64, String), String> {
    let started = Instant::now();
    let output = command.output().expect("the command starts");
    let millis = started.elapsed().as_secs_f64() * 1000.0;
    if !output.status.success() {
        return Err(format!("{output:?}"));
    }
    Ok((millis, String::from_utf8_lossy(&output.stdout).into_owned()))
}
