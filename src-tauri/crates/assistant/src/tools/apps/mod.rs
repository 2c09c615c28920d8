//! The `apps` category, and how an app is shown by all of its tools.

register! {
    list,
    status,
    logs,
    open,
    start,
    stop,
    restart,
    diagnose,
    catalog,
    install,
    update,
}

mod change;

use serde_json::json;
use skerry_nodes::{App, Health};
use skerry_protocol::{Action, AppState, Badge, Tone};

use super::Context;

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct AppArgs {
    app: String,
}

fn state_name(state: AppState) -> &'static str {
    match state {
        AppState::Running => "Running",
        AppState::Stopped => "Stopped",
        AppState::Exited => "Exited",
        AppState::Paused => "Paused",
        AppState::Starting => "Starting",
        AppState::Stopping => "Stopping",
        AppState::Restarting => "Restarting",
        AppState::Installing => "Installing",
        AppState::Updating => "Updating",
        AppState::Removing => "Being removed",
        AppState::BackingUp => "Backing up",
        AppState::Unknown => "Unknown",
    }
}

/// "Healthy" is never shown: a node says so whenever the app's web page answers.
fn badge(app: &App) -> Badge {
    use AppState::*;
    let tone = match (app.state, app.health) {
        (Running, Some(Health::Unhealthy)) => return Badge::new("Unhealthy", Tone::Warning),
        (Running, Some(Health::Starting)) => return Badge::new("Starting", Tone::Busy),
        (Running, _) => Tone::Good,
        (Exited, _) if app.exit_code != Some(0) => Tone::Bad,
        (Stopped | Exited | Paused | Unknown, _) => Tone::Neutral,
        (Starting | Stopping | Restarting | Installing | Updating | Removing | BackingUp, _) => Tone::Busy,
    };
    Badge::new(state_name(app.state), tone)
}

/// Follows "is": "running", "down (exit code 137)".
fn condition(app: &App) -> String {
    match (app.state, app.health, app.exit_code) {
        (AppState::Running, Some(Health::Unhealthy), _) => "running but unhealthy".to_owned(),
        (AppState::Exited, _, Some(code)) => format!("down (exit code {code})"),
        (AppState::Exited, _, None) => "down".to_owned(),
        (AppState::Unknown, ..) => "in an unknown state".to_owned(),
        _ => badge(app).text.to_lowercase(),
    }
}

fn actions(cx: &Context, app: &App) -> Vec<Action> {
    use AppState::*;
    let is_unwell = matches!(badge(app).tone, Tone::Bad | Tone::Warning) || app.state == Restarting;
    let is_at_rest = matches!(app.state, Running | Stopped | Exited | Paused | Unknown);
    let offered = [
        ("Diagnose", "app_diagnose", is_unwell),
        ("Open", "app_open", app.state == Running && app.has_page),
        ("Start", "app_start", matches!(app.state, Stopped | Exited)),
        ("Logs", "app_logs", true),
        ("Restart", "app_restart", matches!(app.state, Running | Starting | Paused | Unknown)),
        ("Stop", "app_stop", matches!(app.state, Running | Starting | Restarting | Paused | Unknown)),
        ("Update", "app_update", app.available_update.is_some() && is_at_rest && cx.is_archipelago()),
    ];
    let action = |(label, tool, _)| cx.action(label, tool, json!({ "app": app.id }));
    offered.into_iter().filter(|(.., fits)| *fits).map(action).collect()
}
