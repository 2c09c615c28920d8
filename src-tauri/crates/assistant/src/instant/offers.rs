//! Requests put to the owner: completions while typing, and suggestions when there is no model.

use std::{cmp::Reverse, sync::Arc, time::Duration};

use skerry_nodes::App;
use skerry_protocol::{Action, Category, Input, Mode, Reply, ToolCall};
use skerry_store::{NodeRecord, Sources};

use super::{
    Shelf,
    phrasebook::{self, APP},
};
use crate::{Assistant, Nodes, app_names, gate::Request, modes};

const SUGGESTIONS: usize = 4;
const COMPLETIONS: usize = 6;
const LONGEST_COMPLETED: usize = 120;
/// Neither is worth waiting on a slow node for.
const SUGGESTION_DEADLINE: Duration = Duration::from_millis(1500);
const COMPLETION_DEADLINE: Duration = Duration::from_millis(150);

/// The nearest reads that need no model. Never a write: the request may have been a negation.
pub(crate) async fn suggestions(
    assistant: &Arc<Assistant>,
    request: &Request,
    nodes: &Nodes,
    node: &NodeRecord,
    text: &str,
) -> (Vec<Action>, Sources) {
    let installed = apps_within(SUGGESTION_DEADLINE, Shelf::Installed, assistant, request, node).await;
    let app = app_names::mentioned(text, &installed);

    let mut tools = phrasebook::leanings(text);
    tools.retain(|(tool, _)| {
        let is_callable = request.by_owner || nodes.allows(tool) && tool.is_open(node, &request.audience);
        is_callable
            && modes::allows(request.mode, tool)
            && !tool.writes()
            && !tool.about.example.is_empty()
            && tool.served_by(node)
            && (app.is_some() || !tool.about.example.contains(APP))
    });
    tools.sort_by_key(|&(tool, leaning)| (!tool.about.example.contains(APP), Reverse(leaning)));
    let actions = tools.iter().take(SUGGESTIONS).map(|(tool, _)| {
        if tool.about.name == "help_search" {
            return Action {
                label: "search the manual".to_owned(),
                input: Input::Call { call: manual_search(text) },
            };
        }
        let text = tool.about.example.replace(APP, app.map_or("", |app| &app.id));
        Action { label: text.clone(), input: Input::Text { text } }
    });
    (actions.collect(), app.map(|_| Sources::of(&node.id, Category::Apps)).unwrap_or_default())
}

pub(crate) fn manual_search(text: &str) -> ToolCall {
    ToolCall::new("help_search", serde_json::json!({ "query": text }))
}

/// Whole texts to put in the place of `text`: requests that start with it, then the text with its
/// last word finished as an app's name, then reads that have all its words.
pub(crate) async fn complete(
    assistant: &Arc<Assistant>,
    node: &NodeRecord,
    mode: Mode,
    text: &str,
) -> Reply<Vec<String>> {
    let text = text.trim_start();
    let typed = text.to_lowercase();
    if typed.len() < 2 || typed.len() > LONGEST_COMPLETED {
        return Ok(Vec::new());
    }
    let offers: Vec<_> =
        phrasebook::offers().filter(|(tool, _)| tool.served_by(node) && modes::allows(mode, tool)).collect();
    let is_begun = |offer: &str| {
        offer.strip_suffix(APP).is_some_and(|verb| typed.contains(verb) || verb.trim() == typed)
    };
    let begun = offers.iter().find(|(_, offer)| is_begun(offer));
    let shelf = begun.map_or(Shelf::Installed, |(tool, _)| Shelf::for_tool(tool));
    let request = Request { mode, ..Request::by_owner(node.id.clone()) };
    let apps = apps_within(COMPLETION_DEADLINE, shelf, assistant, &request, node).await;

    let mut requests = Vec::new();
    for (tool, offer) in offers {
        if !offer.contains(APP) {
            requests.push((tool, offer.to_owned()));
        } else if Shelf::for_tool(tool) == shelf {
            requests.extend(apps.iter().map(|app| (tool, offer.replace(APP, &app.id))));
        }
    }
    let has_all_words = |request: &str| {
        typed.split_whitespace().all(|start| request.split([' ', '-']).any(|word| word.starts_with(start)))
    };
    let starting = requests.iter().filter(|(_, request)| request.to_lowercase().starts_with(&typed));
    let related = requests.iter().filter(|(tool, request)| !tool.writes() && has_all_words(request));
    let finished = apps.iter().filter_map(|app| with_name_finished(text, app));

    let mut completions = Vec::new();
    let all = starting.map(|(_, request)| request.clone()).chain(finished);
    for completion in all.chain(related.map(|(_, request)| request.clone())) {
        let is_new = !completions.contains(&completion) && !completion.eq_ignore_ascii_case(text.trim_end());
        if is_new && completions.len() < COMPLETIONS {
            completions.push(completion);
        }
    }
    Ok(completions)
}

/// Whether more typing could still make `draft` an instant request.
pub(crate) async fn may_yet_take(
    assistant: &Arc<Assistant>,
    request: &Request,
    nodes: &Nodes,
    draft: &str,
) -> bool {
    let Some(node) = nodes.get(&request.node) else { return false };
    let apps = apps_within(COMPLETION_DEADLINE, Shelf::Installed, assistant, request, node).await;
    phrasebook::may_begin(draft, &phrasebook::names(nodes), &apps)
}

fn with_name_finished(text: &str, app: &App) -> Option<String> {
    let (before, last) = text.rsplit_once(' ').filter(|(_, last)| last.len() >= 2)?;
    let fits = |name: &String| name.to_lowercase().starts_with(&last.to_lowercase());
    (fits(&app.id) || fits(&app.title)).then(|| format!("{before} {}", app.id))
}

/// None while Apps is closed or outside the mode, or if the node is slower than this.
async fn apps_within(
    deadline: Duration,
    shelf: Shelf,
    assistant: &Arc<Assistant>,
    request: &Request,
    node: &NodeRecord,
) -> Vec<App> {
    if !modes::has(request.mode, Category::Apps) {
        return Vec::new();
    }
    tokio::time::timeout(deadline, shelf.apps(assistant, request, node))
        .await
        .ok()
        .and_then(Result::ok)
        .unwrap_or_default()
}
