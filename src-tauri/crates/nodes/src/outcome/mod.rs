//! Finds out what became of a write. A node's reply proves nothing, so the verdict comes from
//! comparing the node before and after.

mod settle;
mod verdict;
mod watch;

use jiff::Timestamp;
use skerry_protocol::AppState;

pub(crate) use settle::{DONE, Look, Report, Settling, Subject, read_back, unacknowledged};
pub(crate) use verdict::is_transitional;
pub(crate) use watch::{Observer, Watch};

use crate::{AppDetails, NodeError, WriteOutcome};

/// One look at an app.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Reading {
    /// What the node's list says, which can be a minute behind the container.
    pub listed: AppState,
    pub container: Container,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Container {
    Found {
        state: AppState,
        started_at: Option<StartTime>,
        exit_code: Option<i32>,
    },
    /// Deleted, as a container that systemd runs is whenever it is down.
    Missing,
    /// The node does not say.
    Unreadable,
}

/// Tells one run of a container from the next.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum StartTime {
    At(Timestamp),
    /// In a form that Skerry cannot read, but can still compare. Never shown.
    Text(String),
}

impl StartTime {
    /// `None` for a container that never ran, which reads as the year 1.
    pub fn parse(text: &str) -> Option<Self> {
        match text.parse::<Timestamp>() {
            Ok(time) => (time > Timestamp::UNIX_EPOCH).then_some(Self::At(time)),
            Err(_) => (!text.is_empty()).then(|| Self::Text(text.to_owned())),
        }
    }
}

impl Container {
    pub fn details(&self) -> AppDetails {
        let Self::Found { state, started_at, exit_code } = self else {
            return AppDetails::default();
        };
        AppDetails {
            state: Some(*state).filter(|state| *state != AppState::Unknown),
            started_at: match started_at {
                Some(StartTime::At(time)) => Some(time.as_millisecond()),
                Some(StartTime::Text(_)) | None => None,
            },
            exit_code: exit_code.filter(|_| matches!(state, AppState::Stopped | AppState::Exited)),
        }
    }
}

pub(crate) fn not_sent(error: &NodeError) -> WriteOutcome {
    WriteOutcome::Failed { reason: format!("Nothing was changed. {error}") }
}
