//! Looks at the node again and again after a write, until one outcome has held for long enough to
//! be reported.

use std::time::Duration;

use async_trait::async_trait;
use skerry_protocol::Link;
use tokio::time::{Instant, sleep, timeout};

use crate::{NodeError, Patience, WriteOutcome, patience::Backoff};

const LONGEST_PAUSE: Duration = Duration::from_secs(1);

/// Its duration is filled in once it has held.
pub(crate) const DONE: WriteOutcome = WriteOutcome::Done { took: Duration::ZERO };

/// Gets a short sentence at each step, and a percentage where the node gives one.
pub(crate) type Report<'a> = dyn Fn(String, Option<f64>) + Send + Sync + 'a;

#[async_trait]
pub(crate) trait Subject: Send {
    /// Asks the node now. Anything that it published earlier may be from before the write.
    async fn look(&mut self) -> Result<Look, NodeError>;

    /// Resolves when another look is worthwhile, if the subject can tell.
    async fn changed(&mut self) {
        std::future::pending().await
    }
}

pub(crate) struct Look {
    pub step: String,
    pub percent: Option<f64>,
    /// What to report if it lasts, and for how long it must. `None` while the node is at work.
    pub outcome: Option<(WriteOutcome, Duration)>,
}

pub(crate) struct Settling<'a> {
    pub title: &'a str,
    pub sent_at: Instant,
    pub limit: Duration,
    pub patience: Patience,
    pub report: &'a Report<'a>,
}

impl Settling<'_> {
    pub async fn watch(self, mut subject: impl Subject) -> WriteOutcome {
        let mut pauses = Backoff::up_to(LONGEST_PAUSE);
        let mut held: Option<(WriteOutcome, Instant)> = None;
        let mut last_answer = Instant::now();
        let mut reported = None;
        loop {
            let mut pause = pauses.pause();
            let step = match subject.look().await {
                Ok(Look { step, percent, outcome }) => {
                    last_answer = Instant::now();
                    let earlier = held.take();
                    if let Some((outcome, hold)) = outcome {
                        let same = earlier.filter(|(earlier, _)| *earlier == outcome);
                        let since = same.map_or(last_answer, |(_, since)| since);
                        let left = hold.saturating_sub(since.elapsed());
                        match outcome {
                            _ if !left.is_zero() => (held, pause) = (Some((outcome, since)), pause.min(left)),
                            WriteOutcome::Done { .. } => {
                                return WriteOutcome::Done { took: since - self.sent_at };
                            }
                            other => return other,
                        }
                    }
                    (step, percent)
                }
                Err(error) if self.is_lost(&error, last_answer) => {
                    let reason = format!("Skerry lost sight of {} before the end. {error}", self.title);
                    return WriteOutcome::Unverified { reason };
                }
                Err(_) => ("The node is not answering; still watching.".to_owned(), None),
            };
            if self.sent_at.elapsed() > self.limit {
                let reason = format!(
                    "{} had not settled after {} s, and the node may still be working on it. Check its \
                     status before trying again.",
                    self.title,
                    self.limit.as_secs()
                );
                return WriteOutcome::Unverified { reason };
            }
            if reported.as_ref() != Some(&step) {
                let (sentence, percent) = reported.insert(step).clone();
                (self.report)(sentence, percent);
            }
            // The sleep keeps a busy feed from driving the node into its rate limit.
            let _ = tokio::join!(sleep(Backoff::SHORTEST.min(pause)), timeout(pause, subject.changed()));
        }
    }

    fn is_lost(&self, error: &NodeError, last_answer: Instant) -> bool {
        error.link() != Link::Offline
            || matches!(error, NodeError::AppGone(_) | NodeError::UnknownMethod)
            || last_answer.elapsed() > self.patience.outage
    }
}

/// One look at a value that was sent. `instead` is what the node reports, if not that value. The
/// `reply` is `Ok(None)` if it was lost.
pub(crate) fn read_back<T>(
    reply: &Result<Option<T>, NodeError>,
    instead: Option<&str>,
    Patience { steady, .. }: Patience,
) -> Look {
    let outcome = match (instead, reply) {
        (None, _) => (DONE, Duration::ZERO),
        (Some(_), Err(error)) => (WriteOutcome::Failed { reason: error.to_string() }, Duration::ZERO),
        (Some(_), Ok(None)) => (unacknowledged("the setting"), steady),
        (Some(found), Ok(Some(_))) => {
            let reason = format!(
                "The node accepted the request, but reports {found}. Try it in the node's dashboard."
            );
            (WriteOutcome::Failed { reason }, steady)
        }
    };
    Look { step: "Reading the setting back.".to_owned(), percent: None, outcome: Some(outcome) }
}

/// For a write whose reply was lost, and that shows no effect so far.
pub(crate) fn unacknowledged(title: &str) -> WriteOutcome {
    let reason = format!(
        "The request was not acknowledged and {title} does not show its effect, but it may still be carried \
         out. Skerry has not sent it again: check its status first."
    );
    WriteOutcome::Unverified { reason }
}
