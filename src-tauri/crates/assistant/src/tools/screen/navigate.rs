use skerry_protocol::{ErrorCode, Problem, View};

use crate::tools::{About, Context, Found, Serves, Show, Tool, ToolError};

const ABOUT: About = About {
    name: "navigate",
    title: "Go to",
    description: "Show one of Skerry's views.",
    category: None,
    serves: Serves::AnyNode,
    paged: false,
    example: "open settings",
    phrasings: &[
        "<go> = open|open up|go to|go back to|back to|take to|switch to|bring up",
        "[<go>|show] [skerry] (settings|preferences) [window|page] @view=settings",
        "<go> apps @view=apps",
        "[<go>|show] (app|apps) (grid|panel|view|page|tab) @view=apps",
        "(<go> chat|(close|hide) [apps] (panel|grid)) @view=chat",
    ],
};

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Args {
    view: View,
}

pub fn tool() -> Tool {
    Tool::read(ABOUT, run)
}

async fn run(cx: Context, Args { view }: Args) -> Result<Found, ToolError> {
    if !cx.has_windows {
        let message =
            "The desktop app is not running, so there is no view to show. Start skerry-desktop first.";
        return Err(Problem::new(ErrorCode::Desktop, message).into());
    }
    let sentence = match view {
        View::Chat => "Back to the chat.",
        View::Apps => "The Apps panel is open.",
        View::Settings => "Settings is open.",
    };
    Ok(Found { show: Some(Show::View(view)), ..Found::saying(sentence) })
}
