//! Answers everyday requests with no model. It acts only when a phrasing accounts for every word
//! and every name is found, so a negation, a condition or a second request hands over instead.

mod last_app;
mod offers;
mod phrasebook;
mod refusal;

use std::{cmp::Reverse, sync::Arc};

use skerry_nodes::{App, CatalogApp};
use skerry_phrasing::{Reading, Value};
use skerry_protocol::{Category, ChatId, Reply, ToolCall};
use skerry_store::{NodeRecord, Sources};

pub(crate) use offers::{complete, manual_search, may_yet_take, suggestions};
pub(crate) use phrasebook::{leanings, seems_to_take};

use crate::{
    Assistant, Nodes, app_names,
    fleet::place,
    gate::{self, Request},
    modes,
    tools::{Tool, ToolError},
    words::{clipped, quoted},
};
use phrasebook::{args_of, tool_of};

pub(crate) enum Understanding {
    Call(ToolCall),
    /// It asks for something that no tool does. Holds the refusal.
    Forbidden(String),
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

/// Where a tool's `app` is looked up.
#[derive(Clone, Copy, PartialEq)]
enum Shelf {
    Installed,
    Catalog,
}

impl Understanding {
    pub fn sure_call(self) -> Option<ToolCall> {
        match self {
            Self::Call(call) | Self::Blocked { call, sure: true, .. } => Some(call),
            Self::Blocked { sure: false, .. }
            | Self::Forbidden(_)
            | Self::NoSuchApp { .. }
            | Self::Nothing => None,
        }
    }

    fn is_sure(&self) -> bool {
        matches!(self, Self::Call(_) | Self::Forbidden(_) | Self::Blocked { sure: true, .. })
    }
}

/// `chat` says what "it" means.
pub(crate) async fn understand(
    assistant: &Arc<Assistant>,
    request: &Request,
    chat: Option<&ChatId>,
    text: &str,
) -> Reply<Understanding> {
    let nodes = assistant.nodes_for(&request.audience)?;
    let Some(home) = nodes.get(&request.node) else { return Ok(Understanding::Nothing) };
    let mut readings = Vec::new();
    for mut reading in phrasebook::readings(text, &phrasebook::names(&nodes)) {
        if reading.means_last_app {
            let writes = tool_of(&reading).is_some_and(Tool::writes);
            let Some((app, node)) = last_app::find(assistant, &nodes, chat, writes)? else { continue };
            reading.args.insert(0, ("app", Value::Text(app)));
            if reading.text("node").is_none() && node.id != home.id {
                reading.args.push(("node", Value::Text(node.name.clone())));
            }
        }
        if reading.text("node").is_none() || tool_of(&reading).is_none_or(Tool::touches_node) {
            readings.push(reading);
        }
    }

    // Readings that name an app are judged together, and the node is asked only if none ranks above them.
    let mut guess = None;
    let is_alike = |a: &Reading, b: &Reading| {
        [a, b].iter().all(|reading| reading.text("app").is_some() && tool_of(reading).is_some())
    };
    for alike in readings.chunk_by(is_alike) {
        let (best, node) = (&alike[0], node_of(&alike[0], &nodes, home));
        let understanding = match (tool_of(best), best.text("app")) {
            (None, Some(name)) if !is_an_app(assistant, request, node, name).await => continue,
            (None, _) => Understanding::Forbidden(refusal::wording(best.text("topic"))),
            (Some(_), None) if best.is_contested => break,
            (Some(_), None) => Understanding::Call(call(best, None)),
            // The gate will refuse it, so the node is not asked for its apps.
            (Some(tool), Some(name)) if !modes::allows(request.mode, tool) => {
                match app_names::is_well_known(name) {
                    true => Understanding::Call(call(best, None)),
                    false => continue,
                }
            }
            (Some(_), Some(_)) => {
                let on_node = alike.iter().filter(|other| node_of(other, &nodes, home).id == node.id);
                about_an_app(assistant, request, node, on_node.collect()).await
            }
        };
        if understanding.is_sure() {
            return Ok(understanding);
        }
        guess.get_or_insert(understanding);
    }
    Ok(guess.unwrap_or(Understanding::Nothing))
}

/// `readings` is not empty, and each has a tool and an app's name.
async fn about_an_app(
    assistant: &Arc<Assistant>,
    request: &Request,
    node: &NodeRecord,
    mut readings: Vec<&Reading>,
) -> Understanding {
    fn name(reading: &Reading) -> &str {
        reading.text("app").unwrap_or_default()
    }
    let shelf = Shelf::of(readings[0]);
    readings.retain(|reading| Shelf::of(reading) == shelf);
    // For a name that is not found, "plex" reads better than "plex app".
    let within_best = readings.iter().copied().filter(|reading| name(readings[0]).contains(name(reading)));
    let plainest = within_best.min_by_key(|reading| name(reading).len()).unwrap_or(readings[0]);
    // "restart lnd app" means an app of that very name, if there is one.
    readings.sort_by_key(|reading| Reverse(name(reading).len()));
    let well_known =
        readings.iter().find(|reading| !reading.is_contested && app_names::is_well_known(name(reading)));
    // Each node looks the name up for itself, and this one may lack the app or be away.
    if let Some(reading) = well_known.filter(|reading| reading.text("node").is_some_and(gate::is_all)) {
        return Understanding::Call(call(reading, None));
    }

    let apps = match shelf.apps(assistant, request, node).await {
        Ok(apps) => apps,
        Err(error) => {
            let call = call(well_known.unwrap_or(&plainest), None);
            return Understanding::Blocked {
                call,
                node: Box::new(node.clone()),
                error,
                sure: well_known.is_some(),
            };
        }
    };
    for reading in readings {
        return match app_names::matching(name(reading), &apps)[..] {
            [] => continue,
            _ if reading.is_contested => Understanding::Nothing,
            [app] => Understanding::Call(call(reading, Some(app))),
            // The gate asks which.
            _ => Understanding::Call(call(reading, None)),
        };
    }
    let message = match shelf {
        Shelf::Installed => {
            gate::no_such_app(assistant, request, node, name(plainest)).await.problem().message
        }
        Shelf::Catalog => format!(
            "The catalog on {} has no app called {}. Say \"show the app catalog\" to see what it has.",
            place(node),
            quoted(&clipped(name(plainest), 64))
        ),
    };
    Understanding::NoSuchApp { message, sources: Sources::of(&node.id, Category::Apps) }
}

/// "remove nextcloud" is refused, and "remove the stain" is none of Skerry's business.
async fn is_an_app(assistant: &Arc<Assistant>, request: &Request, node: &NodeRecord, name: &str) -> bool {
    app_names::is_well_known(name)
        || Shelf::Installed
            .apps(assistant, request, node)
            .await
            .is_ok_and(|apps| !app_names::matching(name, &apps).is_empty())
}

impl Shelf {
    fn of(reading: &Reading) -> Self {
        tool_of(reading).map_or(Self::Installed, Self::for_tool)
    }

    fn for_tool(tool: &Tool) -> Self {
        if tool.about.name == "app_install" { Self::Catalog } else { Self::Installed }
    }

    async fn apps(
        self,
        assistant: &Arc<Assistant>,
        request: &Request,
        node: &NodeRecord,
    ) -> Result<Vec<App>, ToolError> {
        match self {
            Self::Installed => gate::installed_apps(assistant, request, node).await,
            Self::Catalog => Ok(gate::catalog_apps(assistant, request, node)
                .await?
                .iter()
                .map(CatalogApp::as_app)
                .collect()),
        }
    }
}

fn node_of<'a>(reading: &Reading, nodes: &'a Nodes, home: &'a NodeRecord) -> &'a NodeRecord {
    reading.text("node").and_then(|name| nodes.named(name)).unwrap_or(home)
}

fn call(reading: &Reading, app: Option<&App>) -> ToolCall {
    let mut args = args_of(reading);
    args.extend(app.map(|app| ("app".to_owned(), app.id.as_str().into())));
    ToolCall::new(tool_of(reading).map_or("", |tool| tool.about.name), args.into())
}
