use skerry_diagnose::{Facts, State, diagnose};
use skerry_testkit::fuzz;

use crate::cases::parse;

#[test]
fn a_fuzzed_log_gets_a_cause_a_next_step_and_only_its_own_lines_as_evidence() {
    let cases = parse(include_str!("../failures/round-1.jsonl")).unwrap();
    let logs: Vec<_> = cases.iter().map(|case| case.log.join("\n")).collect();
    for mut mutator in fuzz(300) {
        let text = [(); 3].map(|()| mutator.text(&logs)).join("\n");
        let log: Vec<_> = text.lines().map(str::to_owned).collect();
        let state = *mutator.pick(&[State::Running, State::Unhealthy, State::Starting, State::Exited]);
        let exit_code = *mutator.pick(&[None, Some(1), Some(137), Some(i32::MIN), Some(i32::MAX)]);

        let diagnosis = diagnose(&Facts { state, exit_code, log: Some(&log), ..Facts::default() });

        assert!(!diagnosis.cause.is_empty() && !diagnosis.next_step.is_empty(), "{diagnosis:?}");
        assert!(diagnosis.evidence.len() <= 5);
        assert!(diagnosis.evidence.iter().all(|line| text.contains(line)), "{diagnosis:?}");
    }
}
