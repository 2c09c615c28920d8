//! Watches an app after a start, stop or restart, and puts each verdict into words.

use std::time::Duration;

use async_trait::async_trait;
use skerry_protocol::AppState;
use tokio::time::Instant;

use super::{
    DONE, Look, Reading, Settling, Subject, unacknowledged,
    verdict::{Verdict, judge},
};
use crate::{AppAction, NodeError, Patience, Progress, WriteOutcome};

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

struct Watching<'a, O> {
    watch: Watch<'a>,
    observer: O,
    last: Option<Verdict>,
}

#[async_trait]
impl<O: Observer> Subject for Watching<'_, O> {
    async fn look(&mut self) -> Result<Look, NodeError> {
        let Self { watch, observer, last } = self;
        let verdict = judge(watch.action, &watch.before, &observer.read().await?);
        watch.acknowledged |= matches!(verdict, Verdict::Busy(_));
        let outcome = match last.replace(verdict.clone()) {
            Some(up @ Verdict::Up(_)) if up != verdict && ends_a_run(&verdict) => {
                Some((watch.crash(&verdict), Duration::ZERO))
            }
            _ => watch.outcome(&verdict),
        };
        Ok(Look { step: watch.step(&verdict), percent: None, outcome })
    }

    async fn changed(&mut self) {
        self.observer.changed().await
    }
}

impl Watch<'_> {
    pub async fn until_settled(self, observer: impl Observer) -> WriteOutcome {
        let Self { title, sent_at, grace, patience, progress, .. } = self;
        let limit = grace + patience.beyond_grace;
        Settling { title, sent_at, limit, patience, report: &|step, _| progress(step) }
            .watch(Watching { watch: self, observer, last: None })
            .await
    }

    fn crash(&self, verdict: &Verdict) -> WriteOutcome {
        let (title, code) = (self.title, exit_note(verdict));
        let reason = format!("{title} started, but went down again at once{code}. Read its log to see why.");
        WriteOutcome::Failed { reason }
    }

    /// What to report if `verdict` lasts, and for how long it must.
    fn outcome(&self, verdict: &Verdict) -> Option<(WriteOutcome, Duration)> {
        let title = self.title;
        let failed = |reason| WriteOutcome::Failed { reason };
        let unverified = |reason| WriteOutcome::Unverified { reason };
        let outcome = match verdict {
            Verdict::Busy(_) => return None,
            Verdict::Stopped => return Some((DONE, Duration::ZERO)),
            Verdict::Up(_) => DONE,
            _ if !self.acknowledged => return Some((unacknowledged(title), self.patience.reply)),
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
