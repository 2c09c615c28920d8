use skerry_protocol::{CardBody, Category};

use crate::{
    tools::{About, Context, Found, Group, Serves, Tool, ToolError},
    words::counted,
};

const ABOUT: About = About {
    name: "app_logs",
    title: "Show the log of",
    description: "The last lines of an app's log.",
    categories: &[Category::Apps],
    groups: &[Group::Apps, Group::General, Group::Bitcoin],
    serves: Serves::AnyNode,
    paged: true,
    example: "show the APP logs",
    phrasings: PHRASINGS,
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

const PHRASINGS: &str = r"
offer: show the APP logs
topic: log|logs|logging|logged|output|error|errors
hint: <known_app>
<log> = log|logs|logging|logged|output|logfile|log (file|files|output|lines|entries|messages)|stdout|stderr
  |journal|console|printing|printed|spat out|spit out
also: debug|<recent>|<period>|{lines:number}|lines|line|entries|tail|open|read|say|says|saying|errors|error
  |warnings|anything|few|end|up|going on|happening|interesting|weird|odd|unusual|only|more|or|where
  |spitting out|writing|before it (died|crashed|stopped|went down)|<problem>|tell|past|bit|bottom|raw|full
  |container|debug|live|error messages|watch|follow|scroll|through
any: <app> + <log>
any: <app> + tail|{lines:number} lines|last [few] lines
what (is|has) <app> [been] (saying|printing|writing|spitting out|outputting) [lately]
";
