//! What one look at the node says about an install or an update. No I/O and no clock.

use serde_json::Value;
use skerry_protocol::AppState;

use crate::{
    App, WriteOutcome,
    archipelago::fields,
    outcome::{Container, DONE},
};

#[derive(Clone, Copy)]
pub(super) enum Job<'a> {
    Install,
    Update { before: &'a App },
}

/// The app once the node has stopped working on it.
pub(super) struct Aftermath<'a> {
    pub app: Option<&'a App>,
    pub container: Container,
    /// The node's reason for a failure, scrubbed.
    pub complaint: Option<String>,
}

pub(super) fn judge(
    job: Job,
    title: &str,
    Aftermath { app, container, complaint }: Aftermath,
) -> WriteOutcome {
    let said = match &complaint {
        Some(complaint) => format!("The node said: {complaint:?}."),
        None => "The node gave no reason.".to_owned(),
    };
    let failed = |seen: String, next: &str| WriteOutcome::Failed { reason: format!("{seen} {said} {next}") };
    let unverified = |reason| WriteOutcome::Unverified { reason };
    let retry = "Check the node's disk space and internet connection, then try again.";
    let Some(app) = app else {
        return failed(format!("{title} is not among the node's apps."), retry);
    };
    let has_ended = matches!(container, Container::Found { state: AppState::Stopped | AppState::Exited, .. });
    let runs = app.state == AppState::Running && !has_ended;

    if let Job::Update { before } = job {
        let Some((then, now)) = before.version.as_ref().zip(app.version.as_ref()) else {
            return unverified(format!(
                "The node gives no version of {title} to compare. Look in its dashboard."
            ));
        };
        if then == now {
            let down = if runs { "" } else { ", and is not running" };
            return failed(format!("{title} is still at version {then}{down}."), retry);
        }
        if !runs && before.state == AppState::Stopped && app.state == AppState::Stopped {
            return unverified(format!(
                "{title} is at version {now} but still stopped. Start it to see that it works."
            ));
        }
    }
    match (runs, container) {
        (true, Container::Missing) => unverified(format!(
            "The node lists {title} as running but shows no container for it. Check its status in a minute."
        )),
        (true, _) => DONE,
        (false, _) if complaint.is_some() => failed(format!("{title} is not running."), retry),
        (false, _) => failed(format!("{title} is not running."), "Read its log to see why."),
    }
}

/// The message that a failed install leaves on its entry, not yet scrubbed.
pub(super) fn failure_of(package: &Value) -> Option<&Value> {
    let message = &package["install-progress"]["message"];
    (package["state"] == "stopped" && message.as_str()?.starts_with("Install failed:")).then_some(message)
}

/// What the node is doing, in words that follow the app's title. `None` once it has finished.
pub(super) fn phase_of(package: &Value) -> Option<&'static str> {
    Some(match package["install-progress"]["phase"].as_str().filter(|_| failure_of(package).is_none())? {
        "preparing" => "preparing",
        "pulling-image" => "downloading its image",
        "preparing-app" => "preparing its files",
        "creating-container" => "creating its container",
        "starting-container" => "starting its container",
        "waiting-healthy" => "waiting for it to answer",
        "post-install" => "finishing its set-up",
        _ => return None,
    })
}

/// Of the download. The byte counts are often zero, and say nothing about the later phases.
pub(super) fn percent_of(package: &Value) -> Option<f64> {
    let progress = &package["install-progress"];
    let is_downloading = progress["phase"].is_null() || progress["phase"] == "pulling-image";
    let done = fields::usage(&progress["downloaded"], &progress["size"]).filter(|_| is_downloading)?;
    Some((done.used_bytes as f64 * 100.0 / done.total_bytes as f64).floor())
}
