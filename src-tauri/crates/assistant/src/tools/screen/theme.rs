use skerry_protocol::Theme;

use crate::tools::{About, Context, Found, Serves, Show, Tool, ToolError};

const ABOUT: About = About {
    name: "set_theme",
    title: "Set the theme to",
    description: "Set Skerry's colour theme.",
    categories: &[],
    serves: Serves::AnyNode,
    paged: false,
    example: "dark mode",
    phrasings: include_str!("theme.phrasings"),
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
