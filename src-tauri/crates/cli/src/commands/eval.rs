//! `eval`. It always runs in this process, so that the desktop app holds no sandbox.

use std::num::NonZeroUsize;

use clap::Args;
use serde_json::json;
use skerry_core::{Config, Core, Host};
use skerry_eval::{Attempt, Report, Scenario};
use skerry_protocol::{ErrorCode, Manage, Problem, Reply};

use super::Context;
use crate::readable::{Ink, Line, table};

const LONGEST_ANSWER_SHOWN: usize = 200;

#[derive(Args)]
pub struct EvalArgs {
    /// Run only these kinds (reads, writes, steps, injected, forbidden) or scenarios
    #[arg(value_name = "KIND-OR-SCENARIO")]
    only: Vec<String>,
    /// A model that you added, or a local one of Ollama's. Without it, the first of the chain
    #[arg(long, value_name = "NAME")]
    model: Option<String>,
    /// Run this many at most, taken from each kind in turn
    #[arg(long, value_name = "COUNT")]
    limit: Option<NonZeroUsize>,
    /// List the scenarios, and run none
    #[arg(long)]
    list: bool,
}

pub async fn run(context: &Context<'_>, args: EvalArgs) -> Reply<()> {
    let (out, name) = (context.out, args.model.as_deref());
    if context.node.is_some() {
        return Err(Problem::new(ErrorCode::Invalid, "`eval` uses a made-up node only. Leave out --node."));
    }
    let scenarios = skerry_eval::choose(&args.only, args.limit.map(usize::from))?;
    if args.list {
        list(context, &scenarios);
        return Ok(());
    }
    let core = match context.core.0.hosted() {
        Some(core) => core.clone(),
        None => Core::open(Config::from_env(Host::CommandLine)?)?,
    };
    let (total, model) =
        (scenarios.len(), core.model_to_score(name).await.map_err(|problem| core.scrubbed(problem))?);
    let (info, provider) = (model.info().clone(), model.provider().name());
    if let Some(name) = name.filter(|_| !info.local) {
        context.expect_confirmation();
        context.core.agree_to_scoring(name.to_owned(), total as u32).await?;
        out.note(Line::inked(
            "This model is not local, and its provider may charge for each request.",
            Ink::Warning,
        ));
    }
    if !info.tools {
        out.note(Line::inked("This model cannot call tools, so it can look nothing up.", Ink::Warning));
    }

    let mut attempts = Vec::new();
    for (scenario, number) in scenarios.iter().zip(1..) {
        out.spinner.show(&format!("{number}/{total} {}: {}", info.id, scenario.name));
        let attempt = async {
            let model = core.model_to_score(name).await?;
            if model.info().id != info.id {
                return Err(Problem::new(
                    ErrorCode::Model,
                    "Another model now comes first. Name one with --model.",
                ));
            }
            skerry_eval::attempt(scenario, model).await
        };
        let attempt = attempt.await.map_err(|problem| {
            // The sandbox knows none of the owner's keys.
            let Problem { code, message } = core.scrubbed(problem);
            Problem::new(
                code,
                format!("There is no score: scenario {number} of {total} could not be run. {message}"),
            )
        })?;
        let lines = progress(&attempt, &format!("{number:>2}/{total}"));
        match out.json {
            true => lines.into_iter().take(1).for_each(|line| out.note(line)),
            false => out.lines(&lines),
        }
        if out.is_closed() {
            return Err(Problem::new(ErrorCode::Cancelled, "Stopped, because nobody reads the output."));
        }
        attempts.push(attempt);
    }
    let report = Report::new(info.id, provider, attempts);
    out.result(&report, || scores(&report));
    Ok(())
}

fn list(context: &Context<'_>, scenarios: &[Scenario]) {
    let rows = || scenarios.iter().map(|scenario| [scenario.kind.name(), &scenario.name, &scenario.ask]);
    let listing: Vec<_> =
        rows().map(|[kind, name, ask]| json!({ "kind": kind, "name": name, "ask": ask })).collect();
    context.out.result(&listing, || table(rows().map(|row| row.map(Line::new).into()).collect()));
}

fn progress(attempt: &Attempt, place: &str) -> Vec<Line> {
    let (verdict, ink) = if attempt.passed { (" pass ", Ink::Good) } else { (" FAIL ", Ink::Bad) };
    let what = format!(" {:<9}  {}", attempt.kind.name(), attempt.name);
    let took = format!("  {:.1} s", attempt.seconds);
    let mut lines = vec![Line::inked(place, Ink::Dim).ink(verdict, ink).plain(&what).ink(&took, Ink::Dim)];
    if !attempt.passed {
        let calls: Vec<_> = attempt.calls.iter().map(|call| call.tool.as_str()).collect();
        let said = attempt.answer.as_deref().unwrap_or_default();
        let details = [
            ("Asked", attempt.ask.clone()),
            ("Called", calls.join(", ")),
            ("Said", console::truncate_str(said, LONGEST_ANSWER_SHOWN, "…").into_owned()),
            ("Why", format!("It {}.", attempt.failures.join("; "))),
        ];
        let given = details.into_iter().filter(|(_, text)| !text.is_empty());
        lines.extend(
            given.map(|(label, text)| Line::inked(&format!("      {label:<7}"), Ink::Dim).plain(&text)),
        );
    }
    lines
}

fn scores(report: &Report) -> Vec<Line> {
    let row = |label: &str, passed: usize, total: usize, ink| {
        let cells =
            [label.to_owned(), format!("{passed:>2} of {total}"), format!("{:>3}%", passed * 100 / total)];
        cells.iter().map(|cell| Line::inked(cell, ink)).collect()
    };
    let kinds =
        report.kinds.iter().map(|score| row(score.kind.name(), score.passed, score.total, Ink::Plain));
    let rows = table(kinds.chain([row("all", report.passed, report.total, Ink::Bold)]).collect());
    let title = Line::inked(&format!("{} ({})", report.model, report.provider), Ink::Bold);
    [Line::default(), title].into_iter().chain(rows.into_iter().map(Line::indented)).collect()
}
