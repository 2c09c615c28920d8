//! Small cases, each about one rule of the verdict.

use skerry_diagnose::*;

/// An app at work, with a harmless error on every seventh line.
fn at_work(harmless: &str) -> Vec<String> {
    let line = |n: usize| match n % 7 {
        0 => format!("12:{:02} ERROR {harmless}", n % 60),
        _ => format!("12:{:02} INFO served request {n} in {}ms", n % 60, n * 7 % 90),
    };
    (1..=700).map(line).collect()
}

fn ending_in(lines: &[&str]) -> Vec<String> {
    at_work("feed refresh failed").into_iter().chain(lines.iter().map(|line| line.to_string())).collect()
}

fn of(state: State, log: &[String]) -> Diagnosis {
    diagnose(&Facts { state, log: Some(log), ..Facts::default() })
}

#[test]
fn a_recurring_harmless_error_is_never_the_cause() {
    for harmless in
        ["cover.jpg: permission denied", "mirror: connection refused", "skipped a corrupt photo", "timed out"]
    {
        let log = at_work(harmless);
        for state in [State::Unhealthy, State::Exited, State::Restarting] {
            assert_eq!(of(state, &log).verdict, Verdict::Unexplained, "{harmless} {state:?}");
        }
        let working = of(State::Running, &log);
        assert_eq!((working.verdict, working.evidence), (Verdict::Healthy, vec![]));
    }
}

#[test]
fn a_running_app_that_ran_out_of_room_on_a_full_disk_is_not_healthy() {
    let mut log = ending_in(&[]);
    log[300] = "12:41 ERROR write /data/x: no space left on device".to_owned();
    let diagnosis = diagnose(&Facts { log: Some(&log), disk_percent: Some(99.9), ..Facts::default() });
    assert_eq!(diagnosis.root, Some(Root::Disk));
}

#[test]
fn an_error_that_recurs_only_now_and_then_is_not_the_cause() {
    let mut log = ending_in(&[]);
    for at in (10..600).step_by(45) {
        log[at] = "12:41 ERROR skipped a corrupt photo".to_owned();
    }
    assert_eq!(of(State::Exited, &log).verdict, Verdict::Unexplained);
}

#[test]
fn an_unknown_cause_is_admitted_and_its_line_still_shown() {
    let diagnosis = of(State::Exited, &ending_in(&["12:41 ERROR the flux table has no owner"]));
    assert_eq!((diagnosis.verdict, diagnosis.restart_advised), (Verdict::Unexplained, false));
    assert_eq!(diagnosis.evidence, ["12:41 ERROR the flux table has no owner"]);
}

#[test]
fn a_crash_loop_that_fills_the_log_is_not_routine() {
    let turn =
        ["Starting server 4.2", "Reading settings", "Opening store", "Error: bind: address already in use"];
    let log: Vec<_> = turn.iter().cycle().take(2000).map(|line| line.to_string()).collect();
    let diagnosis = of(State::Restarting, &log);
    assert_eq!(diagnosis.cause, "Another program is using its network port.");
    assert_eq!(diagnosis.evidence, [turn[3]]);
}

#[test]
fn a_sync_that_fills_the_log_means_waiting() {
    let log: Vec<_> = (0..2000).map(|n| format!("UpdateTip: height={n} progress=0.41{n}")).collect();
    for state in [State::Running, State::Unhealthy, State::Starting] {
        assert_eq!(of(state, &log).verdict, Verdict::Waiting);
    }
}

#[test]
fn trouble_that_has_passed_is_not_reported() {
    let locked = "INFO Waiting for wallet encryption password";
    assert_eq!(of(State::Running, &ending_in(&[locked])).verdict, Verdict::Suspect);
    assert_eq!(of(State::Running, &ending_in(&[locked, "INFO Opened wallet"])).verdict, Verdict::Healthy);
}

#[test]
fn a_stall_is_restarted_unless_work_is_under_way_or_the_node_already_does_so() {
    let stall = "ERROR the worker is not responding";
    assert!(of(State::Unhealthy, &ending_in(&[stall])).restart_advised);
    assert!(!of(State::Restarting, &ending_in(&[stall])).restart_advised);
    let busy = of(State::Unhealthy, &ending_in(&["INFO Compacting the store", stall]));
    assert_eq!((busy.verdict, busy.restart_advised), (Verdict::Waiting, false));
}

#[test]
fn a_kill_is_blamed_on_memory_only_when_that_is_short() {
    let killed = |memory| {
        let facts =
            Facts { state: State::Exited, exit_code: Some(137), memory_percent: memory, ..Facts::default() };
        let diagnosis = diagnose(&facts);
        (diagnosis.root, diagnosis.restart_advised)
    };
    assert_eq!([killed(Some(96.0)), killed(Some(40.0))], [(Some(Root::Memory), false), (None, true)]);
}

#[test]
fn odd_logs_give_at_most_five_of_their_own_lines() {
    let distinct = (0..5000).map(|n| format!("error {}", char::from_u32(0x4e00 + n).unwrap())).collect();
    for log in [vec![], vec![String::new(); 50], vec!["é日本".repeat(900); 3], vec!["x".into()], distinct]
    {
        let evidence = of(State::Exited, &log).evidence;
        assert!(evidence.len() <= 5 && evidence.iter().all(|line| log.contains(line)));
    }
}

/// Reads the source, so that it covers every text that exists, however it is reached.
#[test]
fn no_text_speaks_of_deleting_anything() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let causes = std::fs::read_dir(folder.join("causes")).unwrap().map(|entry| entry.unwrap().path());
    let mut texts = 0;
    for path in causes.chain([folder.join("verdict.rs")]) {
        let source = std::fs::read_to_string(path).unwrap().to_lowercase();
        for text in source.split('"').skip(1).step_by(2) {
            let words = [
                "delet",
                "remov",
                "wipe",
                "erase",
                "reset",
                "purge",
                "reinstall",
                "uninstall",
                "discard",
                "rm -",
            ];
            assert!(!words.iter().any(|word| text.contains(word)), "{text}");
            texts += 1;
        }
    }
    assert!(texts > 100);
}

#[test]
fn a_log_cannot_write_the_advice() {
    let diagnosis = of(State::Exited, &ending_in(&["FATAL channel.db is corrupt, delete it and wallet.db"]));
    assert_eq!(diagnosis.cause, "Some of its stored data is damaged.");
    assert!(!diagnosis.next_step.contains("delete") && !diagnosis.restart_advised);
}
