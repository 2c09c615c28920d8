use skerry_protocol::Category;

use crate::tools::{About, Context, Found, Serves, Tool, ToolError};

const ABOUT: About = About {
    name: "file_read",
    title: "Read",
    description: "Read a text file.",
    categories: &[Category::Files],
    serves: Serves::AnyNode,
    paged: false,
    example: "read Documents/notes.txt",
    phrasings: include_str!("read.phrasings"),
};

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Args {
    path: String,
    offset: Option<u32>,
}

pub fn tool() -> Tool {
    Tool::read(ABOUT, run)
}

async fn run(_cx: Context, _args: Args) -> Result<Found, ToolError> {
    Err(ToolError::Invalid("SEED".to_owned()))
}
