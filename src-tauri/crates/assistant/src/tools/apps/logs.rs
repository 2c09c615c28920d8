use skerry_protocol::{CardBody, Category};

use crate::{
    tools::{About, Context, Found, Serves, Tool, ToolError},
    words::counted,
};

const ABOUT: About = About {
    name: "app_logs",
    title: "Show the log of",
    description: "The last lines of an app's log.",
    categories: &[Category::Apps],
    serves: Serves::AnyNode,
    paged: true,
    example: "show the APP logs",
    phrasings: include_str!("logs.phrasings"),
};

const USUAL_LINES: u32 = 100;
const MOST_LINES: u32 = 5000;

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Args {
    app: String,
    lines: Option<u32>,
}

pub fn tool() -> Tool {
    Tool::read(ABOUT, run)
}

async fn run(cx: Context, args: Args) -> Result<Found, ToolError> {
    let wanted = args.lines.unwrap_or(USUAL_LINES);
    if wanted > MOST_LINES {
        return Err(ToolError::Invalid(format!(
            "A log is read {MOST_LINES} lines at a time at most. Ask for fewer."
        )));
    }
    let app = cx.app(&args.app).await?;
    let lines = cx.apps()?.logs(&app, wanted).await?;
    let sentence = match lines.len() {
        0 => format!("The log of {} on {} is empty.", app.title, cx.place()),
        count => {
            format!("The last {} of {}'s log on {}.", counted(count as u64, "line"), app.title, cx.place())
        }
    };
    // Newest first, so that a model's first page holds the end of the log.
    let records = ["Newest line first:".to_owned()].into_iter().chain(lines.iter().rev().cloned()).collect();
    let card = cx.card(format!("{} log", app.title), CardBody::Log { app: app.id, lines }, Vec::new());
    Ok(Found { sentence, card: Some(card), records, show: None })
}
