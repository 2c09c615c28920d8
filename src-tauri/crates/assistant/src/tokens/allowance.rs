//! A rate limit that allows a minute's calls at once, and gives them back evenly.

use skerry_protocol::Millis;

use super::MINUTE;

#[derive(Default)]
pub(super) struct Allowance {
    /// Each call adds a minute's worth, and each millisecond takes off the rate.
    owed: i64,
    at: Millis,
}

impl Allowance {
    /// The error is how long to wait.
    pub fn take(&mut self, calls_a_minute: u32, now: Millis) -> Result<(), Millis> {
        let rate = i64::from(calls_a_minute.max(1));
        // A clock that was set back repays nothing, and a rate that was lowered costs a minute at most.
        let repaid = (now - self.at).clamp(0, MINUTE) * rate;
        (self.owed, self.at) = ((self.owed.min(rate * MINUTE) - repaid).max(0), now);
        match self.owed + MINUTE - rate * MINUTE {
            excess @ 1.. => Err((excess + rate - 1) / rate),
            _ => {
                self.owed += MINUTE;
                Ok(())
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn it_allows_the_rate_and_no_more_and_names_the_exact_wait(
            rate in 1..200u32,
            gaps in prop::collection::vec(0..400i64, 400),
        ) {
            let (mut allowance, mut now, mut allowed) = (Allowance::default(), 0, 0);
            for (call, gap) in (0..).zip(gaps) {
                now += gap;
                if let Err(wait) = allowance.take(rate, now) {
                    prop_assert!(call >= rate);
                    prop_assert_eq!(allowance.take(rate, now + wait - 1), Err(1));
                    now += wait;
                    prop_assert_eq!(allowance.take(rate, now), Ok(()));
                }
                allowed += 1;
                prop_assert!(allowed * MINUTE <= i64::from(rate) * (MINUTE + now));
            }
        }
    }
}
