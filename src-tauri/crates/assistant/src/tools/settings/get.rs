use skerry_protocol::Category;

use crate::tools::{About, Context, Found, Serves, Tool, ToolError};

const ABOUT: About = About {
    name: "settings_get",
    title: "Show the setting",
    description: "Read the node's settings.",
    categories: &[Category::System, Category::Network, Category::Bitcoin],
    serves: Serves::Archipelago,
    paged: false,
    example: "show the node settings",
    phrasings: include_str!("get.phrasings"),
};

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Args {
    setting: Option<String>,
}

pub fn tool() -> Tool {
    Tool::read(ABOUT, run)
}

async fn run(_cx: Context, _args: Args) -> Result<Found, ToolError> {
    Err(ToolError::Invalid("SEED".to_owned()))
}
