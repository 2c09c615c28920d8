//! Scores `app_diagnose` on a file of failures, each buried several ways in a simulated node's log.
//!
//! `cargo run -p skerry-core --example score_failures -- FILE.jsonl [--misses]`

// Shared with the tests, which use more of each.
#![allow(dead_code)]

#[path = "../tests/core/rig.rs"]
mod rig;
#[path = "../tests/core/diagnosis/scoring.rs"]
mod scoring;

#[tokio::main]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (flags, files): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|argument| argument == "--misses");
    let [file] = files.as_slice() else { return Err("usage: score_failures FILE.jsonl [--misses]".into()) };
    let cases = scoring::cases::parse(&std::fs::read_to_string(file)?)?;
    let burials = scoring::cases::BURIALS;

    let tally = scoring::score(&cases, &burials).await;
    if !flags.is_empty() {
        tally.misses.iter().for_each(|miss| println!("{miss}"));
    }
    print!("{} failures, each buried {} ways\n{tally}", cases.len(), burials.len());
    Ok(())
}
