//! Measures the release programs against a baseline each, in one run, and exits with 1 if a ratio
//! misses its target. `make bench` builds and runs it; docs/performance.md has the method.

mod asking;
mod calling;
mod documents;
mod doors;
mod first_token;
mod grid;
mod instant;
mod launching;
mod music;
mod music_files;
mod nodes;
mod page;
mod paid;
mod programs;
mod quick;
mod random;
mod report;
mod running;
mod setting;
mod streaming;
mod terminal;

use std::process::ExitCode;

fn main() -> ExitCode {
    let parts = [
        ("launch", launching::compare as fn() -> _),
        ("quick", quick::compare),
        ("ask", asking::compare),
        ("calls", calling::compare),
        ("stream", streaming::compare),
        ("terminal", terminal::compare),
        ("music", music::compare),
        ("documents", documents::compare),
        ("grid", grid::compare),
        ("doors", doors::compare),
        ("token", first_token::compare),
        ("paid", paid::compare),
        ("nodes", nodes::compare),
        ("instant", instant::compare),
    ];
    println!("BENCH_SEED={} makes these inputs again.", *random::SEED);
    let named: Vec<_> = std::env::args().skip(1).collect();
    let wanted =
        parts.into_iter().filter(|(name, _)| named.is_empty() || named.iter().any(|named| named == name));
    let comparisons: Vec<_> = wanted.flat_map(|(_, compare)| compare()).collect();
    assert!(!comparisons.is_empty(), "name any of {:?}", parts.map(|(name, _)| name));
    report::print(&comparisons);
    if comparisons.iter().all(report::Comparison::is_met) { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
