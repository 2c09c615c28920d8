use serde_json::json;
use skerry_protocol::{AppState, CardBody, Category, ErrorCode, Problem};

use super::{AppArgs, condition};
use crate::tools::{About, Context, Found, Group, Serves, Show, Tool, ToolError};

const ABOUT: About = About {
    name: "app_open",
    title: "Open",
    description: "Give the owner a link to an app's web page.",
    categories: &[Category::Apps],
    groups: &[Group::Apps],
    serves: Serves::AnyNode,
    paged: false,
    example: "open APP",
    phrasings: PHRASINGS,
};

pub fn tool() -> Tool {
    Tool::read(ABOUT, run).for_owner_only()
}

async fn run(cx: Context, args: AppArgs) -> Result<Found, ToolError> {
    let app = cx.app(&args.app).await?;
    let refuse = |message: String| ToolError::from(Problem::new(ErrorCode::Node, message));
    if app.state != AppState::Running {
        return Err(refuse(format!(
            "{} is {}. Its page opens once it is running.",
            app.title,
            condition(&app)
        )));
    }
    let no_page = || refuse(format!("{} has no web page. Ask for its status or its log instead.", app.title));
    let url = cx.apps()?.page(&app).await?.ok_or_else(no_page)?;

    // A model only offers the link: it must not be able to fill the owner's browser with tabs.
    let opens = cx.by_owner() && cx.has_windows();
    let sentence = match opens {
        true => format!("Opening {} on {} in your browser.", app.title, cx.place()),
        false => format!("Here is the link to {} on {}.", app.title, cx.place()),
    };
    let button = cx.action("Open", "app_open", json!({ "app": app.id }));
    let card = cx.card(&app.title, CardBody::Link { url: url.to_string() }, vec![button]);
    Ok(Found { sentence, card: Some(card), records: Vec::new(), show: opens.then_some(Show::Link(url)) })
}

const PHRASINGS: &str = r"
offer: open APP
topic: (open|launch) <known_app>
hint: open|launch|link|url|dashboard
<page> = ui|web ui|webui|gui|page|web page|dashboard|interface|web interface|site|website|web app|admin page
  |homepage|frontend
<link> = link|url|address
(open|open up|launch|go to|goto|take to|pull up|visit|jump to|jump into|go into|hop over to|head over to
  |switch to|head to|bring to|get to|get into|load|load up|browse to|navigate to|hop into|pop open|access
  |log into|let into|pop up|send to)
  (<app> [is] [<page>]|<page> (of|for) <app>) [in [new] (browser|tab)|up]
(pull|open) <app> up
(show|bring up) <named_app> [is] <page>
show <named_app>
[<show>|what is|where is|where (do|can) i (find|get)|send|i need]
  (<link> (to|for|of) <app> [<page>]|<app> [is] (<page>|<link>))
";
