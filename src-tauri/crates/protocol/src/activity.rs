//! The record of every write that the owner was asked about, and of every snapshot.

use crate::{Action, Category, Millis, Wording, WriteState};

pub type ActivityId = i64;

wire! {
    pub struct Activity {
        pub id: ActivityId,
        pub at: Millis,
        pub answer: Answer,
        /// `null` if nothing was sent.
        pub state: Option<WriteState>,
        /// Who asked and what was shown; `null` while `withheld` names a closed category.
        pub wording: Option<Wording>,
        pub detail: Option<String>,
        pub withheld: Vec<Category>,
        /// Sets a setting back, confirmed like any write.
        pub undo: Option<Action>,
        /// What it changed was copied first, and `restore_snapshot` brings that back.
        pub restorable: bool,
    }

    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum Answer {
        Approved,
        /// No, Escape, a closed window or a cancel.
        Declined,
        Lapsed,
        /// Approved, but not sent: the grants or the facts had changed, or the node was away.
        Void,
        /// A change to Skerry's own data, which the owner applied after a snapshot.
        Applied,
    }
}
