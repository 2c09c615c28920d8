use skerry_protocol::Category;

use crate::tools::{About, Context, Found, Serves, Tool, ToolError};

const ABOUT: About = About {
    name: "web_search",
    title: "Search the web for",
    description: "Search the web.",
    categories: &[Category::Search],
    serves: Serves::Archipelago,
    paged: true,
    example: "search the web for lightning fees",
    phrasings: include_str!("web.phrasings"),
};

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Args {
    query: String,
}

pub fn tool() -> Tool {
    Tool::read(ABOUT, run)
}

async fn run(_cx: Context, _args: Args) -> Result<Found, ToolError> {
    Err(ToolError::Invalid("SEED".to_owned()))
}
