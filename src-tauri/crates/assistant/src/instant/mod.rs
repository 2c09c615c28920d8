//! Answers everyday requests with no model. It acts only when a phrasing accounts for every word
//! and every name is found, so a negation, a condition or a second clause hands over instead.

mod grammar;
mod pattern;
mod sentence;
mod terms;

use std::{sync::Arc, time::Duration};

use serde_json::Value;
use skerry_nodes::App;
use skerry_protocol::{Action, Category, Input, Reply, ToolCall};
use skerry_store::{NodeId, NodeRecord, Sources};

use crate::{Assistant, Nodes, app_names, fleet::place, gate, tools::ToolError};
use grammar::{GRAMMAR, Reading};

const SUGGESTIONS: usize = 4;
/// Suggestions are not worth waiting on a slow node for.
const SUGGESTION_DEADLINE: Duration = Duration::from_millis(1500);

pub(crate) enum Understanding {
    Call(ToolCall),
    /// It reads as a request about an app, but the apps are closed or the node is away.
    /// `sure` means that the name is a well-known app's, so no model would do better.
    Blocked {
        call: ToolCall,
        node: Box<NodeRecord>,
        error: ToolError,
        sure: bool,
    },
    /// It reads as a request about an app, but no app has that name: perhaps it is about something else.
    NoSuchApp {
        message: String,
        sources: Sources,
    },
    Nothing,
}

impl Understanding {
    pub fn sure_call(self) -> Option<ToolCall> {
        match self {
            Self::Call(call) | Self::Blocked { call, sure: true, .. } => Some(call),
            Self::Blocked { sure: false, .. } | Self::NoSuchApp { .. } | Self::Nothing => None,
        }
    }
}

pub(crate) async fn understand(
    assistant: &Arc<Assistant>,
    default_node: &NodeId,
    text: &str,
) -> Reply<Understanding> {
    let nodes = assistant.fleet.nodes()?;
    let mut readings: Vec<_> = GRAMMAR
        .readings(text)
        .into_iter()
        .filter_map(|reading| locate(reading, &nodes, default_node))
        .collect();
    // A node that is named beats "on the server" read as a mere phrase. Then the shortest app name
    // wins, because it leaves the most words explained; none at all is best ("system status").
    readings
        .sort_by_key(|(reading, _)| (!reading.args.contains_key("node"), app_name(reading).map(str::len)));
    let Some((first, node)) = readings.first() else { return Ok(Understanding::Nothing) };
    let Some(name) = app_name(first) else { return Ok(Understanding::Call(call(first, None))) };

    let installed = match gate::installed_apps(assistant, node).await {
        Ok(installed) => installed,
        Err(error) => {
            let sure = app_names::is_well_known(name);
            return Ok(Understanding::Blocked {
                call: call(first, None),
                node: Box::new((*node).clone()),
                error,
                sure,
            });
        }
    };
    // Longest first here: "restart bitcoin app" means an app of that very name, if there is one.
    let on_this_node = readings.iter().rev().filter(|(_, other)| other.id == node.id);
    let resolved =
        on_this_node.filter_map(
            |(reading, _)| match app_names::matching(app_name(reading)?, &installed)[..] {
                [] => None,
                [app] => Some(call(reading, Some(app))),
                // The gate asks which.
                _ => Some(call(reading, None)),
            },
        );
    Ok(match resolved.collect::<Vec<_>>().as_slice() {
        [] => Understanding::NoSuchApp {
            message: ToolError::no_such_app(name, place(node), &installed).problem().message,
            sources: Sources::of(&node.id, Category::Apps),
        },
        [best, others @ ..] if others.iter().all(|other| other.tool == best.tool) => {
            Understanding::Call(best.clone())
        }
        _ => Understanding::Nothing,
    })
}

/// The nearest reads that need no model. Never a write: the request may have been a negation.
pub(crate) async fn suggestions(
    assistant: &Arc<Assistant>,
    node: &NodeRecord,
    text: &str,
) -> (Vec<Action>, Sources) {
    let installed = tokio::time::timeout(SUGGESTION_DEADLINE, gate::installed_apps(assistant, node)).await;
    let installed = installed.ok().and_then(Result::ok).unwrap_or_default();
    let app = app_names::mentioned(text, &installed);

    let mut tools = GRAMMAR.nearest(text);
    tools.retain(|tool| {
        !tool.writes() && tool.served_by(node) && (app.is_some() || !tool.about.example.contains("APP"))
    });
    tools.sort_by_key(|tool| !tool.about.example.contains("APP"));
    let actions = tools.iter().take(SUGGESTIONS).map(|tool| {
        let text = tool.about.example.replace("APP", app.map_or("", |app| &app.id));
        Action { label: text.clone(), input: Input::Text { text } }
    });
    (actions.collect(), app.map(|_| Sources::of(&node.id, Category::Apps)).unwrap_or_default())
}

/// Finds the reading's node, or drops a reading whose "on ..." names none.
fn locate<'a>(mut reading: Reading, nodes: &'a Nodes, default: &NodeId) -> Option<(Reading, &'a NodeRecord)> {
    let node = match reading.args.get_mut("node") {
        None => nodes.get(default)?,
        Some(name) => {
            let node = nodes.named(name.as_str()?).filter(|_| reading.tool.touches_node())?;
            *name = node.name.as_str().into();
            node
        }
    };
    Some((reading, node))
}

fn app_name(reading: &Reading) -> Option<&str> {
    reading.args.get("app")?.as_str()
}

fn call(reading: &Reading, app: Option<&App>) -> ToolCall {
    let mut args = reading.args.clone();
    args.extend(app.map(|app| ("app".to_owned(), Value::from(app.id.as_str()))));
    ToolCall::new(reading.tool.about.name, Value::Object(args))
}

pub(crate) async fn complete(
    _assistant: &Arc<Assistant>,
    _node: &NodeRecord,
    _text: &str,
) -> Reply<Vec<String>> {
    Ok(Vec::new()) // SEED
}
