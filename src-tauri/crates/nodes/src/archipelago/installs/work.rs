//! Sends an install or an update, once, and watches it to its end.

use std::{sync::Arc, time::Duration};

use async_trait::async_trait;
use serde_json::{Value, json};
use skerry_protocol::ErrorCode;
use tokio::{sync::watch, time::Instant};

use super::{
    CatalogApp,
    verdict::{Aftermath, Job, failure_of, judge, percent_of, phase_of},
};
use crate::{
    App, Archipelago, NodeError, WriteOutcome,
    archipelago::{fields, method::Method, state::State},
    outcome::{Container, DONE, Look, Report, Settling, Subject, is_transitional, not_sent, unacknowledged},
};

/// Enough for a few gigabytes over a slow line.
const LONGEST_JOB: Duration = Duration::from_secs(2 * 60 * 60);

impl Archipelago {
    pub async fn install(&self, app: &CatalogApp, report: &Report<'_>) -> WriteOutcome {
        let mut params = json!({ "id": app.id, "dockerImage": app.image });
        if let Some(version) = &app.exact_version {
            params["version"] = version.as_str().into();
        }
        self.run_job(Job::Install, &app.as_app(), Method::Install, params, report).await
    }

    pub async fn update(&self, app: &App, report: &Report<'_>) -> WriteOutcome {
        self.run_job(Job::Update { before: app }, app, Method::Update, json!({ "id": app.id }), report).await
    }

    async fn run_job(
        &self,
        job: Job<'_>,
        app: &App,
        method: Method,
        params: Value,
        report: &Report<'_>,
    ) -> WriteOutcome {
        let earlier_notices = match self.fetch_data().await {
            Ok(data) => notices(&data, &app.id).cloned().collect(),
            Err(error) => return not_sent(&error),
        };
        let sent_at = Instant::now();
        let acknowledged = match self.send_once(method, params).await {
            Ok(reply) => reply.is_some(),
            Err(NodeError::RateLimited) if method == Method::Install => {
                let message = "The node takes five installs in five minutes at most. Wait, then try again.";
                return not_sent(&NodeError::Particular(ErrorCode::Limit, message.to_owned()));
            }
            Err(error) => return not_sent(&error),
        };
        let work = Work { node: self, job, app, acknowledged, earlier_notices, feed: self.live.subscribe() };
        Settling { title: &app.title, sent_at, limit: LONGEST_JOB, patience: self.patience, report }
            .watch(work)
            .await
    }
}

struct Work<'a> {
    node: &'a Archipelago,
    job: Job<'a>,
    app: &'a App,
    /// False while it is unknown whether the write arrived.
    acknowledged: bool,
    /// So that an earlier failure's reason is not given for this one.
    earlier_notices: Vec<Value>,
    feed: watch::Receiver<Option<Arc<State>>>,
}

#[async_trait]
impl Subject for Work<'_> {
    async fn look(&mut self) -> Result<Look, NodeError> {
        let (node, App { id, title, .. }) = (self.node, self.app);
        let data = node.fetch_data().await?;
        let state = node.read_state(&data)?;
        let (app, package) = (state.app(id), &data["package-data"][id]);

        let phase = phase_of(package);
        let is_busy = phase.is_some() || app.is_some_and(|app| is_transitional(app.state));
        self.acknowledged |= is_busy;
        // A node whose service has restarted lists its apps only bit by bit.
        if is_busy || (app.is_none() && !state.list.complete) {
            let doing = if matches!(self.job, Job::Install) { "Installing" } else { "Updating" };
            let phase = phase.map(|phase| format!(": {phase}")).unwrap_or_default();
            return Ok(Look {
                step: format!("{doing} {title}{phase}."),
                percent: percent_of(package),
                outcome: None,
            });
        }

        let container = match app {
            Some(app) => node.container(app).await?,
            None => Container::Missing,
        };
        let new_notice = notices(&data, id).find(|notice| !self.earlier_notices.contains(notice));
        self.acknowledged |= new_notice.is_some();
        let complaint = failure_of(package).or(new_notice.map(|notice| &notice["message"]));
        let complaint = complaint.and_then(|text| fields::sentence(&node.scrubber, text));
        let checking = format!("Checking what became of {title}.");
        let (step, outcome) = match judge(self.job, title, Aftermath { app, container, complaint }) {
            done if done == DONE => {
                (format!("{title} is up; checking that it stays up."), (done, node.patience.steady))
            }
            _ if !self.acknowledged => (checking, (unacknowledged(title), node.patience.reply)),
            other => (checking, (other, node.patience.steady)),
        };
        Ok(Look { step, percent: None, outcome: Some(outcome) })
    }

    async fn changed(&mut self) {
        // The sender lives in the node, so this cannot fail.
        let _ = self.feed.changed().await;
    }
}

/// The node's warnings and errors about one app.
fn notices<'a>(data: &'a Value, id: &'a str) -> impl Iterator<Item = &'a Value> {
    let all = data["notifications"].as_array().into_iter().flatten();
    all.filter(move |notice| notice["app_id"] == id && notice["level"] != "info")
}
