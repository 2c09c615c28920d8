use skerry_protocol::{ErrorCode, Problem, View};

use crate::tools::{About, Context, Found, Group, Serves, Show, Tool, ToolError};

const ABOUT: About = About {
    name: "navigate",
    title: "Go to",
    description: "Show one of Skerry's views.",
    categories: &[],
    groups: &[Group::Skerry],
    serves: Serves::AnyNode,
    paged: false,
    example: "open settings",
    phrasings: PHRASINGS,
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

const PHRASINGS: &str = r"
offer: open settings|open the activity log|show all nodes
topic: preferences|panel|grid|tab|activity log|what did (i|you) (do|change)
hint: settings|page|view|screen|activity|go to
<go> = open|open up|go to|goto|go back to|back to|take [back] to|switch [back] to|bring up|jump to
  |navigate to|head to|return to
<pane> = page|view|tab|panel|screen|window|grid|section|menu
<view> = (app|apps) @view=apps|(node|nodes) @view=nodes|notes @view=notes|activity [log] @view=activity
  |chat @view=chat|(settings|preferences) @view=settings
<grid> = (film|films|movies) @view=films|music @view=music|(podcast|podcasts) @view=podcasts
  |(image|images|photos) @view=images|files @view=files|news @view=news
<go> <view> [<pane>]
(<go>|show|pull up) <grid> <pane>
<go> news @view=news
[show|pull up] <view> <pane>
[<go>|show|pull up] [skerry|app] (settings|preferences|prefs|options) @view=settings
[<show>] (activity [log|history]|audit log|recent (activity|changes)|change (log|history)) @view=activity
[<show>] ([all] [of] nodes [overview]|overview of [all] nodes) @view=nodes
(close|hide) [apps] (panel|grid) @view=chat
";
