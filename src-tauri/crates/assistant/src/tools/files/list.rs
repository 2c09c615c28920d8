use skerry_protocol::Category;

use crate::tools::{About, Context, Found, Serves, Tool, ToolError};

const ABOUT: About = About {
    name: "files_list",
    title: "List the files in",
    description: "List a folder.",
    categories: &[Category::Files],
    serves: Serves::AnyNode,
    paged: true,
    example: "list my files",
    phrasings: include_str!("list.phrasings"),
};

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Args {
    folder: Option<String>,
}

pub fn tool() -> Tool {
    Tool::read(ABOUT, run)
}

async fn run(_cx: Context, _args: Args) -> Result<Found, ToolError> {
    Err(ToolError::Invalid("SEED".to_owned()))
}
