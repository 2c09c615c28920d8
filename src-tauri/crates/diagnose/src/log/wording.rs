//! What one line says, apart from where and how often it occurs.

use super::{
    template::BYTES_READ,
    vocabulary::{CUES, Cue},
};
use crate::{
    causes::{self, Cause, Remedy, Sign},
    phrases::normal,
};

/// A level comes after the time and perhaps a process name, whose digits are not counted.
const LEVEL_WITHIN_WORDS: usize = 8;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Level {
    Info,
    /// Printed straight to the terminal, as last words often are.
    Unmarked,
    Warning,
    Error,
    Fatal,
}

pub struct Wording {
    pub level: Level,
    /// A stack frame, a ruler or a bracket: part of a message, but never its point.
    pub is_frame: bool,
    /// Has the form `SomeException: reason`.
    pub is_exception: bool,
    pub sign: Option<Sign>,
    /// The causes that this line shows to be over.
    pub clears: Vec<&'static Cause>,
    cues: Vec<Cue>,
}

impl Wording {
    pub fn of(line: &str, previous: &str) -> Self {
        let line = &line[..line.floor_char_boundary(BYTES_READ)];
        let text = normal(line);
        let words: Vec<_> = text.split(' ').collect();
        let (sign, clears) = causes::read(&words);
        Self {
            level: level(&words),
            is_frame: is_frame(line, previous),
            is_exception: is_exception(line),
            sign,
            clears,
            cues: CUES.find(&words),
        }
    }

    pub fn has(&self, cue: Cue) -> bool {
        self.cues.contains(&cue)
    }

    pub fn is_trouble(&self) -> bool {
        !self.is_frame
            && (self.level >= Level::Warning
                || self.sign.is_some()
                || self.has(Cue::Failure)
                || self.has(Cue::Grave))
    }

    pub fn is_passing(&self) -> bool {
        let is_marked = self.sign.is_some_and(|sign| sign.sure || sign.cause.remedy == Remedy::Wait);
        self.has(Cue::Passing) && self.level < Level::Fatal && !is_marked
    }

    pub fn is_boilerplate(&self) -> bool {
        self.has(Cue::Ending) && !self.is_trouble() && !self.has(Cue::Reason)
    }

    /// From 0 to about 10.
    pub fn alarm(&self) -> f32 {
        let level = match self.level {
            Level::Info => 0.0,
            Level::Unmarked => 0.5,
            Level::Warning => 1.0,
            Level::Error => 1.5,
            Level::Fatal => 2.5,
        };
        let sign = self.sign.map_or(0.0, |sign| if sign.sure { 3.5 } else { 1.5 });
        let weigh = |cue, weight: f32| if self.has(cue) { weight } else { 0.0 };
        let reasons = self.cues.iter().filter(|cue| **cue == Cue::Reason).count().min(3) as f32;
        level
            + sign
            + if self.is_exception { 1.2 } else { 0.0 }
            + weigh(Cue::Failure, 0.8)
            + weigh(Cue::Grave, 1.2)
            + weigh(Cue::Delay, 0.8)
            + 1.2 * reasons.sqrt()
    }

    /// From 0 to 1: the share of its score that a line of this kind keeps.
    pub fn relevance(&self) -> f32 {
        let says_more = self.has(Cue::Reason) || self.sign.is_some();
        if self.is_frame {
            0.1
        } else if self.is_boilerplate() || self.has(Cue::Filler) && !says_more {
            0.3
        } else if self.is_passing() || self.has(Cue::Ending) && !says_more {
            0.65
        } else if self.has(Cue::Beginning) && !says_more && !self.is_trouble() && !self.has(Cue::Delay) {
            0.7
        } else {
            1.0
        }
    }
}

fn level(words: &[&str]) -> Level {
    let named = |word: &&str| match *word {
        "fatal" | "ftl" | "crit" | "crt" | "critical" | "panic" | "emerg" | "fata" => Some(Level::Fatal),
        "error" | "err" | "erro" | "fail" | "severe" | "exception" => Some(Level::Error),
        "warning" | "warn" | "wrn" => Some(Level::Warning),
        "info" | "inf" | "notice" | "note" | "log" | "debug" | "dbg" | "trace" => Some(Level::Info),
        _ => None,
    };
    let numbered = words.windows(2).find_map(|pair| match pair {
        ["level", "4" | "60"] => Some(Level::Fatal),
        ["level", "3" | "50"] => Some(Level::Error),
        ["level", "2" | "40"] => Some(Level::Warning),
        _ => None,
    });
    let mut leading =
        words.iter().filter(|word| !word.bytes().any(|byte| byte.is_ascii_digit())).take(LEVEL_WITHIN_WORDS);
    numbered.or_else(|| leading.find_map(named)).unwrap_or(Level::Unmarked)
}

fn is_exception(line: &str) -> bool {
    let mut opening = line.split_whitespace().take(3).map(|word| word.trim_end_matches(':'));
    opening.any(|word| ["Exception", "Error"].iter().any(|end| word.len() > end.len() && word.ends_with(end)))
}

fn is_frame(line: &str, previous: &str) -> bool {
    let text = line.trim();
    let indented = line.starts_with([' ', '\t']);
    let numbered =
        |rest: &str, end| rest.split_once(end).is_some_and(|(number, _)| number.parse::<u8>().is_ok());
    let is_call = |text: &str| {
        text.ends_with(')')
            && text.split_once('(').is_some_and(|(name, _)| name.contains('.') && !name.contains(' '))
    };
    text.chars().filter(|c| c.is_alphabetic()).count() < 3
        || ["at ", "File \"", "goroutine ", "created by ", "... "].iter().any(|start| text.starts_with(start))
        || text.strip_prefix('#').is_some_and(|rest| numbered(rest, ' '))
        || indented && (text.starts_with('/') || text.starts_with("from /") || text.contains(".go:"))
        || indented
            && numbered(text, ':')
            && (text.contains("::") || !text.contains(": ") || text.contains('<'))
        || indented && previous.trim_start().starts_with("File \"")
        || is_call(text)
}
