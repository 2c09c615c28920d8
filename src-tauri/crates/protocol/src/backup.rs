//! Backups and their schedule. What is read from a file may be anyone's, so a door shows it as plain text.

use std::{fmt, ops::RangeInclusive};

use crate::{Change, Fact, Millis, Problem};

wire! {
    pub struct Backups {
        pub schedule: Option<BackupSchedule>,
        /// Those that the schedule has made and not yet deleted, newest first.
        pub made: Vec<BackupFile>,
        /// Set while the latest try is one that failed.
        pub failure: Option<BackupFailure>,
        /// It may have passed: only a running desktop app keeps to the schedule.
        pub next_at: Option<Millis>,
    }

    pub struct BackupSchedule {
        /// Absolute.
        pub folder: String,
        pub every: BackupPeriod,
        /// How many files stay.
        pub keep: u32,
    }

    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum BackupPeriod { Day, Week }

    pub struct BackupFailure {
        pub at: Millis,
        pub problem: Problem,
    }

    pub struct BackupFile {
        pub path: String,
        pub made_at: Millis,
        pub size_bytes: u64,
        pub holds: BackupCounts,
        /// A sentence for each thing that could not be put in.
        pub remarks: Vec<String>,
    }

    #[derive(Copy, Eq, Default)]
    pub struct BackupCounts {
        pub chats: u32,
        pub notes: u32,
        pub skills: u32,
        pub playlists: u32,
    }

    /// What the owner agrees to by importing a file.
    pub struct ImportPlan {
        pub made_at: Millis,
        pub holds: BackupCounts,
        pub nodes: Vec<NodeMatch>,
        /// Those that are new here, each with its name and its whole text, hidden characters spelled out.
        pub skills: Vec<Fact>,
        /// Only settings that are still at their defaults change.
        pub settings: Vec<Change>,
        /// What was set up there and is not here. An import never sets these.
        pub by_hand: Vec<String>,
        pub remarks: Vec<String>,
    }

    /// Whose grants cover what came from one of a backup's nodes.
    pub struct NodeMatch {
        /// In the backup.
        pub name: String,
        /// `null` leaves it waiting for a node of that name to be added.
        pub here: Option<String>,
    }

    pub struct ImportChoices {
        /// A node that is left out goes to the one of the same name, if there is one.
        pub nodes: Vec<NodeMatch>,
        pub skills: bool,
        pub settings: bool,
    }

    pub struct ImportReport {
        #[serde(flatten)]
        pub plan: ImportPlan,
        /// The rest was here already. A chat that only got more messages counts too.
        pub added: BackupCounts,
    }
}

impl BackupSchedule {
    pub const KEEP: RangeInclusive<u32> = 1..=100;
}

impl Default for ImportChoices {
    fn default() -> Self {
        Self { nodes: Vec::new(), skills: true, settings: true }
    }
}

impl fmt::Display for BackupCounts {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [chats, notes, skills, playlists] = [
            (self.chats, "chat"),
            (self.notes, "note"),
            (self.skills, "skill"),
            (self.playlists, "playlist"),
        ]
        .map(|(count, noun)| format!("{count} {noun}{}", if count == 1 { "" } else { "s" }));
        write!(f, "{chats}, {notes}, {skills} and {playlists}")
    }
}
