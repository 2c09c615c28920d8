//! What the desktop app finds by watching the nodes.

use std::ops::RangeInclusive;

use crate::{Badge, Card, ErrorCode, Millis, Problem, Reply, Tone, ToolCall};

const DISK_PERCENTS: RangeInclusive<u8> = 50..=99;

wire! {
    pub struct Watch {
        /// False on the command line alone, and on a desktop with neither a tray nor notifications.
        pub running: bool,
        pub settings: WatchSettings,
        pub snoozed_until: Option<Millis>,
        /// This computer is left out while it has nothing to watch.
        pub nodes: Vec<NodeHealth>,
    }

    #[derive(Copy)]
    pub struct WatchSettings {
        pub notify: bool,
        /// How full a disk may get, from 50 to 99.
        pub disk_percent: u8,
    }

    pub struct NodeHealth {
        pub node: String,
        pub status: Badge,
        /// Worst first.
        pub incidents: Vec<Incident>,
    }

    /// A trouble that has lasted long enough to tell. Its words may hold a node's text.
    pub struct Incident {
        pub title: String,
        pub detail: String,
        pub tone: Tone,
        pub since: Millis,
        pub diagnosis: ToolCall,
    }

    /// What the nodes recorded while Skerry was closed or this computer slept.
    pub struct Away {
        pub since: Millis,
        pub until: Millis,
        pub card: Card,
    }

    /// How the app sits in the desktop. Only the shell knows it.
    pub struct DesktopState {
        pub has_tray: bool,
        pub starts_at_login: bool,
        /// Opens quick-ask, such as `Ctrl+Alt+K`.
        pub shortcut: Option<String>,
        /// Why the shortcut does not work, or why none can.
        pub shortcut_trouble: Option<String>,
    }

    #[serde(tag = "type", rename_all = "snake_case")]
    pub enum DesktopChange {
        Shortcut { keys: Option<String> },
        StartAtLogin { on: bool },
    }
}

impl WatchSettings {
    pub fn check(self) -> Reply<()> {
        if DISK_PERCENTS.contains(&self.disk_percent) {
            return Ok(());
        }
        let (least, most) = DISK_PERCENTS.into_inner();
        let message = format!("A disk's threshold is a percentage from {least} to {most}.");
        Err(Problem::new(ErrorCode::Invalid, message))
    }
}

impl Default for WatchSettings {
    /// The node's own alert has the same threshold.
    fn default() -> Self {
        Self { notify: true, disk_percent: 90 }
    }
}
