//! Measures the release programs against a baseline each, in one run, and exits with 1 if a ratio
//! misses its target. `make bench` builds and runs it; docs/performance.md has the method.

mod asking;
mod launching;
mod report;
mod running;
mod setting;

use std::process::ExitCode;

fn main() -> ExitCode {
    let mut comparisons = launching::compare();
    comparisons.extend(asking::compare());
    report::print(&comparisons);
    if comparisons.iter().all(report::Comparison::is_met) { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
