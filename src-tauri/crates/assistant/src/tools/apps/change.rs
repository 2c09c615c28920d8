//! Plans a start, stop or restart from the app's state at this moment.

use serde_json::json;
use skerry_nodes::{App, AppAction};
use skerry_protocol::{Action, AppState, Change, ErrorCode, Problem};

use super::{condition, state_name};
use crate::tools::{Context, Found, Operation, Output, Plan, ToolError};

pub(super) async fn plan(cx: &Context, name: &str, asked: AppAction) -> Result<Output, ToolError> {
    use {AppAction::*, AppState::*};

    let installed = cx.apps()?.list_fresh().await?;
    let app = cx.pick(name, &installed)?;
    let action = match (asked, app.state) {
        // Not sent, because starting a running Bitcoin would restart LND.
        (Start, Running | Starting) | (Stop, Stopped | Exited) => {
            let (title, place, condition) = (&app.title, cx.place(), condition(&app));
            return Ok(Output::Found(Found::saying(format!(
                "{title} on {place} is already {condition}, so nothing was changed."
            ))));
        }
        (_, Stopping | Installing | Updating | Removing | BackingUp) | (Start | Restart, Restarting) => {
            return Err(busy(&app));
        }
        // A node may refuse to restart an app that has no container.
        (Restart, Stopped | Exited) => Start,
        (_, Running | Starting | Restarting | Stopped | Exited | Paused | Unknown) => asked,
    };

    let (verb, to) = match action {
        Start => ("Start", "Running"),
        Stop => ("Stop", "Stopped"),
        Restart => ("Restart", "Stopped, then running"),
    };
    let mut consequences = cx.apps()?.consequences(action, &app, &installed.apps);
    if action != asked {
        consequences.insert(0, "It is not running, so it will be started rather than restarted.".to_owned());
    }
    Ok(Output::Plan(Plan {
        verb,
        subject: app.title.clone(),
        changes: vec![Change {
            what: named(&app),
            from: state_name(app.state).to_owned(),
            to: to.to_owned(),
        }],
        values: Vec::new(),
        undo: None,
        consequences,
        if_not_done: ways_to_look(cx, &app),
        operation: Operation::App {
            action,
            also: cx.apps()?.restarted_with(action, &app, &installed.apps).map(Box::new),
            app,
        },
    }))
}

pub(super) fn busy(app: &App) -> ToolError {
    let message =
        format!("{} is {} right now. Wait for that to finish, then ask again.", app.title, condition(app));
    Problem::new(ErrorCode::Busy, message).into()
}

/// An app chooses its own title, so the id stands beside it.
pub(super) fn named(app: &App) -> String {
    if app.title == app.id { app.id.clone() } else { format!("{} ({})", app.title, app.id) }
}

pub(super) fn ways_to_look(cx: &Context, app: &App) -> Vec<Action> {
    [("Status", "app_status"), ("Logs", "app_logs")]
        .map(|(label, tool)| cx.action(label, tool, json!({ "app": app.id })))
        .to_vec()
}
