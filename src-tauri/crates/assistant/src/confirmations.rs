//! Questions that wait for the owner. They live in memory only, so none outlives the process,
//! and anything but a timely yes to that very id is a no.

use std::time::Duration;

use parking_lot::Mutex;
use skerry_protocol::{Confirmation, ConfirmationId, ErrorCode, Problem, Reply, Wording};
use skerry_store::now;
use tokio::{
    sync::{oneshot, watch},
    time::Instant,
};

use crate::{Caller, words::visible};

const LAPSE: Duration = Duration::from_secs(5 * 60);
/// Of all tokens together.
const MOST_FROM_TOKENS: usize = 3;
/// Within [`LAPSE`], from one token. Each raises a window over all others, settings included.
const MOST_UNAPPROVED: usize = 5;

pub struct Confirmations {
    has_window: bool,
    /// The owner's own come before any token's.
    pending: Mutex<Vec<Pending>>,
    /// Who asked and when, for tokens' recent questions that have had no yes.
    unapproved: Mutex<Vec<(Caller, Instant)>>,
    published: watch::Sender<Vec<Confirmation>>,
}

struct Pending {
    caller: Caller,
    question: Confirmation,
    answer: oneshot::Sender<bool>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Refusal {
    Declined,
    Lapsed,
    /// The caller already has a question waiting, or it is a token and enough others do.
    Busy,
    /// A token's questions have gone without a yes too often.
    Insistent,
    /// A token asked, and no desktop runs.
    NoWindow,
}

impl Confirmations {
    pub(crate) fn new(has_window: bool) -> Self {
        let (pending, unapproved, published) = Default::default();
        Self { has_window, pending, unapproved, published }
    }

    /// The queue, in the order shown.
    pub fn subscribe(&self) -> watch::Receiver<Vec<Confirmation>> {
        self.published.subscribe()
    }

    /// Waits for the owner. Dropping the future withdraws the question.
    pub async fn ask(&self, caller: Caller, wording: Wording) -> Result<(), Refusal> {
        let id = ConfirmationId(uuid::Uuid::new_v4().simple().to_string());
        let question = Confirmation {
            id: id.clone(),
            lapses_at: now() + LAPSE.as_millis() as i64,
            wording: made_visible(wording),
        };
        let (answer, answered) = oneshot::channel();
        self.change(|pending| {
            if pending.iter().any(|other| other.caller == caller) {
                return Err(Refusal::Busy);
            }
            let owners = pending.partition_point(|other| other.caller.token().is_none());
            let place = match caller.token() {
                Some(_) => self.admit_token(caller, pending.len() - owners).map(|()| pending.len())?,
                None => owners,
            };
            pending.insert(place, Pending { caller, question, answer });
            Ok(())
        })?;
        let _withdraw = Withdraw { queue: self, id };
        match tokio::time::timeout(LAPSE, answered).await {
            Ok(Ok(true)) => {
                self.unapproved.lock().retain(|(other, _)| *other != caller);
                Ok(())
            }
            Ok(Ok(false)) => Err(Refusal::Declined),
            Ok(Err(_)) | Err(_) => Err(Refusal::Lapsed),
        }
    }

    /// Only the question at the front can be answered, since only that one is shown.
    pub fn answer(&self, id: &ConfirmationId, approve: bool) -> Reply<()> {
        let front = self.change(|pending| {
            pending.first().is_some_and(|front| front.question.id == *id).then(|| pending.remove(0))
        });
        // By the wall clock, because the timer above stands still while the computer sleeps.
        match front.filter(|front| now() < front.question.lapses_at).map(|front| front.answer.send(approve)) {
            Some(Ok(())) => Ok(()),
            _ => Err(Problem::new(ErrorCode::NotFound, "That question is no longer open. Ask again.")),
        }
    }

    pub fn decline_all(&self) {
        for pending in self.change(std::mem::take) {
            let _ = pending.answer.send(false);
        }
    }

    fn admit_token(&self, caller: Caller, waiting: usize) -> Result<(), Refusal> {
        let mut unapproved = self.unapproved.lock();
        unapproved.retain(|(_, asked)| asked.elapsed() < LAPSE);
        if !self.has_window {
            Err(Refusal::NoWindow)
        } else if unapproved.iter().filter(|(other, _)| *other == caller).count() >= MOST_UNAPPROVED {
            Err(Refusal::Insistent)
        } else if waiting >= MOST_FROM_TOKENS {
            Err(Refusal::Busy)
        } else {
            unapproved.push((caller, Instant::now()));
            Ok(())
        }
    }

    fn change<T>(&self, change: impl FnOnce(&mut Vec<Pending>) -> T) -> T {
        let mut pending = self.pending.lock();
        let result = change(&mut pending);
        let questions: Vec<_> = pending.iter().map(|pending| pending.question.clone()).collect();
        self.published.send_if_modified(|shown| std::mem::replace(shown, questions) != *shown);
        result
    }
}

struct Withdraw<'a> {
    queue: &'a Confirmations,
    id: ConfirmationId,
}

impl Drop for Withdraw<'_> {
    fn drop(&mut self) {
        self.queue.change(|pending| pending.retain(|other| other.question.id != self.id));
    }
}

/// Done here, for every field, so that no author of a question can forget it.
pub(crate) fn made_visible(mut wording: Wording) -> Wording {
    let Wording { stake: _, title, asker, node, changes, values, consequences, verb } = &mut wording;
    let changes = changes.iter_mut().flat_map(|change| [&mut change.what, &mut change.from, &mut change.to]);
    let values = values.iter_mut().flat_map(|fact| [&mut fact.label, &mut fact.value]);
    for text in [title, asker, verb].into_iter().chain(node).chain(changes).chain(values).chain(consequences)
    {
        *text = visible(text);
    }
    wording
}

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Declined => Problem::new(ErrorCode::Declined, "Not approved, so nothing was changed."),
            Refusal::Lapsed => Problem::new(
                ErrorCode::Declined,
                "The question lapsed after 5 minutes, so nothing was changed. Ask again when you are ready.",
            ),
            Refusal::Insistent => Problem::new(
                ErrorCode::Declined,
                "This token has asked too often without a yes, so nothing was asked or changed. Wait 5 minutes.",
            ),
            Refusal::NoWindow => Problem::new(
                ErrorCode::Declined,
                "This needs the owner's approval, and the desktop app is not running, so nothing was changed. \
                 Start it, then ask again.",
            ),
            Refusal::Busy => Problem::new(
                ErrorCode::Busy,
                "Another confirmation is still waiting, so nothing was changed. Answer it, then ask again.",
            ),
        }
    }
}
