//! Puts a hosted core's confirmations to the owner on the controlling terminal.

use std::convert::Infallible;

use skerry_core::Core;
use skerry_protocol::Wording;

use crate::{
    output::Output,
    readable::{Ink, Line, table},
    terminal::Terminal,
};

const NO_TERMINAL: &str = "This needs your approval, and there is no terminal to ask on. \
                           Run the command in a terminal, or start the desktop app and approve it there.";

/// Poll this beside a turn.
pub async fn attend(core: Option<&Core>, out: &Output) -> Infallible {
    // The desktop asks in its own window.
    let Some(core) = core else { return std::future::pending().await };
    let mut queue = core.confirmations();
    let mut terminal = None;
    loop {
        let front = queue.wait_for(|queue| !queue.is_empty()).await.map(|queue| queue[0].clone());
        let question = front.expect("the core outlives its queue's readers");
        out.spinner.clear();
        let approve = match terminal.get_or_insert_with(Terminal::open) {
            Some(terminal) => {
                let details = details(&question.wording);
                tokio::select! {
                    approve = terminal.confirm(&details, &question.wording.title) => approve,
                    _ = queue.wait_for(|queue| queue.first().is_none_or(|front| front.id != question.id)) => continue,
                }
            }
            None => {
                out.note(Line::new(NO_TERMINAL));
                false
            }
        };
        if let Err(problem) = core.answer_on_terminal(&question.id, approve) {
            out.note(Line::new(&problem.message));
        }
    }
}

/// Every field of the question, whole.
fn details(wording: &Wording) -> Vec<Line> {
    let Wording { stake: _, title, asker, node, changes, values, consequences, verb: _ } = wording;
    let row = |label: &str, value: &str| vec![Line::inked(label, Ink::Dim), Line::new(value)];
    let mut rows = vec![row("Asked by", asker)];
    rows.extend(node.iter().map(|node| row("Node", node)));
    rows.extend(changes.iter().map(|change| row(&change.what, &format!("{} → {}", change.from, change.to))));
    rows.extend(values.iter().map(|fact| row(&fact.label, &fact.value)));

    let mut lines = vec![Line::inked(title, Ink::Bold)];
    lines.extend(table(rows));
    lines.extend(consequences.iter().map(|consequence| Line::inked(consequence, Ink::Warning)));
    let ruled = lines.into_iter().map(|line| Line::inked("┃ ", Ink::Warning).then(line));
    [Line::default()].into_iter().chain(ruled).collect()
}
