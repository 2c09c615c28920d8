//! The record of every write that the owner was asked about.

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
    }
}
