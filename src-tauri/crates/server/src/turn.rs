//! A turn, wherever its core runs.

use skerry_protocol::Event;

use crate::RemoteTurn;

/// Dropping it cancels the turn.
pub enum Turn {
    Hosted(skerry_core::Turn),
    Joined(RemoteTurn),
}

impl Turn {
    pub async fn next(&mut self) -> Option<Event> {
        match self {
            Self::Hosted(turn) => turn.next().await,
            Self::Joined(turn) => turn.next().await,
        }
    }

    /// The turn's last events still arrive.
    pub async fn cancel(&mut self) {
        match self {
            Self::Hosted(turn) => turn.cancel(),
            Self::Joined(turn) => turn.cancel().await,
        }
    }
}
