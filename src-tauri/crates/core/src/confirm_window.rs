//! The core's side of the confirmation window. The wait before Approve arms is kept here, so
//! that a click meant for another window cannot approve even if the page is slow or wrong.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    sync::Arc,
    time::Duration,
};

use skerry_assistant::Assistant;
use skerry_protocol::{Confirm, ConfirmView, Confirmation, ConfirmationId, ErrorCode, Problem, Reply, Theme};
use skerry_store::Preference;
use tokio::{sync::watch, time::Instant};

const ARMING: Duration = Duration::from_millis(700);

/// Clones share one state.
#[derive(Clone)]
pub struct ConfirmWindow {
    assistant: Arc<Assistant>,
    attention: watch::Sender<Attention>,
}

#[derive(Default)]
struct Attention {
    shown: Option<(ConfirmationId, Instant)>,
    focused_since: Option<Instant>,
}

impl ConfirmWindow {
    pub(crate) fn new(assistant: Arc<Assistant>) -> Self {
        Self { assistant, attention: watch::Sender::default() }
    }

    /// From the window system, not from the page. Losing the focus starts the wait again.
    pub fn set_focused(&self, focused: bool) {
        self.attention.send_modify(|attention| {
            attention.focused_since = focused.then(|| attention.focused_since.unwrap_or_else(Instant::now));
        });
    }

    /// Closing the window is a no to the question in it.
    pub fn closed(&self) {
        if let Some(question) = self.queue().first() {
            // It can only fail by having lapsed just now, which is a no as well.
            let _ = self.assistant.confirmations.answer(&question.id, false);
        }
    }

    fn queue(&self) -> Vec<Confirmation> {
        self.assistant.confirmations.subscribe().borrow().clone()
    }

    fn arms_at(&self, id: &ConfirmationId) -> Option<Instant> {
        let attention = self.attention.borrow();
        let (_, shown_at) = attention.shown.as_ref().filter(|(shown, _)| shown == id)?;
        Some(attention.focused_since?.max(*shown_at) + ARMING)
    }
}

impl Confirm for ConfirmWindow {
    async fn watch(&self, seen: Option<u64>) -> Reply<ConfirmView> {
        let (mut queue, mut attention) =
            (self.assistant.confirmations.subscribe(), self.attention.subscribe());
        loop {
            let questions = queue.borrow_and_update().clone();
            let arms_at = questions.first().and_then(|question| self.arms_at(&question.id));
            let armed = arms_at.is_some_and(|at| at <= Instant::now());
            let view = view(questions, armed);
            if Some(view.revision) != seen {
                return Ok(view);
            }
            tokio::select! {
                _ = queue.changed() => {}
                _ = attention.changed() => {}
                () = tokio::time::sleep_until(arms_at.unwrap_or_else(Instant::now)), if arms_at.is_some() && !armed => {}
            }
        }
    }

    async fn shown(&self, id: ConfirmationId) -> Reply<()> {
        if self.queue().first().is_some_and(|front| front.id == id) {
            self.attention.send_modify(|attention| {
                if attention.shown.as_ref().is_none_or(|(shown, _)| *shown != id) {
                    attention.shown = Some((id, Instant::now()));
                }
            });
        }
        Ok(())
    }

    async fn answer(&self, id: ConfirmationId, approve: bool) -> Reply<()> {
        if approve && self.arms_at(&id).is_none_or(|at| Instant::now() < at) {
            return Err(Problem::new(ErrorCode::Busy, "Too soon. Read the question, then approve."));
        }
        self.assistant.confirmations.answer(&id, approve)
    }

    async fn theme(&self) -> Reply<Theme> {
        Ok(self.assistant.store.preference(Preference::THEME)?)
    }
}

fn view(questions: Vec<Confirmation>, armed: bool) -> ConfirmView {
    let waiting = questions.len().saturating_sub(1) as u32;
    let question = questions.into_iter().next();
    let mut hasher = DefaultHasher::new();
    (question.as_ref().map(|question| &question.id), armed, waiting).hash(&mut hasher);
    // Cut to what a JavaScript number holds exactly.
    ConfirmView { revision: hasher.finish() >> 12, question, armed, waiting }
}
