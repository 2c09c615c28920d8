//! How unusual a message is, judged by where in the log it occurs.
//!
//! Counting lines would not do: a crash loop prints the same ones hundreds of times.

use super::template::Template;

/// The log is cut into this many stretches, and a message is counted once in each.
const STRETCHES: usize = 50;
const SHORTEST_STRETCH: usize = 10;
/// A message in this share of the stretches, and in at least [`FEWEST_FOR_ROUTINE`], is routine.
const ROUTINE_SHARE: f32 = 0.6;
const FEWEST_FOR_ROUTINE: f32 = 4.0;
/// What one unbroken run of a message counts as, in stretches.
const ONE_RUN: f32 = 1.5;

pub struct Baseline {
    length: usize,
    stretch: usize,
    /// Where the everyday lines end. What follows is stderr, or a failure that ended the work.
    everyday_until: usize,
}

impl Baseline {
    pub fn of(templates: &[Template], length: usize) -> Self {
        let mut baseline =
            Self { length, stretch: (length / STRETCHES).max(SHORTEST_STRETCH), everyday_until: 0 };
        let everyday = templates.iter().filter(|template| {
            template.lines[0] < length / 5
                && baseline.stretches(&template.lines) * baseline.stretch > length / 3
        });
        baseline.everyday_until =
            everyday.filter_map(|template| template.lines.last()).copied().max().unwrap_or(0);
        baseline
    }

    /// From 0 for routine to 1 for a message that is seen in one place.
    pub fn rarity(&self, lines: &[usize]) -> f32 {
        let routine_from =
            (self.length.div_ceil(self.stretch) as f32 * ROUTINE_SHARE).max(FEWEST_FOR_ROUTINE);
        (1.0 - self.places(lines).ln() / routine_from.ln()).max(0.0)
    }

    fn places(&self, lines: &[usize]) -> f32 {
        let (first, span) = (lines[0], lines[lines.len() - 1] - lines[0]);
        let stretches = self.stretches(lines);
        let is_unbroken = stretches >= span / self.stretch && stretches >= 2;
        let leaves_much_free = span < self.length * 2 / 5;
        if span < self.stretch {
            1.0
        } else if is_unbroken && is_regular(lines) && (leaves_much_free || first > self.length / 5) {
            ONE_RUN
        } else if first >= self.everyday_until {
            // Hours of complaints lie side by side in stderr, in no fixed order, unlike a loop's.
            stretches.max(lines.len()) as f32
        } else if is_unbroken && leaves_much_free && stretches >= 4 {
            ONE_RUN
        } else {
            stretches as f32
        }
    }

    fn stretches(&self, lines: &[usize]) -> usize {
        1 + lines.windows(2).filter(|pair| pair[0] / self.stretch != pair[1] / self.stretch).count()
    }
}

/// Whether it comes round after the same number of lines, or after two such numbers in turn.
pub fn is_regular(lines: &[usize]) -> bool {
    let turns = || lines.windows(3).map(|three| three[2] - three[0]);
    turns().min().zip(turns().max()).is_some_and(|(least, most)| most <= least + least / 4)
}
