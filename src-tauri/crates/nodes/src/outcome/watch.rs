//! Watches an app after a write, until one verdict has held for long enough to be reported.

use std::time::Duration;

use async_trait::async_trait;
use skerry_protocol::{AppState, Link};
use tokio::time::{Instant, sleep, timeout};

use super::{
    Reading,
    verdict::{Verdict, judge},
};
use crate::{AppAction, NodeError, Patience, Progress, WriteOutcome, patience::Backoff};

const LONGEST_PAUSE: Duration = Duration::from_secs(1);

#[async_trait]
pub(crate) trait Observer: Send {
    /// Asks the node now. Anything that it published earlier may be from before the write.
    async fn read(&mut self) -> Result<Reading, NodeError>;

    /// Resolves when another look is worthwhile, if the observer can tell.
    async fn changed(&mut self) {
        std::future::pending().await
    }
}

pub(crate) struct Watch<'a> {
    pub action: AppAction,
    pub title: &'a str,
    pub before: Reading,
    pub sent_at: Instant,
    /// False while it is unknown whether the write arrived.
    pub acknowledged: bool,
    /// How long the app gets to stop.
    pub grace: Duration,
    pub patience: Patience,
    pub progress: &'a Progress<'a>,
}

impl Watch<'_> {
    pub async fn until_settled(mut self, mut observer: impl Observer) -> WriteOutcome {
        let limit = self.grace + self.patience.beyond_grace;
        let mut pauses = Backoff::up_to(LONGEST_PAUSE);
        let mut held: Option<(Verdict, Instant)> = None;
        let mut last_answer = Instant::now();
        let mut step = None;
        loop {
            let mut pause = pauses.pause();
            let next_step = match observer.read().await {
                Ok(reading) => {
                    last_answer = Instant::now();
                    let verdict = judge(self.action, &self.before, &reading);
                    self.acknowledged |= matches!(verdict, Verdict::Busy(_));
                    let since = match &held {
                        Some((earlier, since)) if *earlier == verdict => *since,
                        Some((Verdict::Up(_), _)) if ends_a_run(&verdict) => return self.crash(&verdict),
                        _ => last_answer,
                    };
                    if let Some((outcome, hold)) = self.outcome(&verdict, since) {
                        let left = hold.saturating_sub(since.elapsed());
                        if left.is_zero() {
                            return outcome;
                        }
                        pause = pause.min(left);
                    }
                    let next_step = self.step(&verdict);
                    held = Some((verdict, since));
                    next_step
                }
                Err(error) if self.is_lost(&error, last_answer) => {
                    let reason = format!("Skerry lost sight of {} before the end. {error}", self.title);
                    return WriteOutcome::Unverified { reason };
                }
                Err(_) => "The node is not answering; still watching.".to_owned(),
            };
            if self.sent_at.elapsed() > limit {
                let reason = format!(
                    "{} had not settled after {} s, and the node may still be working on it. Check its \
                     status before trying again.",
                    self.title,
                    limit.as_secs()
                );
                return WriteOutcome::Unverified { reason };
            }
            if step.as_ref() != Some(&next_step) {
                (self.progress)(step.insert(next_step).clone());
            }
            // The sleep keeps a busy feed from driving the node into its rate limit.
            let _ = tokio::join!(sleep(Backoff::SHORTEST.min(pause)), timeout(pause, observer.changed()));
        }
    }

    fn is_lost(&self, error: &NodeError, last_answer: Instant) -> bool {
        error.link() != Link::Offline
            || matches!(error, NodeError::AppGone(_))
            || last_answer.elapsed() > self.patience.outage
    }

    fn crash(&self, verdict: &Verdict) -> WriteOutcome {
        let (title, code) = (self.title, exit_note(verdict));
        let reason = format!("{title} started, but went down again at once{code}. Read its log to see why.");
        WriteOutcome::Failed { reason }
    }

    /// What to report if `verdict` lasts, and for how long it must.
    fn outcome(&self, verdict: &Verdict, since: Instant) -> Option<(WriteOutcome, Duration)> {
        let title = self.title;
        let done = WriteOutcome::Done { took: since - self.sent_at };
        let failed = |reason| WriteOutcome::Failed { reason };
        let unverified = |reason| WriteOutcome::Unverified { reason };
        let outcome = match verdict {
            Verdict::Busy(_) => return None,
            Verdict::Stopped => return Some((done, Duration::ZERO)),
            Verdict::Up(_) => done,
            _ if !self.acknowledged => {
                let reason = format!(
                    "The request was not acknowledged and {title} does not show its effect, but it may \
                     still be carried out. Skerry has not sent it again: check the app's status first."
                );
                return Some((unverified(reason), self.patience.reply));
            }
            Verdict::Unchanged => failed(match self.action {
                AppAction::Start => format!("{title} did not start, and no reason was given. Read its log."),
                AppAction::Stop => {
                    format!("{title} did not stop: it is still running. Read its log, or try again.")
                }
                AppAction::Restart => {
                    format!(
                        "{title} was not restarted: its start time has not changed. Read its log, or try again."
                    )
                }
            }),
            Verdict::Down { .. } => failed(format!(
                "{title} did not come up and is now down{}. Read its log to see why, then start it.",
                exit_note(verdict)
            )),
            Verdict::NoStartTime => unverified(format!(
                "{title} is running, but the node gave no start time to compare, so it may not have been \
                 restarted. Look for a fresh start in its log."
            )),
            Verdict::Unclear => unverified(format!(
                "The node's list and {title}'s container do not agree on its state. Check its status in a minute."
            )),
        };
        Some((outcome, self.patience.steady))
    }

    fn step(&self, verdict: &Verdict) -> String {
        let title = self.title;
        match verdict {
            Verdict::Busy(AppState::Starting) => format!("{title} is starting."),
            Verdict::Busy(AppState::Restarting) => format!("{title} is restarting."),
            Verdict::Busy(AppState::Stopping) => {
                format!("{title} is stopping, which may take up to {} s.", self.grace.as_secs())
            }
            Verdict::Busy(_) => format!("Waiting for the node to finish other work on {title}."),
            Verdict::Up(_) => format!("{title} is up; checking that it stays up."),
            _ => format!("Checking what became of {title}."),
        }
    }
}

/// Whether `verdict`, coming just after the app was seen up, means that it did not stay up.
fn ends_a_run(verdict: &Verdict) -> bool {
    matches!(
        verdict,
        Verdict::Up(_) | Verdict::Down { .. } | Verdict::Unchanged | Verdict::Busy(AppState::Restarting)
    )
}

fn exit_note(verdict: &Verdict) -> String {
    match verdict {
        Verdict::Down { exit_code: Some(code) } if *code != 0 => format!(" (exit code {code})"),
        _ => String::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::outcome::Container;

    struct Stuck(Reading);

    #[async_trait]
    impl Observer for Stuck {
        async fn read(&mut self) -> Result<Reading, NodeError> {
            Ok(self.0.clone())
        }
    }

    #[tokio::test]
    async fn a_container_that_is_still_stopping_is_watched_to_the_limit_whatever_the_list_says() {
        let container = Container::Found { state: AppState::Stopping, started_at: None, exit_code: None };
        let reading = Reading { listed: AppState::Stopped, container };
        let watch = Watch {
            action: AppAction::Stop,
            title: "LND",
            before: reading.clone(),
            sent_at: Instant::now(),
            acknowledged: true,
            grace: Duration::from_millis(100),
            patience: Patience {
                beyond_grace: Duration::ZERO,
                steady: Duration::ZERO,
                ..Patience::default()
            },
            progress: &|_| {},
        };
        let outcome = watch.until_settled(Stuck(reading)).await;
        assert!(
            matches!(&outcome, WriteOutcome::Unverified { reason } if reason.contains("had not settled")),
            "{outcome:?}"
        );
    }
}
