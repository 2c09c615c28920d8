//! The targets, on the model-labelled failures in `tests/failures`.

use std::{fs, path::Path};

use skerry_diagnose::*;

use crate::cases::{self, BURIALS, Case, Tally};

fn sets() -> Vec<(String, Vec<Case>)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/failures");
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let sets: Vec<_> = paths
        .filter(|path| path.extension().is_some_and(|extension| extension == "jsonl"))
        .map(|path| (path.display().to_string(), cases::parse(&fs::read_to_string(&path).unwrap()).unwrap()))
        .collect();
    assert!(sets.len() >= 2);
    sets
}

fn facts<'a>(case: &Case, log: &'a [String]) -> Facts<'a> {
    let state = match (case.state.as_str(), case.health.as_deref()) {
        ("exited", _) => State::Exited,
        ("restarting", _) => State::Restarting,
        (_, Some("unhealthy")) => State::Unhealthy,
        (_, Some("starting")) => State::Starting,
        _ => State::Running,
    };
    let needs_bitcoin = ["lnd", "electrumx", "mempool", "btcpay-server"].contains(&case.app.as_str());
    let readiness = if case.stopped_apps.is_empty() { Readiness::Ready } else { Readiness::Stopped };
    Facts {
        state,
        exit_code: case.exit_code,
        log: Some(log),
        disk_percent: case.disk_percent,
        needs: Vec::from_iter(needs_bitcoin.then(|| Need { title: "Bitcoin".to_owned(), readiness })),
        ..Facts::default()
    }
}

#[test]
fn the_decisive_line_is_shown_and_long_work_is_never_interrupted() {
    let score = |(name, cases): (String, Vec<Case>)| {
        let mut tally = Tally::default();
        for case in &cases {
            for (seed, burial) in BURIALS.into_iter().enumerate() {
                let log = case.buried(burial, seed);
                let diagnosis = diagnose(&facts(case, &log));
                tally.add(case, burial, &log, &diagnosis.evidence, diagnosis.restart_advised);
            }
        }
        println!("{name}\n{}\n{tally}", tally.misses.join("\n"));
        tally
    };
    for tally in sets().into_iter().map(score).collect::<Vec<_>>() {
        assert!(tally.evidence.percent() >= 90.0 && tally.advice_right.percent() >= 85.0, "{tally}");
        assert!(tally.restart_where_waiting.of > 0 && tally.restart_where_waiting.yes == 0, "{tally}");
    }
}

#[test]
fn background_errors_alone_leave_a_running_app_healthy() {
    for case in sets().into_iter().flat_map(|(_, cases)| cases) {
        let log = case.background(0);
        let diagnosis = diagnose(&Facts { log: Some(&log), ..Facts::default() });
        assert_eq!(
            (diagnosis.verdict, diagnosis.restart_advised),
            (Verdict::Healthy, false),
            "{diagnosis:#?}"
        );
    }
}
