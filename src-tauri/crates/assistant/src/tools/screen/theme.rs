use skerry_protocol::Theme;

use crate::tools::{About, Context, Found, Serves, Show, Tool, ToolError};

const ABOUT: About = About {
    name: "set_theme",
    title: "Set the theme to",
    description: "Set Skerry's colour theme.",
    category: None,
    serves: Serves::AnyNode,
    paged: false,
    example: "dark mode",
    phrasings: &[
        "<theme> = (dark|night) @theme=dark|(light|day) @theme=light|(system|auto|automatic) @theme=system",
        "[use|enable|turn on|switch on|switch to|change to|go to|go back to|set|follow|i want] <theme> (mode|theme) [on]",
        "[set|switch|change] theme [back] [to] <theme>",
        "(go|make it|switch to) (dark @theme=dark|light @theme=light)",
        "((turn off|disable) dark mode|[turn] dark mode off) @theme=light",
    ],
};

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Args {
    theme: Theme,
}

pub fn tool() -> Tool {
    Tool::read(ABOUT, run)
}

async fn run(_: Context, Args { theme }: Args) -> Result<Found, ToolError> {
    let sentence = match theme {
        Theme::System => "The theme now follows the system.",
        Theme::Dark => "The theme is now dark.",
        Theme::Light => "The theme is now light.",
    };
    Ok(Found { show: Some(Show::Theme(theme)), ..Found::saying(sentence) })
}
