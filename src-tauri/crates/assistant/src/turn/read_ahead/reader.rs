//! The one read-ahead that may be under way, and its place beside real requests, which come first.

use std::sync::Arc;

use parking_lot::Mutex;
use skerry_models::{Model, Prompt, PromptMessage};
use skerry_protocol::{Ask, ModelInfo};
use tokio::sync::watch;
use tokio_util::sync::{CancellationToken, DropGuard};

/// About a dozen words. A model reads that much in a moment, so it is not worth a request or a cancel.
const LITTLE_TEXT: usize = 64;

#[derive(Default)]
pub(crate) struct Reader(Mutex<State>);

#[derive(Default)]
struct State {
    /// To the task that follows the typing, while there is one.
    drafts: Option<watch::Sender<Ask>>,
    latest: Option<Reading>,
    /// Turns that are talking with a model. A read-ahead would queue before their next round, and
    /// push their prompt out of the cache.
    conversations: usize,
}

struct Reading {
    model: ModelInfo,
    prompt: Arc<Prompt>,
    ended: CancellationToken,
    _hang_up: DropGuard,
}

/// What a draft's prompt calls for.
#[derive(PartialEq)]
pub(super) enum Need {
    Nothing,
    /// Not yet: look again.
    Later,
    Read,
}

/// Holds read-aheads back until it is dropped.
pub(in crate::turn) struct Floor<'a>(&'a Reader);

impl Reader {
    /// Returns the drafts to follow, if no task does yet.
    pub(super) fn note(&self, draft: Ask) -> Option<watch::Receiver<Ask>> {
        let mut state = self.0.lock();
        let unheard = match &state.drafts {
            Some(drafts) => drafts.send(draft).err()?.0,
            None => draft,
        };
        let (sender, drafts) = watch::channel(unheard);
        state.drafts = Some(sender);
        // The server may have unloaded its model, or served another program, since then.
        state.latest.take_if(|reading| reading.ended.is_cancelled());
        Some(drafts)
    }

    /// The draft was sent. What is being read goes on, since the turn may need it.
    pub(in crate::turn) fn forget_draft(&self) {
        self.0.lock().drafts = None;
    }

    pub(super) fn need(&self, model: &Model, prompt: &Prompt, has_paused: bool) -> Need {
        let state = self.0.lock();
        if state.conversations > 0 {
            return Need::Later;
        }
        let Some((reading, gap)) =
            state.latest.as_ref().and_then(|reading| Some((reading, reading.gap_to(model, prompt)?)))
        else {
            return Need::Read;
        };
        match gap {
            Gap { unread: 0, needless: 0 } => Need::Nothing,
            Gap { needless, .. } if needless > LITTLE_TEXT => Need::Read,
            _ if !reading.ended.is_cancelled() => Need::Later,
            Gap { unread, .. } if has_paused || unread > LITTLE_TEXT => Need::Read,
            Gap { .. } => Need::Later,
        }
    }

    /// Takes the place of the last read, and hangs up on it if it is still going. False if a turn got in first.
    pub(super) fn read(&self, model: Model, prompt: Prompt) -> bool {
        let mut state = self.0.lock();
        if state.conversations > 0 {
            return false;
        }
        let (prompt, ended, hang_up) = (Arc::new(prompt), CancellationToken::new(), CancellationToken::new());
        let reading = Reading {
            model: model.info().clone(),
            prompt: prompt.clone(),
            ended: ended.clone(),
            _hang_up: hang_up.clone().drop_guard(),
        };
        let before = state.latest.replace(reading).map(|reading| reading.ended);
        tokio::spawn(async move {
            let _ended = ended.drop_guard();
            if let Some(before) = before {
                before.cancelled().await;
            }
            // A real request will meet the same fault, and report it.
            if let Some(Err(error)) = hang_up.run_until_cancelled(model.read_ahead(&prompt)).await {
                tracing::debug!(%error, "could not read ahead");
            }
        });
        true
    }

    pub(in crate::turn) fn take_floor(&self) -> Floor<'_> {
        self.0.lock().conversations += 1;
        Floor(self)
    }
}

impl Floor<'_> {
    /// Call before each real request. A read that it needs is let finish: a server with several slots
    /// would otherwise do the same work twice, side by side. Any other is dropped.
    pub async fn clear_for(&self, model: &Model, prompt: &Prompt) {
        let latest = self.0.0.lock().latest.take();
        let is_useful =
            |reading: &Reading| reading.gap_to(model, prompt).is_some_and(|gap| gap.needless <= LITTLE_TEXT);
        if let Some(reading) = latest.filter(is_useful) {
            reading.ended.cancelled().await;
        }
    }
}

impl Drop for Floor<'_> {
    fn drop(&mut self) {
        self.0.0.lock().conversations -= 1;
    }
}

/// In bytes of the owner's request.
struct Gap {
    unread: usize,
    /// Read, but since deleted or changed.
    needless: usize,
}

impl Reading {
    /// `None` unless the two prompts are the same up to the owner's request.
    fn gap_to(&self, model: &Model, prompt: &Prompt) -> Option<Gap> {
        let (PromptMessage::User(read), before_read) = self.prompt.messages.split_last()? else {
            return None;
        };
        let (PromptMessage::User(wanted), before) = prompt.messages.split_last()? else { return None };
        let starts_alike = (&self.model, &self.prompt.system, &self.prompt.tools, before_read)
            == (model.info(), &prompt.system, &prompt.tools, before);
        let shared = read.bytes().zip(wanted.bytes()).take_while(|(a, b)| a == b).count();
        starts_alike.then_some(Gap { unread: wanted.len() - shared, needless: read.len() - shared })
    }
}
