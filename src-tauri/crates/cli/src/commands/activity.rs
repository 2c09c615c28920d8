//! `activity` and `undo`

use serde_json::json;
use skerry_protocol::{Activity, ActivityId, Answer, ErrorCode, Everyday, Input, Problem, Reply, WriteState};

use super::Context;
use crate::readable::{Ink, Line, local_time};

pub async fn list(context: &Context<'_>, limit: u32) -> Reply<()> {
    let mut entries =
        context.core.activity(None, if context.node.is_some() { u32::MAX } else { limit }).await?;
    if let Some(name) = &context.node {
        let node = context.find_node(Some(name)).await?.info.name;
        entries.retain(|entry| {
            entry.wording.as_ref().is_some_and(|wording| wording.node.as_ref() == Some(&node))
        });
        entries.truncate(limit as usize);
    }
    let header = ["NO.", "WHEN", "NODE", "WHAT", "ASKED BY", "RESULT"];
    context.out.listing(&entries, &header, row, "No change has been asked for yet.");
    Ok(())
}

/// The call that sets an entry back, or `None` once its snapshot is restored.
pub async fn undo(context: &Context<'_>, number: ActivityId) -> Reply<Option<Input>> {
    let entry = context.core.activity(Some(number.saturating_add(1)), 1).await?.pop();
    match entry.filter(|entry| entry.id == number) {
        Some(Activity { undo: Some(undo), .. }) => Ok(Some(undo.input)),
        Some(Activity { restorable: true, .. }) => {
            context.core.restore_snapshot(number).await?;
            context.out.sentence(&json!({ "restored": number }), "Restored.");
            Ok(None)
        }
        _ => Err(Problem::new(
            ErrorCode::NotFound,
            "Only a changed setting or a snapshot can be set back, while its category is open. See `skerry activity`.",
        )),
    }
}

fn row(entry: &Activity) -> Vec<Line> {
    let result = match (entry.state, entry.answer) {
        (Some(WriteState::Working), _) => Line::inked("under way", Ink::Busy),
        (Some(WriteState::Done), _) => Line::inked("done", Ink::Good),
        (Some(WriteState::Failed), _) => Line::inked("failed", Ink::Bad),
        (Some(WriteState::Unverified), _) => Line::inked("could not verify", Ink::Warning),
        (None, Answer::Declined) => Line::inked("declined", Ink::Dim),
        (None, Answer::Applied) => Line::inked("applied", Ink::Good),
        (None, Answer::Lapsed) => Line::inked("lapsed", Ink::Dim),
        (None, Answer::Void | Answer::Approved) => Line::inked("approved, not sent", Ink::Dim),
    };
    let [node, what, asker] = match &entry.wording {
        Some(wording) => {
            let changes = wording.changes.iter().map(|change| format!(" ({} → {})", change.from, change.to));
            let what = wording.title.trim_end_matches('?').to_owned() + &changes.collect::<String>();
            [wording.node.clone().unwrap_or_default(), what, wording.asker.clone()]
        }
        None => [String::new(), "Hidden while its category is closed".to_owned(), String::new()],
    };
    let cells = [entry.id.to_string(), local_time(entry.at), node, what, asker];
    cells.iter().map(|cell| Line::new(cell)).chain([result]).collect()
}
