//! Follows a skill's run, prints its result and applies it.

use serde_json::Value;
use skerry_protocol::{
    ChatId, ErrorCode, Everyday, Problem, Question, Reply, SkillAction, SkillProgress, SkillRun, SkillRunView,
};

use super::Context;
use crate::{
    answering,
    exit::Exit,
    readable::{Ink, Line, local_time},
    terminal::Terminal,
};

pub async fn list(context: &Context<'_>) -> Reply<()> {
    let runs = context.core.skill_runs().await?;
    let row = |SkillRun { id, skill, title, at, progress, .. }: &SkillRun| {
        let state = match progress {
            SkillProgress::Working { .. } => "working",
            SkillProgress::Asking { .. } => "asking",
            SkillProgress::Ready { .. } => "ready",
            SkillProgress::Failed { .. } => "failed",
        };
        let skill = skill.as_ref().map_or("", |skill| &skill.name);
        [id.0.as_str(), &local_time(*at), skill, state, title].map(Line::new).into()
    };
    context.out.listing(&runs, &["ID", "WHEN", "SKILL", "STATE", "REQUEST"], row, "No run is waiting.");
    Ok(())
}

/// On a terminal, it takes the answer to each question.
pub async fn review(context: &Context<'_>, run: ChatId) -> Reply<Exit> {
    let out = context.out;
    let mut seen = None;
    loop {
        let view = context.attending(context.core.skill_run(run.clone(), seen)).await?;
        seen = Some(view.revision);
        match &view.run.progress {
            SkillProgress::Working { status, .. } => out.spinner.show(status),
            SkillProgress::Failed { problem } => return Err(problem.clone()),
            SkillProgress::Asking { question } => {
                out.result(&view, || question_lines(question));
                if let Some(terminal) = Terminal::if_interactive(out)
                    && let Some(answer) = answering::read(&terminal, question).await
                {
                    context.core.continue_skill_run(run.clone(), answer).await?;
                    continue;
                }
                out.note(Line::new(&format!("Answer with: skerry skills reply {run} TEXT")));
                return Ok(Exit::Unanswered);
            }
            SkillProgress::Ready { notice, .. } => {
                out.result(&view, || result_lines(&view));
                notice
                    .iter()
                    .for_each(|notice| out.note(Line::inked("Skerry: ", Ink::Warning).plain(notice)));
                let next = match view.run.skill.as_ref().map(|skill| &skill.action) {
                    Some(SkillAction::Call(_) | SkillAction::Save(_)) => {
                        "Nothing has changed yet. Next: skerry skills apply"
                    }
                    _ => "To take it off the list: skerry skills dismiss",
                };
                if !out.json {
                    out.note(Line::inked(&format!("{next} {run}"), Ink::Dim));
                }
                return Ok(Exit::Ok);
            }
        }
    }
}

pub async fn apply(context: &Context<'_>, run: ChatId, edited: Option<String>) -> Reply<Exit> {
    let rows = match edited {
        None => context.core.skill_run(run.clone(), None).await?.rows,
        Some(json) => serde_json::from_str(&json).map_err(|error| {
            let message =
                format!(r#"The rows are no JSON list ({error}). Write them like '[{{"theme": "dark"}}]'."#);
            Problem::new(ErrorCode::Invalid, message)
        })?,
    };
    context.expect_confirmation();
    let applied = context.attending(context.core.apply_skill_run(run, rows)).await?;
    context.out.result(&applied, || applied.receipts.iter().map(|receipt| Line::new(receipt)).collect());
    Ok(Exit::of_worst(&[applied.outcome]))
}

fn question_lines(question: &Question) -> Vec<Line> {
    let options = question.options.iter().zip(1..);
    let options =
        options.map(|(option, number)| Line::new(&format!("{number}. {}", option.label)).indented());
    [Line::new(&question.text)].into_iter().chain(options).collect()
}

fn result_lines(SkillRunView { fields, rows, .. }: &SkillRunView) -> Vec<Line> {
    let mut lines = Vec::new();
    for row in rows {
        for (field, value) in fields.iter().filter_map(|field| Some((field, row.get(&field.name)?))) {
            let parts: Vec<String> = match value {
                Value::String(text) => text.lines().map(str::to_owned).collect(),
                Value::Array(items) => items.iter().filter_map(Value::as_str).map(str::to_owned).collect(),
                other => vec![other.to_string()],
            };
            let label = Line::inked(&format!("{}: ", field.label), Ink::Dim);
            match &parts[..] {
                _ if fields.len() == 1 => lines.extend(parts.iter().map(|part| Line::new(part))),
                [only] => lines.push(label.plain(only)),
                _ => lines
                    .extend([label].into_iter().chain(parts.iter().map(|part| Line::new(part).indented()))),
            }
        }
    }
    lines
}
