use skerry_protocol::Category;

use crate::tools::{About, Context, Found, Serves, Tool, ToolError};

const ABOUT: About = About {
    name: "mesh_messages",
    title: "Mesh messages",
    description: "Recent mesh messages.",
    categories: &[Category::Network],
    serves: Serves::Archipelago,
    paged: true,
    example: "any mesh messages?",
    phrasings: include_str!("messages.phrasings"),
};

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Args {}

pub fn tool() -> Tool {
    Tool::read(ABOUT, run)
}

async fn run(_cx: Context, _args: Args) -> Result<Found, ToolError> {
    Err(ToolError::Invalid("SEED".to_owned()))
}
