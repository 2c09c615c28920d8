//! The progress of the runs in this process, so that a dialog can rejoin one at any moment.

use std::collections::HashMap;

use skerry_protocol::{ChatId, Event, Phase, SkillProgress};
use tokio::sync::watch;

#[derive(Default)]
pub(crate) struct Live(watch::Sender<HashMap<ChatId, Progress>>);

#[derive(Default)]
struct Progress {
    status: String,
    draft: String,
    /// Its dialog was closed.
    is_left: bool,
}

impl Live {
    pub fn begin(&self, run: &ChatId) {
        self.0.send_modify(|runs| drop(runs.insert(run.clone(), Progress::default())));
    }

    pub fn hear(&self, run: &ChatId, event: &Event) {
        self.0.send_modify(|runs| match (runs.get_mut(run), event) {
            (Some(progress), Event::Status { phase, text }) => {
                progress.status.clone_from(text);
                if *phase == Phase::Thinking {
                    progress.draft.clear();
                }
            }
            (Some(progress), Event::Token { text }) => progress.draft.push_str(text),
            _ => {}
        });
    }

    /// Whether its dialog had been closed.
    pub fn end(&self, run: &ChatId) -> bool {
        let mut was_left = false;
        self.0.send_modify(|runs| was_left = runs.remove(run).is_some_and(|progress| progress.is_left));
        was_left
    }

    pub fn set_left(&self, run: &ChatId, is_left: bool) {
        self.0.send_if_modified(|runs| {
            runs.get_mut(run).into_iter().for_each(|progress| progress.is_left = is_left);
            false
        });
    }

    pub fn working(&self, run: &ChatId, with_draft: bool) -> SkillProgress {
        let runs = self.0.borrow();
        let progress = runs.get(run);
        SkillProgress::Working {
            status: progress.map(|it| it.status.clone()).unwrap_or_default(),
            draft: progress.filter(|_| with_draft).map(|it| it.draft.clone()).unwrap_or_default(),
        }
    }

    /// Resolves at the first change after this call.
    pub fn changed(&self) -> impl Future<Output = ()> + use<> {
        let mut changes = self.0.subscribe();
        async move { changes.changed().await.unwrap_or_default() }
    }
}
