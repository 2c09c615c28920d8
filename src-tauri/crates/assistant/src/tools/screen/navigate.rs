use skerry_protocol::{ErrorCode, Problem, View};

use crate::tools::{About, Context, Found, Serves, Show, Tool, ToolError};

const ABOUT: About = About {
    name: "navigate",
    title: "Go to",
    description: "Show one of Skerry's views.",
    categories: &[],
    serves: Serves::AnyNode,
    paged: false,
    example: "open settings",
    phrasings: include_str!("navigate.phrasings"),
};

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Args {
    view: View,
}

pub fn tool() -> Tool {
    Tool::read(ABOUT, run)
}

async fn run(cx: Context, Args { view }: Args) -> Result<Found, ToolError> {
    if !cx.has_windows() {
        let message =
            "The desktop app is not running, so there is no view to show. Start skerry-desktop first.";
        return Err(Problem::new(ErrorCode::Desktop, message).into());
    }
    let sentence = match view {
        View::Chat => "Back to the chat.",
        View::Apps => "The Apps panel is open.",
        View::Nodes => "The overview of all nodes is open.",
        View::Notes => "Notes is open.",
        View::Activity => "The activity log is open.",
        View::Films => "Films is open.",
        View::Music => "Music is open.",
        View::Podcasts => "Podcasts is open.",
        View::Images => "Images is open.",
        View::Files => "Files is open.",
        View::News => "News is open.",
        View::Settings => "Settings is open.",
    };
    Ok(Found { show: Some(Show::View(view)), ..Found::saying(sentence) })
}
