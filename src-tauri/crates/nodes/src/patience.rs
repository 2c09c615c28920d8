//! How long Skerry waits for a node.

use std::time::Duration;

#[derive(Debug, Clone, Copy)]
pub struct Patience {
    /// For the whole reply to one request.
    pub reply: Duration,
    /// The silence on the live feed that calls for a ping. Silence for `reply` more means a dead link.
    pub keep_alive: Duration,
    /// How long a write's result must hold to be reported, which catches an app that crashes at once.
    pub steady: Duration,
    /// How long a node may be out of reach while a write is watched.
    pub outage: Duration,
    /// How long a write is watched beyond the time that its app gets to stop.
    pub beyond_grace: Duration,
}

impl Default for Patience {
    fn default() -> Self {
        Self {
            reply: Duration::from_secs(10),
            keep_alive: Duration::from_secs(15),
            steady: Duration::from_millis(1500),
            outage: Duration::from_secs(30),
            beyond_grace: Duration::from_secs(90),
        }
    }
}

/// Pauses that double up to a ceiling.
pub(crate) struct Backoff {
    next: Duration,
    longest: Duration,
}

impl Backoff {
    pub const SHORTEST: Duration = Duration::from_millis(125);

    pub fn up_to(longest: Duration) -> Self {
        Self { next: Self::SHORTEST, longest }
    }

    pub fn for_reconnecting() -> Self {
        Self::up_to(Duration::from_secs(8))
    }

    pub fn pause(&mut self) -> Duration {
        let pause = self.next;
        self.next = (pause * 2).min(self.longest);
        pause
    }

    pub fn reset(&mut self) {
        self.next = Self::SHORTEST;
    }

    /// A connection that is dropped as soon as it is made has not earned a quick retry.
    pub fn reset_if_lasted(&mut self, lifetime: Duration) {
        if lifetime >= self.longest {
            self.reset();
        }
    }
}
