use skerry_protocol::Category;

use crate::tools::{About, Context, Output, Serves, Tool, ToolError};

const ABOUT: About = About {
    name: "settings_set",
    title: "Set",
    description: "Change one of the node's settings.",
    categories: &[Category::System, Category::Network, Category::Bitcoin],
    serves: Serves::Archipelago,
    paged: false,
    example: "set dns to quad9",
    phrasings: include_str!("set.phrasings"),
};

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Args {
    setting: String,
    value: String,
}

pub fn tool() -> Tool {
    Tool::write(ABOUT, run)
}

async fn run(_cx: Context, _args: Args) -> Result<Output, ToolError> {
    Err(ToolError::Invalid("SEED".to_owned()))
}
