//! Picks the few lines of a log that tell what went wrong.
//!
//! The log is its own baseline: what it prints throughout is routine, however alarming it sounds.
//! A failure is a burst of lines that it does not usually print. A line's place in the log counts
//! for little, because a node returns all of stdout before all of stderr.

mod rarity;
mod score;
mod template;
mod vocabulary;
mod wording;

use score::Scored;
use vocabulary::Cue;
use wording::Level;

use crate::causes::{Remedy, Sign};

const MOST_LINES: usize = 5;
/// A line is shown only if it scores this share of the best one.
const SHARE_OF_BEST: f32 = 0.12;
/// The same for a routine line, which is worth showing only when little else stands out.
const SHARE_OF_BEST_FOR_ROUTINE: f32 = 0.5;
const NEAR_LINES: usize = 30;
/// Beyond this many lines from one burst, each lowers the next by [`CROWDING`], so that one long
/// burst cannot hide another. Stray errors crowd each other from the first.
const ROOM_IN_A_BURST: usize = 2;
const CROWDING: f32 = 0.85;
/// The novelty of a line's company from which it is part of a burst, and in the thick of one.
const BURST: f32 = 0.3;
const THICK: f32 = 0.8;
/// Below this rarity a line that always comes alone may be shown, but is never the cause.
const COMMON: f32 = 0.3;
/// Above this share of words in common, a line adds nothing to one that is already shown.
const SAME_MESSAGE: f32 = 0.85;

pub struct Reading {
    /// The most telling first.
    pub clues: Vec<Clue>,
    /// Work that began and is not shown to have ended, whether or not its line is among the clues.
    pub long_work: Option<Sign>,
    /// False for a log that is too short to show what is usual.
    pub has_routine: bool,
}

pub struct Clue {
    pub line: usize,
    /// `None` too where a later line shows that it is over.
    pub sign: Option<Sign>,
    pub is_trouble: bool,
    /// Reads like a reason for ending.
    pub is_grave: bool,
    /// Printed throughout the log, among other work.
    pub is_routine: bool,
    /// Among other unusual lines, or repeated without a break.
    pub in_burst: bool,
    /// An error in the thick of a burst, or a grave one that is rare.
    pub is_outbreak: bool,
    pub is_recent: bool,
    /// How much it tells, from 0 to 1 for the best line.
    pub weight: f32,
}

pub fn read(log: &[String], is_down: bool) -> Reading {
    let mut candidates = score::lines(log);
    let is_loop = is_loop(&candidates, log.len(), is_down);
    let has_routine = candidates.iter().any(|line| line.is_routine);
    let cleared: Vec<_> = candidates
        .iter()
        .flat_map(|line| line.wording.clears.iter().map(|cause| (*cause, line.last, line.is_routine)))
        .collect();
    for line in &mut candidates {
        // A routine line proves nothing about a rare one: it may come from the other stream.
        let is_over = |sign: &mut Sign| {
            cleared.iter().any(|&(cause, at, is_routine)| {
                cause.is(sign.cause) && at >= line.last && (line.is_routine || !is_routine)
            })
        };
        if line.wording.sign.take_if(is_over).is_some() {
            line.score *= 0.6;
        }
    }
    candidates.retain(|line| !line.wording.is_frame && (!line.is_routine || line.wording.is_trouble()));

    let long_work = (candidates.iter())
        .filter_map(|line| Some((line, line.wording.sign?)))
        .filter(|(line, sign)| sign.cause.remedy == Remedy::Wait && (sign.sure || !line.is_routine))
        .max_by(|a, b| a.0.score.total_cmp(&b.0.score))
        .map(|(_, sign)| sign);

    let chosen = choose(candidates);
    let best = chosen.first().map_or(1.0, |line| line.score);
    let clue = |line: &Scored| Clue {
        line: line.at,
        sign: line.wording.sign.filter(|_| !line.wording.is_passing()),
        is_trouble: line.wording.is_trouble() && !line.wording.is_passing(),
        is_grave: line.wording.is_exception
            || line.wording.level == Level::Fatal
            || line.wording.has(Cue::Grave),
        is_routine: (line.is_routine || line.rarity < COMMON && line.novelty < BURST)
            && !is_loop
            && line.wording.level < Level::Fatal,
        // In a log too short to have a routine, every line has unusual neighbours.
        in_burst: line.novelty > BURST && has_routine,
        is_outbreak: has_routine
            && !line.is_routine
            && (line.wording.level == Level::Fatal
                || line.wording.level == Level::Error && line.novelty > THICK),
        is_recent: line.is_recent,
        weight: line.score / best,
    };
    Reading { clues: chosen.iter().map(clue).collect(), long_work, has_routine }
}

/// A failure that has repeated for long enough is the whole log, and so looks like routine.
fn is_loop(lines: &[Scored], length: usize, is_down: bool) -> bool {
    let recurring = || lines.iter().filter(|line| line.is_routine);
    let troubled: usize = recurring()
        .filter(|line| line.wording.is_frame || line.wording.is_trouble() && !line.wording.is_passing())
        .map(|line| line.count)
        .sum();
    let ends_in_error = recurring().any(|line| {
        line.wording.level >= Level::Error
            && !line.wording.is_passing()
            && line.is_regular
            && line.last + 15 >= length
    });
    let starts_over = recurring().any(|line| line.wording.has(Cue::Beginning) && line.is_regular);
    troubled * 2 >= length || is_down && ends_in_error && starts_over
}

fn choose(mut candidates: Vec<Scored>) -> Vec<Scored> {
    let is_stray =
        |line: &Scored| line.novelty < THICK && matches!(line.wording.level, Level::Warning | Level::Error);
    let mut chosen: Vec<Scored> = Vec::new();
    while chosen.len() < MOST_LINES {
        let worth = |line: &Scored| {
            let beside = chosen.iter().filter(|other| other.at.abs_diff(line.at) <= NEAR_LINES).count();
            let strays =
                if is_stray(line) { chosen.iter().filter(|other| is_stray(other)).count() } else { 0 };
            let crowd = beside.saturating_sub(ROOM_IN_A_BURST) + strays;
            let repeats = chosen.iter().any(|other| line.shares_with(other) > SAME_MESSAGE);
            line.score * CROWDING.powi(crowd as i32) * if repeats { 0.5 } else { 1.0 }
        };
        let ranked = candidates.iter().map(worth).enumerate();
        let Some((index, _)) = ranked.max_by(|a, b| a.1.total_cmp(&b.1)) else { break };
        let line = candidates.swap_remove(index);
        if chosen.is_empty() {
            candidates.retain(|other| {
                other.score
                    >= line.score * if other.is_routine { SHARE_OF_BEST_FOR_ROUTINE } else { SHARE_OF_BEST }
            });
        }
        chosen.push(line);
    }
    chosen
}
