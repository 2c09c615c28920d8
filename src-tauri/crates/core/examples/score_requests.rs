//! Prints how the instant path does on a file of labelled requests.

#[path = "../tests/requests/scoring.rs"]
mod scoring;

use std::process::ExitCode;

#[tokio::main]
async fn main() -> ExitCode {
    let (flags, files): (Vec<_>, Vec<_>) = std::env::args().skip(1).partition(|arg| arg == "--misses");
    let [file] = files.as_slice() else {
        eprintln!("usage: score_requests FILE.jsonl [--misses]");
        return ExitCode::from(2);
    };
    let score = match std::fs::read_to_string(file) {
        Ok(lines) => scoring::score(&lines).await,
        Err(error) => {
            eprintln!("Could not read {file}: {error}");
            return ExitCode::FAILURE;
        }
    };
    if !flags.is_empty() {
        score.misses.iter().for_each(|miss| println!("{miss}"));
    }
    print!("{score}");
    ExitCode::SUCCESS
}
