use skerry_protocol::Category;

use crate::tools::{About, Context, Found, Serves, Tool, ToolError};

const ABOUT: About = About {
    name: "files_search",
    title: "Find files named",
    description: "Find files by name.",
    categories: &[Category::Files],
    serves: Serves::AnyNode,
    paged: true,
    example: "find files named invoice",
    phrasings: include_str!("search.phrasings"),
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
