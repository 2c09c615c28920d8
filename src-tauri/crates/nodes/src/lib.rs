//! The two kinds of node: a remote Archipelago, and this computer.
//!
//! Records are built from an allowlist of fields, and their free text has been scrubbed. Nothing
//! here knows about grants or approvals: whoever holds a [`Node`] has passed the gate.

mod apps;
mod archipelago;
mod content;
mod error;
mod files;
mod outcome;
mod patience;
mod signal;
mod system;
mod text;
mod this_computer;

pub use apps::*;
pub use archipelago::*;
pub use content::*;
pub use error::NodeError;
pub use files::*;
pub use patience::Patience;
pub use signal::Signal;
pub use system::*;
pub use this_computer::ThisComputer;

#[expect(clippy::large_enum_variant, reason = "each node is made once and then shared")]
pub enum Node {
    Archipelago(Archipelago),
    ThisComputer(ThisComputer),
}

impl Node {
    pub fn apps(&self) -> &dyn Apps {
        match self {
            Self::Archipelago(node) => node,
            Self::ThisComputer(node) => node,
        }
    }

    pub fn app_control(&self) -> &dyn AppControl {
        match self {
            Self::Archipelago(node) => node,
            Self::ThisComputer(node) => node,
        }
    }

    pub fn system(&self) -> &dyn System {
        match self {
            Self::Archipelago(node) => node,
            Self::ThisComputer(node) => node,
        }
    }

    /// Follows the node's state and reconnects by itself until the future is dropped. Signals only
    /// real changes.
    pub async fn follow(&self, signal: &(dyn Fn(Signal) + Send + Sync)) {
        let changes = signal::Changes::new(signal);
        match self {
            Self::Archipelago(node) => node.follow(changes).await,
            Self::ThisComputer(node) => node.follow(changes).await,
        }
    }
}
