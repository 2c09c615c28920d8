//! What one reading says about a write. No I/O and no clock.

use skerry_protocol::AppState;

use super::{Container, Reading, StartTime};
use crate::AppAction;

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Verdict {
    /// The node is still at work.
    Busy(AppState),
    /// The app runs as asked, since this time.
    Up(Option<StartTime>),
    /// The app is down as asked.
    Stopped,
    /// The app is as it was before the write.
    Unchanged,
    /// The app should be running and is not.
    Down { exit_code: Option<i32> },
    /// The app runs, but nothing shows whether it is the same run as before.
    NoStartTime,
    /// The node's list and the container contradict each other, or say nothing.
    Unclear,
}

pub(super) fn judge(action: AppAction, before: &Reading, now: &Reading) -> Verdict {
    let (state, started_at, exit_code) = match &now.container {
        Container::Found { state, started_at, exit_code } => (*state, started_at.clone(), *exit_code),
        Container::Missing => (AppState::Stopped, None, None),
        Container::Unreadable => (now.listed, None, None),
    };
    if let Some(busy) = [now.listed, state].into_iter().find(|state| is_transitional(*state)) {
        return Verdict::Busy(busy);
    }
    let listed_running = now.listed == AppState::Running;
    // A failed probe looks just like a deleted container.
    let doubtful =
        |reading: &Reading| reading.listed == AppState::Running && reading.container == Container::Missing;

    match (action, state) {
        (_, AppState::Unknown) => Verdict::Unclear,
        (AppAction::Stop, AppState::Running | AppState::Paused) => Verdict::Unchanged,
        (AppAction::Stop, _) if doubtful(now) => Verdict::Unclear,
        (AppAction::Stop, _) => Verdict::Stopped,

        (_, AppState::Running) if !listed_running => Verdict::Unclear,
        (AppAction::Start, AppState::Running) => Verdict::Up(started_at),
        (AppAction::Restart, AppState::Running) => match (&before.container, &started_at) {
            (Container::Found { started_at: Some(then), .. }, Some(now)) if then == now => Verdict::Unchanged,
            (Container::Found { started_at: Some(_), .. }, Some(_))
            | (Container::Found { state: AppState::Stopped | AppState::Exited, .. }, _) => {
                Verdict::Up(started_at)
            }
            (Container::Missing, _) if !doubtful(before) => Verdict::Up(started_at),
            _ => Verdict::NoStartTime,
        },

        (_, _) if doubtful(before) && doubtful(now) => Verdict::Unclear,
        (_, _) if !listed_running && before.container == now.container => Verdict::Unchanged,
        (_, _) => Verdict::Down { exit_code },
    }
}

pub(crate) fn is_transitional(state: AppState) -> bool {
    match state {
        AppState::Running | AppState::Stopped | AppState::Exited | AppState::Paused | AppState::Unknown => {
            false
        }
        AppState::Starting
        | AppState::Stopping
        | AppState::Restarting
        | AppState::Installing
        | AppState::Updating
        | AppState::Removing
        | AppState::BackingUp => true,
    }
}
