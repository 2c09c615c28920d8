use skerry_protocol::Category;

use crate::tools::{About, Context, Found, Serves, Tool, ToolError};

const ABOUT: About = About {
    name: "app_catalog",
    title: "Search the catalog for",
    description: "Search the apps that can be installed.",
    categories: &[Category::Apps],
    serves: Serves::Archipelago,
    paged: true,
    example: "show the app catalog",
    phrasings: include_str!("catalog.phrasings"),
};

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Args {
    query: Option<String>,
}

pub fn tool() -> Tool {
    Tool::read(ABOUT, run)
}

async fn run(_cx: Context, _args: Args) -> Result<Found, ToolError> {
    Err(ToolError::Invalid("SEED".to_owned()))
}
