//! `doctor`

use skerry_protocol::{Check, CheckState, Manage, Reply};

use super::Context;
use crate::{
    exit::Exit,
    readable::{Ink, Line, table},
};

pub async fn run(context: &Context<'_>) -> Reply<Exit> {
    context.out.spinner.show("Checking");
    let checks = context.core.doctor().await?;
    context.out.result(&checks, || table(checks.iter().map(row).collect()));
    Ok(if checks.iter().any(|check| check.state == CheckState::Failed) { Exit::Failed } else { Exit::Ok })
}

fn row(check: &Check) -> Vec<Line> {
    let state = match check.state {
        CheckState::Ok => Line::inked("ok", Ink::Good),
        CheckState::Note => Line::inked("note", Ink::Warning),
        CheckState::Failed => Line::inked("FAILED", Ink::Bad),
    };
    vec![state, Line::inked(&check.name, Ink::Bold), Line::new(&check.detail)]
}
