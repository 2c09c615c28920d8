//! Weighs what the log shows against the app's state, the machine and the apps that it needs.

use crate::{
    Diagnosis, Facts, Readiness, Root, State, Verdict,
    causes::{DISK_FULL, OUT_OF_MEMORY, Remedy, SYNCING, Sign, UNREACHABLE, WALLET_LOCKED},
    log::{self, Clue, Reading},
};

/// From here a disk or the memory explains a failure by itself.
const FULL_PERCENT: f64 = 98.0;
/// Below this, a complaint about space is not about the node's main disk as it is now.
const ROOMY_PERCENT: f64 = 90.0;
/// A line names the cause only if it tells at least this much, beside the best line.
const TELLING: f32 = 0.55;
/// A stall that is not among the very best lines is a side effect of something else.
const TELLING_FOR_RESTART: f32 = 0.85;
/// The exit codes of a process ended by SIGKILL, and by SIGABRT, SIGBUS or SIGSEGV.
const KILLED: i32 = 137;
const FAULTED: [i32; 3] = [134, 135, 139];

pub fn diagnose(facts: &Facts) -> Diagnosis {
    let log = facts.log.unwrap_or_default();
    let Reading { clues, long_work, has_routine } = log::read(log, facts.state.is_down());
    let mut diagnosis = Case { facts, clues: &clues, long_work }.decide();

    // Beside a working app, everyday errors would only alarm.
    let is_calm = matches!(diagnosis.verdict, Verdict::Healthy | Verdict::Stopped);
    let has_news = clues.iter().any(|clue| {
        !clue.is_routine && (clue.is_trouble || has_routine && diagnosis.verdict != Verdict::Stopped)
    });
    let mut shown: Vec<_> = clues.iter().filter(|_| has_news || !is_calm).map(|clue| clue.line).collect();
    shown.sort_unstable();
    if diagnosis.verdict == Verdict::Healthy && has_news {
        diagnosis.next_step =
            "If it works, there is nothing to do. If not, start from these lines, the least \
            usual of its log."
                .to_owned();
    }
    diagnosis.evidence = shown.into_iter().map(|line| log[line].trim().to_owned()).collect();
    diagnosis
}

struct Case<'a> {
    facts: &'a Facts<'a>,
    clues: &'a [Clue],
    long_work: Option<Sign>,
}

impl Case<'_> {
    fn decide(&self) -> Diagnosis {
        let sign = self.sign();
        let is_own_fault =
            |sign: &Sign| sign.sure && sign.cause.remedy == Remedy::Mend && !sign.cause.is(&UNREACHABLE);
        let mut diagnosis = (self.left_alone(sign))
            .or_else(|| self.full_disk())
            .or_else(|| sign.filter(is_own_fault).map(|sign| self.shown_by_log(sign)))
            .or_else(|| self.held_up())
            .or_else(|| self.syncing())
            .or_else(|| sign.map(|sign| self.shown_by_log(sign)))
            .or_else(|| self.ended_by_signal())
            .or_else(|| self.silent_wallet())
            .unwrap_or_else(|| self.without_cause());
        if diagnosis.restart_advised && self.facts.state == State::Restarting {
            diagnosis.restart_advised = false;
            diagnosis.next_step = "The node is already restarting it. If it does not stay up, look for an \
                update, or ask the app's makers about these lines."
                .to_owned();
        }
        diagnosis
    }

    /// The cause that the telling lines show.
    fn sign(&self) -> Option<Sign> {
        let state = self.facts.state;
        let signs = self.clues.iter().filter_map(|clue| Some((clue, clue.sign?)));
        let believed = signs.filter(|(clue, sign)| {
            let is_wait = sign.cause.remedy == Remedy::Wait;
            let is_current = match state {
                // Work that was under way does not explain why it ended.
                State::Exited | State::Stopped if is_wait => false,
                State::Restarting if is_wait => sign.sure && clue.weight == 1.0,
                State::Running if is_wait => sign.sure && clue.is_recent,
                State::Running => !clue.is_routine && sign.sure && (clue.is_recent || clue.in_burst),
                _ if clue.is_routine => is_wait && sign.sure && clue.is_recent,
                _ => {
                    sign.sure
                        || clue.in_burst
                        || clue.is_recent
                        || clue.is_grave
                        || is_wait && clue.weight == 1.0
                }
            };
            let is_for_restart = sign.cause.remedy == Remedy::Restart;
            // Things time out now and then, and all the time while an app starts.
            let is_hiccup = is_for_restart
                && !sign.sure
                && (state == State::Starting || !clue.in_burst && !clue.is_grave);
            is_current
                && !is_hiccup
                && clue.weight >= if is_for_restart { TELLING_FOR_RESTART } else { TELLING }
        });
        // A stall or a lost connection is often the symptom of something else that is shown.
        let strength = |(clue, sign): &(&Clue, Sign)| {
            let is_symptom = sign.cause.remedy == Remedy::Restart || sign.cause.is(&UNREACHABLE);
            clue.weight + if sign.sure { 0.5 } else { 0.0 } - if is_symptom { 0.3 } else { 0.0 }
        };
        let (_, best) = believed.max_by(|a, b| strength(a).total_cmp(&strength(b)))?;
        // Interrupting long work costs more than a restart put off.
        match self.long_work {
            Some(work) if best.cause.remedy == Remedy::Restart && !state.is_down() => Some(work),
            _ => Some(best),
        }
    }

    fn left_alone(&self, sign: Option<Sign>) -> Option<Diagnosis> {
        Some(match (self.facts.state, sign) {
            (State::Stopped, Some(sign)) if sign.sure => said(
                Verdict::Stopped,
                format!("It is stopped, but its log shows earlier trouble. {}", sign.cause.says),
                sign.cause.next_step,
            ),
            (State::Stopped, _) => said(
                Verdict::Stopped,
                "It was stopped on purpose, or never started.",
                "Start it when you need it.",
            ),
            (State::Paused, _) => {
                said(Verdict::Stopped, "It was paused on purpose.", "Resume it when you need it.")
            }
            (State::Managed, _) => said(
                Verdict::Waiting,
                "The node is in the middle of working on it.",
                "Wait for that to finish.",
            ),
            _ => return None,
        })
    }

    fn full_disk(&self) -> Option<Diagnosis> {
        let percent = self.facts.disk_percent.filter(|percent| *percent >= FULL_PERCENT)?;
        let cause = format!("The disk is {percent:.0}% full, which leaves it no room to write.");
        let has_complained =
            self.clues.iter().any(|clue| clue.sign.is_some_and(|sign| sign.cause.is(&DISK_FULL)));
        (self.facts.state != State::Running || has_complained).then(|| Diagnosis {
            root: Some(Root::Disk),
            ..said(Verdict::Explained, cause, DISK_FULL.next_step)
        })
    }

    fn shown_by_log(&self, Sign { cause, sure }: Sign) -> Diagnosis {
        let Facts { state, disk_percent, memory_percent, needs, .. } = self.facts;
        let verdict = match (cause.remedy, state) {
            (Remedy::Wait, _) => Verdict::Waiting,
            (_, State::Running) => Verdict::Suspect,
            _ => Verdict::Explained,
        };
        let hedged = || format!("Most likely {}{}", cause.says[..1].to_lowercase(), &cause.says[1..]);
        let mut diagnosis =
            said(verdict, if sure { cause.says.to_owned() } else { hedged() }, cause.next_step);
        diagnosis.restart_advised = cause.remedy == Remedy::Restart;
        if cause.is(&DISK_FULL) {
            match disk_percent.filter(|percent| *percent < ROOMY_PERCENT) {
                Some(percent) => {
                    diagnosis.cause += &format!(
                        " The main disk is only {percent:.0}% full now, so look at the path in the log."
                    );
                }
                None => diagnosis.root = Some(Root::Disk),
            }
        } else if cause.is(&OUT_OF_MEMORY) && memory_percent.is_some_and(|percent| percent >= ROOMY_PERCENT) {
            diagnosis.root = Some(Root::Memory);
        } else if cause.is(&UNREACHABLE) && *state == State::Exited && !needs.is_empty() {
            diagnosis.cause = "It gave up on a service that it could not reach.".to_owned();
            diagnosis.next_step = "The apps that it needs are running now, so start it again.".to_owned();
            diagnosis.restart_advised = true;
        }
        diagnosis
    }

    fn held_up(&self) -> Option<Diagnosis> {
        self.facts.needs.iter().enumerate().find_map(|(index, need)| {
            let title = &need.title;
            let (verdict, how, next_step) = match need.readiness {
                Readiness::Ready => return None,
                // It may be set up to use a service on another machine.
                Readiness::Missing if self.facts.state == State::Running => return None,
                Readiness::Missing => {
                    (Verdict::Explained, "not installed", format!("Install {title} first."))
                }
                Readiness::Stopped => (Verdict::Explained, "stopped", format!("Start {title} first.")),
                Readiness::Failing => {
                    (Verdict::Explained, "not working", format!("Find out what is wrong with {title} first."))
                }
                Readiness::Starting => (Verdict::Waiting, "not ready yet", format!("Wait for {title}.")),
                Readiness::Syncing => {
                    (Verdict::Waiting, "still syncing", format!("Wait until {title} has caught up."))
                }
            };
            let cause = format!("It needs {title}, which is {how}.");
            Some(Diagnosis { root: Some(Root::Need(index)), ..said(verdict, cause, next_step) })
        })
    }

    fn syncing(&self) -> Option<Diagnosis> {
        let State::Syncing { percent } = self.facts.state else { return None };
        // Rounded down, so that it never reads as finished.
        let done = percent.map(|percent| (percent * 10.0).floor().min(999.0) / 10.0);
        let cause = done
            .map_or(SYNCING.says.to_owned(), |done| format!("It is still syncing, and is {done:.1}% done."));
        Some(said(Verdict::Waiting, cause, SYNCING.next_step))
    }

    fn ended_by_signal(&self) -> Option<Diagnosis> {
        let code = self.facts.exit_code.filter(|_| self.facts.state.is_down())?;
        let is_short_of_memory = self.facts.memory_percent.is_some_and(|percent| percent >= ROOMY_PERCENT);
        let cause = match code {
            KILLED if is_short_of_memory => {
                let cause = "It was killed (exit code 137), most likely because memory is nearly used up.";
                let diagnosis = said(Verdict::Explained, cause, OUT_OF_MEMORY.next_step);
                return Some(Diagnosis { root: Some(Root::Memory), ..diagnosis });
            }
            KILLED => "It was killed (exit code 137), which is most often for want of memory.".to_owned(),
            // Some runtimes end this way on any error, which is then the real cause.
            _ if FAULTED.contains(&code)
                && !self.clues.iter().any(|clue| clue.is_grave && !clue.is_routine) =>
            {
                format!("It crashed (exit code {code}).")
            }
            _ => return None,
        };
        Some(Diagnosis { restart_advised: true, ..said(Verdict::Explained, cause, TRY_ONCE) })
    }

    fn silent_wallet(&self) -> Option<Diagnosis> {
        let cause = "Its wallet does not answer, and may be locked.";
        (self.facts.may_be_locked && !self.facts.state.is_down())
            .then(|| said(Verdict::Explained, cause, WALLET_LOCKED.next_step))
    }

    fn without_cause(&self) -> Diagnosis {
        let complains = self.clues.iter().any(|clue| clue.is_trouble && !clue.is_routine);
        let unknown = match (self.facts.log, complains) {
            (None, _) => "The cause is not known, and its log could not be read.",
            (_, true) => "The cause is not one that Skerry knows. These lines of its log stand out.",
            (_, false) => "The cause is not known, and its log reports no unusual error.",
        };
        let look_up = "Search the app's help pages or forum for these lines. Nothing in them shows that a restart would help.";
        match (self.facts.state, complains) {
            (State::Running, true) if self.clues[0].is_outbreak => said(Verdict::Suspect, unknown, look_up),
            (State::Running, _) => said(
                Verdict::Healthy,
                "It is up, and nothing points to a lasting fault.",
                "There is nothing to do.",
            ),
            (State::Starting, false) => {
                said(Verdict::Waiting, "It is still starting up.", "Wait a few minutes, then check again.")
            }
            (State::Exited, false) => {
                Diagnosis { restart_advised: true, ..said(Verdict::Unexplained, unknown, TRY_ONCE) }
            }
            (_, true) => said(Verdict::Unexplained, unknown, look_up),
            (_, false) => said(
                Verdict::Unexplained,
                unknown,
                "It may only be busy. Check again in a few minutes, and read its log if nothing has changed.",
            ),
        }
    }
}

const TRY_ONCE: &str = "Start it once. If it ends again, diagnose it straight away.";

fn said(verdict: Verdict, cause: impl Into<String>, next_step: impl Into<String>) -> Diagnosis {
    Diagnosis {
        verdict,
        cause: cause.into(),
        next_step: next_step.into(),
        evidence: Vec::new(),
        restart_advised: false,
        root: None,
    }
}
