//! Inputs that nobody has tuned to: new in each run, unless `BENCH_SEED` repeats one.

use std::{env, sync::LazyLock};

use fastrand::Rng;

/// In sorted order.
pub const FIRST_SYLLABLE: &str = "an";
const SYLLABLES: [&str; 12] =
    ["ka", "lo", "mi", "ré", "sun", "tor", "vel", "zü", FIRST_SYLLABLE, "dor", "海", "ри"];

pub static SEED: LazyLock<u64> = LazyLock::new(|| {
    let fresh = || fastrand::u32(..).into();
    env::var("BENCH_SEED").map_or_else(|_| fresh(), |seed| seed.parse().expect("BENCH_SEED is a number"))
});

/// The same for the same `stream`, within a run.
pub fn numbers(stream: u64) -> Rng {
    Rng::with_seed(SEED.rotate_left(32) ^ stream)
}

pub fn words(random: &mut Rng, count: usize) -> String {
    let word = |_| (0..3).map(|_| SYLLABLES[random.usize(..SYLLABLES.len())]).collect::<String>();
    (0..count).map(word).collect::<Vec<_>>().join(" ")
}
