use serde_json::json;
use skerry_protocol::{AppState, CardBody, Category, ErrorCode, Problem};

use super::{AppArgs, condition};
use crate::tools::{About, Context, Found, Serves, Show, Tool, ToolError};

const ABOUT: About = About {
    name: "app_open",
    title: "Open",
    description: "Give the owner a link to an app's web page.",
    categories: &[Category::Apps],
    serves: Serves::AnyNode,
    paged: false,
    example: "open APP",
    phrasings: include_str!("open.phrasings"),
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
