//! Notices that this computer has slept: timers stand still meanwhile, and the wall clock does not.

use std::time::Duration;

use skerry_protocol::{Millis, Update};
use tokio::{sync::broadcast::Receiver, time::timeout};

pub const SECOND: Millis = 1000;
pub const MINUTE: Millis = 60 * SECOND;

/// The longest pause of a loop that wants to notice sleep.
const LONGEST_PAUSE: Millis = 30 * SECOND;

/// Well above a pause and the slowest read together.
const SHORTEST_ABSENCE: Millis = 2 * MINUTE;

/// Whether two turns of such a loop are further apart than they can be while awake.
pub fn was_absent(last_turn: Millis, now: Millis) -> bool {
    now - last_turn >= SHORTEST_ABSENCE
}

/// Waits for an update that `matters`, but at most `longest`. Missed updates may have mattered.
pub async fn pause(updates: &mut Receiver<Update>, longest: Option<Millis>, matters: fn(&Update) -> bool) {
    let longest = longest.unwrap_or(LONGEST_PAUSE).clamp(SECOND, LONGEST_PAUSE);
    let news = async { while updates.recv().await.is_ok_and(|update| !matters(&update)) {} };
    let _ = timeout(Duration::from_millis(longest as u64), news).await;
    // The turn that follows sees all that has happened so far.
    *updates = updates.resubscribe();
}
