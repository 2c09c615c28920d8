//! The activity log. An entry made from a category that is closed now shows only how it ended.

use skerry_protocol::{Activity, ActivityId, Answer, Reply, WriteState};
use skerry_store::WriteRecord;

use crate::Core;

impl Core {
    pub(crate) fn activity(&self, before: Option<ActivityId>, limit: u32) -> Reply<Vec<Activity>> {
        let nodes = self.assistant.fleet.nodes()?;
        let entry = |WriteRecord { id, at, node, wording, sources, undo, answer, state, detail }| {
            let withheld = nodes.closed_to_screen(&sources);
            let is_shown = withheld.is_empty();
            let may_have_changed = matches!(state, Some(WriteState::Done | WriteState::Unverified));
            let undo = undo.zip(nodes.get(&node)).filter(|_| is_shown && may_have_changed);
            Activity {
                id,
                at,
                answer,
                state,
                wording: is_shown.then_some(wording),
                detail: detail.filter(|_| is_shown),
                withheld,
                restorable: is_shown && answer == Answer::Applied && self.config.home.has_snapshot(id),
                undo: undo.map(|(call, node)| skerry_assistant::undo(call, node)),
            }
        };
        Ok(self.assistant.store.writes(before, limit)?.into_iter().map(entry).collect())
    }
}
