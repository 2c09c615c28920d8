//! `privacy`

use clap::{Args, Subcommand};
use serde::Serialize;
use serde_json::json;
use skerry_protocol::{Departure, DepartureId, ErrorCode, Manage, Problem, Reply};

use super::Context;
use crate::readable::{Ink, Line, local_time, table_with_header};

#[derive(Args)]
pub struct PrivacyArgs {
    /// How many requests to list
    #[arg(long, default_value_t = 50, value_name = "COUNT")]
    limit: u32,
    #[command(subcommand)]
    command: Option<PrivacyCommand>,
}

#[derive(Subcommand)]
#[command(defer = true)]
enum PrivacyCommand {
    /// Print exactly what a request held, given its number in the list
    Show { number: DepartureId },
    /// Empty the record
    Clear,
}

#[derive(Serialize)]
struct Whole {
    #[serde(flatten)]
    departure: Departure,
    body: String,
}

pub async fn run(context: &Context<'_>, PrivacyArgs { limit, command }: PrivacyArgs) -> Reply<()> {
    match command {
        None => list(context, limit).await,
        Some(PrivacyCommand::Show { number }) => show(context, number).await,
        Some(PrivacyCommand::Clear) => {
            context.expect_confirmation();
            context.core.clear_departures().await?;
            context
                .out
                .result(&json!({ "cleared": true }), || vec![Line::new("The privacy record is empty.")]);
            Ok(())
        }
    }
}

async fn list(context: &Context<'_>, limit: u32) -> Reply<()> {
    let record = context.core.departures(limit).await?;
    if context.out.json {
        let mut all = Vec::new();
        for departure in record.departures {
            all.push(Whole { body: context.core.departure_body(departure.id).await?, departure });
        }
        context.out.json_line(&all);
        return Ok(());
    }
    let mut lines = match record.departures.as_slice() {
        [] => vec![Line::new("The record is empty.")],
        departures => table_with_header(&["NO.", "WHEN", "TO", "WHAT"], departures.iter().map(row)),
    };
    lines.extend(record.more.then(|| Line::inked("There are earlier ones: raise --limit.", Ink::Dim)));
    lines.extend([Line::new(""), Line::new("Not listed:")]);
    lines.extend(record.unlisted.iter().map(|what| Line::inked(&format!("- {what}"), Ink::Dim)));
    context.out.lines(&lines);
    Ok(())
}

async fn show(context: &Context<'_>, number: DepartureId) -> Reply<()> {
    let body = context.core.departure_body(number).await?;
    let listed = context.core.departures(u32::MAX).await?.departures.into_iter().find(|one| one.id == number);
    let departure = listed.ok_or_else(|| {
        Problem::new(
            ErrorCode::NotFound,
            "The record has just been cleared. `skerry privacy` lists what came since.",
        )
    })?;
    if context.out.json {
        context.out.json_line(&Whole { departure, body });
        return Ok(());
    }
    let Departure { at, to, method, url, blocked, .. } = departure;
    let mut lines =
        vec![Line::new(&format!("{} to {to}", local_time(at))), Line::new(&format!("{method} {url}"))];
    lines.extend(blocked.map(|reason| Line::inked(&format!("Blocked. {reason}"), Ink::Bad)));
    context.out.lines(&lines);
    if !body.is_empty() {
        // Escaped rather than dropped, so that nothing that was sent is hidden.
        context.out.json_text(&format!("\n{body}\n"));
    }
    Ok(())
}

fn row(departure: &Departure) -> Vec<Line> {
    let what = match &departure.blocked {
        Some(reason) => Line::inked(&format!("Blocked. {reason}"), Ink::Bad),
        None if departure.bytes == 0 => Line::new(&format!("{} {}", departure.method, departure.url)),
        None => Line::new(&format!("{} {} ({} bytes)", departure.method, departure.url, departure.bytes)),
    };
    vec![
        Line::new(&departure.id.to_string()),
        Line::new(&local_time(departure.at)),
        Line::new(&departure.to),
        what,
    ]
}
