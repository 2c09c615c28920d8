//! How much a model may take in one turn.

use std::ops::RangeInclusive;

use crate::{ErrorCode, Problem, Reply};

wire! {
    #[derive(Copy, Eq)]
    pub struct Limits {
        /// The prompt and the reply together, wherever Skerry decides the size.
        pub context_tokens: u32,
        /// How often a model is asked in one turn. In the last round it must answer.
        pub rounds: u32,
    }
}

impl Limits {
    /// With less, the tools and one page of a result would not fit.
    pub const CONTEXT_TOKENS: RangeInclusive<u32> = 4096..=262_144;
    /// It takes one round to call a tool and one to answer.
    pub const ROUNDS: RangeInclusive<u32> = 2..=32;

    pub fn check(context_tokens: Option<u32>, rounds: Option<u32>) -> Reply<()> {
        let wanted =
            [("context size", context_tokens, Self::CONTEXT_TOKENS), ("round limit", rounds, Self::ROUNDS)];
        for (name, value, range) in wanted {
            if value.is_some_and(|value| !range.contains(&value)) {
                let message = format!("The {name} must be from {} to {}.", range.start(), range.end());
                return Err(Problem::new(ErrorCode::Invalid, message));
            }
        }
        Ok(())
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self { context_tokens: 8192, rounds: 8 }
    }
}
