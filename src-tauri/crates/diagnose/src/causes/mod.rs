//! General kinds of cause, and the phrases by which a log line shows one.

mod faults;
mod waits;

use std::sync::LazyLock;

use crate::phrases::Phrases;
pub use faults::{DISK_FULL, OUT_OF_MEMORY, UNREACHABLE, WALLET_LOCKED};
pub use waits::SYNCING;

pub struct Cause {
    pub says: &'static str,
    pub next_step: &'static str,
    pub remedy: Remedy,
    /// Phrases that a working app does not print, in the notation of [`crate::phrases`].
    sure: &'static str,
    /// Phrases that a working app also prints now and then.
    hints: &'static str,
    /// Phrases which, on a later line, show that it is over.
    over: &'static str,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Remedy {
    Wait,
    Restart,
    /// The owner must change something. Until then a restart fails in the same way.
    Mend,
}

#[derive(Clone, Copy)]
pub struct Sign {
    pub cause: &'static Cause,
    pub sure: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Sure,
    Hint,
    Over,
}

/// Where one line shows several causes, one that a restart cannot mend wins, then the surer, then the earlier.
static ALL: LazyLock<Vec<&'static Cause>> =
    LazyLock::new(|| faults::LASTING.iter().chain(waits::WAITS).chain(faults::PASSING).copied().collect());

static SIGNS: LazyLock<Phrases<(Role, usize)>> = LazyLock::new(|| {
    Phrases::new(ALL.iter().enumerate().flat_map(|(index, cause)| {
        [(cause.sure, Role::Sure), (cause.hints, Role::Hint), (cause.over, Role::Over)]
            .map(|(phrases, role)| (phrases, (role, index)))
    }))
});

/// The cause that a line shows, and those that it shows to be over.
pub fn read(words: &[&str]) -> (Option<Sign>, Vec<&'static Cause>) {
    let (over, shown): (Vec<_>, Vec<_>) =
        SIGNS.find(words).into_iter().partition(|(role, _)| *role == Role::Over);
    let current = shown.into_iter().filter(|(_, index)| !over.contains(&(Role::Over, *index)));
    let sign = current.min_by_key(|&(role, index)| (ALL[index].remedy == Remedy::Restart, role, index));
    let sign = sign.map(|(role, index)| Sign { cause: ALL[index], sure: role == Role::Sure });
    (sign, over.into_iter().map(|(_, index)| ALL[index]).collect())
}

impl Cause {
    pub fn is(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_phrase_can_match_and_shows_its_own_cause() {
        for cause in ALL.iter() {
            for phrase in cause.sure.split('|').filter(|phrase| !phrase.trim().is_empty()) {
                let line = crate::phrases::normal(phrase);
                let (sign, _) = read(&line.split(' ').collect::<Vec<_>>());
                assert_eq!(sign.map(|sign| sign.cause.says), Some(cause.says), "{phrase}");
            }
        }
    }
}
