//! Keeps the latest result of a few reads, to show with its age while the node cannot be reached.

use skerry_protocol::{CardBody, ErrorCode, Problem};
use skerry_store::{LastKnown, NodeRecord, Sources};

use super::Request;
use crate::{
    Assistant,
    tools::{Found, ToolError},
    words::since,
};

/// Each takes no argument that changes its card.
const REMEMBERED: &[&str] =
    &["apps_list", "system_status", "disk_status", "bitcoin_status", "network_status"];

pub(super) fn remember(
    assistant: &Assistant,
    node: &NodeRecord,
    tool: &str,
    found: &Found,
    sources: &Sources,
) {
    if let Some(card) = found.card.as_ref().filter(|_| node.remote.is_some() && REMEMBERED.contains(&tool))
        && let Err(error) = assistant.store.remember(&node.id, tool, &found.sentence, card, sources)
    {
        tracing::error!(%error, "could not keep a last known state");
    }
}

/// Adds what was last known to the error of a node that is away, and its sources to `sources`.
pub(crate) fn recall(
    assistant: &Assistant,
    request: &Request,
    node: &NodeRecord,
    tool: &str,
    error: ToolError,
    sources: &mut Sources,
) -> ToolError {
    let problem = match error {
        ToolError::Failed(problem) if problem.code == ErrorCode::Offline => problem,
        other => return other,
    };
    // One app's state is in the list of them all.
    let tool = if matches!(tool, "app_status" | "app_diagnose") { "apps_list" } else { tool };
    let is_open = |last: &LastKnown| {
        assistant
            .nodes_for(&request.audience)
            .is_ok_and(|nodes| nodes.first_closed(&last.sources, &request.audience).is_none())
    };
    let Some(mut last) = assistant.store.last_known(&node.id, tool).ok().flatten().filter(is_open) else {
        return ToolError::Failed(problem);
    };
    sources.add(&last.sources);

    // Its buttons were for a state that may be long gone.
    (last.card.as_of, last.card.actions) = (Some(last.at), Vec::new());
    if let CardBody::Apps { apps } = &mut last.card.body {
        apps.iter_mut().for_each(|app| app.actions.clear());
    }
    let age = since(last.at).map(|age| format!(", {age} ago")).unwrap_or_default();
    let message = format!("{} Last known{age}: {}", problem.message, last.sentence);
    ToolError::Away { problem: Problem { message, ..problem }, last_known: Box::new(last.card) }
}
