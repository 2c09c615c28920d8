//! Reads failures, and buries each in a long log of routine lines. The scorer shares this file.

use std::{collections::HashMap, fmt, sync::LazyLock};

use serde::Deserialize;

const ROUTINE_LINES: usize = 2000;

/// What an app prints all day, and harmless errors that it prints seldom.
#[derive(Deserialize)]
struct Background {
    routine: Vec<String>,
    seldom: Vec<String>,
}

static BACKGROUNDS: LazyLock<HashMap<String, Background>> =
    LazyLock::new(|| serde_json::from_str(include_str!("../failures/backgrounds.json")).unwrap());

#[derive(Deserialize)]
pub struct Case {
    pub id: String,
    pub app: String,
    pub state: String,
    pub health: Option<String>,
    pub exit_code: Option<i32>,
    pub disk_percent: Option<f64>,
    #[serde(default)]
    pub stopped_apps: Vec<String>,
    /// The app's usual background stands in where this is left out.
    noise: Option<Vec<String>>,
    pub log: Vec<String>,
    decisive: String,
    cause: String,
    restart_helps: bool,
}

#[derive(Debug, Clone, Copy)]
pub enum Burial {
    First,
    Anywhere,
    Last,
    /// Repeated without a break.
    Loop,
    /// Repeated with routine lines between the turns.
    Recurring,
    /// As a node returns the log of an app that prints its complaints to stderr: those come last.
    TwoStreams,
}

pub const BURIALS: [Burial; 7] = [
    Burial::First,
    Burial::Anywhere,
    Burial::Anywhere,
    Burial::Last,
    Burial::Loop,
    Burial::Recurring,
    Burial::TwoStreams,
];

pub fn parse(jsonl: &str) -> serde_json::Result<Vec<Case>> {
    jsonl.lines().filter(|line| !line.trim().is_empty()).map(serde_json::from_str).collect()
}

impl Case {
    /// The same seed gives the same log.
    pub fn background(&self, seed: usize) -> Vec<String> {
        let mut random = self.random(seed);
        let usual = BACKGROUNDS.get(&self.app);
        let routine = self.noise.as_ref().or(usual.map(|usual| &usual.routine)).expect("a case needs noise");
        let mut log: Vec<_> = (0..ROUTINE_LINES)
            .map(|_| {
                // The lesser of two draws makes some lines far commoner than others.
                let line = &routine[random.below(routine.len()).min(random.below(routine.len()))];
                random.vary(line)
            })
            .collect();
        for line in usual.iter().flat_map(|usual| &usual.seldom) {
            for _ in 0..[1, 1, 2, 3, 8][random.below(5)] {
                log.insert(random.below(log.len()), random.vary(line));
            }
        }
        log
    }

    pub fn buried(&self, burial: Burial, seed: usize) -> Vec<String> {
        let (mut log, mut random) = (self.background(seed), self.random(!seed));
        let mut places = match burial {
            Burial::First => vec![0],
            Burial::Anywhere | Burial::TwoStreams => vec![random.below(log.len())],
            Burial::Last => vec![log.len()],
            Burial::Loop => vec![random.below(log.len()); 3 + random.below(40)],
            Burial::Recurring => (0..2 + random.below(8)).map(|_| random.below(log.len())).collect(),
        };
        places.sort_unstable();
        for place in places.into_iter().rev() {
            log.splice(place..place, self.log.iter().cloned());
        }
        if let Burial::TwoStreams = burial {
            let marks = ["err", "warn", "wrn", "fail", "fatal", "exception"];
            log.sort_by_cached_key(|line| {
                line.starts_with([' ', '\t']) || marks.iter().any(|mark| line.to_lowercase().contains(mark))
            });
        }
        log
    }

    fn random(&self, seed: usize) -> Random {
        Random(
            self.id.bytes().fold(seed as u64, |state, byte| state.wrapping_mul(31).wrapping_add(byte.into())),
        )
    }
}

struct Random(u64);

impl Random {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % limit
    }

    /// Keeps the first digit of each number, so that a status or a level still means the same.
    fn vary(&mut self, line: &str) -> String {
        let mut previous = ' ';
        let redraw = |c: char| {
            let follows_digit = std::mem::replace(&mut previous, c).is_ascii_digit();
            if follows_digit && c.is_ascii_digit() { char::from(b'0' + self.below(10) as u8) } else { c }
        };
        line.chars().map(redraw).collect()
    }
}

#[derive(Default)]
pub struct Tally {
    pub evidence: Share,
    pub tail: Share,
    pub grep: Share,
    pub advice_right: Share,
    pub restart_where_it_helps: Share,
    pub restart_where_waiting: Share,
    pub misses: Vec<String>,
}

#[derive(Default)]
pub struct Share {
    pub yes: usize,
    pub of: usize,
}

impl Tally {
    pub fn add(&mut self, case: &Case, burial: Burial, log: &[String], evidence: &[String], restart: bool) {
        let is_decisive = |line: &String| line.contains(&case.decisive);
        let errors = log.iter().filter(|line| line.to_lowercase().contains("error"));
        self.tail.count(log.iter().rev().take(5).any(is_decisive));
        self.grep.count(errors.rev().take(5).any(is_decisive));
        if !self.evidence.count(evidence.len() <= 5 && evidence.iter().any(is_decisive)) {
            let shown = evidence.join("\n    ");
            self.misses.push(format!("{} ({burial:?}) lacks {:?}:\n    {shown}", case.id, case.decisive));
        }
        if !self.advice_right.count(restart == case.restart_helps) {
            self.misses.push(format!("{} ({burial:?}) has restart_advised {restart}", case.id));
        }
        if case.restart_helps {
            self.restart_where_it_helps.count(restart);
        }
        if case.cause == "busy-wait" {
            self.restart_where_waiting.count(restart);
        }
    }
}

impl Share {
    fn count(&mut self, yes: bool) -> bool {
        self.yes += usize::from(yes);
        self.of += 1;
        yes
    }

    pub fn percent(&self) -> f64 {
        100.0 * self.yes as f64 / self.of as f64
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for (label, share) in [
            ("Decisive line in the evidence", &self.evidence),
            ("  in `tail -5`", &self.tail),
            ("  in `grep -i error | tail -5`", &self.grep),
            ("Restart advice right", &self.advice_right),
            ("  advised where it helps", &self.restart_where_it_helps),
            ("  advised where waiting is right", &self.restart_where_waiting),
        ] {
            match share.of {
                0 => writeln!(out, "{label:<34} no such case")?,
                of => writeln!(out, "{label:<34} {:5.1}%  {} of {of}", share.percent(), share.yes)?,
            }
        }
        Ok(())
    }
}
